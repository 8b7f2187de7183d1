"""`turkner relations extract`."""

from pathlib import Path

import click

from turkner.cli.relations.options import parses_option, relation_model_option, tagger_option
from turkner.cli.streaming import (
    jobs_option,
    joins_option,
    labels_option,
    names_option,
    normalize_option,
    output_option,
    patterns_option,
    shows_progress,
    streaming,
    text_options,
    today_column_option,
    today_option,
)
from turkner.formats.texts import TextInput
from turkner.relations.facts import SENTENCES
from turkner.scale.extraction import FORMATS, ExtractorSettings, extract_files
from turkner.scale.settings import TaggerSettings


@click.command()
@click.option(
    "-f",
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="triples and jsonl stream; the others count each fact.  [default: by the name of "
    "--output; jsonl for records and tables; else triples]",
)
@output_option
@click.option(
    "--documents/--no-documents",
    default=None,
    help="Read each file, record or row as a whole, and link its dropped subjects.  "
    "[default: for PDF, Word and HTML files, and --text]",
)
@joins_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    metavar="SCORE",
    help="Leave out relations less likely than this.  [default: the model's own]",
)
@click.option(
    "--sentences",
    type=click.IntRange(0),
    default=SENTENCES,
    show_default=True,
    metavar="N",
    help="Source sentences kept for each fact, in a table or graph.",
)
@text_options
@today_column_option
@relation_model_option
@parses_option
@tagger_option
@labels_option
@names_option
@patterns_option
@today_option
@normalize_option
@jobs_option
def command(
    texts: TextInput,
    format: str | None,
    output: Path | None,
    documents: bool | None,
    joins: Path | None,
    min_score: float | None,
    sentences: int,
    model: Path | None,
    parses: Path | None,
    tagger_model: Path | None,
    labels: str | None,
    names: Path | None,
    patterns: Path | None,
    today: str | None,
    no_normalize: bool,
    jobs: int,
) -> None:
    """Find facts such as born_in and works_for in Turkish text.

    Reads what `tag` reads. A JSONL record's own "entities" are used as given.

    \b
    Examples:
      turkner relations extract --text "Orhan Pamuk 1952'de İstanbul'da doğdu."
      turkner relations extract news.txt.gz --format jsonl --jobs 4 > related.jsonl
      turkner relations extract biographies/ --documents -o facts.csv
      turkner relations extract reports/ -o officers.xlsx --joins joins.csv
      turkner relations extract news/ -o graph.graphml
    """
    texts.whole_files = bool(documents) and texts.format is None
    tagger = TaggerSettings(
        tagger_model,
        names,
        normalize=not no_normalize,
        labels=labels,
        today=today,
        patterns=patterns,
        encoding=texts.encoding,
    )
    settings = ExtractorSettings(model, documents, min_score, parses, tagger, joins)
    with streaming(texts):
        extract_files(
            texts, output, format, settings, jobs, shows_progress(output, jobs), sentences
        )
