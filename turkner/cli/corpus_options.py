"""The options of every command that reads labelled corpora, or reports on one."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from turkner.cli.streaming import encoding_option, note
from turkner.doc import Doc
from turkner.formats.corpus import FORMATS, read_corpus
from turkner.formats.rows import json_lines

ReadCorpus = partial[list[Doc]]

# Unchecked, and kept as typed: results name each file as the user did.
FILE = click.Path(readable=False)

report_format_option = click.option(
    "--format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="A table for people, or JSON for scripts.",
)


def echo_json(record: object) -> None:
    click.echo(json_lines([record]), nl=False)


def comma_list(_: click.Context, __: click.Parameter, value: str | None) -> list[str]:
    return [item.strip() for item in (value or "").split(",") if item.strip()]


def parse_mapping(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    mapping = {}
    for pair in filter(str.strip, ",".join(values).split(",")):
        old, _equals, new = map(str.strip, pair.partition("="))
        if not (old and new and new.isprintable()):
            raise click.BadParameter(f"{pair!r} is not OLD=NEW; to drop a label, write OLD=O")
        mapping[old] = new
    return mapping


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command `read`: `read_corpus` with the user's options filled in."""

    @click.option(
        "--input-format",
        "--from",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help="The corpus's format, if it is not detected. See `convert --to`.",
    )
    @click.option(
        "--map",
        "mapping",
        multiple=True,
        callback=parse_mapping,
        metavar="OLD=NEW,...",
        help="Rename labels. OLD=O drops one.",
    )
    @click.option(
        "--tag-names",
        callback=comma_list,
        metavar="O,B-PER,...",
        help="The names of tags that the corpus gives as numbers, from 0.",
    )
    @click.option("--skip-bad", is_flag=True, help="Skip malformed records, and count them.")
    @encoding_option
    @wraps(command)
    def with_reader(
        input_format: str | None,
        mapping: dict[str, str],
        tag_names: list[str],
        skip_bad: bool,
        encoding: str,
        **arguments: Any,
    ) -> None:
        read = partial(
            read_corpus,
            format=input_format,
            encoding=encoding,
            mapping=mapping,
            tag_names=tag_names,
            skip_bad=skip_bad,
            notify=note,
        )
        command(read=read, **arguments)

    return with_reader
