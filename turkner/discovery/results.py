"""What each method found: as a short table for people, and as records for scripts."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any, NamedTuple

from turkner.discovery.bootstrap.growing import Found
from turkner.discovery.bootstrap.leave_one_out import Curve
from turkner.discovery.clustering import Cluster
from turkner.discovery.counting import Counted
from turkner.discovery.sentences import Pair
from turkner.doc import Doc
from turkner.formats.rows import json_lines
from turkner.formats.table_writer import TABLE_FORMATS, table_bytes
from turkner.reports.table import Table, percent

_GLIMPSE = 26  # characters of each entity


class Records(NamedTuple):
    """Rows of plain values. A cell that is a list holds sentences with marked entities."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def to_bytes(self, format: str) -> bytes:
        """As "json", "jsonl", or one of `TABLE_FORMATS`."""
        if format in TABLE_FORMATS:
            rows = (
                ["\n".join(map(bracketed, c)) if isinstance(c, list) else c for c in row]
                for row in self.rows
            )
            return table_bytes(format, self.columns, rows)
        lines = json_lines(
            {
                column: [doc.to_dict() for doc in cell] if isinstance(cell, list) else cell
                for column, cell in zip(self.columns, row, strict=True)
            }
            for row in self.rows
        )
        return lines if format == "jsonl" else b"[" + lines[:-1].replace(b"\n", b",\n ") + b"]\n"


def bracketed(example: Doc) -> str:
    """`[Cahit Arf] [Selanik]'te doğdu.`"""
    text = example.text
    for entity in sorted(example.entities, key=lambda entity: -entity.start):
        text = f"{text[: entity.start]}[{entity.text}]{text[entity.end :]}"
    return text


def _glimpse(pair: Pair) -> str:
    return " – ".join(shorten(entity.text, _GLIMPSE, placeholder="…") for entity in pair.entities)


def triple_table(counts: Sequence[Counted]) -> Table:
    rows = [
        (*c.triple[1:], c.count, c.association, _glimpse(c.examples[0]) if c.examples else "")
        for c in counts
    ]
    return Table(["first", "second", "predicate", "count", "association", "example"], rows)


def triple_records(counts: Sequence[Counted]) -> Records:
    rows = [(*c.triple, c.count, c.association, [p.example() for p in c.examples]) for c in counts]
    return Records(
        ["kind", "first", "second", "predicate", "count", "association", "examples"], rows
    )


def typical_pairs(cluster: Cluster, count: int) -> list[Pair]:
    """From different sentences, spread over the more typical half, whose centre is all alike."""
    distinct = list({pair.sentence.text: pair for pair in cluster.pairs}.values())
    return distinct[:: max(1, len(distinct) // max(2 * count, 1))][:count]


def cluster_table(clusters: Sequence[Cluster]) -> Table:
    rows = [
        (c.number, len(c.pairs), " ".join(c.types), ", ".join(c.words), _glimpse(c.pairs[0]))
        for c in clusters
    ]
    return Table(["cluster", "pairs", "types", "telling words", "example"], rows)


def cluster_records(clusters: Sequence[Cluster], labels: dict[int, str], examples: int) -> Records:
    rows = [
        (
            c.number,
            labels.get(c.number),
            len(c.pairs),
            *c.types,
            ", ".join(c.words),
            [pair.example() for pair in typical_pairs(c, examples)],
        )
        for c in clusters
    ]
    return Records(["cluster", "label", "pairs", "first", "second", "words", "examples"], rows)


def found_table(pairs: Sequence[Found]) -> Table:
    rows = [(*found.names, found.score, found.count, found.pattern) for found in pairs]
    return Table(["first", "second", "score", "mentions", "pattern"], rows)


def found_records(pairs: Sequence[Found]) -> Records:
    rows = [
        (*f.names, f.score, f.count, f.pattern, [m.example() for m in f.evidence]) for f in pairs
    ]
    return Records(["first", "second", "score", "mentions", "pattern", "evidence"], rows)


def curve_table(curves: Sequence[Curve]) -> Table:
    rows = [
        (
            curve.window,
            len(curve.right),
            percent(curve.right.sum() / max(len(curve.right), 1)),
            percent(curve.right.sum() / curve.ideal),
            percent(curve.best_f1),
        )
        for curve in curves
    ]
    return Table(["window", "pairs found", "precision", "recall", "best F1"], rows)


def curve_records(curves: Sequence[Curve]) -> Records:
    rows = [
        (curve.window, found, round(float(precision), 4), round(float(recall), 4))
        for curve in curves
        for found, (precision, recall) in enumerate(
            zip(curve.precision, curve.recall, strict=True), 1
        )
    ]
    return Records(["window", "found", "precision", "recall"], rows)
