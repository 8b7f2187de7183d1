"""`python -m turkner.cli.build_parser`, which bin/build-parser runs."""

from pathlib import Path

import click

import turkner
from turkner.cli.main import run
from turkner.cli.relations.options import tagger_option
from turkner.cli.streaming import PATH, note
from turkner.files import check_output
from turkner.recipes.parser import EPOCHS, build_parser


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=PATH)
@tagger_option
@click.option("--epochs", type=click.IntRange(1, 1000), default=EPOCHS, show_default=True)
def command(data: Path, output: Path, tagger_model: Path | None, epochs: int) -> None:
    """Train the dependency parser on DATA/treebanks, with the tagger's morphology.

    \b
    Example:
      bin/build-parser ../shared/data turkner/data/parser.model
    """
    check_output(output, filter(None, [tagger_model]))
    build_parser(turkner.load(tagger_model).resources.morphology, data, epochs, note).save(output)


if __name__ == "__main__":
    run(command, "bin/build-parser")
