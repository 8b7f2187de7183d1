import pytest

from turkner.doc import Doc, Entity
from turkner.errors import OutputError
from turkner.reports import plots
from turkner.reports.page import Example, Page
from turkner.reports.table import Table

MARKUP = "<img src=x>$\\frac$\x1b"


def test_a_table_aligns_figures_right_and_defuses_control_codes():
    table = Table(["name", "count"], [["a\x1b\nb", 1200], ["c", 0.5]], total=["all", None])
    assert table.to_text().split("\n") == [
        "name  count",
        "----  -----",
        "a␛ b  1,200",
        "c      0.50",
        "----  -----",
        "all",
    ]


def test_text_stays_text_in_every_part_of_a_page():
    page = Page(MARKUP, MARKUP)
    for add in (page.section, page.heading, page.paragraph):
        add(MARKUP)
    page.figures({MARKUP: MARKUP})
    page.table(Table([MARKUP], [[MARKUP]], [MARKUP]))
    page.examples([Example(MARKUP, {MARKUP: Doc(MARKUP, [Entity(0, 4, MARKUP, "<img")])})], MARKUP)
    page.plot(plots.bar([MARKUP], {MARKUP: [1], "b": [2]}, x_label=MARKUP))
    page.plot(plots.confusion([[1]], [MARKUP], [MARKUP]))
    html = page.render()
    assert "&lt;img" in html
    assert "<img" not in html and "\x1b" not in html


def test_plots_are_saved_by_their_ending(tmp_path):
    plots.save(
        plots.line({"a": ([1, 10], [2, 3])}, x_label="x", y_label="y", log_x=True),
        tmp_path / "a.png",
    )
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    figure = plots.histogram({"a": [1, 2, 2]}, x_label="uzunluk")
    plots.save(figure, tmp_path / "a.svg")
    assert "uzunluk" in (tmp_path / "a.svg").read_text("utf-8")
    with pytest.raises(OutputError, match=".svg or .png"):
        plots.save(figure, tmp_path / "a.doc")
