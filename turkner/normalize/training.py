"""Fitting the weights that choose among proposals, and putting a normalizer together."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.building import build_tables
from turkner.normalize.choices import FREQUENCY, RULE_BITS, is_homograph, reported_rule, rule_bits
from turkner.normalize.context import signal_weights
from turkner.normalize.line import Line
from turkner.normalize.normalizer import Normalizer
from turkner.normalize.pairs import Pair, comparable_words, read_pairs
from turkner.normalize.priors import PRIORS
from turkner.normalize.rules import Proposal
from turkner.normalize.vocabulary import NAME, VALID
from turkner.normalize.words import RawWord, Reading, change_scopes, end_rows
from turkner.store import Array, Tables, nest, pack_json
from turkner.text.casing import APOSTROPHES, asciify, capitalize, lower
from turkner.text.cleaning import clean

Features = dict[str, float]
# The features of each proposal for a word, and which of the proposals are right.
Example = tuple[list[Features], list[bool]]

_L2 = 1.0
_SIGNAL_L2 = 4.0  # there are many signal weights, and each is seldom met
# One line in so many is kept out of the tables, to learn from. Commands and chat are scarce.
_HELD_OUT = 70
_HELD_OUT_CHAT = 12
_LONGEST_CHAT = 80
_TWEET_REPEATS = 3
_PUNCTUATED = 0.3
_PLAIN_RULES = ("slang", "spoken", "names")
_STRIPPED = 0.3  # the share of held-out lines that lose all their Turkish letters
_ONE_SLIP = 0.1  # and in which one word loses its letters, or its apostrophe
_NO_APOSTROPHES = str.maketrans("", "", APOSTROPHES)


class Lesson(NamedTuple):
    raw: str
    corrected: str
    # Informal text is no standard, but its valid words with Turkish letters were typed as meant.
    letters_only: bool = False


def build_normalizer(
    counts: WordCounts,
    morphology: Morphology,
    lines: Iterable[tuple[str, bool]],
    names: Iterable[str],
    first_names: Iterable[str],
    corrections: Iterable[Path],
    written: Iterable[str] = (),
) -> Normalizer:
    """`lines` say if they are edited. `corrections` are files of raw and corrected text."""
    pairs = [pair for path in corrections for pair in read_pairs(path)]
    held_out: list[tuple[str, bool]] = []
    tables = build_tables(
        counts, morphology, hold_out(lines, held_out), names, first_names, written
    )
    tables = fit_weights(tables, counts, morphology, list(made_lessons(pairs, held_out)))
    table = Normalizer.from_tables(tables, counts, morphology).chooser.pack(counts.words)
    return Normalizer.from_tables(tables | nest("table", table), counts, morphology)


def hold_out(
    lines: Iterable[tuple[str, bool]], held_out: list[tuple[str, bool]]
) -> Iterator[tuple[str, bool]]:
    for number, (line, is_edited) in enumerate(lines):
        is_chat = not is_edited and len(line) < _LONGEST_CHAT and not line.isascii()
        if (
            line
            and (is_edited or is_chat)
            and number % (_HELD_OUT_CHAT if is_chat else _HELD_OUT) == 0
        ):
            held_out.append((line, is_edited))
        else:
            yield line, is_edited


def made_lessons(tweets: list[Pair], held_out: list[tuple[str, bool]]) -> Iterator[Lesson]:
    """The tweets, other text that must stay, and some of that typed as in a hurry."""
    chance = random.Random(0)
    for raw, corrected in tweets * _TWEET_REPEATS:
        # Most of the corrected tweets have lost the capital and full stop that real ones have.
        yield Lesson(capitalize(raw) + "." if chance.random() < _PUNCTUATED else raw, corrected)
    for line, is_edited in held_out:
        if not is_edited:
            yield Lesson(asciify(line) if chance.random() < _STRIPPED else line, line, True)
            continue
        words = line.split(" ")
        place = chance.randrange(len(words))
        if chance.random() < _ONE_SLIP:
            words[place] = asciify(words[place])
        if chance.random() < _ONE_SLIP:
            place = chance.randrange(len(words))
            words[place] = words[place].translate(_NO_APOSTROPHES)
        yield Lesson(asciify(line) if chance.random() < _STRIPPED else " ".join(words), line)
        if len(line) < 200 and (draw := chance.random()) < 0.2:
            hurried = lower(line).translate(_NO_APOSTROPHES)
            yield Lesson(hurried if draw < 0.1 else asciify(hurried), line)


def fit_weights(
    tables: Tables, counts: WordCounts, morphology: Morphology, lessons: list[Lesson]
) -> Tables:
    """The tables with weights that were fitted to raw lines and their corrections."""
    tables = tables | nest("table", {"sizes": np.zeros(0, np.uint16)})
    weights = PRIORS
    propose = None
    # How noisy a line looks depends on the weights, so a rough fit comes first.
    for sample in (lessons[::5], lessons):
        draft = Normalizer.from_tables(tables | {"weights": pack_json(weights)}, counts, morphology)
        propose = propose or cache(draft.chooser.propose)
        draft.chooser.propose = propose
        weights = _fit([example for lesson in sample for example in _examples(draft, lesson)])
    return tables | {"weights": pack_json(weights)}


def _examples(normalizer: Normalizer, lesson: Lesson) -> Iterator[Example]:
    """No alignment is needed: a proposal is right if the corrected line has it."""
    line, vocabulary = normalizer.line(clean(lesson.raw).text), normalizer.vocabulary
    if lesson.letters_only and normalizer.line(clean(lesson.corrected).text).drops_letters:
        return
    corrected = f" {' '.join(comparable_words(lesson.corrected))} "
    for place, word in enumerate(line.words):
        if not word.case or place in line.foreign:
            continue
        typed = lower(word.stem)
        proposals = normalizer.chooser.propose(typed, False)
        if len(proposals) > 1 and (word.suffix or lesson.letters_only):
            proposals = [proposal for proposal in proposals if proposal.text.isalpha()]
        if len(proposals) < 2:
            continue
        texts = [lower(proposal.text) for proposal in proposals]
        closing = "'" if word.suffix else " "
        found = {text for text in texts if f" {text}{closing}" in corrected}
        longest = [text for text in found if text.count(" ") == max(t.count(" ") for t in found)]
        if len(longest) > 1:
            continue
        if longest == texts[:1] and _is_slip(word, proposals[0]):
            continue  # the corrected text is likelier to have missed it than to mean it
        # If no proposal is right, the word had best stay.
        right = longest[0] if longest else texts[0]
        if lesson.letters_only:
            if not longest or not vocabulary.flags_of(right) & VALID:
                continue
            proposals = [p for p in proposals if not rule_bits(p.edits) & ~RULE_BITS["letters"]]
            if len(proposals) < 2 or right not in (texts := [p.text for p in proposals]):
                continue
        is_valid = vocabulary.flags_of(typed) & (VALID | NAME) > 0
        described = _features(normalizer, line, place, proposals, is_valid)
        yield described, [text == right for text in texts]


def _features(
    normalizer: Normalizer, line: Line, place: int, proposals: list[Proposal], is_valid: bool
) -> list[Features]:
    typed, readings = lower(line.words[place].stem), []
    for text, edits, _ in proposals:
        bits = rule_bits(edits)
        rule = reported_rule(bits) if bits else ""
        scopes = change_scopes(typed, text, rule, is_valid) if rule else ()
        is_rival = is_homograph(bits) and "letters:needless" not in edits if rule else is_valid
        readings.append(
            Reading(text, 0, rule, *end_rows(text, normalizer.vocabulary), scopes, is_rival)
        )
    evidence = normalizer.context.evidence(line, place, readings)
    return [
        {
            **Counter(proposal.edits),
            FREQUENCY: proposal.frequency,
            **dict(found),
            **dict.fromkeys(signal_weights(reading.scopes, line.signals(place)), 1.0),
        }
        for proposal, reading, found in zip(proposals, readings, evidence, strict=True)
    ]


def _is_slip(word: RawWord, keep: Proposal) -> bool:
    """Whether a word is wrong beyond doubt. With a capital, it could be an unknown name."""
    best = word.readings[0]
    if word.case != "lower" and (best.rule not in _PLAIN_RULES or len(word.written) < 5):
        return False
    return word.is_wrong and (best.rule == "slang" or "keep:valid" not in keep.edits)


def _fit(examples: list[Example]) -> dict[str, float]:
    """Softmax regression over each word's proposals."""
    proposals = [features for described, _ in examples for features in described]
    names = sorted({name for features in proposals for name in features} | PRIORS.keys())
    columns = {name: column for column, name in enumerate(names)}
    matrix = csr_array(
        (
            np.array([value for features in proposals for value in features.values()], float),
            [columns[name] for features in proposals for name in features],
            np.cumsum([0, *map(len, proposals)]),
        ),
        shape=(len(proposals), len(names)),
    )
    right = np.array([is_right for _, marks in examples for is_right in marks])
    owners = np.repeat(np.arange(len(examples)), [len(marks) for _, marks in examples])
    prior = np.array([PRIORS.get(name, 0.0) for name in names])
    penalties = np.array([_SIGNAL_L2 if "@" in name else _L2 for name in names])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(np.clip(matrix @ weights, -300, 300))
        of_all, of_right = np.bincount(owners, odds), np.bincount(owners, odds * right)
        gradient = odds / of_all[owners] - odds * right / of_right[owners]
        drift = weights - prior
        value = np.log(of_all / of_right).sum() + penalties * drift @ drift / 2
        return value, matrix.T @ gradient + penalties * drift

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
    return dict(zip(names, fitted.round(2).tolist(), strict=True))
