"""`turkner suggest`."""

from pathlib import Path

import click

from turkner.cli.streaming import (
    PATH,
    note,
    output_option,
    report_skipped,
    tagger_options,
    text_options,
)
from turkner.errors import InputError
from turkner.files import check_output
from turkner.formats.corpus import read_corpus, write_corpus
from turkner.formats.texts import TextInput
from turkner.learning.suggest import MAX_WORDS, suggest
from turkner.scale.settings import TaggerSettings


@click.command()
@text_options
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1),
    default=200,
    show_default=True,
    help="How many texts to pick.",
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "doccano", "label-studio", "brackets"], case_sensitive=False),
    default="jsonl",
    show_default=True,
)
@click.option(
    "--labelled",
    type=PATH,
    multiple=True,
    metavar="CORPUS",
    help="Leave out the texts of this corpus.",
)
@tagger_options
@output_option
def command(
    texts: TextInput,
    count: int,
    format: str,
    labelled: tuple[Path, ...],
    settings: TaggerSettings,
    output: Path | None,
) -> None:
    """Pick the texts most worth labelling, and pre-label them.

    \b
    Example:
      turkner suggest complaints.csv --column mesaj --format doccano --output to-label.jsonl
    """
    inputs = [*texts.paths, *labelled, *settings.paths]
    if output:
        check_output(output, inputs)
    done = [doc.text for path in labelled for doc in read_corpus(path)]
    docs = suggest(texts, settings.load(), count, done)
    if not docs:
        raise InputError(
            f"the input has no unlabelled text of 1 to {MAX_WORDS} words; give one text a line"
        )
    write_corpus(docs, output or "-", format, inputs=inputs, notify=note)
    report_skipped(texts)
