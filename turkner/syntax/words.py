"""What the parser knows of a word before it sees the sentence: morphology and a vector."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from turkner.lexicon.keys import word_key
from turkner.lexicon.vectors import WordVectors
from turkner.morphology.analysis import Analysis
from turkner.morphology.analyzer import Morphology
from turkner.store import Array, Tables, nest, pack_lines, section
from turkner.syntax.universal import universal_features
from turkner.text.casing import lower
from turkner.text.tokens import Kind, Token, split_chunk

_CACHED_WORDS = 100_000
_READINGS = 4
_DIMENSIONS = 48
# The treebanks have too few of these to learn from.
_FIXED_TAGS = {Kind.HANDLE: "PROPN"} | dict.fromkeys(
    (Kind.URL, Kind.EMAIL, Kind.EMOTICON, Kind.EMOJI), "SYM"
)


class Form(NamedTuple):
    stem: str
    name: str  # the stem as the word spells it, for a name's lemma
    tag: str  # the part of speech where the spelling settles it, or ""
    features: str  # in the terms of Universal Dependencies
    cues: list[str]  # what the network reads
    role: str  # what other words of the sentence see of it: "verb", "owned", a mark, or ""
    verb: str  # its form, if it is a verb
    vector_rows: tuple[int, int]  # of the word and of its stem; -1 if there is none


def treebank_words(tokens: Sequence[Token]) -> list[Token]:
    """Our tokens as the treebanks cut them: `İzmir'de` and `%5` are one word each."""
    words: list[Token] = []
    for token in tokens:
        last = words[-1] if words else token
        is_percentage = last.text == "%" and token.kind is Kind.NUMBER and last.end == token.start
        if words and (
            is_percentage or (token.kind is Kind.SUFFIX and last.kind is not Kind.SUFFIX)
        ):
            words[-1] = Token(last.start, token.end, last.text + token.text, token.kind)
        else:
            words.append(token)
    return words


class Lexicon:
    """The parser carries its own, so that it stays right when the tagger's changes."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._morphology = Morphology.from_tables(section("morphology", tables))
        self._vectors = WordVectors.from_tables(section("vectors", tables))
        self._matrix = np.pad(self._vectors.matrix, ((0, 1), (0, 0)))
        self.width = 2 * self._vectors.dimensions
        self.form = lru_cache(_CACHED_WORDS)(self._form)

    @classmethod
    def build(cls, morphology: Morphology, vectors: WordVectors) -> "Lexicon":
        """Keeps the vectors' main directions, at a byte a number."""
        _, axes = np.linalg.eigh(vectors.matrix.T @ vectors.matrix)
        kept = vectors.matrix @ axes[:, -_DIMENSIONS:]
        small = (127 * kept / np.abs(kept).max(axis=1, keepdims=True)).round().astype(np.int8)
        shrunk = {"words": pack_lines(vectors.words), "vectors": small}
        return cls(nest("morphology", morphology.to_tables()) | nest("vectors", shrunk))

    def to_tables(self) -> Tables:
        return self._tables

    def vectors(self, forms: Sequence[Form]) -> Array:
        return self._matrix[[form.vector_rows for form in forms]].reshape(len(forms), self.width)

    def _form(self, text: str) -> Form:
        pieces = split_chunk(text) or [(0, text, Kind.PUNCTUATION)]
        kind = next((k for _, _, k in pieces if k is not Kind.PUNCTUATION), Kind.PUNCTUATION)
        cut = next((at for at, _, k in pieces if k is Kind.SUFFIX), len(text))
        body, suffix = text[:cut], text[cut + 1 :]
        key = word_key(body, kind)
        shape = "upper" if body.isupper() else "title" if body[:1].isupper() else "lower"
        cues = [f"word={key}", f"kind={kind}", f"shape={shape}{bool(suffix)}"]
        readings = self._readings(lower(body), shape != "lower", lower(suffix))
        best = readings[0]
        tags = best.features.split("+")
        cues += [f"stem={word_key(best.stem, kind)}", f"tags={best.pos}{best.features}"]
        cues += [f"pos={best.pos}", f"root={best.root_pos}{best.proper}{best.known}"]
        cues += [f"case={best.case}", f"last={tags[-1]}", *(f"tag={tag}" for tag in tags)]
        cues += [f"end{size}={word_key(text[-size:])}" for size in (2, 3)]
        for other in readings[1:]:
            cues += [f"or={other.pos}{other.case}", f"or={other.features.rpartition('+')[2]}"]
        role = ""
        if kind is Kind.PUNCTUATION:
            role = "," if text in ",;:" else ""
        elif "Verb" in (best.pos, best.root_pos):
            role = "verb"
        elif "P3sg" in tags or "P3pl" in tags:
            role = "owned"
        word_row, stem_row = self._vectors.row(body), self._vectors.row(best.stem)
        rows = (-1 if word_row is None else word_row, -1 if stem_row is None else stem_row)
        name = body if suffix else body[: len(body) - len(best.ending)]
        stem = best.stem if kind is Kind.WORD else body
        tag, features = _FIXED_TAGS.get(kind, ""), universal_features(best)
        verb = f"{best.pos}{best.case}{'Pass' in tags}"
        cues = list(dict.fromkeys(cues))
        return Form(stem or text, name or text, tag, features, cues, role, verb, rows)

    def _readings(self, word: str, capital: bool, suffix: str) -> list[Analysis]:
        """The likeliest first."""
        morphology = self._morphology
        best = morphology.best(word, as_name=capital)
        if suffix:
            ending = morphology.suffix(suffix)
            owned = "P3sg+" if not best.proper and "P3sg" in best.features else ""
            features = owned + ending.features
            return [
                ending._replace(
                    stem=best.stem if owned else word, features=features, proper=capital
                )
            ]
        if not best.known and not capital and (spellings := morphology.restore(word, common=True)):
            word = spellings[0]
            best = morphology.best(word)
        return list(dict.fromkeys([best, *morphology.analyses(word)[:_READINGS]]))
