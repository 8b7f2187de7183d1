"""`turkner parse`."""

import os
import re
from functools import cache
from pathlib import Path

import click

from turkner.cli.streaming import jobs_option, model_option, output_option, stream, text_options
from turkner.files import StrPath, check_output
from turkner.formats.batches import Batch
from turkner.formats.lines import LineError
from turkner.formats.output import output_format
from turkner.formats.rendering import Renderer
from turkner.formats.rows import encode
from turkner.formats.terminal import one_line
from turkner.formats.texts import TextInput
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


@click.command()
@text_options
@model_option
@output_option
@jobs_option
def command(texts: TextInput, model: Path | None, output: Path | None, jobs: int) -> None:
    """Write each sentence's dependency tree as CoNLL-U. Needs the 'parse' extra.

    \b
    Example:
      turkner parse --text "Orhan Pamuk 1952'de İstanbul'da doğdu."
    """
    output_format(output, None, ["conllu"])
    if output and model:
        check_output(output, [model])
    stream(texts, ConlluRenderer(model), output, jobs)
