"""`turkner train`."""

import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turkner.cli.corpus_options import ReadCorpus, corpus_options
from turkner.cli.streaming import PATH, note, plural
from turkner.doc import Doc
from turkner.files import StrPath, check_output, check_same_kind
from turkner.formats.lines import source_name
from turkner.formats.texts import TextInput
from turkner.learning.defaults import ADAPTING_C2, Optimizer
from turkner.ner.features.templates import FEATURE_SETS
from turkner.reports.table import Table, percent

if TYPE_CHECKING:
    from turkner.evaluation.entities import Scores

_MOST_RAW_TEXTS = 200_000


def _is_tagger_model(path: StrPath) -> bool:
    """By its header alone, so that a damaged model can be trained again."""
    with open(path, "rb") as file:
        return b'\\"kind\\": \\"tagger\\"' in file.read(2**16)


def _stated_marks(marks: tuple[str, ...], files: tuple[Path, ...]) -> dict[str, list[str]]:
    stated: dict[str, list[str]] = {}
    for statement in sorted(marks, key=lambda statement: "=" in statement):
        file, _, labels = statement.rpartition("=")
        names = [str(Path(file))] if file else map(str, files)
        stated |= dict.fromkeys(names, [x.strip() for x in labels.split(",") if x.strip()])
    return stated


def _report(docs: list[Doc], held_out: "Scores | None", moved: "Scores | None") -> str:
    """A row for each label: its examples, its held-out scores, and its agreement with the base."""
    examples = Counter(entity.label for doc in docs for entity in doc.entities)
    titles = ["label", "examples"]
    titles += ["held out", "precision", "recall", "F1"] if held_out else []
    titles += ["same as base", "added elsewhere"] if moved else []
    rows = []
    labels = [label for label, _ in examples.most_common()]
    for label in dict.fromkeys([*labels, *(moved.labels if moved else ())]):
        row: list[str | int | None] = [label, examples[label]]
        if held_out and (tally := held_out.by_label.get(label)):
            row += [tally.gold, *map(percent, (tally.precision, tally.recall, tally.f1))]
        elif held_out:
            row += [None] * 4
        if moved:
            tally = moved.by_label[label]
            row.append(percent(tally.correct / tally.gold) if tally.gold else None)
            row.append(tally.predicted - tally.correct)
        rows.append(row)
    return Table(titles, rows).to_text()


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", type=PATH, metavar="MODEL", help="The model file to write.")
@click.option("--base", metavar="MODEL", help="Build on this model; 'default' is the bundled one.")
@click.option(
    "--features",
    type=click.Choice(list(FEATURE_SETS)),
    help="A, B and C are the 2013 paper's.  [default: full]",
)
@click.option(
    "--dev",
    type=PATH,
    metavar="FILE",
    help="Held-out labels, to report on and to calibrate scores.",
)
@click.option(
    "--marks",
    multiple=True,
    metavar="[FILE=]LABELS",
    help="The labels of which the files give every mention, or 'all'.  [default: inferred]",
)
@click.option(
    "--raw",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Unlabelled text of the same kind, to find similar words; with --base.",
)
@click.option("--raw-column", metavar="NAME", help="The column or field of --raw to read.")
@click.option(
    "--folds", type=click.IntRange(2), help="Report a cross-validation with this many folds."
)
@click.option("--tune", is_flag=True, help="Choose c1 and c2 on --dev, or by cross-validation.")
@click.option(
    "--c1",
    type=click.FloatRange(0),
    default=Optimizer.c1,
    show_default=True,
    help="L1 penalty; unused with --base.",
)
@click.option(
    "--c2",
    type=click.FloatRange(0, min_open=True),
    help=f"L2 penalty.  [default: {Optimizer.c2}, or {ADAPTING_C2} with --base]",
)
@click.option(
    "--iterations", type=click.IntRange(1), default=Optimizer.iterations, show_default=True
)
@click.option(
    "--noise",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="SHARE",
    help="Add carelessly typed copies of this share of the texts.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@corpus_options
def command(
    files: tuple[Path, ...],
    output: Path | None,
    base: str | None,
    features: str | None,
    dev: Path | None,
    marks: tuple[str, ...],
    raw: tuple[Path, ...],
    raw_column: str | None,
    folds: int | None,
    tune: bool,
    c1: float,
    c2: float | None,
    iterations: int,
    noise: float,
    seed: int,
    read: ReadCorpus,
) -> None:
    """Train a model on labelled FILES, with any labels, or adapt a model to them.

    \b
    Examples:
      turkner train complaints.jsonl --base default --output complaints.model
      turkner train train.conll --dev dev.conll --output news.model
    """
    if not output and not folds:
        raise click.UsageError("give --output MODEL, or --folds N to only cross-validate")
    if base and features:
        raise click.UsageError("--base keeps its model's features; leave out --features")
    if raw and not base:
        raise click.UsageError("--raw helps only in adapting; add --base default")
    if output:
        check_output(output, [*files, *raw, *(str(path) for path in (dev, base) if path)])
        check_same_kind(output, "a tagger's model", _is_tagger_model)

    from turkner.learning import validation
    from turkner.learning.train import Settings, finish, fit, prepare, score_model
    from turkner.ner.model import Model

    raw_texts = []
    if raw:
        texts = TextInput(raw, None, raw_column, read.keywords["encoding"], notify=note)
        raw_texts = list(islice(texts, _MOST_RAW_TEXTS))
    loaded = Model.load(base) if base else None
    settings = Settings(
        loaded, features or "full", c1, c2, iterations, noise, None, raw_texts, seed
    )
    known = loaded.labels if loaded else ()
    corpora = {str(path): read(path, known=known) for path in files}
    held_out = read(dev, known=known) if dev else []
    docs = prepare(corpora, replace(settings, marks=_stated_marks(marks, files)), note)
    progress = sys.stderr.isatty()
    scores = None
    if tune:
        trials = list(validation.try_penalties(docs, settings, held_out, folds or 0, progress))
        rows = [(trial.c1, trial.penalty, percent(scores.overall.f1)) for trial, scores in trials]
        click.echo(Table(["c1", "c2", "F1"], rows).to_text())
        settings, scores = max(trials, key=lambda trial: trial[1].overall.f1)
        click.echo(f"chose c1 {settings.c1:g} and c2 {settings.penalty:g}")
    elif folds:
        scores = validation.cross_validate(docs, settings, folds, progress)
        low, high = map(percent, scores.interval())
        click.echo(
            f"cross-validated F1: {percent(scores.overall.f1)} (95% interval {low} to {high})"
        )
    if not output:
        click.echo(_report(docs, scores, None))
        return
    model = finish(fit(docs, settings, progress), corpora, settings, held_out)
    model.save(output)
    reported = sorted(set(model.labels).difference(model.optional_labels))
    note(f"wrote {output}: {plural(len(docs), 'text')}; labels {', '.join(reported)}")
    if held_out:
        scores = score_model(model, held_out)
    elif not scores and not (scores := validation.quick_estimate(docs, settings, progress)):
        note("there are too few texts to hold some out; give --dev for a score")
    click.echo(_report(docs, scores, validation.agreement(loaded, model) if loaded else None))
    if dev and held_out:
        click.echo(f"F1 on {source_name(dev)}: {model.card.scores['dev']['all labels']}")
