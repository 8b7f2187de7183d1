"""`turkner tag`."""

from pathlib import Path

import click

from turkner.cli.streaming import (
    PATH,
    jobs_option,
    joins_option,
    note,
    on_terminal,
    output_option,
    plural,
    shows_colours,
    shows_progress,
    streaming,
    tagger_options,
    text_options,
    today_column_option,
)
from turkner.errors import InputError
from turkner.formats.tagged import SUFFIXES
from turkner.formats.terminal import one_line
from turkner.formats.texts import TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.tagging import tag_files

_MOST_NOTES = 10


@click.command()
@click.option(
    "-f",
    "--format",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    help="[default: by the name of --output; highlight on a terminal; for records and tables, "
    "as the input; else inline]",
)
@output_option
@click.option("--summary", is_flag=True, help="Count each entity over all its forms.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Keep a summary's first N rows.")
@joins_option
@text_options
@today_column_option
@tagger_options
@jobs_option
@click.option(
    "--output-dir",
    type=PATH,
    metavar="DIR",
    help="Write a file for each input, JSONL by default. A rerun does only what has changed.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster; needs --output-dir.")
def command(
    texts: TextInput,
    settings: TaggerSettings,
    format: str | None,
    output: Path | None,
    summary: bool,
    top: int | None,
    joins: Path | None,
    jobs: int,
    output_dir: Path | None,
    scheduler: str | None,
) -> None:
    """Find people, places, organizations, dates and amounts.

    Reads FILES, folders or stdin: one text a line, JSON, CSV, Excel, Word, PDF, HTML or subtitles.

    \b
    Examples:
      turkner tag --text "Başkan İbrahim Turhan, İzmir'de konuştu."
      turkner tag contracts/ --output entities.xlsx
      turkner tag tweets.txt.gz --format jsonl --jobs 4 > tagged.jsonl
      turkner tag complaints.csv --column şikayet --names products.csv -o tagged.csv
      turkner tag news/ --summary --top 20
    """
    if (top or joins) and not summary:
        raise InputError("--top and --joins apply to a summary; add --summary")
    if output_dir is not None:
        if output is not None or summary:
            raise InputError(
                "--output-dir writes a file for each input; drop --output and --summary"
            )
        if scheduler and jobs > 1:
            raise InputError("on a cluster, the workers set the number of cores; drop --jobs")
        with streaming(texts):
            _tag_to_folder(texts, output_dir, format or "jsonl", settings, scheduler, jobs)
        return
    if scheduler:
        raise InputError("a cluster writes a file for each input; add --output-dir DIR")
    progress = shows_progress(output, jobs)
    with streaming(texts):
        if summary:
            from turkner.scale.summary import summarize_files

            summarize_files(texts, output, format, settings, jobs, progress, top, joins)
        else:
            if format is None and on_terminal(output):
                format = "highlight" if shows_colours() else "inline"
            elif format == "highlight" and on_terminal(output):
                shows_colours()  # which also readies a Windows console for them
            tag_files(texts, output, format, settings, jobs, progress)


def _tag_to_folder(
    texts: TextInput,
    folder: Path,
    format: str,
    settings: TaggerSettings,
    scheduler: str | None,
    jobs: int,
) -> None:
    import logging

    from turkner.scale.folders import tag_to_folder

    logging.disable(logging.ERROR)  # Dask logs tracebacks for failures that we report in a line
    report = tag_to_folder(texts, folder, format, settings, scheduler, jobs, shows_progress(folder))
    for message in report.notes[:_MOST_NOTES]:
        note(message)
    if len(report.notes) > _MOST_NOTES:
        note(f"and {len(report.notes) - _MOST_NOTES:,} more such notes")
    note(f"wrote {plural(report.written, 'file')}; {report.already_there:,} already there")
    if report.replaced:
        note(f"replaced {plural(report.replaced, 'file')} made from other input or options")
    if report.skipped_lines:
        note(f"skipped {plural(report.skipped_lines, 'bad line')}, each marked in its place")
    for failure in report.failures:
        click.echo(f"error: {one_line(failure)}", err=True)
    if report.failures:
        raise SystemExit(1)
