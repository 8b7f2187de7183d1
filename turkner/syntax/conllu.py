"""CoNLL-U: writing our trees, and reading any parser's back onto a text."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines, source_name
from turkner.syntax.tree import ROOT, Tree, Word, with_one_root
from turkner.text.cleaning import clean

_INDEX = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_VISIBLE = re.compile(r"\S")
_OPENING = 16  # letters by which a text is looked up where it is not a whole sentence of the file
_QUOTED_CHARACTERS = 60


def format_conllu(tree: Tree, identifier: str) -> str:
    """One sentence with its closing blank line. `TokenRange` holds each word's offsets."""
    rows, text = [], []
    spaced = [any(map(str.isspace, tree.text[a.end : b.start])) for a, b in pairwise(tree.words)]
    for number, (word, space) in enumerate(zip(tree.words, [*spaced, True], strict=False), 1):
        text.append(word.text + " " * space)
        rows.append(
            f"{number}\t{word.text}\t{word.lemma}\t{word.upos}\t_\t{word.features or '_'}\t"
            f"{word.head + 1}\t{word.deprel}\t_\t{'' if space else 'SpaceAfter=No|'}"
            f"TokenRange={word.start}:{word.end}\n"
        )
    return f"# sent_id = {identifier}\n# text = {''.join(text).rstrip()}\n{''.join(rows)}\n"


def read_conllu(path: StrPath) -> Iterator[Tree]:
    """Each sentence, over the text that its forms and `SpaceAfter` spell out."""
    found = False
    for blank, lines in groupby(read_lines(path), lambda line: not line[1].strip()):
        rows = [] if blank else [row for row in lines if not row[1].lstrip().startswith("#")]
        if rows:
            found = True
            yield _tree(path, rows)
    if not found:
        raise InputError(f"{source_name(path)}: holds no sentences; give a parser's CoNLL-U")


def _tree(path: StrPath, rows: list[tuple[int, str]]) -> Tree:
    words: list[Word] = []
    pieces: list[str] = []
    token, start, length, last_part, used = "", 0, 0, 0, 0
    for number, line in rows:
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        index = _INDEX.fullmatch(cells[0])
        if not index or len(cells) != 10 or not cells[1]:
            raise LineError(path, number, "is not an index and nine tabbed columns; give CoNLL-U")
        _, form, lemma, upos, _, features, head, deprel, _, misc = cells
        if index[2] == ".":  # an empty node of the enhanced graph
            continue
        if int(index[1]) != len(words) + 1:
            reason = f"should be word {len(words) + 1}; end each sentence with a blank line"
            raise LineError(path, number, reason)
        if len(words) >= last_part:
            token, start, used, last_part = form, length, 0, int(index[3] or 0)
            pieces.append(token + " " * ("SpaceAfter=No" not in misc.split("|")))
            length += len(pieces[-1])
        if index[2] == "-":
            continue
        if not (head.isdecimal() and _INDEX.fullmatch(head)):
            raise LineError(path, number, "has no head in column 7; run a dependency parser")
        # A part that is not spelled as in its token stands for all that is left of the token.
        size = len(form) if token.startswith(form, used) else len(token) - used
        span = (start + min(used, len(token) - 1), start + used + size)
        used += size
        words.append(Word(*span, form, lemma, upos, features.strip("_"), int(head) - 1, deprel))
    if any(word.head >= len(words) for word in words) or len(Tree("", words).depths) < len(words):
        reason = "starts a sentence whose heads do not form a tree; parse it again"
        raise LineError(path, rows[0][0], reason)
    return Tree("".join(pieces).rstrip(), with_one_root(words))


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
