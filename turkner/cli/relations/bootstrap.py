"""`turkner relations bootstrap`."""

from collections.abc import Iterator
from pathlib import Path

import click

from turkner.cli.relations.discovering import Job, discovery_options
from turkner.cli.streaming import PATH, note, plural
from turkner.discovery.bootstrap.corpora import (
    ArticleCorpus,
    Corpus,
    SentenceCorpus,
    join_paragraphs,
    split_articles,
)
from turkner.discovery.bootstrap.growing import LEAST_SCORE, ROUNDS, bootstrap
from turkner.discovery.bootstrap.leave_one_out import WINDOWS, leave_one_out
from turkner.discovery.bootstrap.patterns import MAX_WINDOW, BootstrapSettings
from turkner.discovery.bootstrap.seeds import read_seeds
from turkner.discovery.results import curve_records, curve_table, found_records, found_table
from turkner.doc import Doc
from turkner.formats.terminal import one_line

_SHARE = click.FloatRange(0, 1)


def _articles(job: Job) -> Iterator[Doc]:
    """A folder's file is an article, and so is a record, unless empty lines part them."""
    texts = job.texts
    for source in list(texts.sources):
        texts.sources = [source]
        docs = list(job.docs())
        is_lines = texts.format_of(source) == "lines"
        if is_lines and source.folder is not None:
            yield join_paragraphs(docs)
        elif is_lines or any(not doc.text.strip() and len(doc.meta) <= 2 for doc in docs):
            yield from split_articles(docs)
        else:
            yield from docs


@click.command()
@click.option(
    "--seeds",
    type=PATH,
    required=True,
    metavar="FILE",
    help="Example pairs, one a line: Fransa,Paris",
)
@click.option(
    "--articles",
    is_flag=True,
    help="A pair is an article's subject and an entity in it, not two entities of a sentence.",
)
@click.option(
    "--window",
    "windows",
    type=click.IntRange(1, MAX_WINDOW),
    multiple=True,
    metavar="N",
    help=f"Words of context on each side.  [default: {BootstrapSettings.window}; --evaluate "
    f"compares several, by default {WINDOWS}]",
)
@click.option(
    "--similarity",
    type=click.FloatRange(0, 1, min_open=True),
    default=BootstrapSettings.similarity,
    show_default=True,
    metavar="COSINE",
    help="How like a pattern a context must be.",
)
@click.option(
    "--confidence",
    type=_SHARE,
    default=BootstrapSettings.confidence,
    show_default=True,
    metavar="SHARE",
    help="Prune the patterns under this.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 20),
    metavar="N",
    help=f"At most.  [default: {ROUNDS}; with --paper, 1]",
)
@click.option(
    "--min-pair-score",
    type=_SHARE,
    default=LEAST_SCORE,
    show_default=True,
    metavar="SCORE",
    help="Leave out the pairs under this. The best pair scores 1.",
)
@click.option(
    "--evaluate",
    is_flag=True,
    help="Find each seed again from the others, and give precision and recall for each window.",
)
@discovery_options
def command(
    job: Job,
    seeds: Path,
    articles: bool,
    windows: tuple[int, ...],
    similarity: float,
    confidence: float,
    rounds: int | None,
    min_pair_score: float,
    evaluate: bool,
) -> None:
    """Find more pairs like a few examples, ranked, each with its evidence.

    With --articles, an article is a folder's file, a record, or the text between empty lines.
    It is about its "title" field, or else the name that it opens with.

    \b
    Examples:
      turkner relations bootstrap news/ --seeds capitals.csv -o pairs.csv --report pairs.html
      turkner relations bootstrap biographies.txt --articles --seeds birthplaces.csv
      turkner relations bootstrap news/ --seeds capitals.csv --evaluate --report curves.html
    """
    if len(windows) > 1 and not evaluate:
        raise click.UsageError("only --evaluate compares windows; give one --window")
    settings = BootstrapSettings(
        windows[0] if windows else BootstrapSettings.window, similarity, confidence, job.paper
    )
    given = read_seeds(seeds, job.texts.encoding)
    corpus: Corpus = (
        ArticleCorpus(_articles(job), given, job.resources)
        if articles
        else SentenceCorpus(job.docs(), given, job.resources)
    )
    if corpus.missing:
        shown = "; ".join(" and ".join(seed) for seed in corpus.missing[:5])
        note(
            one_line(
                f"the text lacks {plural(len(corpus.missing), 'seed')} of {len(given)}: {shown}"
            )
        )
    used = plural(len(corpus.occurring), "seed")
    if evaluate:
        curves = leave_one_out(corpus, settings, sorted(set(windows or WINDOWS)), job.progress)
        parts = [(f"Leave-one-out over {used}", curve_table(curves))]
        if job.report:
            from turkner.discovery.pages import curve_page

            curve_page(curves, corpus, job.paper).save(job.report, job.inputs)
        job.finish(parts, curve_records(curves))
        return
    harvest = bootstrap(corpus, settings, rounds, min_pair_score, job.examples, job.progress)
    if not harvest.patterns:
        note("the seeds' contexts share no reliable pattern; give more seeds or more text")
    elif not harvest.pairs:
        note("no new pair matches; lower --similarity or --min-pair-score, or give more text")
    new, taken = plural(len(harvest.pairs), "new pair"), plural(len(harvest.rounds), "round")
    title = f"{new} from {used} in {taken}"
    parts = [(title, found_table(harvest.pairs))] if harvest.pairs else []
    if job.report:
        from turkner.discovery.pages import harvest_page

        harvest_page(harvest, corpus, job.paper).save(job.report, job.inputs)
    job.finish(parts, found_records(harvest.pairs))
