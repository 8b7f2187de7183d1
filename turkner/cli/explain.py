"""`turkner explain`."""

import json

import click

from turkner.formats.terminal import one_line
from turkner.learning.explain import explain
from turkner.pipeline import load
from turkner.reports.table import Table


@click.command()
@click.argument("text")
@click.option("--model", metavar="FILE", help="A model file.  [default: the bundled model]")
@click.option(
    "--top",
    type=click.IntRange(1),
    default=8,
    show_default=True,
    help="Features to show for each entity.",
)
@click.option("--format", "output_format", type=click.Choice(["table", "json"]), default="table")
def command(text: str, model: str | None, top: int, output_format: str) -> None:
    """Show the features that decided each entity of TEXT.

    A weight is in log-odds, for the entity's label against the next likeliest one.

    \b
    Example:
      turkner explain "yarın sivasa gidiyoruz"
    """
    explanations = explain(text, load(model))
    if output_format == "json":
        records = [
            {**entity.to_dict(), "rival": rival, "reasons": [r._asdict() for r in reasons[:top]]}
            for entity, rival, reasons in explanations
        ]
        click.echo(json.dumps(records, indent=2))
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
