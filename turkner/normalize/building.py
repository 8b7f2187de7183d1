"""The normalizer's tables, from word counts, raw text and name lists."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from math import log
from typing import NamedTuple

import numpy as np

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.guessing import guesser_table
from turkner.normalize.hashed import MAX_ROWS, PairCounts, RowIndex
from turkner.normalize.homographs import train_homographs
from turkner.normalize.rules import is_laughter
from turkner.normalize.slang import BUILT_IN, read_slang
from turkner.normalize.spelling import deletions, loose_key, skeleton
from turkner.normalize.vocabulary import (
    BOUNDARY,
    FIRST_NAME,
    NAME,
    SKELETON,
    SOMETIMES_NAME,
    STANDARD,
    TYPO,
    UNKNOWN,
    VALID,
    Vocabulary,
    small_spellings,
)
from turkner.store import Array, Tables, nest, pack_json, pack_zipped
from turkner.text.casing import APOSTROPHES, fold, lower
from turkner.text.languages import load_languages

_TOKEN = re.compile(rf"\w+(?:[{APOSTROPHES}]\w+)?|[^\w\s]+")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_TYPO_TARGETS = 35_000
_SKELETON_MATES = 16
_FEWEST_PAIRS = 3
_LISTED_PAIR = 50  # what a listed name counts for, where two pairs want one slot
_FEWEST_ENDINGS = 5


def build_tables(
    counts: WordCounts,
    morphology: Morphology,
    lines: Iterable[tuple[str, bool]],
    names: Iterable[str],
    first_names: Iterable[str],
    written: Iterable[str],
) -> Tables:
    """All but the weights, and the table of choices that depends on them.

    `written` are the names of companies, products and the like, in their own spelling.
    """
    slang = read_slang(BUILT_IN)
    listed = {lower(name) for name in names if name.isalpha()}
    written = list(written)
    brands = _distinct_brands(written, counts, morphology)
    branded = {key for brand in brands for key in small_spellings(brand)}
    flags = _flags(counts, morphology, listed, set(map(lower, first_names)), branded)
    text = _read_text(counts, lines)
    rows = text.codes >> 2
    is_well_spelled = _well_spelled(counts, flags, text)
    is_word = flags & (VALID | NAME) > 0
    edited = zip(counts.words, counts.edited.tolist(), flags.tolist(), strict=True)
    tables = {
        "flags": flags,
        "slang": pack_json(slang),
        "listed_names": pack_zipped(" ".join(sorted(listed)).encode()),
        "brands": pack_json(brands),
        "informal": _informal_counts(counts, flags, rows[is_well_spelled & ~text.is_edited]),
        "homographs": train_homographs(rows, is_well_spelled, counts.words, is_word, morphology),
        "letters": guesser_table(
            [word for word, count, flag in edited if count and flag & STANDARD]
        ),
        "endings": pack_json(_endings(text.suffixed, morphology)),
        **nest("index", RowIndex.pack(_keys(counts.words[:MAX_ROWS], flags))),
        **_count_pairs(text, _listed_pairs(written, counts)),
    }
    return tables | {"bases": _name_bases(Vocabulary(tables, counts, morphology))}


def _name_bases(vocabulary: Vocabulary) -> Array:
    """For each word, the row of the name that it may be or hold: `bankası` for `bankasından`."""
    share, bases = vocabulary.capital_share, []
    for row, word in enumerate(vocabulary.words):
        base = vocabulary.glued_base(word)
        is_own = vocabulary.flags[row] & (NAME | SOMETIMES_NAME) and share(row) >= share(base)
        bases.append(row if is_own else base)
    return np.array(bases, np.int32)


def _distinct_brands(names: Iterable[str], counts: WordCounts, morphology: Morphology) -> list[str]:
    """The one-word names that are no common word, in Turkish or in another language."""
    languages = load_languages()

    def is_distinct(name: str) -> bool:
        rows = [counts.rows.get(key, 0) for key in small_spellings(name)]
        inside, capitals = counts.inside[rows].sum(), counts.capitalized[rows].sum()
        suffixed = counts.apostrophe[rows].sum()
        if capitals + suffixed + 1 < 0.8 * inside or morphology.restore(fold(name), common=True):
            return False
        return not languages.foreignness(name) or suffixed >= 10

    return sorted(
        {name for name in names if len(name) > 3 and name.isalpha() and is_distinct(name)}
    )


def _flags(
    counts: WordCounts,
    morphology: Morphology,
    listed: set[str],
    first_names: set[str],
    brands: set[str],
) -> Array:
    words = counts.words
    valid = np.array([morphology.is_word(word, common=True) for word in words])
    is_listed = np.array([word in listed for word in words])
    is_first_name = np.array([word in first_names for word in words])
    capitals = (counts.capitalized + is_listed) / (counts.inside + 1)
    total = counts.edited + counts.informal

    # `cok` is no word, however often it is written, because `çok` is written far more often.
    keys = [loose_key(word) for word in words]
    top: dict[str, int] = defaultdict(int)
    for key, count in zip(keys, counts.edited.tolist(), strict=True):
        top[key] = max(top[key], count)
    overshadowed = np.array([top[key] for key in keys]) > 12 * (counts.edited + 1)

    # A name that informal text is fonder of than the news is a common word there: `abi`, `aşkım`.
    is_chatter = counts.informal > 3 * counts.edited + 10
    suffixed = counts.apostrophe / (total + 10)
    common_name = (capitals > 0.97) & (counts.inside >= 5) & ~is_chatter
    common_name &= (suffixed > np.where(is_listed, 0.03, 0.12)) | (
        is_listed & (counts.inside > 200)
    )
    rare_name = (capitals > 0.8) | ((counts.inside == 0) & (suffixed > 0.15))
    # English words have capitals in the news too, as parts of names.
    rare_name &= ~overshadowed & ((suffixed > 0.04) | (counts.informal < counts.edited) | is_listed)
    is_foreign = np.array([load_languages().foreignness(word) > 0 for word in words])
    rare_name &= ~is_foreign | (is_listed & (suffixed > 0.04)) | (suffixed > 0.2)
    is_short = np.array([len(word) < 4 for word in words])
    is_acronym = np.array([word in counts.spellings for word in words]) & (counts.inside >= 20)
    rare_name &= ~is_short | is_acronym | (is_listed & (counts.apostrophe >= 20))
    rare_name &= (
        is_listed | is_acronym | (counts.informal < 10 * (counts.edited + counts.apostrophe))
    )
    rare_name |= np.array([word in brands for word in words])
    # `bankası` is only ever part of a name, and a command such as `ulaş` is rare in the news.
    for row in np.flatnonzero(valid & common_name):
        common_name[row] = not _is_head_or_command(words[row], morphology)
    long_enough = np.array([len(word) > 2 and not is_laughter(word) for word in words])
    name = np.where(valid, common_name, rare_name) & long_enough
    sometimes = ~name & (is_first_name | (capitals > 0.2)) & (valid | ~overshadowed)
    sometimes &= np.array([len(word) > 1 for word in words])
    standard = valid | name | (~overshadowed & (counts.edited > np.maximum(counts.informal, 2)))
    # `NVIDIA` is counted as `nvıdıa`, which nobody means.
    for word, spelling in counts.spellings.items():
        twin = counts.rows.get(spelling.lower(), 0) if "I" in spelling[1:] else 0
        if (
            twin
            and counts.capitalized[twin]
            and not valid[counts.rows[word]]
            and spelling.isascii()
        ):
            standard[counts.rows[word]] = False
    flags: Array = (
        VALID * valid
        + STANDARD * standard
        + NAME * name
        + SOMETIMES_NAME * sometimes
        + FIRST_NAME * is_first_name
    ).astype(np.uint8)
    flags[BOUNDARY] = 0
    return flags


def _is_head_or_command(word: str, morphology: Morphology) -> bool:
    common = [analysis for analysis in morphology.analyses(word) if not analysis.proper]
    if any(analysis.root_pos == "Verb" and not analysis.ending for analysis in common):
        return True
    best = morphology.best(word, as_name=True)
    return not best.proper and best.features.endswith(("P3sg", "P3pl"))


def _keys(words: list[str], flags: Array) -> Iterator[tuple[str, int]]:
    mates: Counter[str] = Counter()
    for row, (word, flag) in enumerate(zip(words, flags.tolist(), strict=False)):
        if not flag & STANDARD:
            continue
        yield loose_key(word), row
        if row < _TYPO_TARGETS and len(word) > 3:
            yield from ((TYPO + key, row) for key in dict.fromkeys(deletions(fold(word))))
        if flag & VALID:
            consonants = skeleton(fold(word))
            mates[consonants] += 1
            if mates[consonants] <= _SKELETON_MATES:
                yield SKELETON + consonants, row


class _TokenCodes(dict[str, int]):
    """A token's row, times 4; plus 2 if it has a capital, and 1 if it has a suffix."""

    def __init__(self, rows: Mapping[str, int]) -> None:
        self._rows = rows

    def __missing__(self, token: str) -> int:
        stem, *suffix = _APOSTROPHE.split(token, maxsplit=1)
        row = self._rows.get(lower(stem), UNKNOWN) if token[0].isalnum() else BOUNDARY
        self[token] = (
            4 * (row if row < MAX_ROWS else UNKNOWN) + 2 * stem[:1].isupper() + len(suffix)
        )
        return self[token]


class _Text(NamedTuple):
    """The raw text as one run of tokens, with a BOUNDARY after each line."""

    codes: Array  # of _TokenCodes
    line_ends: Array
    is_edited: Array  # for each token
    is_cased: Array  # whether its line's capitals say something
    suffixed: Counter[str]  # the tokens of edited text that are not plain words


def _read_text(counts: WordCounts, lines: Iterable[tuple[str, bool]]) -> _Text:
    known = _TokenCodes(counts.rows)
    codes = array("i", [BOUNDARY])
    kinds = [(1, False, False)]
    suffixed: Counter[str] = Counter()
    for line, is_edited in lines:
        tokens = _TOKEN.findall(line)
        codes.extend(map(known.__getitem__, tokens))
        codes.append(BOUNDARY)
        # Capitals say nothing in a headline, which has no full stop.
        kinds.append((len(tokens) + 1, is_edited, is_edited and "." in line))
        if is_edited:
            suffixed.update(filterfalse(str.isalnum, tokens))
    sizes, edited, cased = np.array(kinds).T
    edited, cased = (column.astype(bool).repeat(sizes) for column in (edited, cased))
    return _Text(np.frombuffer(codes, np.int32), sizes.cumsum(), edited, cased, suffixed)


def _well_spelled(counts: WordCounts, flags: Array, text: _Text) -> Array:
    """For each token, whether its line is edited, or has Turkish letters and lacks none."""
    has_letters = np.array([not word.isascii() for word in counts.words])
    standard = flags & STANDARD > 0
    folded = {fold(counts.words[row]) for row in np.flatnonzero(standard & has_letters)}
    lacks_letters = ~standard & np.array([word in folded for word in counts.words])
    rows, sizes = np.maximum(text.codes >> 2, 0), np.diff(text.line_ends, prepend=0)
    shows, lacks = (
        np.logical_or.reduceat(marks[rows], text.line_ends - sizes)
        for marks in (has_letters, lacks_letters)
    )
    is_well_spelled: Array = text.is_edited | (shows & ~lacks).repeat(sizes)
    return is_well_spelled


def _informal_counts(counts: WordCounts, flags: Array, well_spelled: Array) -> Array:
    """`oldu` is often typed for `öldü`, so a valid word counts only in well-spelled lines."""
    seen = np.bincount(well_spelled[well_spelled > 0], minlength=len(flags))
    return np.where(flags & VALID, seen, counts.informal).astype(np.int32)


def _listed_pairs(names: list[str], counts: WordCounts) -> Array:
    """The keys of the last two words of each name."""
    ends = ([counts.rows.get(word, 0) for word in lower(name).split()[-2:]] for name in names)
    keys = [rows[0] * MAX_ROWS + rows[1] for rows in ends if len(rows) == 2 and all(rows)]
    return np.array(keys, np.int64)


def _count_pairs(text: _Text, listed: Array) -> Tables:
    stream = text.codes
    rows = stream >> 2
    is_pair = (rows[:-1] >= 0) & (rows[1:] >= 0)
    keys = rows[:-1].astype(np.int64) * MAX_ROWS + rows[1:]

    def tally(where: Array, fewest: int) -> tuple[Array, Array]:
        pairs, times = np.unique(keys[where], return_counts=True)
        return pairs[times >= fewest], times[times >= fewest]

    pairs, times = tally(is_pair, _FEWEST_PAIRS)
    # A word that opens a sentence has its capital anyway.
    telling = is_pair & text.is_cased[1:] & (stream[:-1] & 1 == 0)
    telling &= np.roll(rows, 1)[:-1] != BOUNDARY
    edited, edited_times = tally(telling, 2)
    names, name_times = tally(telling & (stream[:-1] & stream[1:] & 2 > 0), 2)
    is_name = name_times > 0.85 * edited_times[np.searchsorted(edited, names)]
    pairs = np.append(pairs, np.append(names[is_name], listed) + MAX_ROWS * MAX_ROWS)
    times = np.concatenate([times, 4 * name_times[is_name], np.full(len(listed), _LISTED_PAIR)])
    return {
        "pairs": PairCounts.pack(pairs // MAX_ROWS, pairs % MAX_ROWS, times),
        "boundaries": np.array([np.count_nonzero(rows == BOUNDARY)]),
    }


def _endings(tokens: Counter[str], morphology: Morphology) -> dict[str, float]:
    endings: Counter[str] = Counter()
    for token, count in tokens.items():
        stem, *suffix = _APOSTROPHE.split(token, maxsplit=1)
        if suffix and stem.isalpha():
            endings[fold(suffix[0])] += count
    return {
        ending: round(log(count / endings.total()), 2)
        for ending, count in sorted(endings.items())
        if count >= _FEWEST_ENDINGS and ending.isalpha() and morphology.suffix(ending).known
    }
