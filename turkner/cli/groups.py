"""A command group that imports a command only when it runs, and lists commands under headings."""

import importlib
from typing import Any

import click

from turkner.formats.terminal import visible

Sections = dict[str, dict[str, str]]


class LazyGroup(click.Group):
    """`sections` maps a heading to its commands' summaries. Each is a module of `package`."""

    def __init__(self, *args: Any, package: str, sections: Sections, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package
        self.sections = sections

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for commands in self.sections.values() for name in commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{self.package}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # click repeats an extra argument as it is, and that may be any file's name.
            if visible(error.message) == error.message:
                raise
            raise click.UsageError(visible(error.format_message()), error.ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, commands in self.sections.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), line) for name, line in commands.items()])
