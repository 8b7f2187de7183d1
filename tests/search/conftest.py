from pathlib import Path

import matplotlib
import pytest
from fpdf import FPDF
from PIL import Image

FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


@pytest.fixture
def make_pdf(tmp_path):
    """Each page is its lines, or None for a scan. A line that starts with `# ` is a heading."""

    def make(*pages, name="book.pdf", head=None, turn=0, **encryption):
        pdf = FPDF()
        pdf.add_font("Sans", fname=FONT)
        pdf.set_font("Sans", size=11)
        if encryption:
            pdf.set_encryption(**encryption)
        for number, page in enumerate(pages, 1):
            pdf.add_page()
            if head:
                pdf.text(100, 285, str(number))
                pdf.text(20, 10, head)
            if page is None:
                pdf.image(Image.new("L", (40, 60), 200), w=150)
            for row, line in enumerate((page or "").split("\n")):
                pdf.set_font_size(16 if line.startswith("# ") else 11)
                with pdf.rotation(turn, 105, 105):
                    pdf.text(20, 30 + 6 * row, line.removeprefix("# "))
            pdf.set_font_size(11)
        pdf.output(tmp_path / name)
        return tmp_path / name

    return make
