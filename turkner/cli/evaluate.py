"""`turkner evaluate`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import turkner
from turkner.cli.corpus_options import (
    FILE,
    ReadCorpus,
    comma_list,
    corpus_options,
    echo_json,
    report_format_option,
)
from turkner.cli.streaming import (
    PATH,
    min_score_option,
    names_option,
    normalize_option,
    note,
    patterns_option,
)
from turkner.files import check_output
from turkner.formats.lines import source_name

if TYPE_CHECKING:
    from turkner.pipeline import Tagger

BUNDLED = "default"


def _score_normalizer(tagger: "Tagger", files: tuple[str, ...], encoding: str, format: str) -> None:
    from turkner.evaluation.normalization import score_normalizer
    from turkner.normalize.pairs import read_pairs

    def normalize(text: str) -> str:
        return tagger.normalize(text).text

    scores = {
        source_name(path): score_normalizer(normalize, read_pairs(path, encoding)) for path in files
    }
    if format == "json":
        echo_json({"files": [{"file": name, **score.to_dict()} for name, score in scores.items()]})
    else:
        click.echo("\n\n".join(f"{name}:\n{score.to_text()}" for name, score in scores.items()))


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option(
    "--model",
    "models",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help=f"A model file, or `{BUNDLED}`. Repeat it to compare with the first.",
)
@click.option(
    "--predictions",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="Another tool's output for the same texts, in any corpus format. May be repeated.",
)
@click.option(
    "--labels",
    callback=comma_list,
    metavar="A,B,...",
    help="Score these, or `all` of a file's.  [default: those of a file that the model has]",
)
@click.option("--ignore-date-heads", is_flag=True, help="Let `1963` match `1963 yılında`.")
@click.option("--calibration", is_flag=True, help="Show how often each score is right.")
@click.option(
    "--report", "--html", type=PATH, metavar="FILE", help="Also write an HTML report, with errors."
)
@click.option("--normalizer", is_flag=True, help="Score the normalizer on raw TAB corrected lines.")
@report_format_option
@names_option
@patterns_option
@min_score_option
@normalize_option
@corpus_options
def command(
    files: tuple[str, ...],
    models: tuple[str, ...],
    predictions: tuple[str, ...],
    labels: list[str],
    ignore_date_heads: bool,
    calibration: bool,
    report: Path | None,
    normalizer: bool,
    format: str,
    names: Path | None,
    patterns: Path | None,
    min_score: float,
    no_normalize: bool,
    read: ReadCorpus,
) -> None:
    """Score models, or another tool's predictions, on labelled files.

    Prints precision, recall and F1 for each label and file, with a bootstrap interval and the MUC
    score. In tagged columns, an I- tag that continues no entity starts one, as in conlleval.

    \b
    Example:
      turkner evaluate test.jsonl
      turkner evaluate test.jsonl --model default --model mine.model --report report.html
    """
    from turkner.evaluation.alignment import align
    from turkner.evaluation.comparison import System, evaluate
    from turkner.evaluation.entities import labels_of
    from turkner.evaluation.tables import to_text

    if normalizer and (len(models) > 1 or predictions or labels or report or no_normalize):
        raise click.UsageError("--normalizer goes only with one --model, --format and --encoding")
    inputs = [*files, *models, *predictions, *(str(path) for path in (names, patterns) if path)]
    if report:
        check_output(report, inputs)
    encoding = read.keywords["encoding"]
    load = partial(
        turkner.load,
        names=names,
        patterns=patterns,
        encoding=encoding,
        min_score=min_score,
        normalize=not no_normalize,
    )
    taggers = {
        source_name(model): load(model) for model in models or (() if predictions else (BUNDLED,))
    }
    if normalizer:
        (tagger,) = taggers.values()
        _score_normalizer(tagger, files, encoding, format)
        return

    known = {label for tagger in taggers.values() for label in tagger.all_labels}
    corpora = {source_name(path): read(path, known=known) for path in files}
    systems: dict[str, Tagger | System] = dict(taggers)
    present = labels_of(doc for docs in corpora.values() for doc in docs)
    for path in predictions:
        name = source_name(path)
        systems[name] = partial(align, read(path, format=None, known=present), name=name)
    evaluation = evaluate(corpora, systems, labels=labels, ignore_date_heads=ignore_date_heads)
    if format == "json":
        echo_json(evaluation.to_dict())
    else:
        click.echo(to_text(evaluation, with_calibration=calibration))
    if evaluation.overall.unscored and not labels:
        note("labels that the model lacks are not scored; --labels all counts them as missed")
    if report:
        from turkner.evaluation.report import evaluation_page

        evaluation_page(evaluation).save(report, inputs)
