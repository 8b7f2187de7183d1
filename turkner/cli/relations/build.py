"""`python -m turkner.cli.relations.build`, which bin/build-relations runs."""

from pathlib import Path

import click

import turkner
from turkner.cli.main import run
from turkner.cli.relations.options import tagger_option
from turkner.cli.streaming import PATH, note
from turkner.files import check_output
from turkner.recipes.relations import build_relation_model
from turkner.relations.classifier import Training

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("own", type=_FOLDER)
@click.argument("data", type=_FOLDER)
@click.argument("output", type=PATH)
@tagger_option
def command(own: Path, data: Path, output: Path, tagger_model: Path | None) -> None:
    """Build a relation model from our OWN data and the DATA folder, and write it to OUTPUT.

    \b
    Example:
      bin/build-relations corpora ../shared/data turkner/data/relations.model
    """
    check_output(output, filter(None, [tagger_model]))
    resources = turkner.load(tagger_model).resources
    build_relation_model(resources, data, own, Training(log=note)).save(output)


if __name__ == "__main__":
    run(command, "bin/build-relations")
