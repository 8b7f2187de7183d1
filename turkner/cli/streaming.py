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

from turkner.errors import InputError
from turkner.files import can_seek, check_output, is_closed_pipe
from turkner.formats.lines import FileError, source_name
from turkner.formats.output import is_stdout
from turkner.formats.rendering import Renderer, TableRenderer
from turkner.formats.terminal import one_line
from turkner.formats.texts import INPUT_FORMATS, TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import write_stream

Command = Callable[..., Any]

# Unchecked here: the code that opens a file says in one line what is wrong with it.
PATH = click.Path(path_type=Path, readable=False)
MAX_JOBS = 256
_LARGE_BLOCK = 10_000_000
_FILES_NAMED = 3

encoding_option = click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    metavar="NAME",
    help="Of input files and lists that are not UTF-8, such as cp1254.",
)
model_option = click.option(
    "--model", type=PATH, metavar="FILE", help="A model file.  [default: the bundled model]"
)
names_option = click.option(
    "--names", type=PATH, metavar="FILE", help="Your own names: name, label, any aliases."
)
joins_option = click.option(
    "--joins",
    type=PATH,
    metavar="FILE",
    help="Your own decisions on which names are one entity: name, other name, yes or no.",
)
min_score_option = click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="SCORE",
    help="Leave out entities less likely than this to be right.",
)
_LABELS_HELP = "Which to find, such as PERSON,IBAN; or all, default, identifiers, personal."
labels_option = click.option("--labels", metavar="LIST", help=_LABELS_HELP)
today_option = click.option(
    "--today", metavar="DATE", help="The day from which dates such as dün and yarın are counted."
)
patterns_option = click.option(
    "--patterns", type=PATH, metavar="FILE", help="Your own regular expressions, with labels."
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


def text_options(command: Command, defer_errors: bool = False) -> Command:
    """Gives the command `texts`, a `TextInput`."""

    @click.argument("files", nargs=-1, type=click.Path(readable=False))
    @click.option(
        "--text", "strings", multiple=True, metavar="TEXT", help="Read this text, and no file."
    )
    @click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        metavar="FORMAT",
        help=f"{', '.join(INPUT_FORMATS)}. With documents, a whole file is one text.  "
        "[default: by the file's name]",
    )
    @click.option("--field", metavar="NAME", help="The JSONL field to read.  [default: text]")
    @click.option(
        "--column",
        metavar="NAME",
        help="The column to read; without a header, its number; '*' for every cell.  "
        "[default: text or metin]",
    )
    @encoding_option
    @click.option(
        "--keep-going", is_flag=True, help="Report a bad line or file in its place, and go on."
    )
    @functools.wraps(command)
    def with_texts(
        *args: Any,
        files: tuple[str, ...],
        strings: tuple[str, ...],
        input_format: str | None,
        field: str | None,
        column: str | None,
        encoding: str,
        keep_going: bool,
        **options: Any,
    ) -> Any:
        if field and column:
            raise click.UsageError("use --field or --column, not both")
        field = field or column
        if strings:
            if files or field or input_format not in (None, "lines", "documents"):
                raise click.UsageError("--text is the whole input; give no file, field or format")
            texts = TextInput.of_strings(strings, encoding)
        else:
            if not input_format and field and files in ((), ("-",)):
                input_format = "csv" if column else "jsonl"
            reading = input_format, field, encoding, keep_going
            texts = TextInput(files, *reading, notify=note, defer_errors=defer_errors)
        if texts.left_out:
            names = ", ".join(map(source_name, texts.left_out[:_FILES_NAMED]))
            names += ", …" * (len(texts.left_out) > _FILES_NAMED)
            note(f"left out {plural(len(texts.left_out), 'file')} of kinds not read: {names}")
        return command(*args, texts=texts, **options)

    return with_texts


def today_column_option(command: Command) -> Command:
    """Goes below `text_options`. Each batch then has its texts' `dates`."""

    @click.option(
        "--today-column", metavar="NAME", help="The column or field with each text's date."
    )
    @functools.wraps(command)
    def with_dates(*args: Any, texts: TextInput, today_column: str | None, **options: Any) -> Any:
        if today_column:
            from turkner.values.reference import reference_date

            texts.today_column, texts.read_date = today_column, reference_date
        return command(*args, texts=texts, **options)

    return with_dates


def tagger_options(command: Command, labels_flag: str = "--labels") -> Command:
    """Gives the command `settings`, a `TaggerSettings`. Goes below `text_options`, if any."""

    @model_option
    @click.option(labels_flag, "entity_labels", metavar="LIST", help=_LABELS_HELP)
    @names_option
    @patterns_option
    @today_option
    @min_score_option
    @normalize_option
    @functools.wraps(command)
    def with_settings(
        *args: Any,
        model: Path | None,
        entity_labels: str | None,
        names: Path | None,
        patterns: Path | None,
        today: str | None,
        min_score: float,
        no_normalize: bool,
        **options: Any,
    ) -> Any:
        encoding = options["texts"].encoding if "texts" in options else options.get("encoding")
        settings = TaggerSettings(
            model,
            names,
            min_score,
            not no_normalize,
            entity_labels,
            today,
            patterns,
            encoding or "utf-8",
        )
        if output := options.get("output"):
            check_output(output, settings.paths)
        return command(*args, settings=settings, **options)

    return with_settings


def stream(
    texts: TextInput, renderer: Renderer | TableRenderer, output: Path | None, jobs: int = 1
) -> None:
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
        ending = "Ctrl-Z and Enter end" if sys.platform == "win32" else "Ctrl-D ends"
        note(f"type a text on each line; {ending}")
    try:
        yield
    except FileError as error:
        if len(texts.sources) > 1 and error.source in map(source_name, texts.paths):
            raise InputError(f"{error}; --keep-going passes over such files") from None
        raise
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    report_skipped(texts)
    gc.freeze()  # or the exit would search the caches for cycles


def on_terminal(output: Path | None) -> bool:
    return is_stdout(output) and sys.stdout.isatty()


def shows_colours() -> bool:
    """Whether the terminal will obey colour codes. A Windows console must be asked to."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from turkner.windows import enable_colours

        return enable_colours(sys.stdout.fileno())
    return True


def shows_progress(output: Path | None, jobs: int = 1) -> bool:
    """Never among results on the screen. A pipe may lead there too, unless the job is big."""
    if not sys.stderr.isatty() or on_terminal(output):
        return False
    return not is_stdout(output) or can_seek(sys.stdout) or jobs > 1


def report_skipped(texts: TextInput) -> None:
    if texts.skipped:
        counts = {"bad line": texts.skipped - texts.skipped_files, "bad file": texts.skipped_files}
        skipped = " and ".join(plural(count, kind) for kind, count in counts.items() if count)
        note(f"skipped {skipped}; the first: {texts.first_skipped}")


def note(message: str) -> None:
    click.echo(f"note: {one_line(message)}", err=True)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
