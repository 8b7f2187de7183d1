"""A batch of word types, and what the resources know of them."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import groupby

import numpy as np

from turkner.lexicon.codes import code, codes, mix
from turkner.lexicon.keys import LONGEST_KEY, word_key
from turkner.lexicon.readings import FIELDS
from turkner.lexicon.resources import Resources
from turkner.morphology.analysis import Analysis
from turkner.store import Array
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind

# The bits of the `hints` column.
LOWER_HINT, TITLE_HINT, UPPER_HINT, INFORMAL_HINT = 1, 2, 4, 8
SUFFIX_HINT, ADDRESS_HINT, PUNCTUATION_HINT = 16, 32, 64

LOWER, TITLE, UPPER, MIXED, UNCASED = range(1, 6)  # the values of `letter_case`

_CASE_HINTS = np.array([0, LOWER_HINT, TITLE_HINT, UPPER_HINT, TITLE_HINT, 0], np.uint32)
_KIND_HINTS = {
    Kind.PUNCTUATION: PUNCTUATION_HINT,
    Kind.SUFFIX: SUFFIX_HINT,
    Kind.HASHTAG: INFORMAL_HINT,
    Kind.HANDLE: ADDRESS_HINT | INFORMAL_HINT,
    Kind.URL: ADDRESS_HINT,
    Kind.EMAIL: ADDRESS_HINT,
    Kind.EMOTICON: INFORMAL_HINT,
    Kind.EMOJI: INFORMAL_HINT,
}
_PLAIN_SHAPES = codes(["", "x", "Xx", "XX", "XxX", "uncased"])


Column = Callable[["Words"], Array]
Columns = Mapping[str, Array]  # by name, each by stream position


def _letter_case(text: str) -> int:
    if text.islower():
        return LOWER
    if text[1:].islower() or (len(text) == 1 and text.isupper()):
        return TITLE if text[0].isupper() else MIXED
    if text.isupper():
        return UPPER
    return UNCASED if text.lower() == text else MIXED


def _shape(text: str, kind: Kind, key: str) -> str:
    if kind not in (Kind.WORD, Kind.NUMBER, Kind.HASHTAG):
        return key if kind is Kind.PUNCTUATION else kind.value
    if key == "<year>":
        return key
    signs = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in text[:16]
    )
    runs = ("".join(run)[: 4 if sign == "0" else 1 + (sign == "X")] for sign, run in groupby(signs))
    return "".join(runs)[:8]


class Words:
    """Word types whose columns are computed together, when first asked for."""

    def __init__(
        self,
        texts: list[str],
        kinds: list[Kind],
        resources: Resources,
        normalize: bool,
        columns: Mapping[str, Column],
    ) -> None:
        self.texts = texts
        self.kinds = kinds
        self.resources = resources
        self._normalize = normalize
        self._definitions = columns
        self._columns: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = self._definitions[name](self).astype(np.uint32, copy=False)
        return self._columns[name]

    @cached_property
    def _unusual(self) -> list[int]:
        """The types that are anything but a word of letters; most columns treat them apart."""
        word = Kind.WORD
        pairs = enumerate(zip(self.texts, self.kinds, strict=True))
        return [i for i, (text, kind) in pairs if kind is not word or not text.isalpha()]

    @cached_property
    def keys(self) -> list[str]:
        keys = [key[:LONGEST_KEY] for key in fold("\n".join(self.texts)).split("\n")]
        for i in self._unusual:
            keys[i] = word_key(self.texts[i], self.kinds[i]) or "<edge>"
        return keys

    @cached_property
    def _key_ends(self) -> tuple[Array, Array]:
        """Each key's first and last eight bytes as numbers, the outermost byte lowest."""
        data = "\n".join(self.keys).encode()
        forward, backward = data.split(b"\n"), data[::-1].split(b"\n")[::-1]
        return np.array(forward, "S8").view("<u8"), np.array(backward, "S8").view("<u8")

    @cached_property
    def lowered(self) -> list[str]:
        lowered = lower("\n".join(self.texts)).split("\n")
        for i in self._unusual:
            if self.kinds[i] is Kind.HASHTAG:
                lowered[i] = lowered[i][1:]
            elif self.kinds[i] is not Kind.WORD:
                lowered[i] = self.keys[i]
        return lowered

    def affix(self, length: int, at_end: bool) -> Array:
        letters = self._key_ends[at_end] & np.uint64(256**length - 1)
        hashed: Array = mix(letters, np.uint64(0)) >> np.uint64(32)
        return hashed

    @cached_property
    def readings(self) -> Array:
        readings = np.zeros((len(self.texts), len(FIELDS)), np.uint32)
        is_word = np.ones(len(self.texts), bool)
        for i in self._unusual:
            kind = self.kinds[i]
            if kind is not Kind.WORD and kind is not Kind.HASHTAG:
                is_word[i] = False
                key, tags = code(self.keys[i]), code(kind.value)
                if kind is Kind.SUFFIX:
                    tags = code("'" + self.resources.analyze_as_written(self.texts[i]).case)
                readings[i, :5] = key, key, key, 0, tags
        words = [word for word, flag in zip(self.lowered, is_word.tolist(), strict=True) if flag]
        readings[is_word] = self.resources.reader.read(words, self._normalize)
        return readings

    def letter_case(self) -> Array:
        cases = np.array([LOWER if t.islower() else _letter_case(t) for t in self.texts], np.uint32)
        for i in self._unusual:
            kind = self.kinds[i]
            if kind is not Kind.WORD:
                cases[i] = _letter_case(self.texts[i][1:]) if kind is Kind.HASHTAG else UNCASED
        return cases

    def shape(self) -> Array:
        shapes = _PLAIN_SHAPES[self["letter_case"]]
        shapes[self._unusual] = codes(
            _shape(self.texts[i], self.kinds[i], self.keys[i]) for i in self._unusual
        )
        return shapes

    def hints(self) -> Array:
        hints = _CASE_HINTS[self["letter_case"]]
        for i in self._unusual:
            hints[i] = _KIND_HINTS.get(self.kinds[i], hints[i])
            if not self.texts[i]:  # the padding
                hints[i] = 0
        return hints

    @cached_property
    def hashtags(self) -> Array:
        """For a hashtag of several words: its last word, and what is known of them as a name."""
        columns = np.zeros((len(self.texts), 2), np.uint32)
        split, listed = self.resources.normalizer.split_hashtag, self.resources.gazetteers
        phrases = {
            i: phrase
            for i in self._unusual
            if self.kinds[i] is Kind.HASHTAG
            and len(phrase := tuple(map(word_key, split(self.texts[i][1:])))) > 1
        }
        if phrases:
            whole = listed.main_kind(listed.phrases.values(phrases.values()))
            known = self.resources.knowledge.phrases.values(phrases.values())
            given = listed.phrases.single(codes(phrase[0] for phrase in phrases.values()))
            pairs = np.array([len(phrase) == 2 for phrase in phrases.values()])
            like_a_person = pairs & (given & listed.mask(["first-names"]) > 0)
            columns[list(phrases), 0] = codes(phrase[-1] for phrase in phrases.values())
            columns[list(phrases), 1] = np.where(whole, 100 + whole, 1 + 2 * known + like_a_person)
        return columns

    @cached_property
    def clusters(self) -> Array:
        """Of the word as written; a rare word borrows those of the name that it starts with."""
        both = self.resources.clusters.by_word[self["word"]]
        both = np.where(both[:, :1, :1] > 0, both, self._base_clusters)
        capitalized = (self["letter_case"] == TITLE) & (both[:, 1, 0] > 0)
        return np.where(capitalized[:, None], both[:, 1], both[:, 0])

    @cached_property
    def _base_clusters(self) -> Array:
        return self.resources.clusters.by_word[self["base"]]

    @cached_property
    def name_clusters(self) -> Array:
        """Of the word, or the name that it starts with, where edited text capitalizes it."""
        return self._base_clusters[:, 1]

    @cached_property
    def knowledge(self) -> Array:
        return self.resources.knowledge.by_word[self["word"]]

    @cached_property
    def base_knowledge(self) -> Array:
        known: Array = (
            self.resources.knowledge.by_word[self["base"]] * (self["ending"] > 0)[:, None]
        )
        return known

    def listed(self, column: str, *kinds: str) -> Array:
        masks: Array = self[column] & self.resources.gazetteers.mask(kinds)
        return masks

    def lists_of(self, column: str) -> Array:
        return self.resources.gazetteers.phrases.single(self[column])

    @cached_property
    def analyses(self) -> list[Analysis]:
        """As the paper has them: of the token as written, with no normalizer."""
        texts = (
            text if kind in (Kind.WORD, Kind.SUFFIX) else key
            for text, kind, key in zip(self.texts, self.kinds, self.keys, strict=True)
        )
        return list(map(self.resources.analyze_as_written, texts))

    def paper_lists(self) -> Array:
        single = self.resources.gazetteers.phrases.single
        stems = codes(word_key(analysis.stem) for analysis in self.analyses)
        masks: Array = single(stems) | single(codes(self.keys))
        return masks
