"""`turkner tag --summary` as a Python call."""

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.output import open_output
from turkner.formats.rows import DELIMITERS, encode, json_lines, table_header, table_rows
from turkner.formats.texts import TextInput
from turkner.names.summary import NameCount, summarize
from turkner.reports.table import Table
from turkner.scale.settings import TaggerSettings
from turkner.scale.tagging import named_format, tagged_docs


def summarize_files(
    texts: TextInput,
    output: StrPath | None = None,
    format: str | None = None,
    settings: TaggerSettings | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> None:
    """Write each name with its count, most frequent first: as a table to read, by default."""
    settings = settings or TaggerSettings()
    format = format or named_format(output) or "inline"
    if format not in ("inline", "jsonl", *DELIMITERS):
        raise InputError(f"a summary cannot be {format}; use --format jsonl, csv, tsv or excel")
    with open_output(output, [*texts.paths, *settings.paths]) as write:
        namer = settings.load().resources.namer
        counts = summarize(tagged_docs(texts, settings, jobs, progress), namer)
        if format == "jsonl":
            write(json_lines(count._asdict() for count in counts))
        elif format in DELIMITERS:
            write(table_header(NameCount._fields, format) + table_rows(counts, format))
        else:
            write(encode(Table(NameCount._fields, counts).to_text() + "\n"))
