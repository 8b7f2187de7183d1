"""An evaluation's tables, for the terminal and the HTML report alike."""

from turkner.evaluation.calibration import calibration, calibration_error
from turkner.evaluation.comparison import Evaluation, Result
from turkner.evaluation.entities import Scores
from turkner.evaluation.tally import Tally
from turkner.formats.terminal import visible
from turkner.reports.table import Cell, Table, percent


def _rates(tally: Tally) -> list[Cell]:
    return [percent(tally.precision), percent(tally.recall), percent(tally.f1)]


def scope(result: Result) -> str:
    """Which labels were scored, and which were not."""
    line = f"{len(result.gold):,} texts, scored on {', '.join(result.labels)}."
    left_out = ", ".join(f"{label} ({n:,})" for label, n in result.unscored.most_common())
    return f"{line}\nIn the file but not scored: {left_out}." if left_out else line


def label_table(scores: Scores) -> Table:
    def row(label: str, tally: Tally) -> list[Cell]:
        return [label, *_rates(tally), tally.gold, tally.predicted]

    rows = [row(label, tally) for label, tally in scores.by_label.items()]
    columns = ["label", "precision", "recall", "F1", "gold", "found"]
    return Table(columns, rows, row("all", scores.overall))


def summary_table(evaluation: Evaluation) -> Table:
    rows = [
        [
            result.name,
            system,
            *_rates(scores.overall),
            " to ".join(map(percent, scores.interval())),
            percent(scores.muc.f1),
        ]
        for result in evaluation.results
        for system, scores in result.scores.items()
    ]
    return Table(["file", "model", "precision", "recall", "F1", "95% interval", "MUC F1"], rows)


def difference_table(evaluation: Evaluation) -> Table:
    rows: list[list[Cell]] = [
        [
            result.name,
            system,
            f"{100 * d.change:+.1f}",
            f"{100 * d.low:+.1f} to {100 * d.high:+.1f}",
            f"{d.p_value:.3f}",
            ("better" if d.change > 0 else "worse") if d.significant else "within noise",
        ]
        for result in evaluation.results
        for system, d in result.differences().items()
    ]
    return Table(["file", "model", "F1 change", "95% interval", "p", "verdict"], rows)


def calibration_table(scores: Scores) -> Table:
    rows: list[list[Cell]] = [
        [f"{b.low:.1f} to {b.high:.1f}", b.entities, b.mean_score, b.share_right]
        for b in calibration(scores)
    ]
    return Table(["score", "entities", "mean score", "share right"], rows)


def calibration_line(scores: Scores) -> str:
    if buckets := calibration(scores):
        return f"Expected calibration error: {calibration_error(buckets):.3f}"
    return "These predictions have no scores to calibrate."


def to_text(evaluation: Evaluation, *, with_calibration: bool = False) -> str:
    parts = []
    for result in evaluation.files:
        parts.append(f"{result.name}: {scope(result)}")
        for system, scores in result.scores.items():
            heading = f"{system}:\n" if len(result.scores) > 1 else ""
            parts.append(heading + label_table(scores).to_text())
            if with_calibration:
                table = calibration_table(scores)
                parts.append(f"{table.to_text()}\n" * bool(table.rows) + calibration_line(scores))
    parts.append(summary_table(evaluation).to_text())
    baseline, *others = evaluation.overall.scores
    if others:
        table = difference_table(evaluation)
        parts.append(f"Against {baseline}, by paired bootstrap:\n{table.to_text()}")
    return visible("\n\n".join(parts))
