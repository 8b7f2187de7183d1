"""The options and the loop that commands which read text share."""

import functools
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from turkner.files import check_output
from turkner.formats.lines import source_name
from turkner.formats.output import is_stdout
from turkner.formats.rendering import Renderer
from turkner.formats.terminal import one_line
from turkner.formats.texts import INPUT_FORMATS, TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import write_stream

Command = Callable[..., Any]

# Unchecked here: the code that opens a file says in one line what is wrong with it.
PATH = click.Path(path_type=Path, readable=False)
MAX_JOBS = 256
_LARGE_BLOCK = 10_000_000

encoding_option = click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    metavar="NAME",
    help="Of the input, such as cp1254 or utf-16.",
)
model_option = click.option(
    "--model", type=PATH, metavar="FILE", help="A model file.  [default: the bundled model]"
)
names_option = click.option(
    "--names", type=PATH, metavar="FILE", help="Your own names: name, label, any aliases."
)
min_score_option = click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="SCORE",
    help="Leave out entities less likely than this to be right.",
)
normalize_option = click.option(
    "--no-normalize", is_flag=True, help="Do not correct spelling before tagging."
)
output_option = click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write here, once all is done, not to stdout."
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    default=1,
    metavar="N",
    help="Work on N cores. The order is kept.",
)


def text_options(command: Command) -> Command:
    """Gives the command `texts`, a `TextInput`."""

    @click.argument("files", nargs=-1, type=click.Path(readable=False))
    @click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        help="A text is a line, a whole file, a record or a row.  [default: by the file's name]",
    )
    @click.option("--field", metavar="NAME", help="The JSONL field to read.  [default: text]")
    @click.option(
        "--column",
        metavar="NAME",
        help="The column to read; without a header, its number.  [default: text or metin]",
    )
    @encoding_option
    @click.option(
        "--keep-going", is_flag=True, help="Report a bad line in its place, and go on to the next."
    )
    @functools.wraps(command)
    def with_texts(
        *args: Any,
        files: tuple[str, ...],
        input_format: str | None,
        field: str | None,
        column: str | None,
        encoding: str,
        keep_going: bool,
        **options: Any,
    ) -> Any:
        if field and column:
            raise click.UsageError("use --field or --column, not both")
        if not input_format and (field or column) and files in ((), ("-",)):
            input_format = "jsonl" if field else "csv"
        texts = TextInput(files, input_format, field or column, encoding, keep_going)
        if texts.left_out:
            count, first = len(texts.left_out), source_name(texts.left_out[0])
            note(f"left out {plural(count, 'file')} not named as text, such as {first}")
        return command(*args, texts=texts, **options)

    return with_texts


def tagger_options(command: Command) -> Command:
    """Gives the command `settings`, a `TaggerSettings`."""

    @model_option
    @names_option
    @min_score_option
    @normalize_option
    @functools.wraps(command)
    def with_settings(
        *args: Any,
        model: Path | None,
        names: Path | None,
        min_score: float,
        no_normalize: bool,
        **options: Any,
    ) -> Any:
        settings = TaggerSettings(model, names, min_score, not no_normalize)
        if output := options.get("output"):
            check_output(output, settings.paths)
        return command(*args, settings=settings, **options)

    return with_settings


def stream(texts: TextInput, renderer: Renderer, output: Path | None, jobs: int = 1) -> None:
    with streaming(texts):
        write_stream(texts, renderer, output, jobs, shows_progress(output, jobs))


@contextmanager
def streaming(texts: TextInput) -> Iterator[None]:
    """Tune the process for a long stream, and end it quietly if the reader leaves."""
    # A batch makes many objects and no cycles: looking for cycles as often as usual is waste.
    gc.set_threshold(500_000, 50, 100)
    # Once it has freed a block this large, glibc keeps a batch's memory for the next batch.
    bytes(_LARGE_BLOCK)
    if texts.paths == ["/dev/stdin"] and sys.stdin and sys.stdin.isatty():
        note("type a text on each line; Ctrl-D ends")
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    report_skipped(texts)
    gc.freeze()  # or the exit would search the caches for cycles


def on_terminal(output: Path | None) -> bool:
    return is_stdout(output) and sys.stdout.isatty()


def shows_progress(output: Path | None, jobs: int = 1) -> bool:
    """Never among results on the screen. A pipe may lead there too, unless the job is big."""
    if not sys.stderr.isatty() or on_terminal(output):
        return False
    return not is_stdout(output) or sys.stdout.seekable() or jobs > 1


def report_skipped(texts: TextInput) -> None:
    if texts.skipped:
        note(f"skipped {plural(texts.skipped, 'bad line')}; the first: {texts.first_skipped}")


def note(message: str) -> None:
    click.echo(f"note: {one_line(message)}", err=True)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
