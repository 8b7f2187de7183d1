"""Active learning: the lines that the model is least sure of, about different words."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from turkner.doc import Doc
from turkner.ner.decoding.lattice import forward_backward
from turkner.ner.features.stream import batch_sentences
from turkner.pipeline import Tagger
from turkner.text.cleaning import clean

MAX_WORDS = 150  # longer lines are too much to label at one sitting

_LEAST_DOUBT = 0.03
_WORDS_PER_LINE = 10  # what opening a line costs a labeller, in words read
_WORTH_AGAIN = 0.3  # what a doubtful word is still worth once a chosen line has it
_CANDIDATES_PER_PICK = 10
_LINES_AT_ONCE = 2000


class _Candidate(NamedTuple):
    worth: float
    earliness: int  # of equal lines, the first wins
    text: str
    doubts: dict[int, float]  # by a word's code: the chance that its tag is wrong


def _worth(text: str, doubts: dict[int, float], covered: Counter[int]) -> float:
    gain = sum(doubt * _WORTH_AGAIN ** covered[word] for word, doubt in doubts.items())
    return gain / (len(text.split()) + _WORDS_PER_LINE)


def _doubts(texts: list[str], tagger: Tagger) -> list[dict[int, float]]:
    doubts: list[dict[int, float]] = [{} for _ in texts]
    weights = tagger.model.weights
    for sentences in batch_sentences([clean(text).text for text in texts]):
        stream, is_open, runs, emissions, columns, _ = tagger.recognizer.score(sentences)
        lattice = forward_backward(emissions, weights.transitions, *runs, weights.unit)
        tokens = np.flatnonzero(is_open)
        doubt = 1 - lattice.marginals(tokens).max(axis=1)
        tokens, doubt = tokens[doubt > _LEAST_DOUBT], doubt[doubt > _LEAST_DOUBT].round(4)
        owners = np.take(sentences.owners, stream.sentence_of(tokens)).tolist()
        for owner, word, amount in zip(
            owners, columns["base"][tokens].tolist(), doubt.tolist(), strict=True
        ):
            doubts[owner][word] = max(amount, doubts[owner].get(word, 0))
    return doubts


def _candidates(texts: Iterable[str], tagger: Tagger, labelled: set[str]) -> Iterator[_Candidate]:
    usable = (
        (number, text)
        for number, text in enumerate(texts)
        if 0 < len(text.split(maxsplit=MAX_WORDS)) <= MAX_WORDS and text.strip() not in labelled
    )
    while batch := list(islice(usable, _LINES_AT_ONCE)):
        for (number, text), doubts in zip(
            batch, _doubts([text for _, text in batch], tagger), strict=True
        ):
            yield _Candidate(_worth(text, doubts, Counter()), -number, text, doubts)


def suggest(
    texts: Iterable[str], tagger: Tagger, count: int = 200, labelled: Iterable[str] = ()
) -> list[Doc]:
    """The `count` texts most worth labelling, best first and pre-labelled.

    `meta["position"]` counts each one's place among `texts` from 1. `labelled` texts are left out.
    """
    seen = {text.strip() for text in labelled}
    pool = heapq.nlargest(
        count * _CANDIDATES_PER_PICK + _LINES_AT_ONCE, _candidates(texts, tagger, seen)
    )
    queue = [(-candidate.worth, rank) for rank, candidate in enumerate(pool)]
    covered: Counter[int] = Counter()
    chosen: dict[str, _Candidate] = {}
    # A line's worth only falls as others are chosen, so only the front one needs a new look.
    while queue and len(chosen) < count:
        _, rank = heapq.heappop(queue)
        candidate = pool[rank]
        place = (-_worth(candidate.text, candidate.doubts, covered), rank)
        if queue and place > queue[0]:
            heapq.heappush(queue, place)
        elif chosen.setdefault(candidate.text.strip(), candidate) is candidate:
            covered.update(candidate.doubts.keys())
    docs = list(tagger.pipe(candidate.text for candidate in chosen.values()))
    for doc, candidate in zip(docs, chosen.values(), strict=True):
        doc.meta["position"] = 1 - candidate.earliness
    return docs
