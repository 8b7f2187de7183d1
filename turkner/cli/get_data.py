"""`python -m turkner.cli.get_data`, which bin/get-data runs."""

from pathlib import Path

import click

from turkner.cli.main import run
from turkner.errors import InputError
from turkner.recipes.downloads import get_data_set, is_present, read_data_sets


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@click.option("--list", "only_list", is_flag=True, help="Show each set's terms, and get nothing.")
@click.option(
    "--sources",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=Path(__file__).parents[2] / "corpora" / "sources.toml",
    help="The list of sets, with their addresses and checksums.  [default: corpora/sources.toml]",
)
def command(folder: Path | None, names: tuple[str, ...], only_list: bool, sources: Path) -> None:
    """Get the data sets that their authors publish, or those with these NAMES, into FOLDER.

    Each is taken at a pinned version, checked and converted. One that FOLDER has is left alone.

    \b
    Example:
      bin/get-data data
      bin/get-data data wiki tweets
    """
    if folder is None and not only_list:
        raise click.UsageError("name the FOLDER to fill, or use --list")
    data_sets = read_data_sets(sources)
    if unknown := [name for name in names if name not in data_sets]:
        raise InputError(f"{unknown[0]!r} is no data set; choose from {', '.join(data_sets)}")
    failed = []
    for name in names or data_sets:
        click.echo(f"{name}: {data_sets[name].notice}", nl=False)
        if folder is None or only_list:
            continue
        if is_present(data_sets[name], folder):
            click.echo("  Already there")
            continue
        try:
            click.echo(f"  Wrote: {', '.join(get_data_set(data_sets[name], folder))}")
        except InputError as error:  # one host that is down should not cost the other sets
            click.echo(f"  Failed: {error}", err=True)
            failed.append(name)
    if failed:
        raise InputError(f"could not get {', '.join(failed)}; see the causes above")


if __name__ == "__main__":
    run(command, "bin/get-data")
