"""The frozen word vectors that a neural classifier reads, and carries in its model file."""

import json
import os
import re
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from turkner.errors import InputError, require
from turkner.files import StrPath
from turkner.lexicon.vectors import WordVectors, load_vectors, unit_rows
from turkner.store import Array, Tables, pack_json, pack_lines, unpack_json, unpack_lines

HUB_PREFIX = "hf:"
MAX_DIMENSIONS = 300

_FILES = ("tokenizer.json", "model.safetensors")
_TABLE = re.compile(
    r"(^|\.)(word_embeddings|embed_tokens|wte|shared|embedding)\.weight$|^embeddings$"
)
_LONGEST_WORD = 60


def _checked_sizes(tokenizer: str, rows: int) -> str:
    """The library allocates by a piece's number, and by the length that starts a character map."""

    def check(part: dict[str, Any]) -> dict[str, Any]:
        if isinstance(vocab := part.get("vocab"), dict) and max(vocab.values(), default=0) >= rows:
            raise ValueError("a piece has no row in the table")
        if isinstance(encoded := part.get("precompiled_charsmap"), str):
            characters = b64decode(encoded)
            if int.from_bytes(characters[:4], "little") > len(characters):
                raise ValueError("the character map is cut short")
        return part

    return json.dumps(json.loads(tokenizer, object_hook=check))


class PieceVectors:
    """A transformer's embedding table. A word's vector is the mean of its pieces'."""

    def __init__(self, tokenizer: str, matrix: Array) -> None:
        tokenizer = _checked_sizes(tokenizer, len(matrix))
        library = require("tokenizers", "neural")
        try:
            self._tokenizer = library.Tokenizer.from_str(tokenizer)
        except Exception as error:  # the library raises no narrower kind
            raise ValueError("the tokenizer is damaged") from error
        self._tokenizer.no_padding()
        if self._tokenizer.get_vocab_size() > len(matrix):
            raise ValueError("the tokenizer has more pieces than the table")
        self._matrix = unit_rows(matrix.astype(np.float32))
        self.dimensions = int(matrix.shape[1])

    def embed(self, words: Sequence[str]) -> Array:
        vectors = np.zeros((len(words), self.dimensions), np.float32)
        for vector, word in zip(vectors, words, strict=True):
            # Byte-level tokenizers know a word's start by the space before it.
            pieces = self._tokenizer.encode(f" {word[:_LONGEST_WORD]}", add_special_tokens=False)
            vector += self._matrix[pieces.ids].sum(axis=0)
        return unit_rows(vectors)


def read_pretrained(source: StrPath | None) -> Tables:
    """From the bundled Turkish vectors, a text file, a transformer's folder or `hf:NAME`."""
    name = os.fspath(source or "")
    if name.startswith(HUB_PREFIX):
        return _read_transformer(name, *_download(name.removeprefix(HUB_PREFIX)))
    if os.path.isdir(name):
        return _read_transformer(name, *(Path(name, file) for file in _FILES))
    if source and not os.path.exists(name):
        raise InputError(
            f"{name}: no such file; give a file of vectors, or {HUB_PREFIX}NAME for a model on "
            "Hugging Face"
        )
    vectors = load_vectors(source)
    return {
        "words": pack_lines(vectors.words),
        "keyed": pack_json(source is None),
        "matrix": _compress(vectors.matrix),
    }


def open_pretrained(tables: Tables) -> WordVectors | PieceVectors:
    if "tokenizer" in tables:
        return PieceVectors(unpack_json(tables["tokenizer"]), tables["matrix"])
    keyed = unpack_json(tables["keyed"])
    return WordVectors(unpack_lines(tables["words"]), tables["matrix"], keyed=keyed)


def _download(name: str) -> list[Path]:
    hub = require("huggingface_hub", "neural")
    try:
        return [Path(hub.hf_hub_download(name, file)) for file in _FILES]
    except (OSError, ValueError, hub.errors.EntryNotFoundError) as error:
        raise InputError(
            f"{HUB_PREFIX}{name}: cannot be fetched ({type(error).__name__}); check the name and "
            f"the connection, and that the model has {' and '.join(_FILES)}"
        ) from error


def _read_transformer(name: str, tokenizer: Path, weights: Path) -> Tables:
    try:
        with safe_open(weights, "pt") as file:  # numpy cannot read bfloat16
            table = min(filter(_TABLE.search, file.keys()))
            matrix = file.get_tensor(table).float().numpy()
        text = tokenizer.read_text(encoding="utf-8")
        PieceVectors(text, matrix)
    except (OSError, SafetensorError, ValueError) as error:
        raise InputError(
            f"{name}: has no embedding table to read; give a text model with {' and '.join(_FILES)}"
        ) from error
    return {"tokenizer": pack_json(text), "matrix": _compress(matrix)}


def _compress(matrix: Array) -> Array:
    """At most MAX_DIMENSIONS main directions, at a byte a number."""
    if matrix.shape[1] > MAX_DIMENSIONS:
        centred = matrix - matrix.mean(axis=0)
        matrix = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -MAX_DIMENSIONS:]
    scaled: Array = 127 * matrix / np.abs(matrix).max(axis=1, keepdims=True).clip(1e-12)
    return scaled.round().astype(np.int8)
