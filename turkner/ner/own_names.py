"""A user's own list of names, matched through suffixes, letter case and missing Turkish letters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus.labels import standard_names
from turkner.formats.lines import LineError
from turkner.formats.tables import read_list
from turkner.lexicon.codes import codes
from turkner.lexicon.phrases import MAX_PHRASE_TOKENS, Phrase, Phrases
from turkner.lexicon.readings import CAPITAL_STEPS, MOST_FREQUENT
from turkner.morphology.suffixes import SHORTEST_STEM
from turkner.ner.decoding.tags import Spans
from turkner.ner.features.context import Style, capital_styles
from turkner.ner.features.stream import Stream
from turkner.ner.features.words import SUFFIX_HINT, TITLE_HINT, UPPER_HINT, Words
from turkner.store import Array
from turkner.text.casing import fold
from turkner.text.cleaning import clean
from turkner.text.tokens import SENTENCE_END, split_at_spaces, split_chunk

COLUMNS = ("own_word", "own_stem", "own_entry", "own_begins", "own_commonness")
MAX_ENTRIES = 5_000_000

_TITLES = (
    "name|names|entity|text|ad|adı|isim|ürün|marka",
    "label|type|tag|category|etiket|tür|tip|kategori",
    "aliases|alias|synonyms|other names|takma ad|takma adlar|diğer adlar|diğer adları",
)
# A comma parts aliases too, but not in a number, nor before the legal form in `Acme, Inc.`
_BETWEEN_ALIASES = re.compile(r"[|;]|(?!(?<=\d),\d),(?! ?(?i:inc|ltd|llc|co|jr|a\.ş)\b)")
MOSTLY_CAPITALIZED = 2 + CAPITAL_STEPS.index(0.9)
_EVERYDAY_SHARE = 3e-4
_COMMON, _EVERYDAY = 1, 2


class OwnName(NamedTuple):
    name: str
    label: str
    aliases: Sequence[str] = ()


def read_names(path: StrPath, known: Sequence[str] = (), encoding: str = "utf-8") -> list[OwnName]:
    """A table of name, label and aliases; aliases fill further cells, or share one."""
    entries = []
    standard = standard_names(known)
    spellings: dict[str, str] = {}  # `product` further down the list is the `PRODUCT` above it
    for line, (name, label, *cells) in read_list(path, _TITLES, 2, encoding):
        aliases = [
            alias.strip() for cell in cells if cell for alias in _BETWEEN_ALIASES.split(cell)
        ]
        entries.append(OwnName(name, spellings.setdefault(fold(label), standard(label)), aliases))
        if len(entries) > MAX_ENTRIES:
            raise LineError(
                path, line, f"is past the limit of {MAX_ENTRIES:,} names; shorten the list"
            )
    if not entries:
        raise InputError(f"{path}: holds no names; write a name and its label on each line")
    return entries


def _phrase(spelling: str) -> Phrase:
    words = fold(spelling).split()
    if "".join(words).isalnum():
        return tuple(words)
    chunks = split_at_spaces(clean(spelling).text.strip() + SENTENCE_END)
    return tuple(
        fold(text).removeprefix("#") for chunk in chunks for _, text, _ in split_chunk(chunk)
    )


def _commonness(words: Words, matched: Array) -> Array:
    """0 for a word that is mostly a name, else _COMMON or _EVERYDAY."""
    counts, is_word = words.resources.counts, words.resources.morphology.is_word
    share = words["capital_share"]
    commonness: Array = ((share > 1) & (share < MOSTLY_CAPITALIZED)).astype(np.uint32)
    for index in np.flatnonzero(matched & (share == 1)).tolist():
        # Edited text hardly has the word, so the dictionary must tell.
        word = words.lowered[index]
        commonness[index] = is_word(word, common=True)
    for index in np.flatnonzero(commonness * (words["frequency"] == MOST_FREQUENT)).tolist():
        count = counts.edited[counts.rows.get(words.lowered[index], 0)]
        if count > _EVERYDAY_SHARE * counts.edited_words:
            commonness[index] = _EVERYDAY
    return commonness


class OwnNames:
    def __init__(self, entries: Iterable[OwnName]) -> None:
        self.entries = list(entries)
        numbers: dict[Phrase, int] = {}
        for number, entry in enumerate(self.entries, 1):
            for spelling in (entry.name, *entry.aliases):
                numbers.setdefault(_phrase(spelling), number)
        numbers.pop((), None)
        longest = max(numbers, key=len, default=())
        if len(longest) > MAX_PHRASE_TOKENS:
            raise InputError(
                f"the name {self.entries[numbers[longest] - 1].name!r} has over "
                f"{MAX_PHRASE_TOKENS} words and signs; shorten it"
            )
        self._phrases = Phrases.build(numbers)
        self._last_words = {phrase[-1] for phrase in numbers}
        self._heads = {word[:SHORTEST_STEM] for word in self._last_words}

    def columns(self, words: Words) -> Array:
        """The COLUMNS of word types."""
        keys = [fold(text).removeprefix("#") or "\n" for text in words.texts]
        names, suffixes = self._last_words, words.resources.morphology.suffixes
        stems = [
            next(suffixes.names_in(word, names, key), key)
            if key[:SHORTEST_STEM] in self._heads and key not in names
            else key
            for key, word in zip(keys, words.lowered, strict=True)
        ]
        word_codes, stem_codes = codes(keys), codes(stems)
        entries, begins = self._phrases.single(stem_codes), self._phrases.begins(word_codes)
        commonness = _commonness(words, entries > 0)
        return np.array([word_codes, stem_codes, entries, begins, commonness], np.uint32)

    def find(self, stream: Stream, columns: Mapping[str, Array], found: Spans) -> Spans:
        """The matches, longest first where they overlap. Their labels are indexes into `entries`.

        A name made of ordinary words needs a sign that it is meant as a name: an apostrophe after
        it, a capital where capitals are rare, or the model's own opinion.
        """
        hints, commonness = columns["hints"], columns["own_commonness"]
        (singles,) = columns["own_entry"].nonzero()
        begins = columns["own_begins"].nonzero()[0]
        matches = [
            (1, singles, columns["own_entry"][singles]),
            *self._phrases.matches(begins, columns["own_word"], columns["own_stem"]),
        ]
        model_ends = np.zeros(len(hints), np.intp)
        model_ends[found.first] = found.last
        capital = (hints & (TITLE_HINT | UPPER_HINT)) > 0
        telling = capital & stream.spread(capital_styles(stream, hints) == Style.MIXED)
        telling[stream.starts] = False
        taken = np.zeros(len(hints), bool)
        kept = []
        for length, firsts, entries in reversed(matches):
            lasts = firsts + length - 1
            ordinary = commonness[firsts + np.arange(length)[:, None]].min(axis=0) >= min(
                length, _EVERYDAY
            )
            alone = ~telling[firsts - 1] & ~telling[lasts + 1]
            signs = ((hints[lasts + 1] & SUFFIX_HINT) > 0) | telling[lasts]
            meant = ~ordinary | (signs & alone) | (model_ends[firsts] == lasts)
            for first, entry in zip(firsts[meant].tolist(), entries[meant].tolist(), strict=True):
                if not taken[first : first + length].any():
                    taken[first : first + length] = True
                    kept.append((first, first + length - 1, entry - 1))
        return Spans(*np.array(sorted(kept), np.intp).reshape(-1, 3).T)
