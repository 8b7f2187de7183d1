"""The card of a built model: its sources, its scores, and what exactly it was built from."""

import hashlib
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from turkner.doc import FURTHER_LABELS, NAME_LABELS, VALUE_LABELS, Doc
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.train import word_total
from turkner.ner.model import Card, Model, Source
from turkner.pipeline import Tagger
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import Corpora, RawDoc


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _commit(folder: Path) -> str:
    command = ["git", "-C", str(folder), "describe", "--always", "--dirty", "--abbrev=12"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


def provenance(recipe: Recipe, data: Path, gazetteers: Path, reused: Sequence[Path]) -> str:
    """The commit and the inputs' hashes. `reused` are the parts that an earlier run built."""
    named = [text.path for text in recipe.texts] + [c.path for c in recipe.corpora if c.path]
    inputs = {name: [data / name] for name in named + recipe.dev}
    inputs |= {f"{name}/*": [*data.glob(f"{name}/**/*.*")] for name in ("normalize", "treebanks")}
    for pattern in filter(None, [*(corpus.own for corpus in recipe.corpora), recipe.teacher]):
        inputs[pattern] = list(recipe.folder.glob(pattern))
    inputs["gazetteers/*"] = list(gazetteers.glob("*.t[xs][tv]"))
    hashes = "; ".join(f"{name} {_digest(paths)}" for name, paths in inputs.items())
    how = f"reusing {', '.join(path.stem for path in reused)}" if reused else "in one run"
    return f"Built at commit {_commit(recipe.folder)}, {how}. SHA-256 of its inputs: {hashes}."


def with_seven_labels(docs: Sequence[Doc]) -> list[Doc]:
    """As the default labels have them: a product is an organization."""
    return [
        Doc(
            doc.text,
            [replace(e, label="ORGANIZATION") if e.label == "PRODUCT" else e for e in doc.entities],
        )
        for doc in docs
    ]


def _scores(gold: Sequence[Doc], model: Model, with_values: bool) -> dict[str, float]:
    def f1(expected: Sequence[Doc], tagger: Tagger, labels: Sequence[str]) -> float:
        found = list(tagger.pipe(doc.text for doc in gold))
        return round(100 * score_entities(expected, found, labels).overall.f1, 1)

    tagger = Tagger(model)
    # Only files that follow our rules have our further labels; `ner/wiki` has its own.
    expected = with_seven_labels(gold) if with_values else gold
    scores = {"names": f1(expected, tagger, NAME_LABELS)}
    if with_values:
        scores["dates and amounts"] = f1(expected, tagger, VALUE_LABELS)
        if any(entity.label in FURTHER_LABELS for doc in gold for entity in doc.entities):
            scores["further labels"] = f1(gold, tagger.with_labels(model.labels), FURTHER_LABELS)
    return scores


def make_card(
    recipe: Recipe,
    data: Path,
    corpora: Corpora,
    taught: Sequence[RawDoc],
    model: Model,
    origin: str,
) -> Card:
    scores = {
        name: _scores(read_corpus(data / name), model, name in recipe.test_values)
        for name in recipe.test
    }
    sources = [
        Source(c.name, word_total(docs), c.labelled_by, c.terms) for c, docs in corpora.items()
    ]
    if taught:
        words = word_total([line.doc for line in taught])
        labelled_by = "model-labelled, by the teacher"
        sources.append(Source("The raw text", words, labelled_by, "as in the notes"))
    raw = "; ".join(f"{text.path} ({text.terms})" for text in recipe.texts)
    lexicon = f"Clusters, counts and knowledge of names come from the unlabelled text of: {raw}."
    return Card(recipe.name, "full", tuple(sources), (*recipe.notes, lexicon, origin), scores)
