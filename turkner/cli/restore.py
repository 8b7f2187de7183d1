"""`turkner restore`."""

from pathlib import Path

import click

from turkner.cli.redact import format_option
from turkner.cli.streaming import PATH, note, output_option, plural, streaming, text_options
from turkner.formats.texts import TextInput


@click.command()
@click.option("--key", type=PATH, metavar="FILE", required=True, help="The key that redact wrote.")
@output_option
@format_option
@text_options
def command(texts: TextInput, key: Path, output: Path | None, format: str | None) -> None:
    """Put the originals back into a copy, or into a text that was written from one.

    \b
    Example:
      turkner restore answer.txt --key calls.key
    """
    from turkner.scale.redaction import restore_files

    with streaming(texts):
        restorer = restore_files(texts, key, output, format)
        note(f"restored {plural(restorer.restored, 'item')}")
        if restorer.unknown:
            note(f"left {plural(restorer.unknown, 'placeholder')} that the key does not have")
