"""Texts as the teacher reads them: the CRF's own tokens, in subwords, in windows of sentences."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from turkner.doc import NAME_LABELS, VALUE_LABELS, Doc, Entity
from turkner.learning.labelled import tag_tokens
from turkner.ner.decoding.lattice import viterbi
from turkner.ner.decoding.tags import find_spans, token_edges, well_formed
from turkner.ner.features.stream import Vocabulary
from turkner.store import Array
from turkner.text.cleaning import clean

LABELS = (*NAME_LABELS, *VALUE_LABELS)
TAG_COUNT = 2 * len(LABELS) + 1
START, PAD, END = 0, 1, 2  # RoBERTa's special subwords

_WINDOW_PIECES = 254
# So many tokens of so many subwords each still fit the transformer's 512 positions.
_RUN_TOKENS, _TOKEN_PIECES = 60, 8
_FORBIDDEN = -(2**14)


class Windows:
    """`stream` holds all texts; a window is a range of `pieces` from one of them."""

    def __init__(
        self, docs: Sequence[Doc], subwords: Callable[[list[str]], list[list[int]]]
    ) -> None:
        self.docs = docs
        self.vocabulary = Vocabulary()
        self.stream, self.tags, self.owners, _ = tag_tokens(docs, LABELS, self.vocabulary)
        by_type = [[], *(ids[:_TOKEN_PIECES] for ids in subwords(self.vocabulary.texts[1:]))]
        type_sizes = np.fromiter(map(len, by_type), np.intp)
        sizes = type_sizes[self.stream.types]
        firsts = np.append(0, sizes.cumsum())
        self._positions = np.arange(len(sizes)).repeat(sizes)  # of each piece's token
        within = np.arange(firsts[-1]) - firsts[self._positions]
        flat = np.array([piece for ids in by_type for piece in ids])
        type_firsts = type_sizes.cumsum() - type_sizes
        self.pieces = flat[type_firsts[self.stream.types[self._positions]] + within]
        self._opens_token = within == 0
        self._bounds = self._cut(firsts)

    def _cut(self, firsts: Array) -> Array:
        """Each window's first piece, and the end. A long sentence is cut into runs of tokens."""
        bounds, previous = [0], self.owners[0]
        sentences = (self.stream.starts, self.stream.lengths, self.owners)
        for start, length, owner in zip(*(column.tolist() for column in sentences), strict=True):
            for run in range(start, start + length, _RUN_TOKENS):
                end = firsts.item(min(run + _RUN_TOKENS, start + length))
                if owner != previous or end - bounds[-1] > _WINDOW_PIECES:
                    bounds.append(firsts.item(run))
                previous = owner
        return np.unique([*bounds, firsts[-1]])

    def batches(self, size: int, rng: np.random.Generator) -> list[Array]:
        """Groups of windows of about one length, with `size` pieces each, in random order."""
        lengths = np.diff(self._bounds) + 2
        order = np.argsort(lengths * rng.uniform(0.9, 1.1, len(lengths)))
        groups = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // size)) + 1)
        return [groups[index] for index in rng.permutation(len(groups))]

    def padded(self, windows: Array) -> tuple[Array, Array]:
        """A row of subwords for each window, and their places in `pieces`; -1 for special ones."""
        starts, stops = self._bounds[windows], self._bounds[windows + 1]
        width = -(-(int((stops - starts).max()) + 2) // 8) * 8
        places = starts[:, None] + np.arange(-1, width - 1)
        places[(places < starts[:, None]) | (places >= stops[:, None])] = -1
        ids = np.where(places < 0, PAD, self.pieces[places])
        ids[:, 0] = START
        ids[np.arange(len(ids)), stops - starts + 1] = END
        return ids, places

    def token_openings(self, places: Array) -> tuple[Array, Array]:
        """Which of the flattened `places` are a token's first piece, and the tokens' positions."""
        chosen = np.flatnonzero((places >= 0) & self._opens_token[places])
        return chosen, self._positions[places.ravel()[chosen]]

    def decode(self, scores: Array) -> list[Doc]:
        """The texts with the best well-formed spans, from integer tag scores by position."""
        transitions = np.where(well_formed(TAG_COUNT), 0, _FORBIDDEN).astype(np.int32)
        tags = viterbi(scores, transitions, self.stream.starts, self.stream.lengths)
        docs = [Doc(doc.text) for doc in self.docs]
        cleaned = [clean(doc.text) for doc in docs]
        for owner, start, end, label in self._mentions(tags):
            start, end = cleaned[owner].original_span(start, end)
            entity = Entity(start, end, LABELS[label], docs[owner].text[start:end])
            docs[owner].entities.append(entity)
        return docs

    def _mentions(self, tags: Array) -> Iterator[tuple[int, int, int, int]]:
        spans = find_spans(tags)
        edges = token_edges(self.vocabulary.texts, self.vocabulary.kinds)
        starts, ends, _ = spans.offsets(self.stream, edges)
        fields = (self.owners[self.stream.sentence_of(spans.first)], starts, ends, spans.labels)
        return zip(*(field[starts < ends].tolist() for field in fields), strict=True)
