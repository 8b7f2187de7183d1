"""`turkner redact`."""

from pathlib import Path

import click

from turkner.cli.streaming import (
    PATH,
    jobs_option,
    model_option,
    note,
    output_option,
    patterns_option,
    plural,
    streaming,
    text_options,
)
from turkner.errors import InputError
from turkner.files import check_output
from turkner.formats.tables import read_list
from turkner.formats.texts import TextInput
from turkner.scale.settings import TaggerSettings

format_option = click.option(
    "-f",
    "--format",
    type=click.Choice(["text", "jsonl", "json", "csv", "tsv", "excel", "xlsx"], False),
    help="[default: by the name of --output, or as the input]",
)


def _names(path: Path | None, encoding: str) -> tuple[str, ...]:
    rows = read_list(path, ["name|ad|isim|ad soyad|adı soyadı"], encoding=encoding) if path else ()
    return tuple(" ".join(row.cells) for row in rows)


@click.command()
@output_option
@click.option("--output-dir", type=PATH, metavar="DIR", help="Write a copy of each input here.")
@format_option
@click.option(
    "--style",
    type=click.Choice(["placeholder", "surrogate", "mask"], case_sensitive=False),
    default="placeholder",
    help="[KİŞİ-1], which is the default; invented people and numbers; or asterisks.",
)
@click.option(
    "--key",
    type=PATH,
    metavar="FILE",
    help="Keep what stands for what here, across files and runs.",
)
@click.option(
    "--review", type=PATH, metavar="FILE", help="Write a page of what was hidden, doubtful first."
)
@click.option("--hide", multiple=True, metavar="LABELS", help="Hide these too, such as LOCATION.")
@click.option("--keep", multiple=True, metavar="LABELS", help="Do not hide these, such as PLATE.")
@click.option("--hide-names", type=PATH, metavar="FILE", help="Names to hide, one on each line.")
@click.option("--keep-names", type=PATH, metavar="FILE", help="Names to leave, one on each line.")
@click.option("--exempt", multiple=True, metavar="NAME", help="Leave a column or field as it is.")
@text_options
@patterns_option
@model_option
@jobs_option
def command(
    texts: TextInput,
    output: Path | None,
    output_dir: Path | None,
    format: str | None,
    style: str,
    key: Path | None,
    review: Path | None,
    hide: tuple[str, ...],
    keep: tuple[str, ...],
    hide_names: Path | None,
    keep_names: Path | None,
    exempt: tuple[str, ...],
    patterns: Path | None,
    model: Path | None,
    jobs: int,
) -> None:
    """Write a copy without names, addresses, birth dates and identifiers.

    Reads FILES, folders or stdin. Every column and field is redacted. Word files and PDFs become
    plain text. No tool finds everything, and clues such as an illness or a job stay: read the copy.

    \b
    Examples:
      turkner redact complaints.xlsx --output safe.xlsx
      turkner redact decisions/ --output-dir public/ --review review.html
      turkner redact calls.txt --style surrogate --key calls.key > safe.txt
    """
    from turkner.scale.redaction import FileRedactor, RedactorSettings

    if output and output_dir:
        raise InputError("--output-dir writes a file for each input; drop --output")
    for written in filter(None, (output, key, review)):
        check_output(written, filter(None, (hide_names, keep_names)))
    if texts.field:
        note("every column and field is redacted; to leave one as it is, add --exempt NAME")
    settings = RedactorSettings(
        TaggerSettings(model, patterns=patterns, encoding=texts.encoding),
        style,
        ",".join(hide) or None,
        ",".join(keep) or None,
        _names(hide_names, texts.encoding),
        _names(keep_names, texts.encoding),
        exempt,
    )
    with streaming(texts):
        run = FileRedactor(texts, settings, key, review, jobs)
        if output_dir:
            note(f"wrote {plural(run.to_folder(output_dir, format), 'file')}")
        else:
            run.to_file(output, format)
        counts = run.review.counts
        by_label = ", ".join(f"{label} {count:,}" for label, count in counts.most_common())
        note(f"hid {plural(counts.total(), 'item')}" + f": {by_label}" * bool(counts))
