"""Builds what the features read, from raw text, treebanks and gazetteers."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

import click

from turkner.lexicon.clusters import Clusters
from turkner.lexicon.counts import WordCounts, count_words
from turkner.lexicon.gazetteers import PLACE_KINDS, Gazetteers, read_gazetteers
from turkner.lexicon.keys import phrase_key
from turkner.lexicon.knowledge import NameKnowledge
from turkner.lexicon.readings import Reader
from turkner.lexicon.resources import Resources
from turkner.lexicon.vectors import write_bundled_vectors
from turkner.morphology.analyzer import Morphology
from turkner.morphology.compile.weights import Usage
from turkner.morphology.compiler import compile_morphology
from turkner.morphology.pronunciations import with_pronunciations
from turkner.names.building import build_namer, written_names
from turkner.names.namer import Namer
from turkner.normalize.normalizer import Normalizer
from turkner.normalize.training import build_normalizer
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import raw_lines
from turkner.recipes.vectors import train_vectors
from turkner.store import Tables, read_tables, write_tables

_TREEBANKS = ("boun", "framenet")
_PEOPLE = ("first-names", "surnames", "foreign-names", "people")
_ORGANIZATIONS = ("organizations", "parties", "clubs", "brands", "products", "bands")


class Stored(Protocol):
    def to_tables(self) -> Tables: ...


Part = TypeVar("Part", bound=Stored)


def cached_part(
    work: Path, kind: str, build: Callable[[], Part], restore: Callable[[Tables], Part]
) -> Part:
    """Build a part unless the work folder has it, so that a rerun does only what is missing."""
    path = work / f"{kind}.part"
    if not path.exists():
        click.echo(f"building {kind}", err=True)
        write_tables(path, kind, build().to_tables())
    return read_tables(path, kind, restore)


def _morphology(counts: WordCounts, recipe: Recipe, data: Path) -> Morphology:
    columns = (
        counts.edited + counts.informal,
        counts.inside,
        counts.capitalized,
        counts.apostrophe,
    )
    usage = dict(zip(counts.words, map(Usage, *(c.tolist() for c in columns)), strict=True))
    treebanks = [data / f"treebanks/tr_{name}-ud-train.conllu" for name in _TREEBANKS]
    return with_pronunciations(compile_morphology(treebanks, usage), raw_lines(recipe, data))


def _clusters(recipe: Recipe, data: Path, work: Path) -> Clusters:
    keys, vectors = train_vectors(raw_lines(recipe, data))
    write_bundled_vectors(keys, vectors, work / "vectors.model")
    return Clusters.build(keys, vectors)


def build_resources(recipe: Recipe, data: Path, gazetteers: Path, work: Path) -> Resources:
    """Everything but the knowledge of names, which needs a tagger first."""
    lists = read_gazetteers(gazetteers)

    def listed(*kinds: str) -> list[str]:
        return [name for kind in kinds for name in lists.get(kind, [])]

    counts = cached_part(
        work, "counts", lambda: count_words(raw_lines(recipe, data)), WordCounts.from_tables
    )
    morphology = cached_part(
        work, "morphology", lambda: _morphology(counts, recipe, data), Morphology.from_tables
    )
    normalizer = cached_part(
        work,
        "normalizer",
        lambda: build_normalizer(
            counts,
            morphology,
            raw_lines(recipe, data),
            listed(*_PEOPLE, *PLACE_KINDS),
            listed("first-names"),
            [data / path for path in recipe.corrections],
            written_names(gazetteers, ("brands", "organizations", "clubs", "products")),
        ),
        lambda tables: Normalizer.from_tables(tables, counts, morphology),
    )
    last_words = (phrase_key(name)[-1] for name in listed(*_PEOPLE, *PLACE_KINDS, *_ORGANIZATIONS))
    return Resources(
        counts,
        morphology,
        normalizer,
        cached_part(
            work,
            "reader",
            lambda: Reader.build(counts, morphology, normalizer, last_words),
            lambda tables: Reader(counts, morphology, normalizer, tables),
        ),
        cached_part(
            work,
            "namer",
            lambda: build_namer(counts, morphology, gazetteers, raw_lines(recipe, data)),
            lambda tables: Namer.from_tables(tables, counts, morphology),
        ),
        cached_part(work, "gazetteers", lambda: Gazetteers.build(lists), Gazetteers.from_tables),
        cached_part(
            work,
            "clusters",
            lambda: _clusters(recipe, data, work),
            Clusters.from_tables,
        ),
        NameKnowledge.build([]),
    )
