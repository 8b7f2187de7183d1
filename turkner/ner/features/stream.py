"""Sentences as one array of word-type numbers, made through a cache of chunks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from turkner.ner.features.numbering import Numbering, hash_chunks, hash_strings
from turkner.store import Array
from turkner.text.sentences import split_clean
from turkner.text.tokens import SENTENCE_END, Kind, split_chunks

WINDOW = 3
OFFSETS = np.arange(-WINDOW, WINDOW + 1)
PADDING = 0  # the type that fills the window beyond a sentence's ends

_PADDING_CHUNK = "\r"
_BETWEEN = f"{SENTENCE_END} {_PADDING_CHUNK} "
_BATCH_CHARACTERS = 220_000
_PASSAGE_SENTENCES = 60


class Sentences(NamedTuple):
    texts: list[str]
    owners: list[int]  # which text each comes from
    offsets: list[int]  # where in that text it starts
    passages: list[int]  # sentences that may inform each other share a number; 0 if there are none


class Stream(NamedTuple):
    """Tokens of many sentences, with WINDOW paddings before, between and after them."""

    types: Array
    starts: Array  # the position of each sentence's first token
    lengths: Array
    offsets: Array  # of each token in its text

    @classmethod
    def joined(cls, streams: Sequence["Stream"]) -> "Stream":
        """One stream of several. Each but the first loses its opening padding."""
        first, *others = streams
        parts, size = [first], len(first.types)
        for types, starts, lengths, offsets in others:
            parts.append(cls(types[WINDOW:], starts + size - WINDOW, lengths, offsets[WINDOW:]))
            size += len(types) - WINDOW
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def sentence_of(self, positions: Array) -> Array:
        return self.starts.searchsorted(positions, side="right") - 1

    def spread(self, by_sentence: Array) -> Array:
        """Give each position its sentence's value; paddings take the value of a neighbour."""
        spans = self.lengths + WINDOW
        spans[0] += WINDOW
        return by_sentence.repeat(spans)


def batch_sentences(texts: Sequence[str]) -> Iterator[Sentences]:
    """The sentences of clean texts, in batches of bounded size however long a text is."""
    batch, size = Sentences([], [], [], []), 0
    for owner, text in enumerate(texts):
        spans = split_clean(text)
        passage = 0
        for number, (start, end) in enumerate(spans):
            # A batch ends only between passages, so that no result depends on the other texts.
            if number % _PASSAGE_SENTENCES == 0:
                if size > _BATCH_CHARACTERS:
                    yield batch
                    batch, size = Sentences([], [], [], []), 0
                passage = len(batch.texts) + 1 if len(spans) > 1 else 0
            batch.texts.append(text[start:end])
            batch.owners.append(owner)
            batch.offsets.append(start)
            batch.passages.append(passage)
            size += end - start + 2 * WINDOW
    if batch.texts:
        yield batch


class Growing:
    """An array that grows along one axis, doubling its room when it runs out."""

    def __init__(self, first: Array, axis: int = 0, room: int = 0) -> None:
        self.array = first
        self.size: int = first.shape[axis]
        self._before = (slice(None),) * axis
        self._make_room(room)

    def _make_room(self, room: int) -> None:
        """Room costs no memory until it is written to."""
        shape = list(self.array.shape)
        shape[len(self._before)] = max(room, self.size)
        used = (*self._before, slice(self.size))
        roomy = np.empty(shape, self.array.dtype)
        roomy[used] = self.array[used]
        self.array = roomy

    def extend(self, more: Array) -> None:
        axis = len(self._before)
        end = self.size + more.shape[axis]
        if end > self.array.shape[axis]:
            self._make_room(2 * end)
        self.array[(*self._before, slice(self.size, end))] = more
        self.size = end


class Vocabulary:
    """Numbers the chunks and word types that it meets. Not thread-safe."""

    def __init__(self) -> None:
        self.texts = [""]  # of the types, since the last `take_new`
        self.kinds = [Kind.PUNCTUATION]
        self._types, self._chunks = Numbering(), Numbering()
        self._types(hash_strings(self.texts))
        self._chunks(hash_strings([_PADDING_CHUNK]))
        # By chunk: first piece, number of pieces. By piece: type, offset.
        self._layouts = Growing(np.array([[0, WINDOW]], np.int32))
        self._pieces = Growing(np.zeros((WINDOW, 2), np.int32))

    @property
    def piece_count(self) -> int:
        return self._pieces.size

    def take_new(self) -> tuple[list[str], list[Kind]]:
        """Hand over the types met since the last call, so that their strings need not stay."""
        new = self.texts, self.kinds
        self.texts, self.kinds = [], []
        return new

    def _learn(self, chunks: list[str]) -> None:
        ends, offsets, texts, kinds = split_chunks(chunks)
        types, new = self._types(hash_strings(texts))
        self.texts += map(texts.__getitem__, new.tolist())
        self.kinds += map(kinds.__getitem__, new.tolist())
        bounds = np.array([0, *ends])
        self._layouts.extend(np.array([self._pieces.size + bounds[:-1], np.diff(bounds)]).T)
        self._pieces.extend(np.array([types, offsets]).T)

    def encode(self, sentences: Sentences) -> Stream:
        joined = f"{_PADDING_CHUNK} {_BETWEEN.join(sentences.texts)}{_BETWEEN}".replace("\n", " ")
        chunk_starts, chunk_ends, hashes = hash_chunks(joined)
        numbers, new = self._chunks(hashes)
        if len(new):
            places = zip(chunk_starts[new].tolist(), chunk_ends[new].tolist(), strict=True)
            self._learn([joined[start:end] for start, end in places])
        firsts, sizes = self._layouts.array.take(numbers, axis=0).T
        ends = sizes.cumsum()
        pieces = (firsts - ends + sizes).repeat(sizes) + np.arange(ends[-1])
        types, offsets = self._pieces.array.take(pieces, axis=0).T
        (gaps,) = (numbers == 0).nonzero()
        bounds = ends[gaps]
        starts, spans = bounds[:-1], bounds[1:] - bounds[:-1]
        # Offsets are first counted in `joined`, then moved to each sentence's own text.
        offsets = offsets + chunk_starts.repeat(sizes)
        offsets[WINDOW:] += (sentences.offsets - chunk_starts[gaps[:-1] + 1]).repeat(spans)
        return Stream(types.astype(np.intp), starts, spans - WINDOW, offsets)
