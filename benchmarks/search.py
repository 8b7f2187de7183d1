"""Times `turkner search` on a PDF typeset from a text, and compares it with searching that text.

    python benchmarks/search.py TEXT ENTITY [--pages 300]

TEXT has a paragraph on each line. The PDF has a running head, page numbers and hyphenation.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import matplotlib
from fpdf import FPDF

from turkner.formats.texts import TextInput

FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
ROWS, COLUMNS = 46, 88
SYLLABLE_BREAK = re.compile(r"(?<=[^\W\d]{2})(?=[bcçdfgğhjklmnprsştvyz][aeıioöuü])|(?<=\S) ")


def wrap(paragraph):
    while len(paragraph) > COLUMNS:
        breaks = list(SYLLABLE_BREAK.finditer(paragraph, 0, COLUMNS))
        if not breaks:
            break
        yield paragraph[: breaks[-1].start()] + ("" if breaks[-1][0] else "-")
        paragraph = paragraph[breaks[-1].end() :]
    yield paragraph


def typeset(source, pages, folder):
    paragraphs, rows = [], []
    for line in TextInput(source):
        if paragraph := " ".join(line.split()):
            more = [*wrap(paragraph), ""]
            if len(rows) + len(more) > pages * ROWS:
                break
            paragraphs.append(paragraph)
            rows += more
    pdf = FPDF()
    pdf.add_font("Sans", fname=FONT)
    pdf.set_font("Sans", size=10)
    for index, row in enumerate(rows):
        if index % ROWS == 0:
            pdf.add_page()
            pdf.text(90, 12, "Deneme Kitabı")
            pdf.text(102, 288, str(pdf.page))
        pdf.text(15, 28 + 5.3 * (index % ROWS), row)
    pdf.output(folder / "book.pdf")
    (folder / "book.txt").write_text("\n\n".join(paragraphs), "utf-8")
    print(f"{pdf.page} pages, {sum(len(p.split()) for p in paragraphs):,} words")


def time_search(entity, path):
    command = [sys.executable, "-m", "turkner", "search", entity, path, "--format", "jsonl"]
    start, cpu_before = time.perf_counter(), sum(os.times()[2:4])
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - cpu_before
    findings = {record["text"]: record for record in map(json.loads, output.splitlines())}
    mentions = sum(len(record["mentions"]) * len(record["places"]) for record in findings.values())
    print(f"{path.name}: {mentions} mentions in {wall:.1f} s ({cpu:.1f} s of CPU)")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text")
    parser.add_argument("entity")
    parser.add_argument("--pages", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        typeset(options.text, options.pages, Path(folder))
        for name in ("book.pdf", "book.txt"):
            time_search(options.entity, Path(folder, name))


if __name__ == "__main__":
    main()
