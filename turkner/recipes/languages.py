"""Builds the table that tells other languages from Turkish.

python -m turkner.recipes.languages TAGGER_MODEL gazetteers turkner/data/languages.model
"""

import math
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from turkner.errors import require
from turkner.formats.lines import read_lines
from turkner.lexicon.counts import WordCounts
from turkner.ner.model import Model
from turkner.store import Tables, write_tables
from turkner.text.casing import asciify
from turkner.text.languages import (
    ALPHABET,
    LANGUAGES,
    LETTER_ORDER,
    MOST_ODDS,
    STEPS_PER_NAT,
    key_code,
)
from turkner.text.letters import LetterModel, letter_costs

Frequencies = dict[str, float]

_LISTED = {"en": 45_000, "de": 12_000, "fr": 12_000, "es": 12_000, "tr": 30_000}
# The share of running words that a language's frequencies lack.
_UNLISTED = {"en": 0.02, "de": 0.06, "fr": 0.04, "es": 0.04, "ku": 0.4, "az": 0.3, "tr": 0.04}
_KNOWN_WORDS = 100_000
_COMMON_IN_TURKISH = 2e-5
_WITHOUT_LETTERS = 0.25  # of words, typed without their accents
_SHARED_WITH_AZERBAIJANI = 0.2  # of Turkish running words, spelled alike there


def _with_plain_spellings(frequencies: Frequencies) -> Frequencies:
    mixed: Frequencies = defaultdict(float)
    for word, frequency in frequencies.items():
        mixed[word] += frequency * (1 - _WITHOUT_LETTERS)
        mixed[asciify(word).replace("ê", "e").replace("ə", "e")] += frequency * _WITHOUT_LETTERS
    return dict(mixed)


def _written_list(path: Path) -> Frequencies:
    """Words from the commonest down, given Zipf's frequencies."""
    lines = (line for _, line in read_lines(path) if not line.startswith("#"))
    words = dict.fromkeys(word for line in lines for word in line.split())
    return {word: 0.11 / (rank + 4) for rank, word in enumerate(words)}


def _place_and_language_names(language: str) -> list[str]:
    from babel import Locale

    locale = Locale(language)
    names = " ".join([*locale.territories.values(), *locale.languages.values()])
    return [word for word in names.replace("İ", "i").lower().split() if word.isalpha()]


def build_languages(counts: WordCounts, lists: Path) -> Tables:
    """`lists` holds the written word lists of the languages that wordfreq lacks."""
    require("wordfreq", "build")
    import wordfreq

    totals = counts.edited + counts.informal
    turkish = dict(zip(counts.words[1:], (totals / totals.sum())[1:].tolist(), strict=True))
    frequencies = {"tr": _with_plain_spellings(turkish)}
    spellings = {"tr": list(frequencies["tr"])[:_KNOWN_WORDS]}
    for language in LANGUAGES:
        if language in _LISTED:
            listed = wordfreq.get_frequency_dict(language).items()
            words = [(word, share) for word, share in listed if word.replace("'", "").isalpha()]
            frequencies[language] = dict(words[:_KNOWN_WORDS])
            spellings[language] = list(frequencies[language])[:30_000]
        else:
            written = _written_list(lists / f"{language}.txt")
            frequencies[language] = _with_plain_spellings(written)
            spellings[language] = [*written] * 8 + _place_and_language_names(language)

    keys = {
        word: None for name, known in frequencies.items() for word in [*known][: _LISTED.get(name)]
    }
    letters = {
        name: letter_costs(words, ALPHABET, LETTER_ORDER) for name, words in spellings.items()
    }
    chances = {}
    for name, known in frequencies.items():
        model = LetterModel(ALPHABET, LETTER_ORDER, letters[name])
        unlisted = np.exp([model.log_probability(key) for key in keys]) * _UNLISTED[name]
        chances[name] = unlisted + [known.get(key, 0.0) for key in keys]
    as_in_turkish = np.array([turkish.get(key, 0.0) * (not key.isascii()) for key in keys])
    chances["az"] += _SHARED_WITH_AZERBAIJANI * (as_in_turkish + chances["tr"] / 4)
    odds = np.log([chances[name] / chances["tr"] for name in LANGUAGES]).T  # [keys, languages]
    # A written list only guesses at frequencies, so a word that Turkish has too proves nothing.
    written_columns = [name not in _LISTED for name in LANGUAGES]
    is_shared = np.outer(chances["tr"] > _COMMON_IN_TURKISH, written_columns)
    odds[is_shared] = np.minimum(odds[is_shared], 0.0)
    odds[[len(key) == 1 and key.isascii() for key in keys]] = 0.0  # initials, and list markers
    codes, firsts = np.unique(np.array(list(map(key_code, keys)), np.uint32), return_index=True)
    priors = [_UNLISTED[name] / _UNLISTED["tr"] for name in LANGUAGES]
    return {
        "codes": codes,
        "odds": np.rint(odds[firsts].clip(-MOST_ODDS, MOST_ODDS) * STEPS_PER_NAT).astype(np.int8),
        "letters": np.array([letters[name] for name in ("tr", *LANGUAGES)]),
        # Turkish has far more word forms than the table holds, so an unlisted word leans its way.
        "unlisted_odds": np.array([math.log(prior) / 2 - 1 for prior in priors]),
    }


if __name__ == "__main__":
    model_path, gazetteers, output = map(Path, sys.argv[1:])
    tables = build_languages(Model.load(model_path).resources.counts, gazetteers / "languages")
    write_tables(output, "languages", tables)
