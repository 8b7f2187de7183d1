"""`python -m turkner.cli.teach`, which bin/train-teacher runs."""

from pathlib import Path

import click

from turkner.cli.main import run
from turkner.errors import require
from turkner.files import check_output
from turkner.recipes.recipe import Recipe
from turkner.reports.table import Table, percent


@click.command()
@click.argument("recipe", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=Path)
@click.option(
    "--base",
    default="FacebookAI/xlm-roberta-base",
    show_default=True,
    help="An XLM-RoBERTa model on the Hugging Face hub, or its folder.",
)
def command(recipe: Path, data: Path, output: Path, base: str) -> None:
    """Train a transformer on a RECIPE, and write its labels for the raw text of DATA to OUTPUT.

    It wants a GPU.

    \b
    Example:
      bin/train-teacher corpora/default.toml ../shared/data corpora/teacher/labels.tsv.xz
    """
    check_output(output, [recipe])
    require("transformers", "teacher")
    from turkner.recipes.teacher.teaching import label_raw_text

    rows = [
        (path, *map(percent, (scores.overall.f1, *scores.interval())))
        for path, scores in label_raw_text(Recipe.read(recipe), data, base, output).items()
    ]
    click.echo(Table(["names in", "F1", "from", "to"], rows).to_text())


if __name__ == "__main__":
    run(command, "bin/train-teacher")
