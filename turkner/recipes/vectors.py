"""Subword skip-gram vectors of the raw text, from which the word clusters come."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from turkner.errors import require
from turkner.lexicon.keys import CAPITAL_MARK, word_key
from turkner.store import Array
from turkner.text.tokens import Token, tokenize_sentences

DIMENSIONS = 96
MIN_COUNT = 3


def _spellings(sentence: list[Token], edited: bool) -> Iterable[str]:
    """The sentence without case and, where its capitals mean something, with them marked."""
    keys = [word_key(token.text, token.kind) for token in sentence]
    yield " ".join(keys)
    capitals = [token.text[0].isupper() for token in sentence]
    if edited and any(capitals[1:]):
        capitals[0] = capitals[0] and (capitals[1] or sentence[1].text[0] in "'’")
        yield " ".join(CAPITAL_MARK * up + key for key, up in zip(keys, capitals, strict=True))


def train_vectors(lines: Iterable[tuple[str, bool]], epochs: int = 5) -> tuple[list[str], Array]:
    """Word keys, most frequent first, and their vectors. Each line says if its text is edited."""
    floret = require("floret", "build")
    sentences = [
        spelling
        for line, edited in lines
        for sentence in tokenize_sentences(line)
        for spelling in _spellings(sentence, edited)
    ]
    # The learning rate falls as the file is read, so the domains must be mixed.
    order = np.random.default_rng(0).permutation(len(sentences))
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "sentences.txt")
        with corpus.open("w", encoding="utf-8") as stream:
            stream.writelines(sentences[index] + "\n" for index in order)
        del sentences
        model = floret.train_unsupervised(
            str(corpus),
            model="skipgram",
            dim=DIMENSIONS,
            ws=3,
            minn=4,
            maxn=5,
            epoch=epochs,
            minCount=MIN_COUNT,
            bucket=500_000,
            thread=2,
            verbose=0,
        )
    words = [word for word in model.words if word != "</s>"]
    return words, np.array([model.get_word_vector(word) for word in words])
