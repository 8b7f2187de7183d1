"""`turkner convert`."""

from pathlib import Path

import click

from turkner.cli.corpus_options import FILE, ReadCorpus, corpus_options
from turkner.cli.streaming import note, output_option, plural
from turkner.files import check_output
from turkner.formats.corpus import FORMATS, write_corpus
from turkner.formats.output import is_stdout, output_format


def _format_of(output: Path | None, given: str | None) -> str:
    endings = [ending[1:].lower() for ending in reversed(output.suffixes)] if output else []
    named = next((ending for ending in endings if ending in FORMATS), None)
    return output_format(output, given or named, FORMATS) or "jsonl"


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option(
    "--to",
    "--format",
    "format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help=f"One of {', '.join(FORMATS)}.  [default: the output's ending, or jsonl]",
)
@output_option
@click.option(
    "--standardize",
    is_flag=True,
    help="Write what `train` reads: PERSON for PER, suffixes outside spans, no overlaps.",
)
@corpus_options
def command(
    files: tuple[str, ...],
    format: str | None,
    output: Path | None,
    standardize: bool,
    read: ReadCorpus,
) -> None:
    """Convert labelled corpora to one file of another format.

    The input's format is detected. Labels and spans stay as they are, and a note names whatever
    the new format cannot hold.

    \b
    Example:
      turkner convert label-studio.json -o train.jsonl
      turkner convert train.jsonl --to bio --map PERSON=PER,DATE=O
    """
    if output and not is_stdout(output):
        check_output(output, files)
    format = _format_of(output, format)
    docs = (doc for path in files for doc in read(path, standardize=standardize))
    count = write_corpus(docs, output or "-", format, inputs=files, notify=note)
    if output:
        note(f"wrote {plural(count, 'text')} as {format}")
