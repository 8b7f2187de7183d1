"""`turkner relations distant`."""

from pathlib import Path

import click

from turkner.cli.corpus_options import parse_mapping
from turkner.cli.relations.options import tagger_option
from turkner.cli.streaming import (
    PATH,
    labels_option,
    names_option,
    note,
    output_option,
    patterns_option,
    plural,
    shows_progress,
    streaming,
    text_options,
    today_column_option,
    today_option,
)
from turkner.formats.output import open_output, output_format
from turkner.formats.rows import json_lines
from turkner.formats.texts import TextInput
from turkner.relations.papers.distant.labelling import (
    MIN_SCORE,
    MOST_NEGATIVES,
    NEGATIVES,
    PER_FACT,
    DistantCorpus,
    label_distantly,
)
from turkner.relations.papers.distant.table import read_facts
from turkner.reports.table import Table, percent
from turkner.scale.entities import entity_docs
from turkner.scale.settings import TaggerSettings


def _report(corpus: DistantCorpus) -> str:
    checked = corpus.total.matched_precision is not None
    titles = [
        "relation",
        "facts",
        "matched",
        "kept",
        *["precision matched", "precision kept"] * checked,
    ]
    *rows, total = (
        [label, *counts[:3], *(None if p is None else percent(p) for p in counts[3:] if checked)]
        for label, counts in [*corpus.by_label.items(), ("all", corpus.total)]
    )
    return Table(titles, rows, total).to_text()


@click.command()
@click.option(
    "--facts",
    "tables",
    type=PATH,
    metavar="FILE",
    multiple=True,
    required=True,
    help="A table of head, relation and tail, with | between aliases. Repeat it for several.",
)
@output_option
@click.option(
    "--map",
    "mapping",
    multiple=True,
    callback=parse_mapping,
    metavar="OLD=NEW,...",
    help="Rename the table's relations, such as P47=borders.",
)
@click.option(
    "--per-fact",
    type=click.IntRange(1),
    default=PER_FACT,
    show_default=True,
    metavar="N",
    help="The most sentences taken for one fact.",
)
@click.option(
    "--negatives",
    type=click.FloatRange(0, MOST_NEGATIVES),
    default=NEGATIVES,
    show_default=True,
    metavar="N",
    help="Unrelated pairs for each related one.",
)
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=MIN_SCORE,
    show_default=True,
    metavar="SCORE",
    help="Drop sentences less likely than this to state their fact; 0 keeps every match.",
)
@text_options
@today_column_option
@tagger_option
@labels_option
@names_option
@patterns_option
@today_option
def command(
    texts: TextInput,
    tables: tuple[Path, ...],
    output: Path | None,
    mapping: dict[str, str],
    per_fact: int,
    negatives: float,
    min_score: float,
    tagger_model: Path | None,
    labels: str | None,
    names: Path | None,
    patterns: Path | None,
    today: str | None,
) -> None:
    """Make training data from a table of facts and raw Turkish text.

    Given a corpus that has relations of its own, it also reports the precision of its labels.

    \b
    Example:
      turkner relations distant news.txt --facts districts.tsv -o distant.jsonl
    """
    settings = TaggerSettings(
        tagger_model, names, labels=labels, today=today, patterns=patterns, encoding=texts.encoding
    )
    output_format(output, None, ["jsonl"])
    with streaming(texts), open_output(output, [*texts.paths, *tables, *settings.paths]) as write:
        facts = [fact for path in tables for fact in read_facts(path, texts.encoding, mapping)]
        docs = entity_docs(texts, settings, shows_progress(output))
        namer = settings.load().resources.namer
        corpus = label_distantly(facts, docs, namer, per_fact, negatives, min_score)
        write(json_lines(doc.to_dict() for doc in corpus.docs))
        click.echo(_report(corpus), err=True)
        note(f"{plural(len(corpus.docs), 'sentence')}; {plural(corpus.negatives, 'negative')}")
