"""Sentences as one array of word-type numbers, made through a cache of chunks."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from turkner.store import Array
from turkner.text.sentences import split_clean
from turkner.text.tokens import SENTENCE_END, Kind, split_at_spaces, split_chunk

WINDOW = 3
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
        """One stream of several, whose paddings stay as they were."""
        shifts = np.cumsum([0, *(len(stream.types) for stream in streams)])
        moved = [s._replace(starts=s.starts + n) for s, n in zip(streams, shifts, strict=False)]
        return cls(*map(np.concatenate, zip(*moved, strict=True)))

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

    def __init__(self, first: Array, axis: int = 0) -> None:
        self.array = first
        self.size: int = first.shape[axis]
        self._before = (slice(None),) * axis

    def extend(self, more: Array) -> None:
        axis = len(self._before)
        end = self.size + more.shape[axis]
        if end > self.array.shape[axis]:
            shape = list(self.array.shape)
            shape[axis] = 2 * end
            roomy = np.empty(shape, self.array.dtype)
            used = (*self._before, slice(self.size))
            roomy[used] = self.array[used]
            self.array = roomy
        self.array[(*self._before, slice(self.size, end))] = more
        self.size = end


class _Numbering(dict[str, int]):
    """Numbers each string when it is first asked for, and lists the newcomers."""

    def __init__(self, first: str) -> None:
        super().__init__({first: 0})
        self.new: list[str] = []

    def __missing__(self, key: str) -> int:
        self.new.append(key)
        self[key] = number = len(self)
        return number


class Vocabulary:
    """Numbers the chunks and word types that it meets. Not thread-safe."""

    def __init__(self) -> None:
        self.texts = [""]
        self.kinds = [Kind.PUNCTUATION]
        self.characters = 0
        self._types = _Numbering("")
        self._chunks = _Numbering(_PADDING_CHUNK)
        # By chunk: first piece, number of pieces, length with a space. By piece: type, offset.
        self._layouts = Growing(np.array([[0, WINDOW, len(_PADDING_CHUNK) + 1]], np.int32))
        self._pieces = Growing(np.zeros((WINDOW, 2), np.int32))

    def __len__(self) -> int:
        return len(self._chunks)

    def _learn(self, chunks: list[str]) -> None:
        split = list(map(split_chunk, chunks))
        pieces = list(chain.from_iterable(split))
        offsets, texts, kinds = zip(*pieces, strict=True) if pieces else ((), (), ())
        types = np.fromiter(map(self._types.__getitem__, texts), np.int32, len(texts))
        self.texts += self._types.new
        self.kinds += map(dict(zip(texts, kinds, strict=True)).__getitem__, self._types.new)
        self._types.new = []
        sizes = np.fromiter(map(len, split), np.int32, len(chunks))
        lengths = np.fromiter(map(len, chunks), np.int32, len(chunks))
        self.characters += int(lengths.sum())
        firsts = self._pieces.size + sizes.cumsum() - sizes
        self._layouts.extend(np.array([firsts, sizes, lengths + 1]).T)
        self._pieces.extend(np.array([types, offsets]).T)

    def encode(self, sentences: Sentences) -> Stream:
        joined = f"{_PADDING_CHUNK} {_BETWEEN.join(sentences.texts)}{_BETWEEN[:-1]}"
        chunks = split_at_spaces(joined)
        numbers = np.fromiter(map(self._chunks.__getitem__, chunks), np.intp, len(chunks))
        if self._chunks.new:
            self._learn(self._chunks.new)
            self._chunks.new = []
        firsts, sizes, lengths = self._layouts.array.take(numbers, axis=0).T
        ends = sizes.cumsum()
        pieces = (firsts - ends + sizes).repeat(sizes) + np.arange(ends[-1])
        types, offsets = self._pieces.array.take(pieces, axis=0).T
        (gaps,) = (numbers == 0).nonzero()
        bounds = ends[gaps]
        starts, spans = bounds[:-1], bounds[1:] - bounds[:-1]
        # Offsets are first counted in `joined`, then moved to each sentence's own text.
        chunk_ends = lengths.cumsum()
        offsets = offsets + (chunk_ends - lengths).repeat(sizes)
        offsets[WINDOW:] += (sentences.offsets - chunk_ends[gaps[:-1]]).repeat(spans)
        return Stream(types.astype(np.intp), starts, spans - WINDOW, offsets)
