"""`turkner relations evaluate`."""

from dataclasses import replace
from pathlib import Path

import click

import turkner
from turkner.cli.corpus_options import ReadCorpus, corpus_options, echo_json, report_format_option
from turkner.cli.relations.options import parses_option, relation_model_option, tagger_option
from turkner.cli.streaming import PATH, note
from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import atomic_output, check_output
from turkner.formats.output import output_format
from turkner.formats.rows import encode, json_lines
from turkner.pipeline import Tagger
from turkner.relations.corpus import read_relations
from turkner.relations.extractor import Extractor, load_extractor
from turkner.relations.schema import FURTHER_RELATIONS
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
    text = f"{table.to_text()}\n\nThe 95% interval of micro F1 is {low} to {high}."
    right, offices = scores.roles
    if offices:
        share = percent(right / offices)
        text += f"\nThe role is right in {right} of {offices} right offices ({share}%)."
    return text


def _predict(gold: list[Doc], extractor: Extractor, tagger: Tagger | None, file: Path) -> list[Doc]:
    if not any(doc.text for doc in gold):
        raise InputError(f"{file}: is a key without sentences; give the answers as --predictions")
    labels = {relation.label for doc in gold for relation in doc.relations or ()}
    if labels and labels.isdisjoint(extractor.labels):
        raise InputError(
            f"{file}: the model knows none of its relations, such as {min(labels)!r}; "
            "train a model on them and give it as --model"
        )
    texts = [doc.text for doc in gold]
    # A corpus with none of the further relations was not labelled for them.
    unlabelled = FURTHER_RELATIONS.intersection(extractor.labels)
    if not unlabelled or not labels.isdisjoint(FURTHER_RELATIONS):
        return extractor.tag(tagger, texts) if tagger else extractor.batch(gold)
    note(f"{file}: has no {', '.join(sorted(unlabelled))}; these are not scored")
    return [
        replace(doc, relations=[r for r in doc.relations or () if r.label not in unlabelled])
        for doc in extractor.batch(tagger.batch(texts) if tagger else gold)
    ]


@click.command()
@click.argument("file", type=PATH)
@relation_model_option
@click.option("--raw", is_flag=True, help="Find the entities too; match arguments by overlap.")
@tagger_option
@click.option("--documents", is_flag=True, help="Read each record as a whole document.")
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    metavar="SCORE",
    help="Leave out relations less likely than this.  [default: the model's own]",
)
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
    documents: bool,
    min_score: float | None,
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
    if predictions and (model or raw or tagger_model or documents or min_score is not None):
        raise click.UsageError("--predictions takes the place of a model; drop the model's options")
    inputs = list(filter(None, (file, model, tagger_model, predictions, parses)))
    for target in filter(None, (plot, output)):
        check_output(target, inputs)
    output_format(output, None, ["jsonl"])
    gold = read_relations(file, read)
    if predictions:
        predicted = read_relations(predictions, read)
    else:
        finds_entities = raw or tagger_model is not None
        if finds_entities and is_semeval(gold[0]):
            raise InputError(f"{file}: SemEval's nouns are given, not found; drop --raw")
        extractor = load_extractor(model, documents=documents, min_score=min_score, parses=parses)
        tagger = turkner.load(tagger_model) if finds_entities else None
        predicted = _predict(gold, extractor, tagger, file)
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
