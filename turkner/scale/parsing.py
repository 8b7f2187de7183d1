"""A stream of texts as CoNLL-U."""

import os
import re
from functools import cache

from turkner.files import StrPath
from turkner.formats.lines import LineError
from turkner.formats.rendering import Renderer
from turkner.formats.rows import encode
from turkner.formats.terminal import one_line
from turkner.formats.texts import Batch
from turkner.syntax.conllu import format_conllu
from turkner.syntax.parser import load_parser

_load_once = cache(load_parser)
_NOT_IN_ID = re.compile(r"[\s/]")


class ConlluRenderer(Renderer):
    """A sentence's id is its file, its line, and its number in that line's text."""

    def __init__(self, model: StrPath | None = None) -> None:
        self._model = None if model is None else os.fspath(model)

    def prepare(self) -> None:
        _load_once(self._model)

    def render(self, batch: Batch) -> bytes:
        source = _NOT_IN_ID.sub("_", one_line(batch.source))
        parsed = _load_once(self._model).batch(batch.texts)
        return encode(
            "".join(
                format_conllu(tree, f"{source}:{line}:{number}")
                for line, trees in zip(batch.lines, parsed, strict=True)
                for number, tree in enumerate(trees, 1)
            )
        )

    def bad_line(self, error: LineError) -> bytes:
        return encode(f"# error = {error}\n")
