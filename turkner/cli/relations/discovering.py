"""What `count`, `cluster` and `bootstrap` share: their input, and where their results go."""

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from turkner.cli.streaming import (
    PATH,
    Command,
    output_option,
    streaming,
    tagger_options,
    text_options,
    today_column_option,
)
from turkner.discovery.results import Records
from turkner.doc import Doc
from turkner.errors import OutputError
from turkner.files import StrPath, check_output
from turkner.formats.output import is_stdout, open_output, output_format
from turkner.formats.rows import encode
from turkner.formats.sources import suffix
from turkner.formats.table_writer import TABLE_FORMATS
from turkner.formats.texts import TextInput
from turkner.lexicon.resources import Resources
from turkner.reports.table import Table
from turkner.scale.entities import entity_docs
from turkner.scale.settings import TaggerSettings
from turkner.syntax.parser import load_parser
from turkner.syntax.stored import StoredParses
from turkner.syntax.tree import SentenceParser

FORMATS = ("table", "json", "jsonl", *TABLE_FORMATS)

_FILE_OPTIONS = ("seeds", "labels", "vectors", "parses")


def chosen_parser(parse: bool, parses: Path | None) -> SentenceParser | None:
    return StoredParses(parses) if parses else load_parser() if parse else None


@dataclass(frozen=True)
class Job:
    texts: TextInput
    settings: TaggerSettings
    inputs: list[StrPath]
    output: Path | None
    format: str
    report: Path | None
    top: int
    examples: int
    paper: bool

    @property
    def resources(self) -> Resources:
        return self.settings.load().resources

    @property
    def progress(self) -> bool:
        return sys.stderr.isatty()

    def docs(self) -> Iterator[Doc]:
        return entity_docs(self.texts, self.settings, self.progress)

    def finish(self, parts: Sequence[tuple[str, Table]], records: Records) -> None:
        """Write the output, and print each titled table unless the records take its place."""

        def titled(show: Callable[[Table], str]) -> bytes:
            return encode("\n".join(f"{title}\n\n{show(table)}\n" for title, table in parts))

        is_table, to_file = self.format == "table", not is_stdout(self.output)
        if to_file or not is_table:
            with open_output(self.output, self.inputs) as write:
                write(titled(Table.to_text) if is_table else records.to_bytes(self.format))
        if to_file or is_table:
            with open_output(None, self.inputs) as write:
                write(titled(self._shortened))

    def _shortened(self, table: Table) -> str:
        rest = len(table.rows) - self.top
        more = f"\n... and {rest:,} more: see --top and --output" * (rest > 0)
        return replace(table, rows=table.rows[: self.top]).to_text() + more


def _format_of(output: Path | None, format: str | None) -> str:
    ending = suffix(output).lstrip(".") if output else ""
    if ending in ("html", "htm") and not format:
        raise OutputError(f"{output}: --output takes JSON or CSV; for a page, use --report")
    is_for_reading = is_stdout(output) or ending == "txt"
    return output_format(output, format, FORMATS) or ("table" if is_for_reading else "json")


def discovery_options(command: Command, labels_flag: str = "--labels") -> Command:
    """Gives the command `job`."""

    @click.option("--paper", is_flag=True, help="Use the paper's version, without our mends.")
    @output_option
    @click.option(
        "-f",
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="[default: by the name of --output; else table]",
    )
    @click.option(
        "--report", type=PATH, metavar="FILE", help="Also write an HTML report with plots."
    )
    @click.option(
        "--top",
        type=click.IntRange(1),
        default=30,
        show_default=True,
        metavar="N",
        help="Rows to print. Files get them all.",
    )
    @click.option(
        "--examples",
        type=click.IntRange(0),
        default=3,
        show_default=True,
        metavar="N",
        help="Sentences for each result, in files and reports.",
    )
    @text_options
    @today_column_option
    @functools.partial(tagger_options, labels_flag=labels_flag)
    @functools.wraps(command)
    def with_job(
        texts: TextInput,
        settings: TaggerSettings,
        output: Path | None,
        format: str | None,
        report: Path | None,
        top: int,
        examples: int,
        paper: bool,
        **options: Any,
    ) -> None:
        inputs = [*texts.paths, *settings.paths, *filter(None, map(options.get, _FILE_OPTIONS))]
        named = filter(None, (output, report, options.get("export")))
        outputs = [path for path in named if not is_stdout(path)]
        for path in outputs:
            check_output(path, inputs)
        if len({path.resolve() for path in outputs}) < len(outputs):
            raise OutputError("two outputs have the same name; give each its own")
        format = _format_of(output, format)
        with streaming(texts):
            command(
                Job(texts, settings, inputs, output, format, report, top, examples, paper),
                **options,
            )

    return with_job
