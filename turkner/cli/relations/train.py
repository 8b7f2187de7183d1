"""`turkner relations train`."""

from pathlib import Path

import click

from turkner.cli.corpus_options import ReadCorpus, corpus_options
from turkner.cli.relations.options import parses_option, vectors_option
from turkner.cli.streaming import PATH, note
from turkner.files import StrPath, check_output, check_same_kind
from turkner.formats.output import output_format
from turkner.relations.classifier import KINDS, MODEL_KIND, Training, classifier_class
from turkner.relations.corpus import read_relations
from turkner.relations.model import RelationModel
from turkner.syntax.stored import StoredParses


def _is_relation_model(path: StrPath) -> bool:
    """By its header alone, so that a damaged model can be trained again."""
    with open(path, "rb") as file:
        return rf"\"kind\": \"{MODEL_KIND}\"".encode() in file.read(2**16)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "-o", "--output", required=True, type=PATH, metavar="FILE", help="The model file to write."
)
@click.option("--kind", type=click.Choice(KINDS), default="default", show_default=True)
@click.option(
    "--dev", type=PATH, metavar="FILE", help="A corpus on which to choose the score threshold."
)
@vectors_option
@parses_option
@click.option("--epochs", type=click.IntRange(1, 1000), help="Passes over the corpus.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@corpus_options
def command(
    files: tuple[Path, ...],
    output: Path,
    kind: str,
    dev: Path | None,
    vectors: Path | None,
    parses: Path | None,
    epochs: int | None,
    seed: int,
    read: ReadCorpus,
) -> None:
    """Train a relation classifier on JSONL or SemEval-2010 files, with any set of relations.

    The kinds bilstm and cnn need the 'neural' extra, and markov needs a parser or --parses.

    \b
    Example:
      turkner relations train train.jsonl --dev dev.jsonl -o contracts.model
    """
    if vectors and kind not in ("bilstm", "cnn"):
        raise click.UsageError("--vectors is for --kind bilstm and --kind cnn")
    if parses and kind != "markov":
        raise click.UsageError("--parses is for --kind markov")
    check_output(output, filter(None, (*files, dev, vectors, parses)))
    output_format(output, None, ["model"])
    check_same_kind(output, "a relation model", _is_relation_model)
    classifier_class(kind)
    docs = [doc for path in files for doc in read_relations(path, read)]
    held_out = read_relations(dev, read) if dev else []
    training = Training(seed, epochs, vectors, StoredParses(parses) if parses else None, log=note)
    model = RelationModel.train(docs, kind, training, held_out)
    model.save(output)
    note(f"{output}: {len(model.schema.labels)} relations, learned from {len(docs):,} records")
