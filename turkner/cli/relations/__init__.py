"""The `turkner relations` commands."""

import click

from turkner.cli.groups import LazyGroup

SECTIONS = {
    "Typed relations": {
        "extract": "Find facts such as born_in and works_for in text.",
        "train": "Train a relation classifier.",
        "evaluate": "Score a relation classifier.",
        "distant": "Make training data from a table of facts and raw text.",
        "analyze": "Study classifiers: formulas, patterns, other domains.",
    },
    "Discovery without labels": {
        "count": "Count which predicates join which kinds of entity.",
        "cluster": "Group entity pairs by their context.",
        "bootstrap": "Find more pairs like a few examples.",
    },
}


@click.group(cls=LazyGroup, package=__name__, sections=SECTIONS)
def command() -> None:
    """Extract, train and discover relations between entities.

    \b
    Example:
      turkner relations extract --text "Orhan Pamuk 1952'de İstanbul'da doğdu."
    """
