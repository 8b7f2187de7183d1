"""Fitting the weights that choose among proposals, and putting a normalizer together."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.building import build_tables
from turkner.normalize.choices import FREQUENCY, reported_rule, rule_bits
from turkner.normalize.context import AS_NAME, HARMONY, IN_NAME, NEIGHBOURS, signal_weights
from turkner.normalize.normalizer import Normalizer
from turkner.normalize.pairs import Pair, comparable_words, read_pairs
from turkner.normalize.rules import Proposal
from turkner.normalize.words import RawWord, Reading, end_rows
from turkner.store import Array, Tables, nest, pack_json
from turkner.text.casing import APOSTROPHES, asciify, capitalize, lower
from turkner.text.cleaning import clean

Features = dict[str, float]
# The features of each proposal for a word, and which of the proposals are right.
Example = tuple[list[Features], list[bool]]

TRAINING_FILES = ("tweets/train.tsv", "multilexnorm-half.norm")

# Where fitting starts, and what a weight stays near if the data say little about it.
_PRIORS = {
    FREQUENCY: 0.7,
    NEIGHBOURS: 0.6,
    IN_NAME: 4.0,
    HARMONY: 3.0,
    AS_NAME: 1.0,
    "keep:odd": -2.0,
    "letters:needless": -6.0,
    "letters:partial": -2.0,
    "letters:dotless": -1.0,
    "repeats:long": 1.0,
    "repeats:vowel": -2.0,
    "repeats:consonant": -2.0,
    "slang:entry": 3.0,
    "emo:sign": 3.0,
    "spoken:future": 3.0,
    "spoken:progressive": 2.0,
    "names:common": -4.0,
    "names:disharmony": -3.0,
    "to:odd": -1.0,
    "any@title": -2.0,
    "any@upper": -1.0,
    "any@apostrophe": -2.0,
    **dict.fromkeys(("vowels:1", "vowels:2", "vowels:3"), -2.0),
    **dict.fromkeys(("particles:de", "particles:te", "particles:ki"), -1.0),
    **dict.fromkeys(("typos:first", "typos:inside", "typos:last", "typos:undoubled"), -3.5),
    **dict.fromkeys((f"spaces:length{length}" for length in range(1, 5)), -3.0),
}
_PULL = 0.4
# One edited line in so many is kept out of the pair counts, to learn from.
_HELD_OUT = 60
_PUNCTUATED = 0.3
_PLAIN_RULES = ("slang", "spoken", "names")
_ONE_SLIP = 0.3  # the share of those lines in which a word loses letters or an apostrophe
_NO_APOSTROPHES = str.maketrans("", "", APOSTROPHES)


def build_normalizer(
    counts: WordCounts,
    morphology: Morphology,
    lines: Iterable[tuple[str, bool]],
    names: Iterable[str],
    first_names: Iterable[str],
    folder: Path,
) -> Normalizer:
    """`lines` say if they are edited. `folder` holds the corrected tweets of `TRAINING_FILES`."""
    pairs = [pair for name in TRAINING_FILES for pair in read_pairs(folder / name)]
    edited: list[str] = []
    tables = build_tables(counts, morphology, hold_out(lines, edited), names, first_names)
    tables = fit_weights(tables, counts, morphology, list(made_pairs(pairs, edited)))
    table = Normalizer.from_tables(tables, counts, morphology).chooser.pack(counts.words)
    return Normalizer.from_tables(tables | nest("table", table), counts, morphology)


def hold_out(lines: Iterable[tuple[str, bool]], edited: list[str]) -> Iterator[tuple[str, bool]]:
    for number, (line, is_edited) in enumerate(lines):
        if is_edited and line and number % _HELD_OUT == 0:
            edited.append(line)
        else:
            yield line, is_edited


def made_pairs(tweets: list[Pair], edited: list[str]) -> Iterator[Pair]:
    """The tweets, edited text that must stay, and some of that typed as in a hurry."""
    chance = random.Random(0)
    for raw, corrected in tweets:
        # Most of the corrected tweets have lost the capital and full stop that real ones have.
        yield capitalize(raw) + "." if chance.random() < _PUNCTUATED else raw, corrected
    for line in edited:
        words = line.split(" ")
        place = chance.randrange(len(words))
        if chance.random() < _ONE_SLIP:
            words[place] = asciify(words[place])
        if chance.random() < _ONE_SLIP / 2:
            place = chance.randrange(len(words))
            words[place] = words[place].translate(_NO_APOSTROPHES)
        yield " ".join(words), line
        if len(line) < 200 and (draw := chance.random()) < 0.3:
            hurried = lower(line).translate(_NO_APOSTROPHES)
            yield (hurried, asciify(hurried), asciify(line))[int(draw * 10)], line


def fit_weights(
    tables: Tables, counts: WordCounts, morphology: Morphology, pairs: list[Pair]
) -> Tables:
    """The tables with weights that were fitted to raw lines and their corrections."""
    tables = tables | nest("table", {"sizes": np.zeros(0, np.uint16)})
    weights = _PRIORS
    # How noisy a line looks depends on the weights, so a rough fit comes first.
    for sample in (pairs[::3], pairs):
        draft = Normalizer.from_tables(tables | {"weights": pack_json(weights)}, counts, morphology)
        weights = _fit([example for pair in sample for example in _examples(draft, *pair)])
    return tables | {"weights": pack_json(weights)}


def _examples(normalizer: Normalizer, raw: str, gold: str) -> Iterator[Example]:
    """No alignment is needed: a proposal is right if the corrected line has it."""
    line = normalizer.line(clean(raw).text)
    corrected = f" {' '.join(comparable_words(gold))} "
    for place, word in enumerate(line.words):
        if not word.case:
            continue
        proposals = normalizer.chooser.rules.propose(lower(word.written.removesuffix(word.suffix)))
        if word.suffix:
            proposals = [proposal for proposal in proposals if proposal.text.isalpha()]
        texts = [lower(proposal.text) for proposal in proposals]
        closing = "'" if word.suffix else " "
        found = {text for text in texts if f" {text}{closing}" in corrected}
        longest = [text for text in found if text.count(" ") == max(t.count(" ") for t in found)]
        if len(proposals) < 2 or len(longest) > 1:
            continue
        if longest == texts[:1] and _is_slip(word, proposals[0]):
            continue  # the corrected text is likelier to have missed it than to mean it
        described = []
        for proposal in proposals:
            bits = rule_bits(proposal.edits)
            rule = reported_rule(bits) if bits else ""
            reading = Reading(
                proposal.text, 0, rule, *end_rows(proposal.text, normalizer.vocabulary)
            )
            features: Features = dict(Counter(proposal.edits))
            features[FREQUENCY] = proposal.frequency
            features.update(line.evidence(place, reading))
            if rule:
                features |= dict.fromkeys(signal_weights(rule, line.signals(place)), 1.0)
            described.append(features)
        # If no proposal is right, the word had best stay.
        right = longest[0] if longest else texts[0]
        yield described, [text == right for text in texts]


def _is_slip(word: RawWord, keep: Proposal) -> bool:
    """Whether a word is wrong beyond doubt. With a capital, it could be an unknown name."""
    best = word.readings[0]
    if word.case != "lower" and (best.rule not in _PLAIN_RULES or len(word.written) < 5):
        return False
    return word.is_wrong and (best.rule == "slang" or "keep:valid" not in keep.edits)


def _fit(examples: list[Example]) -> dict[str, float]:
    """Softmax regression over each word's proposals."""
    proposals = [features for described, _ in examples for features in described]
    names = sorted({name for features in proposals for name in features} | _PRIORS.keys())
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
    prior = np.array([_PRIORS.get(name, 0.0) for name in names])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(np.clip(matrix @ weights, -300, 300))
        of_all, of_right = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slopes = odds / of_all[owners] - odds * right / of_right[owners]
        drift = weights - prior
        value = np.log(of_all / of_right).sum() + _PULL * drift @ drift / 2
        return value, matrix.T @ slopes + _PULL * drift

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
    return dict(zip(names, fitted.round(2).tolist(), strict=True))
