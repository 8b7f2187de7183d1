"""`turkner parse`."""

from pathlib import Path

import click

from turkner.cli.streaming import jobs_option, model_option, output_option, stream, text_options
from turkner.files import check_output
from turkner.formats.texts import TextInput
from turkner.scale.parsing import ConlluRenderer


@click.command()
@text_options
@model_option
@output_option
@jobs_option
def command(texts: TextInput, model: Path | None, output: Path | None, jobs: int) -> None:
    """Write each sentence's dependency tree as CoNLL-U. Needs the 'parse' extra.

    \b
    Example:
      echo "Orhan Pamuk 1952'de İstanbul'da doğdu." | turkner parse
    """
    if output and model:
        check_output(output, [model])
    stream(texts, ConlluRenderer(model), output, jobs)
