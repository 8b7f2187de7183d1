"""`turkner relations evaluate`."""

from dataclasses import replace
from pathlib import Path

import click

import turkner
from turkner.cli.corpus_options import ReadCorpus, corpus_options, echo_json, report_format_option
from turkner.cli.relations.options import parses_option, relation_model_option, tagger_option
from turkner.cli.streaming import PATH
from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import atomic_output, check_output
from turkner.formats.rows import encode, json_lines
from turkner.relations.corpus import read_relations
from turkner.relations.model import RelationModel
from turkner.relations.scoring import Scores, score_relations
from turkner.relations.semeval import format_answers, is_semeval
from turkner.reports.table import Table, percent


def _table(scores: Scores) -> str:
    named = [*scores.by_label.items(), ("micro", scores.micro)]
    rows: list[list[str | int | None]] = [
        [name, *map(percent, (tally.precision, tally.recall, tally.f1)), tally.gold]
        for name, tally in named
    ]
    total = ["macro", *map(percent, scores.macro), None]
    low, high = map(percent, scores.interval())
    table = Table(["relation", "precision", "recall", "F1", "gold"], [*rows, total])
    return f"{table.to_text()}\n\nThe 95% interval of micro F1 is {low} to {high}."


def _predict(gold: list[Doc], found: list[Doc], model: RelationModel, file: Path) -> list[Doc]:
    if not any(doc.text for doc in gold):
        raise InputError(f"{file}: is a key without sentences; give the answers as --predictions")
    labels = {relation.label for doc in gold for relation in doc.relations or ()}
    if labels and labels.isdisjoint(model.schema.labels):
        raise InputError(
            f"{file}: the model knows none of its relations, such as {min(labels)!r}; "
            "train a model on them and give it as --model"
        )
    return [replace(d, relations=r) for d, r in zip(found, model.predict(found), strict=True)]


@click.command()
@click.argument("file", type=PATH)
@relation_model_option
@click.option("--raw", is_flag=True, help="Find the entities too; match arguments by overlap.")
@tagger_option
@click.option(
    "--predictions", type=PATH, metavar="FILE", help="Score this JSONL or answer file, not a model."
)
@parses_option
@click.option(
    "--plot", type=PATH, metavar="FILE", help="Draw the confusion matrix into a .png or .svg file."
)
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Write the predictions: JSONL, or SemEval answers.",
)
@report_format_option
@corpus_options
def command(
    file: Path,
    model: Path | None,
    raw: bool,
    tagger_model: Path | None,
    predictions: Path | None,
    parses: Path | None,
    plot: Path | None,
    output: Path | None,
    format: str,
    read: ReadCorpus,
) -> None:
    """Score a relation model on a JSONL or SemEval-2010 file: micro and macro F1.

    On SemEval's files, macro F1 is the official score.

    \b
    Example:
      turkner relations evaluate test.jsonl --plot confusion.png
      turkner relations evaluate answer_key.txt --predictions proposed_answer.txt
    """
    if predictions and (model or raw or tagger_model):
        raise click.UsageError("--predictions takes the place of --model, --raw and --tagger")
    inputs = list(filter(None, (file, model, tagger_model, predictions, parses)))
    for target in filter(None, (plot, output)):
        check_output(target, inputs)
    gold = read_relations(file, read)
    if predictions:
        predicted = read_relations(predictions, read)
    else:
        found = gold
        if raw or tagger_model:
            if is_semeval(gold[0]):
                raise InputError(f"{file}: SemEval's nouns are given, not found; drop --raw")
            found = turkner.load(tagger_model).batch([doc.text for doc in gold])
        predicted = _predict(gold, found, RelationModel.load(model, parses), file)
    scores = score_relations(gold, predicted)
    if output:
        with atomic_output(output) as stream:
            if is_semeval(gold[0]):
                stream.write(encode("".join(format_answers(predicted))))
            else:
                stream.write(json_lines(doc.to_dict() for doc in predicted))
    if plot:
        from turkner.reports import plots

        plots.save(plots.confusion(*scores.confusion_matrix()), plot)
    if format == "json":
        echo_json(scores.to_dict())
    else:
        click.echo(_table(scores))
