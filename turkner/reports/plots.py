"""The plots of every report, in one style. They need no display and leave pyplot alone."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from turkner.errors import OutputError
from turkner.files import StrPath, atomic_output
from turkner.formats.terminal import one_line

_COLOURS = "#2f6fdb #e8833a #2a9d74 #9161cf #d6456b #8a7a22 #1f9bb8 #6b7280".split()
_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#9ca3af",
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "font.size": 9,
    "grid.color": "#e5e7eb",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "turkner",  # the same plot gives the same bytes
    "text.parse_math": False,  # a label may hold dollar signs
}
_WIDTH = 7.5  # inches
_LEGEND_CHARACTERS = 100


@contextmanager
def _plot(
    title: str, x_label: str, y_label: str, size: tuple[float, float]
) -> Iterator[tuple[Figure, Axes]]:
    with matplotlib.rc_context(_STYLE):
        figure = Figure(size, layout="constrained")
        axes = figure.subplots()
        axes.set(title=one_line(title), xlabel=one_line(x_label), ylabel=one_line(y_label))
        yield figure, axes
        names = axes.get_legend_handles_labels()[1]
        if len(names) > 1:
            columns = max(1, _LEGEND_CHARACTERS // (max(map(len, names)) + 8))
            figure.legend(loc="outside lower center", ncols=columns)


def line(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    x_label: str,
    y_label: str,
    title: str = "",
    log_x: bool = False,
) -> Figure:
    with _plot(title, x_label, y_label, (_WIDTH, 3.6)) as (figure, axes):
        for name, (xs, ys) in series.items():
            axes.plot(xs, ys, label=one_line(name), marker="o" if np.size(xs) <= 30 else "", ms=4)
        if log_x:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:,.10g}")
            axes.xaxis.set_minor_formatter("")
        axes.grid()
    return figure


def bar(
    categories: Sequence[str], series: Mapping[str, ArrayLike], *, x_label: str, title: str = ""
) -> Figure:
    """Horizontal bars, a group for each category."""
    height = 1.2 + len(categories) * (0.1 + 0.17 * len(series))
    with _plot(title, x_label, "", (_WIDTH, height)) as (figure, axes):
        places = np.arange(len(categories))
        step = 0.8 / max(len(series), 1)
        for n, (name, values) in enumerate(series.items()):
            bars = axes.barh(places - 0.4 + (n + 0.5) * step, values, step, label=one_line(name))
            axes.bar_label(bars, fmt=lambda value: f"{round(value, 2):,g}", padding=3, fontsize=8)
        axes.set_yticks(places, [one_line(category) for category in categories])
        axes.invert_yaxis()
        axes.margins(x=0.08)
        axes.grid(axis="x")
    return figure


def histogram(
    series: Mapping[str, ArrayLike],
    *,
    x_label: str,
    y_label: str = "count",
    bins: int = 20,
    title: str = "",
) -> Figure:
    with _plot(title, x_label, y_label, (_WIDTH, 3.2)) as (figure, axes):
        axes.hist(list(series.values()), bins, label=[one_line(name) for name in series])
        axes.grid(axis="y")
    return figure


def confusion(
    matrix: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    row_label: str = "gold",
    column_label: str = "predicted",
    title: str = "",
) -> Figure:
    """Counts, each shaded by its share of its row."""
    counts = np.asarray(matrix)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    size = (2.2 + 0.48 * len(columns), 1.7 + 0.34 * len(rows))
    with _plot(title, column_label, row_label, size) as (figure, axes):
        axes.pcolormesh(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1.1, edgecolors="white")
        for y, x in np.argwhere(counts):
            ink = "white" if shares[y, x] > 0.45 else "black"
            axes.text(x + 0.5, y + 0.5, f"{counts[y, x]:g}", ha="center", va="center", color=ink)
        names = [one_line(name) for name in columns]
        axes.set_xticks(
            np.arange(len(names)) + 0.5, names, rotation=40, rotation_mode="anchor", ha="right"
        )
        axes.set_yticks(np.arange(len(rows)) + 0.5, [one_line(name) for name in rows])
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    return figure


def _picture(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"]) if kind == "svg" else {}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # Users' labels may hold glyphs that the font lacks, or be too long for the layout.
        warnings.simplefilter("ignore", UserWarning)
        figure.savefig(buffer, format=kind, dpi=150, metadata=metadata)
    return buffer.getvalue()


def inline_svg(figure: Figure) -> str:
    """An `<svg>` element for an HTML page."""
    svg = _picture(figure, "svg").decode()
    return svg[svg.index("<svg") :]


def save(figure: Figure, path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    kind = Path(path).suffix[1:].lower()
    if kind not in ("svg", "png"):
        raise OutputError(f"{path}: a plot is saved as .svg or .png; use one of those endings")
    with atomic_output(path, inputs) as stream:
        stream.write(_picture(figure, kind))
