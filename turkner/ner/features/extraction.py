"""From a stream of tokens to feature keys: the one definition that training and tagging share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from turkner.lexicon.codes import codes, mix
from turkner.lexicon.resources import Resources
from turkner.ner.features.columns import WORD_COLUMNS
from turkner.ner.features.context import CONTEXT_COLUMNS
from turkner.ner.features.stream import Stream
from turkner.ner.features.templates import Template
from turkner.ner.features.words import Words
from turkner.store import Array
from turkner.text.tokens import Kind


class Group(NamedTuple):
    """Templates that share a table of weights, because they score the same offsets."""

    templates: tuple[Template, ...]
    reach: int
    salts: Array  # what each template's keys start from

    @classmethod
    def of(cls, templates: Sequence[Template], reach: int) -> "Group":
        # Those with the most columns come first, so that each step of mixing is one slice.
        ordered = tuple(sorted(templates, key=lambda template: -len(template.columns)))
        salts = codes(template.name for template in ordered).astype(np.uint64) << np.uint64(32)
        return cls(ordered, reach, salts[:, None])

    def steps(self) -> list[list[tuple[str, int]]]:
        """The first columns of all templates, then the second ones, and so on."""
        most = max((len(template.columns) for template in self.templates), default=0)
        return [
            [template.columns[step] for template in self.templates if step < len(template.columns)]
            for step in range(most)
        ]


def _keys(salts: Array, steps: list[Array]) -> Array:
    """One row of keys for each template; 0 where it is silent."""
    keys = mix(salts, steps[0])
    for parts in steps[1:]:
        keys[: len(parts)] = mix(keys[: len(parts)], parts)
    keys *= steps[0] != 0
    return keys


def _reads_context(template: Template) -> bool:
    return any(offset or name in CONTEXT_COLUMNS for name, offset in template.columns)


class Features:
    """The keys of a set of templates: by word type where possible, since those can be cached."""

    def __init__(self, templates: Sequence[Template], resources: Resources) -> None:
        names = {name for template in templates for name, _ in template.columns}
        if not names <= WORD_COLUMNS.keys() | CONTEXT_COLUMNS.keys():
            raise ValueError("a template reads a column that this release does not have")
        self.templates = tuple(templates)
        self.resources = resources
        by_word = [template for template in templates if not _reads_context(template)]
        self.word_groups = [
            Group.of([template for template in by_word if template.reach == reach], reach)
            for reach in sorted({template.reach for template in by_word})
        ]
        self.context_group = Group.of([t for t in templates if _reads_context(t)], 0)
        self.groups = [*self.word_groups, self.context_group]
        self._word_steps = [group.steps() for group in self.word_groups]
        steps = self.context_group.steps()
        # Templates share columns, so each column is read once at each offset.
        reads = sorted({column for step in steps for column in step})
        self._context_steps = [np.array([reads.index(column) for column in step]) for step in steps]
        offsets = sorted({offset for _, offset in reads})
        self._context_offsets = np.array(offsets)[:, None]
        self._context_reads = [(name, offsets.index(offset)) for name, offset in reads]
        read = {name for name, _ in reads}
        self._context_names = sorted(read & CONTEXT_COLUMNS.keys())
        read.update(
            name for column in self._context_names for name in CONTEXT_COLUMNS[column].reads
        )
        # The word columns that a token's neighbours need, and so must be kept for each type.
        self.kept_columns = sorted((read | {"hints", "word", "base"}) & WORD_COLUMNS.keys())

    def words(self, texts: list[str], kinds: list[Kind], normalize: bool = True) -> Words:
        return Words(texts, kinds, self.resources, normalize, WORD_COLUMNS)

    def word_keys(self, words: Words) -> list[Array]:
        """For each word group, keys by template and word type."""
        return [
            _keys(group.salts, [np.array([words[name] for name, _ in step]) for step in steps])
            for group, steps in zip(self.word_groups, self._word_steps, strict=True)
        ]

    def kept(self, words: Words) -> Array:
        """By kept column and word type."""
        return np.array([words[name] for name in self.kept_columns], np.uint32)

    def columns(self, stream: Stream, kept: Array) -> dict[str, Array]:
        """The kept and the context columns by stream position."""
        columns = dict(zip(self.kept_columns, kept.take(stream.types, axis=1), strict=True))
        for name in self._context_names:
            if name not in columns:
                columns |= CONTEXT_COLUMNS[name].compute(stream, columns, self.resources)
        return columns

    def context_keys(self, columns: dict[str, Array], positions: Array) -> Array:
        """Keys by template, for the tokens at some stream positions."""
        places = positions + self._context_offsets
        read = np.array([columns[name].take(places[row]) for name, row in self._context_reads])
        return _keys(self.context_group.salts, [read[step] for step in self._context_steps])
