"""`turkner info`."""

from dataclasses import asdict
from pathlib import Path

import click

from turkner.cli.corpus_options import echo_json, report_format_option
from turkner.cli.streaming import model_option
from turkner.formats.terminal import visible
from turkner.ner.model import Model
from turkner.reports.table import Table


@click.command()
@model_option
@report_format_option
def command(model: Path | None, format: str) -> None:
    """Print a model's card: its labels, sources, their terms, and its scores.

    \b
    Example:
      turkner info --model complaints.model
    """
    loaded = Model.load(model)
    card = loaded.card
    if format == "json":
        echo_json(
            {
                "labels": loaded.labels,
                "optional_labels": list(loaded.optional_labels),
                **asdict(card),
            }
        )
        return
    lines = [
        f"model: {card.name}",
        f"features: {card.features}",
        f"labels: {', '.join(x for x in loaded.labels if x not in loaded.optional_labels)}",
    ]
    if loaded.optional_labels:
        lines.append(f"with --labels: {', '.join(loaded.optional_labels)}")
    lines += ["", "sources:"]
    for source in card.sources:
        lines.append(f"  {source.name}")
        lines.append(
            f"    {source.words:,} words; labels: {source.labelled_by}; terms: {source.terms}"
        )
    lines += ["", *(click.wrap_text(note, 100) for note in card.notes)]
    if card.scores:
        groups = list(dict.fromkeys(group for scores in card.scores.values() for group in scores))
        rows = [
            (file, *(f"{scores[g]:.1f}" if g in scores else None for g in groups))
            for file, scores in card.scores.items()
        ]
        lines += ["", Table(["F1 on", *groups], rows).to_text()]
    click.echo(visible("\n".join(lines)))
