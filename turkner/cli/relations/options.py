"""Options that several `turkner relations` commands share."""

import click

from turkner.cli.streaming import PATH

parses_option = click.option(
    "--parses",
    type=PATH,
    metavar="FILE",
    help="Another parser's CoNLL-U for these sentences, in place of ours.",
)
vectors_option = click.option(
    "--vectors",
    type=PATH,
    metavar="FILE|hf:NAME",
    help="For bilstm and cnn: a GloVe or fastText file, or a Hugging Face model.  "
    "[default: the bundled Turkish vectors]",
)
relation_model_option = click.option(
    "--model", type=PATH, metavar="FILE", help="A relation model.  [default: the bundled one]"
)
tagger_option = click.option(
    "--tagger",
    "tagger_model",
    type=PATH,
    metavar="FILE",
    help="An entity model.  [default: the bundled one]",
)
