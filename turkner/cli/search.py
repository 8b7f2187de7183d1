"""`turkner search`."""

from pathlib import Path

import click

from turkner.cli.streaming import PATH, encoding_option, note, output_option, plural, tagger_options
from turkner.formats.output import open_output
from turkner.formats.sources import FORMAT_OF_SUFFIX, suffix
from turkner.formats.terminal import one_line
from turkner.relations.extractor import load_extractor
from turkner.scale.settings import TaggerSettings
from turkner.search.findings import search
from turkner.search.report import FORMATS
from turkner.search.sources import find_files


@click.command()
@click.argument("entity")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: by the output's name, else text]",
)
@output_option
@encoding_option
@tagger_options
@click.option("--relation-model", type=PATH, metavar="FILE", help="[default: the bundled one]")
def command(
    entity: str,
    paths: tuple[str, ...],
    format: str | None,
    output: Path | None,
    encoding: str,
    settings: TaggerSettings,
    relation_model: Path | None,
) -> None:
    """Find what text files, PDFs and folders say about one entity.

    Finds its inflected and misspelled forms, its aliases and its bare surname. Sentences are
    grouped by relation, best first; repeats are merged, with each file and page or line.

    \b
    Example:
      turkner search "Orhan Pamuk" book.pdf notes/ -o pamuk.csv
    """
    files = find_files(paths, note)
    render = FORMATS.get(format or FORMAT_OF_SUFFIX.get(suffix(output or ""), ""), FORMATS["text"])
    with open_output(output, [*files, *filter(None, [relation_model])]) as write:
        result = search(
            entity,
            files,
            tagger=settings.load(),
            extractor=load_extractor(relation_model),
            encoding=encoding,
            notify=note,
        )
        for error in result.errors:
            click.echo(f"error: {one_line(str(error))}", err=True)
        if not result.files:
            raise SystemExit(1)
        write(render(result.findings))
    if not result.findings:
        note(f"no sentence about {entity!r} in {plural(len(result.files), 'file')}")
    if result.errors:
        raise SystemExit(1)
