"""Another parser's trees, read from its CoNLL-U back onto our texts."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.syntax.conllu import read_conllu
from turkner.syntax.tree import ROOT, Tree, Word, with_one_root
from turkner.text.cleaning import clean

_VISIBLE = re.compile(r"\S")
_OPENING = 16  # letters by which a text is looked up where it is not a whole sentence of the file
_QUOTED_CHARACTERS = 60


class StoredParses:
    """Answers like a parser, from another parser's file.

    Texts are matched without their spaces, so that the other parser may cut words and sentences
    in its own way.
    """

    def __init__(self, path: StrPath) -> None:
        self._path = path
        self._sentence_starts: dict[str, int] = {}
        words: list[Word] = []
        pieces, length = [], 0
        for tree in read_conllu(path):
            letters, spans = _letters(tree.text)
            self._sentence_starts.setdefault(letters, length)
            first = len(words)
            for word in tree.words:
                start, end = (length + bisect_left(spans, (at, 0)) for at in (word.start, word.end))
                head = ROOT if word.head == ROOT else word.head + first
                words.append(word._replace(start=start, end=end, head=head))
            pieces.append(letters)
            length += len(letters)
        self._all = Tree("".join(pieces), words)
        self._openings = defaultdict(list)
        for word in words:
            self._openings[self._all.text[word.start : word.start + _OPENING]].append(word.start)

    def sentences(self, texts: Iterable[str]) -> list[Tree]:
        return [self._align(text) for text in texts]

    def _align(self, text: str) -> Tree:
        letters, spans = _letters(text)
        if not letters:
            return Tree(text, [])
        start = self._find(letters)
        if start < 0:
            raise InputError(
                f"{source_name(self._path)}: has no tree for {text[:_QUOTED_CHARACTERS]!r}; "
                "parse the same text that you give here"
            )
        covered = self._all.covering(start, start + len(letters))
        words = [
            word._replace(
                start=spans[min(max(word.start - start, 0), len(spans) - 1)][0],
                end=spans[min(word.end - start, len(spans)) - 1][1],
                head=word.head - covered.start if word.head in covered else ROOT,
            )
            for word in self._all.words[covered.start : covered.stop]
        ]
        return Tree(text, with_one_root(words))

    def _find(self, letters: str) -> int:
        if letters in self._sentence_starts:
            return self._sentence_starts[letters]
        for start in self._openings.get(letters[:_OPENING], ()):
            if self._all.text.startswith(letters, start):
                return start
        return self._all.text.find(letters)


def _letters(text: str) -> tuple[str, Sequence[tuple[int, int]]]:
    """What is left of a text without spaces and invisible marks, and where each letter stood."""
    cleaned = clean(text)
    matches = list(_VISIBLE.finditer(cleaned.text))
    spans = [cleaned.original_span(*match.span()) for match in matches]
    return "".join([match[0] for match in matches]), spans
