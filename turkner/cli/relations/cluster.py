"""`turkner relations cluster`."""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from turkner.cli.relations.discovering import Job, chosen_parser, discovery_options
from turkner.cli.relations.options import parses_option
from turkner.cli.streaming import PATH, note, plural
from turkner.discovery.bcubed import score_clusters
from turkner.discovery.clustering import (
    CLUSTERS,
    DIMENSIONS,
    MAX_CLUSTERS,
    PairChoice,
    cluster_pairs,
)
from turkner.discovery.naming import read_labels, training_docs
from turkner.discovery.results import cluster_records, cluster_table
from turkner.formats.corpus import write_corpus
from turkner.lexicon.vectors import load_vectors
from turkner.reports.table import Table, percent


@click.command()
@click.option(
    "-k",
    "--clusters",
    "count",
    type=click.IntRange(1, MAX_CLUSTERS),
    default=CLUSTERS,
    show_default=True,
    metavar="N",
    help="How many.",
)
@click.option(
    "--pairs",
    "choice",
    type=click.Choice(get_args(PairChoice), case_sensitive=False),
    help="Those linked by a clause or phrase, all of a sentence, or those that labelled JSONL "
    "relates, whose labels then score the clusters.  [default: linked; with --paper, all]",
)
@click.option(
    "--vectors",
    type=PATH,
    metavar="FILE",
    help="A fastText .vec file.  [default: the bundled vectors]",
)
@click.option(
    "--dimensions",
    type=click.IntRange(1),
    default=DIMENSIONS,
    show_default=True,
    metavar="N",
    help="Kept by PCA.",
)
@click.option(
    "--parse", is_flag=True, help="Take a pair's path from the parser, not from word order."
)
@parses_option
@click.option(
    "--labels", type=PATH, metavar="FILE", help="Your names for clusters: rows of number and label."
)
@click.option(
    "--export",
    type=PATH,
    metavar="FILE",
    help="Write the named clusters as JSONL for `relations train`.",
)
@partial(discovery_options, labels_flag="--entity-labels")  # --labels names the clusters
def command(
    job: Job,
    count: int,
    choice: PairChoice | None,
    vectors: Path | None,
    dimensions: int,
    parse: bool,
    parses: Path | None,
    labels: Path | None,
    export: Path | None,
) -> None:
    """Group entity pairs by their context, and name each group by its telling words.

    To make training data, fill in the label column of the CSV, and run the command again with it.
    A label after ~ runs from the second entity to the first, and ? leaves a cluster out.

    \b
    Examples:
      turkner relations cluster biographies.txt -o clusters.csv --report clusters.html
      turkner relations cluster biographies.txt --labels clusters.csv --export train.jsonl
    """
    if export and not labels:
        raise click.UsageError(
            "--export needs --labels: write -o clusters.csv, and fill in its labels"
        )
    clusters = cluster_pairs(
        job.docs(),
        job.resources,
        count,
        vectors=load_vectors(vectors),
        parser=chosen_parser(parse, parses),
        paper=job.paper,
        choice=choice,
        dimensions=dimensions,
    )
    if len(clusters) < count:
        note(f"the pairs are too few or too alike for {count} clusters")
    named = read_labels(labels, clusters, job.texts.encoding) if labels else {}
    if export:
        docs = training_docs(clusters, named)
        write_corpus(docs, export, inputs=job.inputs)
        relations = sum(len(doc.relations or ()) for doc in docs)
        note(f"exported {plural(relations, 'relation')} in {plural(len(docs), 'sentence')}")
    pairs = sum(len(cluster.pairs) for cluster in clusters)
    parts = [
        (f"{plural(pairs, 'pair')} in {plural(len(clusters), 'cluster')}", cluster_table(clusters))
    ]
    scores = score_clusters(clusters) if choice == "related" else {}
    if scores:
        rows = [(name, *map(percent, (*score, score.f1))) for name, score in scores.items()]
        parts.append(
            ("B-cubed against the labels", Table(["grouping", "precision", "recall", "F1"], rows))
        )
    if job.report:
        from turkner.discovery.pages import cluster_page

        figures = {f"B-cubed F1, {name}": percent(score.f1) for name, score in scores.items()}
        cluster_page(clusters, figures, job.examples, job.paper).save(job.report, job.inputs)
    job.finish(parts, cluster_records(clusters, named, job.examples))
