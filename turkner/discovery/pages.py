"""The HTML report of each method."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from turkner.discovery.bootstrap.corpora import Corpus
from turkner.discovery.bootstrap.growing import Harvest
from turkner.discovery.bootstrap.leave_one_out import Curve
from turkner.discovery.clustering import Cluster
from turkner.discovery.counting import KIND_TITLES, Counted
from turkner.discovery.results import (
    cluster_table,
    curve_table,
    found_table,
    triple_table,
    typical_pairs,
)
from turkner.discovery.sentences import Pair
from turkner.reports import plots
from turkner.reports.page import Example, Page
from turkner.reports.table import Table

_PLOTTED = 30
_PLOTTED_CLUSTERS = 100
_LISTED = 1000
_REST = "The file that --output writes has them all."


def _version(paper: bool) -> str:
    return "The paper's version." if paper else "The mended version."


def _examples(pairs: Iterable[Pair]) -> list[Example]:
    return [Example(" → ".join(pair.names), {"": pair.example()}) for pair in pairs]


def count_page(counts: Sequence[Counted], threshold: int, paper: bool) -> Page:
    """`counts` holds every triple, whether accepted or not."""
    page = Page(
        "Predicates that join entities",
        f"Triples seen more than {threshold} times. Association is the log-likelihood ratio of "
        f"the two roles and the predicate. {_version(paper)}",
    )
    for kind, title in KIND_TITLES.items():
        if not (seen := [counted for counted in counts if counted.triple.kind == kind]):
            continue
        accepted = [counted for counted in seen if counted.count > threshold]
        mentions = sum(counted.count for counted in seen)
        page.section(title)
        page.figures(
            {
                "accepted": f"{len(accepted):,}",
                "triples": f"{len(seen):,}",
                "mean count": f"{mentions / len(seen):.1f}",
            }
        )
        if top := accepted[:_PLOTTED]:
            names = [", ".join(counted.triple[1:]) for counted in top]
            page.plot(
                plots.bar(
                    names,
                    {"count": [c.count for c in top]},
                    x_label="count",
                    title=f"The first {len(top)} triples",
                )
            )
        tops = sorted(Counter(counted.count for counted in seen))
        at_least = [sum(counted.count >= count for counted in seen) for count in tops]
        page.plot(
            plots.line(
                {"triples": (tops, at_least)},
                x_label="count",
                y_label="triples with at least this count",
                title="What a threshold keeps",
                log_x=True,
            )
        )
        listed = accepted[:_LISTED]
        anchors = [f"{kind}-{n}" if c.examples else "" for n, c in enumerate(listed, 1)]
        page.say_if_cut(len(listed), len(accepted), "accepted triples", _REST)
        page.table(triple_table(listed), [("", "", anchor) for anchor in anchors])
        page.heading("Examples")
        for counted, anchor in zip(listed, anchors, strict=True):
            line = f"{', '.join(counted.triple[1:])} ({counted.count:,})"
            page.examples(_examples(counted.examples), line, anchor)
    return page


def cluster_page(
    clusters: Sequence[Cluster], figures: Mapping[str, str], examples: int, paper: bool
) -> Page:
    page = Page(
        "Clusters of entity pairs", f"Pairs grouped by their types and context. {_version(paper)}"
    )
    sizes = [len(cluster.pairs) for cluster in clusters]
    page.figures({"pairs": f"{sum(sizes):,}", "clusters": f"{len(sizes):,}", **figures})
    page.section("Sizes")
    top = clusters[:_PLOTTED_CLUSTERS]
    page.say_if_cut(len(top), len(clusters), "clusters", "The table below has them all.")
    names = [f"{c.number}. {' '.join(c.types)}: {', '.join(c.words[:2])}" for c in top]
    page.plot(plots.bar(names, {"pairs": sizes[: len(top)]}, x_label="pairs"))
    page.plot(
        plots.histogram(
            {"clusters": sizes},
            x_label="pairs in a cluster",
            y_label="clusters",
            title="Histogram of cluster sizes",
        )
    )
    page.section("Clusters")
    anchors = [f"cluster-{cluster.number}" for cluster in clusters]
    page.table(cluster_table(clusters), [(anchor, "", "", anchor) for anchor in anchors])
    page.section("Examples")
    for cluster, anchor in zip(clusters, anchors, strict=True):
        types, words = " → ".join(cluster.types), ", ".join(cluster.words)
        page.heading(f"{cluster.number}. {types}: {words}", anchor)
        page.examples(_examples(typical_pairs(cluster, examples)))
    return page


def _seed_page(title: str, corpus: Corpus, paper: bool) -> Page:
    seeds = "; ".join(" – ".join(seed) for seed in corpus.occurring[:10])
    more = " and more" * (len(corpus.occurring) > 10)
    return Page(title, f"Seeds: {seeds}{more}. {_version(paper)}")


def harvest_page(harvest: Harvest, corpus: Corpus, paper: bool) -> Page:
    page = _seed_page("Pairs like the seeds", corpus, paper)
    pairs, patterns, rounds = harvest
    page.figures(
        {
            "seeds found": len(corpus.occurring),
            "new pairs": f"{len(pairs):,}",
            "patterns": len(patterns),
        }
    )
    page.section("Rounds")
    page.table(
        Table(
            ["round", "known pairs", "patterns", "after pruning", "pairs matched"],
            [(n, *r) for n, r in enumerate(rounds, 1)],
        )
    )
    scores = {"score": (range(1, len(pairs) + 1), [found.score for found in pairs])}
    page.plot(plots.line(scores, x_label="pairs found", y_label="score", title="Score by rank"))
    page.section("Patterns")
    page.paragraph(
        "[1] and [2] are the pair's names, with their case. A new pair counts for its best pattern."
    )
    page.say_if_cut(_PLOTTED, len(patterns), "patterns", "The others rank lower.")
    page.table(Table(["pattern", "confidence", "known pairs", "new pairs"], patterns[:_PLOTTED]))
    page.section("Pairs")
    listed = pairs[:_LISTED]
    anchors = [f"pair-{number}" if found.evidence else "" for number, found in enumerate(listed, 1)]
    page.say_if_cut(len(listed), len(pairs), "pairs", _REST)
    page.table(found_table(listed), [(anchor,) for anchor in anchors])
    page.section("Evidence")
    for found, anchor in zip(listed, anchors, strict=True):
        evidence = [Example("", {"": mention.example()}) for mention in found.evidence]
        page.examples(evidence, f"{' – '.join(found.names)} ({found.score:.2f})", anchor)
    return page


def curve_page(curves: Sequence[Curve], corpus: Corpus, paper: bool) -> Page:
    page = _seed_page("Leave-one-out evaluation", corpus, paper)
    page.paragraph(
        "Each seed is hidden in turn, and its partner is sought with the other seeds' patterns."
    )
    page.table(curve_table(curves))
    for measure in ("precision", "recall"):
        series = {
            f"window {curve.window}": (
                range(1, len(curve.right) + 1),
                100 * getattr(curve, measure),
            )
            for curve in curves
        }
        page.plot(
            plots.line(
                series, x_label="pairs found", y_label=f"{measure}, %", title=measure.capitalize()
            )
        )
    return page
