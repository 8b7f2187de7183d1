"""`turkner explain`."""

from pathlib import Path

import click

from turkner.cli.corpus_options import echo_json, report_format_option
from turkner.cli.streaming import model_option
from turkner.formats.terminal import one_line
from turkner.learning.explain import explain
from turkner.pipeline import load
from turkner.reports.table import Table


@click.command()
@click.argument("text")
@model_option
@click.option(
    "--top",
    type=click.IntRange(1),
    default=8,
    show_default=True,
    help="Features to show for each entity.",
)
@report_format_option
def command(text: str, model: Path | None, top: int, format: str) -> None:
    """Show the features that decided each entity of TEXT.

    A weight is in log-odds, for the entity's label against the next likeliest one.

    \b
    Example:
      turkner explain "yarın sivasa gidiyoruz"
    """
    explanations = explain(text, load(model))
    if format == "json":
        records = [
            {**entity.to_dict(), "rival": rival, "reasons": [r._asdict() for r in reasons[:top]]}
            for entity, rival, reasons in explanations
        ]
        echo_json(records)
        return
    if not explanations:
        click.echo("The model finds no entity in this text.")
    for entity, rival, reasons in explanations:
        against = "no entity" if rival == "O" else rival
        click.echo(
            one_line(f"{entity.text}: {entity.label} (score {entity.score}), rather than {against}")
        )
        rows = [
            (r.weight, r.feature, r.token or "(sentence edge)", r.offset) for r in reasons[:top]
        ]
        click.echo(Table(["weight", "feature", "of token", "at"], rows).to_text() + "\n")
