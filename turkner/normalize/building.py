"""The normalizer's tables, from word counts, raw text and name lists."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import log

import numpy as np

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.hashed import MAX_ROWS, PairCounts, RowIndex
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
)
from turkner.store import Array, Tables, nest, pack_json, pack_zipped
from turkner.text.casing import APOSTROPHES, fold, lower

_TOKEN = re.compile(rf"\w+(?:[{APOSTROPHES}]\w+)?|[^\w\s]+")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_TYPO_TARGETS = 20_000
_SKELETON_MATES = 16
_FEWEST_PAIRS = 3
_FEWEST_ENDINGS = 5


def build_tables(
    counts: WordCounts,
    morphology: Morphology,
    lines: Iterable[tuple[str, bool]],
    names: Iterable[str],
    first_names: Iterable[str],
) -> Tables:
    """All but the weights, and the table of choices that depends on them."""
    slang = read_slang(BUILT_IN)
    listed = {lower(name) for name in names if name.isalpha()}
    flags = _flags(counts, morphology, listed, set(map(lower, first_names)))
    return {
        "flags": flags,
        "slang": pack_json(slang),
        "listed_names": pack_zipped(" ".join(sorted(listed)).encode()),
        **nest("index", RowIndex.pack(_keys(counts.words[:MAX_ROWS], flags))),
        **_count_pairs(counts, morphology, lines),
    }


def _flags(
    counts: WordCounts, morphology: Morphology, listed: set[str], first_names: set[str]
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
    long_enough = np.array([len(word) > 2 and not is_laughter(word) for word in words])
    name = np.where(valid, common_name, rare_name) & long_enough
    sometimes = ~name & (is_first_name | (capitals > 0.2)) & (valid | ~overshadowed)
    sometimes &= np.array([len(word) > 1 for word in words])
    standard = valid | name | (~overshadowed & (counts.edited > np.maximum(counts.informal, 2)))
    flags: Array = (
        VALID * valid
        + STANDARD * standard
        + NAME * name
        + SOMETIMES_NAME * sometimes
        + FIRST_NAME * is_first_name
    ).astype(np.uint8)
    flags[BOUNDARY] = 0
    return flags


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


def _count_pairs(
    counts: WordCounts, morphology: Morphology, lines: Iterable[tuple[str, bool]]
) -> Tables:
    known = _TokenCodes(counts.rows)
    codes = array("i", [BOUNDARY])
    cased = bytearray(1)
    suffixed: Counter[str] = Counter()
    for line, is_edited in lines:
        tokens = _TOKEN.findall(line)
        codes.extend([known[token] for token in tokens])
        codes.append(BOUNDARY)
        # Capitals say nothing in a headline, which has no full stop.
        cased += bytes([is_edited and "." in line]) * (len(tokens) + 1)
        if is_edited:
            suffixed.update(token for token in tokens if not token.isalnum())
    stream = np.frombuffer(codes, np.int32)
    rows = stream >> 2
    is_pair = (rows[:-1] >= 0) & (rows[1:] >= 0)
    keys = rows[:-1].astype(np.int64) * MAX_ROWS + rows[1:]

    def tally(where: Array, fewest: int) -> tuple[Array, Array]:
        pairs, times = np.unique(keys[where], return_counts=True)
        return pairs[times >= fewest], times[times >= fewest]

    pairs, times = tally(is_pair, _FEWEST_PAIRS)
    # A word that opens a sentence has its capital anyway.
    telling = is_pair & np.frombuffer(cased, bool)[1:] & (stream[:-1] & 1 == 0)
    telling &= np.roll(rows, 1)[:-1] != BOUNDARY
    edited, edited_times = tally(telling, 2)
    names, name_times = tally(telling & (stream[:-1] & stream[1:] & 2 > 0), 2)
    is_name = name_times > 0.85 * edited_times[np.searchsorted(edited, names)]
    pairs = np.append(pairs, names[is_name] + MAX_ROWS * MAX_ROWS)
    times = np.append(times, 4 * name_times[is_name])
    return {
        "pairs": PairCounts.pack(pairs // MAX_ROWS, pairs % MAX_ROWS, times),
        "boundaries": np.array([np.count_nonzero(rows == BOUNDARY)]),
        "endings": pack_json(_endings(suffixed, morphology)),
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
