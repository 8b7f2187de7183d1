"""A sentence's dependency tree, whose words point into the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, Protocol

ROOT = -1


class Word(NamedTuple):
    """As in Universal Dependencies: `İzmir'de` is one word."""

    start: int
    end: int
    text: str
    lemma: str
    upos: str
    features: str  # such as "Case=Loc|Number=Sing", or ""
    head: int  # an index into the tree's words, or ROOT
    deprel: str

    @property
    def case(self) -> str:
        return self.features.partition("Case=")[2].partition("|")[0]


class Path(NamedTuple):
    up: list[int]  # from the first word to just below the top
    top: int  # the lowest common ancestor
    down: list[int]  # from just below the top to the second word

    @property
    def words(self) -> list[int]:
        return [*self.up, self.top, *self.down]


@dataclass(frozen=True)
class Tree:
    """The words have one root. Only a blank text gives a tree without words."""

    text: str  # all of the text that the offsets count in, which may hold other sentences
    words: list[Word]

    @property
    def start(self) -> int:
        return self.words[0].start if self.words else 0

    @property
    def end(self) -> int:
        return self.words[-1].end if self.words else 0

    @property
    def root(self) -> int:
        return self.children(ROOT)[0]

    def children(self, index: int) -> list[int]:
        return self._children[index]

    def covering(self, start: int, end: int) -> range:
        """The indexes of the words that overlap a span."""
        first = bisect_right(self.words, start, key=attrgetter("end"))
        return range(first, bisect_left(self.words, end, first, key=attrgetter("start")))

    def head_of(self, start: int, end: int) -> int | None:
        """The highest word of a span; of equals the last, since Turkish puts heads last."""
        return min(reversed(self.covering(start, end)), key=self.depths.__getitem__, default=None)

    def path(self, first: int, second: int) -> Path:
        up, down = [], []
        while first != second:
            if self.depths[first] >= self.depths[second]:
                up.append(first)
                first = self.words[first].head
            else:
                down.append(second)
                second = self.words[second].head
        return Path(up, first, down[::-1])

    @cached_property
    def depths(self) -> dict[int, int]:
        """Each word's distance from the root. A word on or under a cycle has none."""
        depths = dict.fromkeys(self.children(ROOT), 0)
        reached = list(depths)
        for index in reached:
            depths.update(dict.fromkeys(self.children(index), depths[index] + 1))
            reached += self.children(index)
        return depths

    @cached_property
    def _children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in range(len(self.words) + 1)]  # the last is ROOT's
        for index, word in enumerate(self.words):
            children[word.head].append(index)
        return children


class SentenceParser(Protocol):
    def sentences(self, texts: Sequence[str]) -> list[Tree]:
        """One tree for each text, however many sentences it holds."""


def with_one_root(words: list[Word]) -> list[Word]:
    """Hang any other roots from the last one that is not punctuation."""
    roots = [index for index, word in enumerate(words) if word.head == ROOT]
    if not roots:
        return words
    root = max(roots, key=lambda index: (words[index].upos != "PUNCT", index))
    joined = list(words)
    for index in roots:
        deprel = "punct" if words[index].upos == "PUNCT" else "parataxis"
        joined[index] = words[index]._replace(head=root, deprel=deprel)
    joined[root] = words[root]._replace(deprel="root")
    return joined
