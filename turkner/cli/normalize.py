"""`turkner normalize`."""

from dataclasses import dataclass
from pathlib import Path

import click

from turkner.cli.streaming import PATH, model_option, output_option, stream, text_options
from turkner.errors import InputError
from turkner.files import check_output
from turkner.formats.batches import Batch, free_names
from turkner.formats.lines import LineError
from turkner.formats.output import output_format
from turkner.formats.rendering import JsonRenderer, Renderer, TableRenderer
from turkner.formats.rows import encode, json_lines
from turkner.formats.table_writer import TABLE_FORMATS
from turkner.formats.texts import TextInput
from turkner.normalize.normalizer import Normalizer
from turkner.normalize.rules import RULES
from turkner.normalize.settings import CAPITALIZATIONS
from turkner.normalize.slang import read_slang
from turkner.scale.settings import TaggerSettings

_FORMATS = ("text", "jsonl", *TABLE_FORMATS)


@dataclass
class _Lines(Renderer):
    normalizer: Normalizer

    def render(self, batch: Batch) -> bytes:
        results = self.normalizer.batch(batch.texts)
        return encode("".join([f"{result.text}\n" for result in results]))


@dataclass
class _Records(JsonRenderer):
    normalizer: Normalizer

    def render(self, batch: Batch) -> bytes:
        results = self.normalizer.batch(batch.texts)
        return json_lines(batch.records(result.to_dict() for result in results))


@dataclass
class _Rows(TableRenderer):
    normalizer: Normalizer
    format: str
    width: int = 2

    def titles(self, first: Batch | None) -> list[str]:
        carried = list(first.fields[0]) if first and first.fields else ["text"]
        self.width = len(carried) + 1
        return [*free_names(carried, ["normalized"]), "normalized"]

    def rows(self, batch: Batch) -> list[list[object]]:
        fields = batch.fields or [{"text": text} for text in batch.texts]
        results = self.normalizer.batch(batch.texts)
        return [[*row.values(), result.text] for row, result in zip(fields, results, strict=True)]

    def error_row(self, error: LineError) -> list[object]:
        return [None] * self.width


@click.command(epilog="\b\nRules:\n" + "\n".join(f"  {n:<10} {job}" for n, job in RULES.items()))
@text_options
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="jsonl lists each change with its offsets and rule, and a table gets one more column.  "
    "[default: as the output is named; else text, or jsonl for records]",
)
@click.option("--numbers", is_flag=True, help="Write spoken numbers, amounts and times in digits.")
@click.option(
    "--markup", is_flag=True, help="Mark @mention[], @hashtag[], @vocative[] and @smiley[]."
)
@click.option(
    "--without",
    multiple=True,
    metavar="RULE",
    help="Switch off a rule (listed below). Repeat it, or separate rules with commas.",
)
@click.option("--slang", type=PATH, metavar="FILE", help="Your own list: slang, standard spelling.")
@click.option(
    "--capitalization",
    type=click.Choice(CAPITALIZATIONS, case_sensitive=False),
    default="context",
    show_default=True,
    help="Of names. naive capitalizes every word that is in a name list.",
)
@model_option
@output_option
def command(
    texts: TextInput,
    format_name: str | None,
    numbers: bool,
    markup: bool,
    without: tuple[str, ...],
    slang: Path | None,
    capitalization: str,
    model: Path | None,
    output: Path | None,
) -> None:
    """Turn tweet spelling into standard Turkish, a line for a line.

    Spacing, the writer's capitals, handles, hashtags, links, smileys and other languages stay.

    \b
    Example:
      turkner normalize --text "dün ankaraya gidiyodum cnm"
    """
    if output:
        check_output(output, [path for path in (slang, model) if path])
    entries = read_slang(slang, texts.encoding) if slang else None
    rules = [rule.strip().lower() for listed in without for rule in listed.split(",") if rule]
    default = "jsonl" if texts.has_fields else "text"
    chosen = output_format(output, format_name, _FORMATS) or default
    if chosen in TABLE_FORMATS and texts.has_fields and not texts.is_one_table:
        raise InputError(f"only one table can be written back as {chosen}; use --format jsonl")
    tagger = TaggerSettings(model).load()
    normalizer = tagger.resources.normalizer.with_tagger(tagger)
    normalizer = normalizer.configured(rules, entries, capitalization, markup, numbers)
    if chosen in TABLE_FORMATS:
        stream(texts, _Rows(normalizer, chosen), output)
    else:
        stream(texts, _Records(normalizer) if chosen == "jsonl" else _Lines(normalizer), output)
