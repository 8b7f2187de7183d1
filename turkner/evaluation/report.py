"""An evaluation as an HTML page: the kinds of error, scores by domain and model, and examples."""

from collections import Counter, defaultdict
from dataclasses import replace
from textwrap import shorten

from turkner.doc import Doc, Entity
from turkner.evaluation import tables
from turkner.evaluation.calibration import calibration
from turkner.evaluation.comparison import Evaluation, Result
from turkner.evaluation.entities import Scores
from turkner.evaluation.matching import Match, Outcome
from turkner.reports import plots
from turkner.reports.page import Example, Page
from turkner.reports.table import Cell, Table, percent
from turkner.text.sentences import split_sentences

MAX_EXAMPLES = 100  # of each kind of error, for each file and model
MAX_PLOTTED_LABELS = 20
_CONTEXT = 300
_NOTHING = "(nothing)"
_OTHER_SPAN = "(other span)"
_MEANINGS = {
    Outcome.MISSED: "The gold labels have an entity, and nothing was found there.",
    Outcome.SPURIOUS: "An entity was found where the gold labels have none.",
    Outcome.WRONG_LABEL: "The right words were found, but under another label.",
    Outcome.WRONG_SPAN: "The label is right, but too many or too few words were marked.",
    Outcome.WRONG_BOTH: "It overlaps a gold entity, but has other words and another label.",
}


def _anchor(evaluation: Evaluation, system: str, outcome: Outcome) -> str:
    return f"{outcome.name.lower()}-{list(evaluation.overall.scores).index(system) + 1}"


def _usual_error(scores: Scores, outcome: Outcome) -> str:
    """The labels that this kind of error has most often, and one example."""
    errors = [match for matches in scores.matches for match in matches if match.outcome is outcome]
    by_labels: dict[str, list[Match]] = defaultdict(list)
    for error in errors:
        by_labels[" → ".join(dict.fromkeys(e.label for e in error[:2] if e))].append(error)
    labels, same = max(by_labels.items(), key=lambda item: len(item[1]))
    words = Counter(" → ".join(dict.fromkeys(e.text for e in error[:2] if e)) for error in same)
    return f"{labels} ({len(same):,}), such as {shorten(words.most_common(1)[0][0], 60)}"


def _kinds_of_error(page: Page, evaluation: Evaluation) -> None:
    page.section("Kinds of error")
    page.paragraph("Each kind links to its examples. An arrow leads from gold to what was found.")
    for system, scores in evaluation.overall.scores.items():
        counts = {kind: scores.outcomes[kind] for kind in _MEANINGS if scores.outcomes[kind]}
        kinds, total = sorted(counts, key=lambda kind: -counts[kind]), sum(counts.values())
        page.heading(f"{system}: {scores.outcomes[Outcome.CORRECT]:,} right, {total:,} wrong")
        rows: list[list[Cell]] = [
            [
                kind.value,
                counts[kind],
                f"{percent(counts[kind] / total)}%",
                _MEANINGS[kind],
                _usual_error(scores, kind),
            ]
            for kind in kinds
        ]
        if rows:
            table = Table(["kind", "errors", "share", "what it means", "most often"], rows)
            page.table(table, [(_anchor(evaluation, system, kind),) for kind in kinds])


def _overview(page: Page, evaluation: Evaluation) -> None:
    systems, results = list(evaluation.overall.scores), evaluation.results
    page.section("Overview")
    if len(results) * len(systems) > 1:
        f1 = {system: [r.scores[system].overall.f1 for r in results] for system in systems}
        bars = {system: [float(percent(share)) for share in f1[system]] for system in systems}
        page.plot(plots.bar([result.name for result in results], bars, x_label="F1"))
    page.table(tables.summary_table(evaluation))
    if len(systems) > 1:
        page.heading(f"Against {systems[0]}, by paired bootstrap")
        page.table(tables.difference_table(evaluation))


def _labels(page: Page, evaluation: Evaluation) -> None:
    page.section("Labels")
    for result in evaluation.files:
        for system, scores in result.scores.items():
            page.heading(f"{result.name}: {system}")
            page.paragraph(tables.scope(result))
            page.table(tables.label_table(scores))


def _cell(match: Match) -> tuple[str, str]:
    gold, found = (entity.label if entity else _NOTHING for entity in match[:2])
    return gold, _OTHER_SPAN if match.outcome is Outcome.WRONG_SPAN else found


def _confusions(page: Page, scores: Scores) -> None:
    cells = Counter(_cell(match) for matches in scores.matches for match in matches)
    if len(scores.labels) <= MAX_PLOTTED_LABELS:
        rows, columns = [*scores.labels, _NOTHING], [*scores.labels, _OTHER_SPAN, _NOTHING]
        matrix = [[cells[row, column] for column in columns] for row in rows]
        page.plot(plots.confusion(matrix, rows, columns, column_label="found"))
    else:
        errors = [(gold, found, n) for (gold, found), n in cells.most_common() if gold != found]
        page.table(Table(["gold", "found", "entities"], errors[:MAX_PLOTTED_LABELS]))


def _calibration(page: Page, overall: Result) -> None:
    buckets = {system: calibration(scores) for system, scores in overall.scores.items()}
    curves = {
        system: ([b.mean_score for b in found], [b.share_right for b in found])
        for system, found in buckets.items()
        if found
    }
    if not curves:
        return
    page.section("Calibration")
    page.paragraph("Of the entities scored near 0.8, about 80% should be right.")
    page.plot(
        plots.line(curves | {"ideal": ([0, 1], [0, 1])}, x_label="score", y_label="share right")
    )
    for system in curves:
        page.heading(system)
        page.table(tables.calibration_table(overall.scores[system]))
        page.paragraph(tables.calibration_line(overall.scores[system]))


def _sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """An endless sentence is cut at a space."""
    left = text.find(" ", start - _CONTEXT, start) + 1 or start if start > _CONTEXT else 0
    right = text.rfind(" ", end, end + _CONTEXT) if len(text) > end + _CONTEXT else len(text)
    sentences = [(left + a, left + b) for a, b in split_sentences(text[left : max(right, end)])]
    edges = [edge for a, b in sentences if a < end and b > start for edge in (a, b)]
    return min([start, *edges]), max([end, *edges])


def _example(text: str, error: Match, matches: list[Match]) -> Example:
    pair = [entity for entity in error[:2] if entity]
    left, right = _sentence_around(text, min(e.start for e in pair), max(e.end for e in pair))

    def view(entities: list[Entity | None]) -> Doc:
        inside = [e for e in entities if e and left <= e.start and e.end <= right]
        moved = [replace(e, start=e.start - left, end=e.end - left) for e in inside]
        return Doc(text[left:right], moved)

    score = error.found and error.found.score
    caption = " → ".join(dict.fromkeys(entity.text for entity in pair))
    views = {"gold": view([m.gold for m in matches]), "found": view([m.found for m in matches])}
    return Example(caption if score is None else f"{caption} · score {score:.2f}", views)


def _errors(page: Page, evaluation: Evaluation, system: str, outcome: Outcome) -> None:
    results = [result for result in evaluation.files if result.scores[system].outcomes[outcome]]
    if results:
        page.heading(f"{system}: {outcome.value}", _anchor(evaluation, system, outcome))
    for result in results:
        scores = result.scores[system]
        errors = [
            (doc.text, match, matches)
            for doc, matches in zip(result.gold, scores.matches, strict=True)
            for match in matches
            if match.outcome is outcome
        ]
        errors.sort(key=lambda error: -(error[1].found and error[1].found.score or 0))
        shown = f" ({MAX_EXAMPLES} shown)" if len(errors) > MAX_EXAMPLES else ""
        page.examples(
            (_example(*error) for error in errors[:MAX_EXAMPLES]),
            folded=f"{result.name}: {len(errors):,}{shown}",
        )


def evaluation_page(evaluation: Evaluation) -> Page:
    overall = evaluation.overall
    page = Page(
        "Entity evaluation",
        f"{len(overall.gold):,} texts. An entity is right when its span and its label both are; "
        "MUC gives half a point for each.",
    )
    page.figures({f"F1, {name}": percent(s.overall.f1) for name, s in overall.scores.items()})
    _kinds_of_error(page, evaluation)
    _overview(page, evaluation)
    _labels(page, evaluation)
    page.section("Confusions")
    page.paragraph(f"{_OTHER_SPAN} counts the right label on a span that is too long or short.")
    for system, scores in overall.scores.items():
        page.heading(system)
        _confusions(page, scores)
    _calibration(page, overall)
    page.section("Errors")
    page.paragraph("The most confident come first: those are often mistakes in the gold labels.")
    for system in overall.scores:
        for outcome in _MEANINGS:
            _errors(page, evaluation, system, outcome)
    return page
