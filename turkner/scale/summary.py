"""`turkner tag --summary` as a Python call."""

from functools import partial

from turkner.errors import InputError
from turkner.files import StrPath, check_output
from turkner.formats.batches import Batch
from turkner.formats.fact_table import SUMMARY_COLUMNS, summary_record, summary_rows
from turkner.formats.output import open_output, output_format
from turkner.formats.rows import encode, json_lines
from turkner.formats.table_writer import TABLE_FORMATS, open_table
from turkner.formats.texts import TextInput
from turkner.names.joins import read_joins
from turkner.names.linking import VALUED_LABELS, link_mentions, read_mentions
from turkner.names.summary import MentionCounts, NameCount
from turkner.reports.table import Table
from turkner.scale.articles import TextReading, in_articles
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches
from turkner.scale.tagging import tag_batch

FORMATS = ("inline", "jsonl", *TABLE_FORMATS)

_FORMS_SHOWN = 3


def summarize_files(
    texts: TextInput,
    output: StrPath | None = None,
    format: str | None = None,
    settings: TaggerSettings | None = None,
    jobs: int = 1,
    progress: bool = False,
    top: int | None = None,
    joins: StrPath | None = None,
) -> None:
    """Write each entity with its count: names, then dates and amounts, each most frequent first.

    The default is a table to read. `top` keeps the first rows, and `joins` is a file of joins.
    """
    settings = settings or TaggerSettings()
    format = output_format(output, format, FORMATS) or "inline"
    if format not in FORMATS:
        raise InputError(f"a summary cannot be {format}; use --format {', '.join(FORMATS[1:])}")
    own_joins = read_joins(joins, texts.encoding) if joins else None
    lists = [*settings.paths, *([joins] if joins else [])]
    if output is not None:
        check_output(output, lists)

    def count() -> list[NameCount]:
        tagger, counts = settings.load(), MentionCounts()
        batches = map_batches(partial(_read, settings), texts, jobs, progress)
        for text in in_articles(batches, tagger):
            counts.add(text.mentions)
        rows = counts.rows(link_mentions(counts.mentions, tagger, own_joins))
        return sorted(rows, key=lambda row: row.label in VALUED_LABELS)[:top]

    # The output is opened first, so that a bad path fails before the long work.
    if format in TABLE_FORMATS:
        with open_table(output, format, texts.paths) as table:
            rows = count()
            table.header(SUMMARY_COLUMNS)
            table.rows(summary_rows(rows, typed=format == "xlsx"))
        return
    with open_output(output, texts.paths) as write:
        rows = count()
        write(json_lines(map(summary_record, rows)) if format == "jsonl" else _readable(rows))


def _read(settings: TaggerSettings, batch: Batch) -> list[TextReading]:
    tagger, docs = settings.load(), enumerate(tag_batch(settings, batch))
    return [TextReading.of(batch, index, read_mentions(doc, tagger)) for index, doc in docs]


def _readable(rows: list[NameCount]) -> bytes:
    names = [row for row in rows if row.label not in VALUED_LABELS]
    values = rows[len(names) :]
    tables = [Table(("value", *SUMMARY_COLUMNS[1:4]), values)] if values else []
    if any(row.forms != [row.name] for row in names):
        tables.insert(0, Table(SUMMARY_COLUMNS[:5], [(*row, _some_forms(row)) for row in names]))
    elif names or not values:
        tables.insert(0, Table(SUMMARY_COLUMNS[:4], names))
    return encode("\n\n".join(table.to_text() for table in tables) + "\n")


def _some_forms(row: NameCount) -> str:
    if row.forms == [row.name]:
        return ""
    return "; ".join([*row.forms[:_FORMS_SHOWN], *["…"] * (len(row.forms) > _FORMS_SHOWN)])
