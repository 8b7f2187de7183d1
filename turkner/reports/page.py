"""A self-contained HTML report: no scripts, no links out, and all text escaped."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

import jinja2
from markupsafe import Markup

from turkner import __version__
from turkner.doc import Doc
from turkner.files import StrPath, atomic_output
from turkner.reports.table import Table
from turkner.text.highlight import STYLE, escape, highlight

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Example(NamedTuple):
    caption: str
    views: Mapping[str, Doc]  # rows such as "gold" and "found"; a lone row may be named ""


def _as_text(value: object) -> Markup:
    """Goes further than autoescape, which lets control codes and lone surrogates through."""
    return value if isinstance(value, Markup) else Markup(escape(str(value)))


class Page:
    """Add the parts from top to bottom, then `save`."""

    def __init__(self, title: str, summary: str = "") -> None:
        self._title = title
        self._summary = summary
        self._blocks: list[tuple[str, object]] = []

    def section(self, title: str) -> None:
        """A heading that the table of contents lists."""
        self._blocks.append(("section", title))

    def heading(self, title: str, anchor: str = "") -> None:
        self._blocks.append(("heading", (title, anchor)))

    def paragraph(self, text: str) -> None:
        self._blocks.append(("paragraph", text))

    def figures(self, figures: Mapping[str, object]) -> None:
        """Headline numbers, by name."""
        self._blocks.append(("figures", figures))

    def table(self, table: Table, links: Sequence[Sequence[str]] = ()) -> None:
        """`links` has for each row the anchors to which its first cells lead; "" leads nowhere."""
        self._blocks.append(("table", (table, links)))

    def say_if_cut(self, shown: int, total: int, things: str, rest: str) -> None:
        """No list is cut in silence. `rest` says where the others are."""
        if shown < total:
            self.paragraph(f"These are the first {shown:,} of {total:,} {things}. {rest}")

    def plot(self, figure: "Figure") -> None:
        from turkner.reports.plots import inline_svg

        self._blocks.append(("plot", Markup(inline_svg(figure))))

    def examples(self, examples: Iterable[Example], folded: str = "", anchor: str = "") -> None:
        """Texts with their entities marked. With `folded`, they hide behind that line."""
        self._blocks.append(("examples", (list(examples), folded, anchor)))

    def render(self) -> str:
        environment = jinja2.Environment(
            autoescape=True,
            finalize=_as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        source = files("turkner.reports").joinpath("page.html").read_text("utf-8")
        return environment.from_string(source).render(
            title=self._title,
            summary=self._summary,
            blocks=self._blocks,
            version=__version__,
            highlight_style=Markup(STYLE),
            highlight=lambda doc: Markup(highlight(doc.text, doc.entities, doc.relations)),
        )

    def save(self, path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
        with atomic_output(path, inputs) as stream:
            stream.write(self.render().encode())
