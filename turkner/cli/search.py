"""`turkner search`."""

import sys
from functools import partial
from pathlib import Path

import click

from turkner.cli.streaming import (
    PATH,
    joins_option,
    note,
    on_terminal,
    output_option,
    plural,
    report_skipped,
    tagger_options,
    text_options,
)
from turkner.errors import OutputError
from turkner.formats.output import open_output, output_format
from turkner.formats.terminal import one_line
from turkner.formats.texts import TextInput
from turkner.names.joins import read_joins
from turkner.relations.extractor import load_extractor
from turkner.scale.settings import TaggerSettings
from turkner.search.findings import search
from turkner.search.report import FORMATS


@click.command()
@click.argument("entity")
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: by the output's name, else text]",
)
@output_option
@partial(text_options, defer_errors=True)
@tagger_options
@click.option("--relation-model", type=PATH, metavar="FILE", help="[default: the bundled one]")
@joins_option
def command(
    entity: str,
    texts: TextInput,
    format: str | None,
    output: Path | None,
    settings: TaggerSettings,
    relation_model: Path | None,
    joins: Path | None,
) -> None:
    """Find what files and folders say about one entity.

    Finds its inflected and misspelled forms, its aliases and its bare surname. Sentences are
    grouped by relation, best first; repeats are merged, with each file and page or line.

    \b
    Example:
      turkner search "Orhan Pamuk" book.pdf notes/ -o pamuk.csv
    """
    format = output_format(output, format, FORMATS) or "text"
    if format == "xlsx" and on_terminal(output):
        raise OutputError("a terminal cannot show a workbook; add --output NAME.xlsx")
    if texts.paths == ["/dev/stdin"] and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("name the files or folders to search")
    with open_output(output, [*texts.paths, *filter(None, [relation_model, joins])]) as write:
        result = search(
            entity,
            texts,
            tagger=settings.load(),
            extractor=load_extractor(relation_model),
            joins=read_joins(joins, texts.encoding) if joins else None,
        )
        for error in result.errors:
            click.echo(f"error: {one_line(str(error))}", err=True)
        if not result.files:
            raise SystemExit(1)
        write(FORMATS[format](result.findings))
    report_skipped(texts)
    if not result.findings:
        note(f"no sentence about {entity!r} in {plural(len(result.files), 'file')}")
    if result.errors:
        raise SystemExit(1)
