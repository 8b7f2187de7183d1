"""`turkner normalize`."""

from dataclasses import dataclass
from pathlib import Path

import click

from turkner.cli.streaming import PATH, model_option, output_option, stream, text_options
from turkner.files import check_output
from turkner.formats.rendering import JsonRenderer, Renderer
from turkner.formats.rows import encode, json_lines
from turkner.formats.texts import Batch, TextInput
from turkner.normalize.normalizer import Normalizer
from turkner.normalize.rules import RULES
from turkner.normalize.settings import CAPITALIZATIONS
from turkner.normalize.slang import read_slang
from turkner.scale.settings import TaggerSettings


@dataclass
class _Lines(Renderer):
    normalizer: Normalizer

    def render(self, batch: Batch) -> bytes:
        normalize = self.normalizer.normalize
        return encode("".join([f"{normalize(text).text}\n" for text in batch.texts]))


@dataclass
class _Records(JsonRenderer):
    normalizer: Normalizer

    def render(self, batch: Batch) -> bytes:
        normalize = self.normalizer.normalize
        return json_lines(batch.records(normalize(text).to_dict() for text in batch.texts))


@click.command(epilog="\b\nRules:\n" + "\n".join(f"  {n:<10} {job}" for n, job in RULES.items()))
@text_options
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "jsonl"], case_sensitive=False),
    help="jsonl lists each change with its offsets and rule.  [default: text; jsonl for records]",
)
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
    output_format: str | None,
    markup: bool,
    without: tuple[str, ...],
    slang: Path | None,
    capitalization: str,
    model: Path | None,
    output: Path | None,
) -> None:
    """Turn tweet spelling into standard Turkish, a line for a line.

    Spacing, the writer's capitals, handles, hashtags, links and smileys stay as they are.

    \b
    Example:
      echo "dün ankaraya gidiyodum cnm" | turkner normalize
    """
    if output:
        check_output(output, [path for path in (slang, model) if path])
    entries = read_slang(slang) if slang else None
    rules = [rule.strip().lower() for listed in without for rule in listed.split(",") if rule]
    bundled = TaggerSettings(model).load().resources.normalizer
    normalizer = bundled.configured(rules, entries, capitalization, markup)
    as_records = output_format == "jsonl" or (not output_format and texts.has_fields)
    stream(texts, _Records(normalizer) if as_records else _Lines(normalizer), output)
