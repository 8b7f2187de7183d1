"""`turkner train`."""

import sys
from pathlib import Path

import click

from turkner.cli.corpus_options import ReadCorpus, corpus_options
from turkner.cli.streaming import PATH, note
from turkner.files import check_output
from turkner.formats.lines import source_name
from turkner.learning.defaults import ADAPTING_C2, Optimizer
from turkner.ner.features.templates import FEATURE_SETS
from turkner.reports.table import Table, percent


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
@corpus_options
def command(
    files: tuple[Path, ...],
    output: Path | None,
    base: str | None,
    features: str | None,
    dev: Path | None,
    folds: int | None,
    tune: bool,
    c1: float,
    c2: float | None,
    iterations: int,
    noise: float,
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
    if output:
        check_output(output, [*files, *(str(path) for path in (dev, base) if path)])

    from turkner.learning.train import Settings, train
    from turkner.learning.validation import cross_validate, try_penalties
    from turkner.ner.model import Model

    settings = Settings(
        Model.load(base) if base else None, features or "full", c1, c2, iterations, noise
    )
    known = settings.base.labels if settings.base else ()
    corpora = {str(path): read(path, known=known) for path in files}
    docs = [doc for corpus in corpora.values() for doc in corpus]
    held_out = read(dev, known=known) if dev else []
    progress = sys.stderr.isatty()
    if tune:
        trials = list(try_penalties(docs, settings, held_out, folds or 0, progress))
        rows = [(trial.c1, trial.penalty, percent(scores.overall.f1)) for trial, scores in trials]
        click.echo(Table(["c1", "c2", "F1"], rows).to_text())
        settings = max(trials, key=lambda trial: trial[1].overall.f1)[0]
        click.echo(f"chose c1 {settings.c1:g} and c2 {settings.penalty:g}")
    elif folds:
        scores = cross_validate(docs, settings, folds, progress)
        low, high = map(percent, scores.interval())
        click.echo(
            f"cross-validated F1: {percent(scores.overall.f1)} (95% interval {low} to {high})"
        )
    if output:
        model = train(corpora, settings, dev=held_out, progress=progress)
        model.save(output)
        note(f"wrote {output}: {len(docs):,} texts; labels {', '.join(model.labels)}")
        if dev:
            click.echo(f"F1 on {source_name(dev)}: {model.card.scores['dev']['all labels']}")
