"""`turkner check`."""

import click

from turkner.cli.corpus_options import FILE, ReadCorpus, corpus_options, report_format_option
from turkner.cli.streaming import plural
from turkner.errors import InputError
from turkner.evaluation.checking import check_corpus
from turkner.formats.rows import json_lines


@click.command()
@click.argument("corpus", type=FILE)
@click.option(
    "--test",
    "tests",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="Look for the corpus's texts in this test file. May be repeated.",
)
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    metavar="N",
    help="Findings shown of each kind. JSON has them all.",
)
@report_format_option
@corpus_options
def command(corpus: str, tests: tuple[str, ...], limit: int, format: str, read: ReadCorpus) -> None:
    """Report on a labelled corpus: label counts, bad spans, conflicts, overlap with a test file.

    Exits with 1 if a record is malformed, unless --skip-bad is given.

    \b
    Example:
      turkner check train.jsonl --test test.jsonl
    """
    options = {key: read.keywords[key] for key in ("format", "encoding", "mapping", "tag_names")}
    check = check_corpus(corpus, tests, **options)
    if format == "json":
        click.echo(json_lines([check.to_dict()]), nl=False)
    else:
        click.echo(check.to_text(limit))
    if check.malformed and not read.keywords["skip_bad"]:
        raise InputError(
            f"{check.file}: has {plural(len(check.malformed), 'malformed record')}, the first on "
            f"line {check.malformed[0].line}; correct the file, or read it with --skip-bad"
        )
