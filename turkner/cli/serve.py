"""`turkner serve`."""

from pathlib import Path

import click

from turkner.cli.streaming import PATH, tagger_options
from turkner.errors import require
from turkner.relations.extractor import load_extractor
from turkner.scale.settings import TaggerSettings


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Listen here. Whoever can reach the address can use the service.",
)
@click.option(
    "--allow-host",
    "allowed",
    multiple=True,
    metavar="NAME",
    help="Also answer under this name, such as a reverse proxy's. Repeatable.",
)
@tagger_options
@click.option("--relation-model", type=PATH, metavar="FILE", help="[default: the bundled one]")
def command(
    port: int,
    host: str,
    allowed: tuple[str, ...],
    settings: TaggerSettings,
    relation_model: Path | None,
) -> None:
    """Run the web page and the HTTP service. Needs the `serve` extra.

    \b
    Example:
      turkner serve --port 8000
      curl localhost:8000/api/tag -d '{"text": "yarin izmire gidiyom"}'
    """
    for module in ("fastapi_offline", "uvicorn"):
        require(module, "serve")
    from turkner.web.server import serve

    def announce(url: str) -> None:
        click.echo(f"turkner is at {url} (Ctrl-C stops it)", err=True)

    serve(settings.load(), load_extractor(relation_model), host, port, allowed, announce)
