"""The dependency parser: texts in, trees out."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from turkner.errors import require
from turkner.files import StrPath
from turkner.store import BUNDLED, Tables, read_tables, section, write_tables
from turkner.syntax.tree import ROOT, Tree, Word, with_one_root
from turkner.syntax.words import Form, Lexicon, treebank_words
from turkner.text.batches import checked_texts
from turkner.text.tokens import Token, tokenize_sentences

BUNDLED_PARSER = BUNDLED / "parser.model"
# A longer sentence is parsed in pieces of this many words, which keeps the time linear.
MAX_WORDS = 300

_KIND = "parser"
_BATCH_WORDS = 2000  # more would leave the processor's cache
_PIPE_TEXTS = 200


class Parser:
    """One parser can be shared among threads, and pickled."""

    def __init__(self, tables: Tables) -> None:
        require("spacy", "parse")
        from turkner.syntax.network import ParserNetwork

        self._tables = tables
        self._lexicon = Lexicon(section("lexicon", tables))
        self._network = ParserNetwork.from_tables(section("network", tables), self._lexicon)
        self._lock = threading.Lock()

    def __call__(self, text: str) -> list[Tree]:
        return self.batch([text])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Tree]]:
        """The trees of each text, in order. Texts are read a batch ahead, and no further."""
        remaining = checked_texts(texts, "parser")
        while batch := list(islice(remaining, _PIPE_TEXTS)):
            yield from self.batch(batch)

    def batch(self, texts: Sequence[str]) -> list[list[Tree]]:
        """For each text, a tree for each of its sentences."""
        split = _split(texts)
        parsed = iter(self.parse_words([words for text in split for words in text]))
        return [
            [Tree(text, words) for words in islice(parsed, len(sentences))]
            for text, sentences in zip(texts, split, strict=True)
        ]

    def sentences(self, texts: Sequence[str]) -> list[Tree]:
        """One tree for each text, for callers that have cut their own sentences."""
        parsed = self.parse_words([list(chain.from_iterable(text)) for text in _split(texts)])
        return [Tree(text, words) for text, words in zip(texts, parsed, strict=True)]

    def parse_words(self, sentences: Sequence[Sequence[Token | Word]]) -> list[list[Word]]:
        """Parse sentences that are already cut into words. Only offsets and texts are read."""
        parsed: list[list[Word]] = [[] for _ in sentences]
        for pieces in _batches(sentences):
            forms = [[self._lexicon.form(word.text) for word in piece] for _, piece in pieces]
            inputs = [self._network.inputs(piece) for piece in forms]
            with self._lock:
                answers = self._network.predict(inputs)
            for (number, piece), known, answer in zip(pieces, forms, answers, strict=True):
                first = len(parsed[number])
                parsed[number] += [
                    _word(token, form, tag, ROOT if head == ROOT else first + head, deprel)
                    for token, form, tag, head, deprel in zip(piece, known, *answer, strict=True)
                ]
        return [with_one_root(words) for words in parsed]

    def save(self, path: StrPath) -> None:
        write_tables(path, _KIND, self._tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return Parser, (self._tables,)


def load_parser(model: StrPath | None = None) -> Parser:
    """Open the bundled parser, or a parser's file."""
    return read_tables(BUNDLED_PARSER if model is None else model, _KIND, Parser)


def _word(token: Token | Word, form: Form, tag: str, head: int, deprel: str) -> Word:
    tag = form.tag or tag
    lemma = form.name if tag == "PROPN" else form.stem
    return Word(token.start, token.end, token.text, lemma, tag, form.features, head, deprel)


def _split(texts: Sequence[str]) -> list[list[list[Token]]]:
    sentences = map(tokenize_sentences, checked_texts(texts, "parser"))
    return [[treebank_words(s) for s in text if s] for text in sentences]


def _batches(
    sentences: Sequence[Sequence[Token | Word]],
) -> Iterator[list[tuple[int, Sequence[Token | Word]]]]:
    """Pieces of sentences, each with its sentence's number."""
    batch, size = [], 0
    for number, words in enumerate(sentences):
        for start in range(0, len(words), MAX_WORDS):
            batch.append((number, words[start : start + MAX_WORDS]))
            size += len(batch[-1][1])
            if size >= _BATCH_WORDS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
