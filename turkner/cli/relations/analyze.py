"""`turkner relations analyze`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from turkner.cli.corpus_options import ReadCorpus, corpus_options, echo_json, report_format_option
from turkner.cli.relations.options import (
    parses_option,
    relation_model_option,
    tagger_option,
    vectors_option,
)
from turkner.cli.streaming import PATH, note, streaming, text_options
from turkner.files import check_output
from turkner.formats.texts import TextInput
from turkner.relations.classifier import KINDS, Training
from turkner.relations.corpus import read_relations
from turkner.relations.extractor import Extractor
from turkner.relations.model import RelationModel
from turkner.relations.papers.analysis import comparison, domains, explanation
from turkner.reports.table import Table, percent
from turkner.scale.entities import entity_docs
from turkner.scale.settings import TaggerSettings
from turkner.syntax.stored import StoredParses

_plot_option = click.option("--plot", type=PATH, metavar="FILE", help="Draw it: .png or .svg.")


@click.group()
def command() -> None:
    """Study classifiers: formulas, patterns, other domains.

    \b
    Example:
      turkner relations analyze domain reviews.txt
    """


def _comparison_tables(found: comparison.Comparison) -> Iterator[str]:
    rows: list[list[Any]] = [["F1", found.overall[0].gold, *(percent(t.f1) for t in found.overall)]]
    for name, (pairs, right) in (
        ("accuracy, related pairs", found.related),
        ("accuracy, N of N", found.n_of_n),
    ):
        rows.append([name, pairs, *(percent(count / pairs) if pairs else None for count in right)])
    yield Table(["", "pairs", *found.kinds], rows).to_text()
    for name, bands in found.bands.items():
        rows = [
            [tenth, band.weight, *(percent(tally.precision) for tally in band.tallies)]
            for tenth, band in enumerate(bands, 1)
        ]
        table = Table(["tenth", "weight", *found.kinds], rows)
        yield f"Precision by the weight of {name} formulas, heaviest first\n{table.to_text()}"


@command.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "--beside",
    type=click.Choice([k for k in KINDS if k != "markov"]),
    default="cnn",
    show_default=True,
)
@click.option("--folds", type=click.IntRange(2, 20), default=5, show_default=True)
@click.option("--epochs", type=click.IntRange(1, 1000), help="For the other classifier.")
@vectors_option
@parses_option
@_plot_option
@report_format_option
@corpus_options
def compare(
    files: tuple[Path, ...],
    beside: str,
    folds: int,
    epochs: int | None,
    vectors: Path | None,
    parses: Path | None,
    plot: Path | None,
    format: str,
    read: ReadCorpus,
) -> None:
    """Cross-validate Markov logic beside a CNN.

    Gives precision by formula weight for each feature type, and accuracy on the "N of N" pattern
    (Bavyera'nın başkenti Münih).

    \b
    Example:
      turkner relations analyze compare train.jsonl --folds 3 --plot weights.png
    """
    if plot:
        check_output(plot, filter(None, (*files, vectors, parses)))
    docs = [doc for path in files for doc in read_relations(path, read)]
    parser = StoredParses(parses) if parses else None
    found = comparison.compare(docs, beside, folds, Training(0, epochs, vectors, parser, log=note))
    if format == "json":
        echo_json(found.to_dict())
    else:
        click.echo("\n\n".join(_comparison_tables(found)))
    if plot:
        from turkner.reports import plots

        curves = {
            f"{kind}, {name}": (
                [10 * tenth for tenth in range(1, len(bands) + 1)],
                [100 * band.tallies[place].precision for band in bands],
            )
            for name, bands in found.bands.items()
            for place, kind in enumerate(found.kinds)
        }
        plots.save(plots.line(curves, x_label="top % by formula weight", y_label="precision"), plot)


@command.command()
@text_options
@relation_model_option
@parses_option
@tagger_option
@_plot_option
@report_format_option
def domain(
    texts: TextInput,
    model: Path | None,
    parses: Path | None,
    tagger_model: Path | None,
    plot: Path | None,
    format: str,
) -> None:
    """Count the labels predicted on your text, beside those of the training corpus.

    \b
    Example:
      turkner relations analyze domain forum.txt --plot labels.png
    """
    if plot:
        check_output(plot, [*texts.paths, *filter(None, (model, parses, tagger_model))])
    loaded = RelationModel.load(model, parses)
    with streaming(texts):
        related = Extractor(loaded).pipe(entity_docs(texts, TaggerSettings(tagger_model)))
        found = {"training": domains.in_training(loaded), "text": domains.in_text(loaded, related)}
        labels = loaded.schema.labels
        totals = {name: sum(counts.relations.values()) for name, counts in found.items()}
        shares = {
            name: [100 * counts.relations[label] / (totals[name] or 1) for label in labels]
            for name, counts in found.items()
        }
        if format == "json":
            echo_json({name: counts._asdict() for name, counts in found.items()})
        else:
            rows = list(
                zip(labels, *shares.values(), found["text"].relations.values(), strict=True)
            )
            click.echo(Table(["relation", "% in training", "% in text", "count"], rows).to_text())
            for name, counts in found.items():
                share = percent(totals[name] / (counts.pairs or 1))
                click.echo(
                    f"{name}: {totals[name]:,} relations in {counts.pairs:,} pairs ({share}%)"
                )
        if plot:
            from turkner.reports import plots

            plots.save(plots.bar(labels, shares, x_label="% of relations"), plot)


@command.command()
@text_options
@click.option("--model", type=PATH, metavar="FILE", required=True, help="A model of --kind markov.")
@click.option("--top", type=click.IntRange(1), default=8, show_default=True, help="Formulas shown.")
@parses_option
@tagger_option
@report_format_option
def explain(
    texts: TextInput,
    model: Path,
    top: int,
    parses: Path | None,
    tagger_model: Path | None,
    format: str,
) -> None:
    """Show the formulas behind each prediction of a Markov logic model.

    \b
    Example:
      turkner relations analyze explain --model mln.model --text "Bavyera'nın başkenti Münih'tir."
    """
    loaded = RelationModel.load(model, parses)
    explanation.markov_classifier(loaded)
    with streaming(texts):
        for doc in entity_docs(texts, TaggerSettings(tagger_model)):
            for found in explanation.explain(loaded, doc):
                shown = found._replace(formulas=found.formulas[:top])
                if format == "json":
                    echo_json(shown.to_dict())
                else:
                    click.echo(shown.to_text())
