"""`turkner experiment`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path, PurePath

import click

from turkner.cli.corpus_options import ReadCorpus, corpus_options, echo_json, report_format_option
from turkner.cli.streaming import PATH
from turkner.learning.defaults import Optimizer
from turkner.reports.table import Table, percent


def short_names(paths: Sequence[PurePath]) -> list[str]:
    """Without the folders that all share. Files on two drives share none."""
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))
    return [str(type(path)(*path.parts[shared:])) for path in paths]


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "--test",
    "tests",
    type=PATH,
    multiple=True,
    required=True,
    metavar="FILE",
    help="A corpus to score on; repeat it.",
)
@click.option(
    "--iterations", type=click.IntRange(1), default=Optimizer.iterations, show_default=True
)
@report_format_option
@corpus_options
def command(
    files: tuple[Path, ...],
    tests: tuple[Path, ...],
    iterations: int,
    format: str,
    read: ReadCorpus,
) -> None:
    """Train the 2013 paper's Models A, B and C on FILES; score them with and without normalization.

    \b
    Example:
      turkner experiment news/train.jsonl --test news/test.jsonl --test twitter/test.jsonl
    """
    from turkner.learning.experiment import run_experiment

    docs = [doc for path in files for doc in read(path)]
    corpora = dict(
        zip(short_names([path.absolute() for path in tests]), map(read, tests), strict=True)
    )
    rows = run_experiment(docs, corpora, iterations, sys.stderr.isatty())
    if format == "json":
        echo_json([row._asdict() for row in rows])
    else:
        cells = [(row.condition, row.model, *map(percent, row.f1.values())) for row in rows]
        click.echo(Table(["text", "model", *corpora], cells).to_text())
