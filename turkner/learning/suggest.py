"""Active learning: the lines that the model is least sure of, about different words."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.entities import labels_of
from turkner.formats.corpus.labels import standard_names
from turkner.learning.searching import find_examples, rough_model
from turkner.ner.decoding.lattice import forward_backward
from turkner.ner.features.stream import batch_sentences
from turkner.pipeline import Tagger
from turkner.text.cleaning import clean
from turkner.values.spans import overlaid

MAX_WORDS = 150  # longer lines are too much to label at one sitting

_LEAST_DOUBT = 0.03
_WORDS_PER_LINE = 10  # what opening a line costs a labeller, in words read
_WORTH_AGAIN = 0.3  # what a doubtful word is still worth once a chosen line has it
_CANDIDATES_PER_PICK = 10
_LINES_AT_ONCE = 2000
_TEXTS_TO_LEARN_FROM = 50_000


class _Candidate(NamedTuple):
    worth: float
    earliness: int  # of equal lines, the first wins
    text: str
    doubts: dict[int, float]  # by a word's code: the chance of a wrong tag, or of the label


def _worth(text: str, doubts: dict[int, float], covered: Counter[int]) -> float:
    gain = sum(doubt * _WORTH_AGAIN ** covered[word] for word, doubt in doubts.items())
    return gain / (len(text.split()) + _WORDS_PER_LINE)


def _doubts(texts: list[str], tagger: Tagger, label: str | None) -> list[dict[int, float]]:
    doubts: list[dict[int, float]] = [{} for _ in texts]
    weights = tagger.model.weights
    for sentences in batch_sentences([clean(text).text for text in texts]):
        stream, is_open, runs, emissions, columns, _ = tagger.recognizer.score(sentences)
        lattice = forward_backward(emissions, weights.transitions, *runs, weights.unit)
        tokens = np.flatnonzero(is_open)
        marginals = lattice.marginals(tokens)
        if label is None:
            doubt = 1 - marginals.max(axis=1)
        else:
            # A model is too shy of a label that it hardly knows, so the root raises small chances.
            begins = 2 * tagger.model.labels.index(label) + 1
            doubt = np.sqrt(marginals[:, begins : begins + 2].sum(axis=1))
        tokens, doubt = tokens[doubt > _LEAST_DOUBT], doubt[doubt > _LEAST_DOUBT].round(4)
        owners = np.take(sentences.owners, stream.sentence_of(tokens)).tolist()
        for owner, word, amount in zip(
            owners, columns["base"][tokens].tolist(), doubt.tolist(), strict=True
        ):
            doubts[owner][word] = max(amount, doubts[owner].get(word, 0))
    return doubts


def _candidates(
    texts: Iterable[str], tagger: Tagger, labelled: set[str], label: str | None
) -> Iterator[_Candidate]:
    usable = (
        (number, text)
        for number, text in enumerate(texts)
        if 0 < len(text.split(maxsplit=MAX_WORDS)) <= MAX_WORDS and text.strip() not in labelled
    )
    while batch := list(islice(usable, _LINES_AT_ONCE)):
        for (number, text), doubts in zip(
            batch, _doubts([text for _, text in batch], tagger, label), strict=True
        ):
            yield _Candidate(_worth(text, doubts, Counter()), -number, text, doubts)


def _searcher(
    tagger: Tagger, label: str, examples: Sequence[str], labelled: Sequence[Doc], texts: list[str]
) -> Tagger:
    """A tagger that knows the label."""
    if label in tagger.model.labels and not examples:
        return tagger
    if not examples and not any(e.label == label for doc in labelled for e in doc.entities):
        raise InputError(
            f"the model does not know {label}; give examples of it, or labelled texts that have it"
        )
    usable = [text for text in texts if len(text.split(maxsplit=MAX_WORDS)) <= MAX_WORDS]
    return Tagger(rough_model(tagger.model, label, examples, labelled, usable))


def suggest(
    texts: Iterable[str],
    tagger: Tagger,
    count: int = 200,
    labelled: Iterable[str | Doc] = (),
    *,
    label: str | None = None,
    examples: Sequence[str] = (),
) -> list[Doc]:
    """The `count` texts most worth labelling, best first and pre-labelled.

    `meta["position"]` counts each one's place among `texts` from 1. `labelled` texts are left out.
    With a `label`, the texts are those likeliest to have different mentions of it. A new label
    needs a few `examples`, or `labelled` Docs that have it.
    """
    done = [Doc(text) if isinstance(text, str) else text for text in labelled]
    searcher, examples = tagger, [example.strip() for example in examples if example.strip()]
    if label:
        label = standard_names([*tagger.model.labels, *labels_of(done)])(label)
        texts = iter(texts)
        first_texts = list(islice(texts, _TEXTS_TO_LEARN_FROM))
        searcher = _searcher(tagger, label, examples, done, first_texts)
        texts = chain(first_texts, texts)
        if label in tagger.model.optional_labels:
            tagger = tagger.with_labels([*tagger.labels, label])
    elif examples:
        raise InputError("the examples have no label; name the label that they are examples of")
    seen = {doc.text.strip() for doc in done}
    pool = heapq.nlargest(
        count * _CANDIDATES_PER_PICK + _LINES_AT_ONCE, _candidates(texts, searcher, seen, label)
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
        if label:
            found = find_examples(doc.text, label, examples, tagger.model)
            doc.entities = overlaid(doc.entities, found)
        doc.meta["position"] = 1 - candidate.earliness
    return docs
