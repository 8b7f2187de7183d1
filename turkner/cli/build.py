"""`python -m turkner.cli.build`, which bin/build-model runs."""

import gc
import tempfile
from pathlib import Path

import click

from turkner.cli.main import run
from turkner.files import check_output
from turkner.recipes.model import build_model
from turkner.recipes.recipe import Recipe
from turkner.store import write_tables

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("recipe", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("data", type=_FOLDER)
@click.argument("output", type=Path)
@click.option("--gazetteers", type=_FOLDER, default=Path(__file__).parents[2] / "gazetteers")
@click.option(
    "--work", type=Path, help="Keep the built parts in this folder, and reuse those that it has."
)
@click.option(
    "--split", is_flag=True, help="Write the resources to a second file, as for the bundled model."
)
def command(
    recipe: Path, data: Path, output: Path, gazetteers: Path, work: Path | None, split: bool
) -> None:
    """Build a model from a RECIPE and the DATA folder, and write it to OUTPUT."""
    check_output(output, [recipe])
    with tempfile.TemporaryDirectory() as scratch:
        model = build_model(Recipe.read(recipe), data, gazetteers, work or Path(scratch))
    tables = model.to_tables()
    # The knowledge of names comes from a tagger, so it changes with the weights.
    resources = [n for n in tables if n.startswith("resources/") and "/knowledge/" not in n]
    write_tables(output, "tagger", tables, resources if split else ())


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # the corpora are millions of objects that all stay alive
    run(command, "bin/build-model")
