"""From facts and tagged text to a corpus for `relations train`."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from turkner.doc import Doc, Relation
from turkner.errors import InputError
from turkner.names.namer import Namer
from turkner.relations.candidates import LABELLED_PAIRS
from turkner.relations.default.reading import text_hash
from turkner.relations.model import RelationModel
from turkner.relations.papers.distant.denoising import denoise
from turkner.relations.papers.distant.matching import Bag, FactMention, Matcher
from turkner.relations.papers.distant.table import FactTable, KnownFact

PER_FACT = 10
NEGATIVES = 1.0
MOST_NEGATIVES = 100
MIN_SCORE = 0.5
_PER_NEGATIVE = 2
_SURE_NEGATIVE = 0.8


class Yield(NamedTuple):
    """One relation's counts. Precision is known only where the input had its own relations."""

    facts: int
    matched: int
    kept: int
    matched_precision: float | None
    kept_precision: float | None


@dataclass(frozen=True)
class DistantCorpus:
    docs: list[Doc]
    by_label: dict[str, Yield]
    total: Yield
    negatives: int


def _lot(mention: FactMention) -> tuple[int, str, int, int]:
    """An arbitrary order that does not depend on the input's."""
    return text_hash(mention.sentence.text), mention.sentence.text, mention.head, mention.tail


def _sampled(mentions: Iterable[FactMention], per_fact: int) -> list[FactMention]:
    """A few distinct mentions of each fact: `Ankara` and `Türkiye` meet thousands of times."""
    bags: dict[Bag, dict[tuple[int, str, int, int], FactMention]] = defaultdict(dict)
    for mention in mentions:
        bag = bags[mention.bag]
        bag[_lot(mention)] = mention
        if len(bag) > (per_fact if mention.bag[1] else _PER_NEGATIVE):
            del bag[max(bag)]
    return [bags[bag][lot] for bag in sorted(bags) for lot in sorted(bags[bag])]


def _precision(mentions: list[FactMention]) -> float | None:
    verdicts = Counter(mention.is_right for mention in mentions if mention.is_right is not None)
    return verdicts[True] / verdicts.total() if verdicts else None


def _yield(matched: list[FactMention], kept: list[FactMention]) -> Yield:
    facts = len({mention.bag for mention in matched})
    return Yield(facts, len(matched), len(kept), _precision(matched), _precision(kept))


def label_distantly(
    facts: Iterable[KnownFact],
    docs: Iterable[Doc],
    namer: Namer,
    per_fact: int = PER_FACT,
    negatives: float = NEGATIVES,
    min_score: float = MIN_SCORE,
) -> DistantCorpus:
    """A record for each sentence, with `negatives` unrelated pairs for each related one."""
    if not (0 <= negatives <= MOST_NEGATIVES and 0 <= min_score <= 1):
        raise InputError(f"give from 0 to {MOST_NEGATIVES} negatives, and a score from 0 to 1")
    matcher = Matcher(FactTable(facts), namer, RelationModel.load().schema)
    mentions = _sampled((mention for doc in docs for mention in matcher.mentions(doc)), per_fact)
    matched = [mention for mention in mentions if mention.bag[1]]
    if not matched:
        raise InputError(
            "no sentence names both ends of a fact; give more text, or more aliases in the table"
        )
    unrelated = [mention for mention in mentions if not mention.bag[1]]
    unrelated = heapq.nsmallest(round(max(negatives, 3) * len(matched)), unrelated, key=_lot)
    judged = [*matched, *unrelated]
    scored = zip(judged, denoise(judged).round(3).tolist(), strict=True)
    sound = [(mention, score) for mention, score in scored if score >= min_score]
    kept = [(mention, score) for mention, score in sound if mention.bag[1]]
    sure = (m for m, score in sound if not m.bag[1] and score >= min(_SURE_NEGATIVE, 2 * min_score))
    unrelated = list(islice(sure, round(negatives * len(kept))))

    records: dict[int, Doc] = {}
    for ((_, label, _), sentence, head, tail, _), score in [*kept, *((m, 0) for m in unrelated)]:
        doc = records.setdefault(id(sentence), sentence)
        doc.relations = [
            *(doc.relations or ()),
            *([Relation(head, tail, label, score)] if label else []),
        ]
        starts = sorted(doc.entities[at].start for at in (head, tail))
        doc.meta.setdefault(LABELLED_PAIRS, []).append(starts)
    chosen = [mention for mention, _ in kept]
    by_label = {
        label: _yield(*([m for m in group if m.bag[1] == label] for group in (matched, chosen)))
        for label in sorted({mention.bag[1] for mention in matched})
    }
    return DistantCorpus(list(records.values()), by_label, _yield(matched, chosen), len(unrelated))
