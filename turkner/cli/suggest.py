"""`turkner suggest`."""

from pathlib import Path

import click

from turkner.cli.streaming import (
    PATH,
    note,
    output_option,
    streaming,
    tagger_options,
    text_options,
)
from turkner.errors import InputError, TurknerError
from turkner.files import StrPath, check_output, check_same_kind
from turkner.formats.corpus import read_corpus, write_corpus
from turkner.formats.output import output_format
from turkner.formats.texts import TextInput
from turkner.learning.suggest import MAX_WORDS, suggest
from turkner.scale.settings import TaggerSettings


def _is_suggestions(path: StrPath) -> bool:
    """A labelling tool adds fields to its export, which holds work that must not be lost."""
    try:
        docs = read_corpus(path)
    except TurknerError:
        return False
    return all(doc.meta.keys() == {"position"} for doc in docs)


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
@click.option("--label", metavar="LABEL", help="Pick the texts likeliest to have this label.")
@click.option(
    "--example",
    "examples",
    multiple=True,
    metavar="WORDS",
    help="A mention of --label, if the model does not know it; repeat it.",
)
@tagger_options
@output_option
def command(
    texts: TextInput,
    count: int,
    format: str,
    labelled: tuple[Path, ...],
    label: str | None,
    examples: tuple[str, ...],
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
        output_format(output, format, [format])
        check_same_kind(output, "a list of suggestions", _is_suggestions)
    done = [doc for path in labelled for doc in read_corpus(path, encoding=texts.encoding)]
    with streaming(texts):
        docs = suggest(texts, settings.load(), count, done, label=label, examples=examples)
    if not docs:
        raise InputError(
            f"the input has no unlabelled text of 1 to {MAX_WORDS} words; give one text a line"
        )
    write_corpus(docs, output or "-", format, inputs=inputs, notify=note)
