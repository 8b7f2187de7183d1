"""What wrapping and file formats cost in facts and entities, and how fast each format is read.

python benchmarks/readers.py DATA wrapping
python benchmarks/readers.py DATA formats    # needs pandoc and LibreOffice
"""

import html
import json
import lzma
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from itertools import islice
from pathlib import Path

from common import cpu_seconds

import turkner
from turkner.formats.table_writer import write_table
from turkner.formats.texts import TextInput
from turkner.scale.extraction import ExtractorSettings, extract_files
from turkner.text.reflow import find_wraps

PARAGRAPHS = 600


def paragraphs(data, name, count=PARAGRAPHS):
    with lzma.open(data / "text" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        return list(islice(filter(None, (" ".join(line.split()) for line in file)), count))


def facts(folder, texts):
    """Ten paragraphs a file, as `relations extract --documents` reads them."""
    for number, text in enumerate(texts):
        (folder / f"{number:04}.txt").write_text(text, "utf-8")
    output = folder / ".facts"
    settings = ExtractorSettings(documents=True)
    extract_files(TextInput(folder, "documents"), output, "triples", settings)
    return Counter(output.read_text("utf-8").splitlines())


def wrapping(data, folder):
    texts = paragraphs(data, "encyclopedia")
    files = [texts[start : start + 10] for start in range(0, len(texts), 10)]
    for between in ("\n\n", "\n"):
        whole = facts(folder, map(between.join, files))
        for width in (40, 72, 100):
            wrapped = (between.join(textwrap.fill(text, width) for text in file) for file in files)
            lost = (whole - facts(folder, wrapped)).total()
            print(f"width {width}, {between!r} between paragraphs: {lost} of {whole.total()} lost")
    for path in sorted(data.glob("ner/*/dev.jsonl")):
        lines = [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()]
        lines = [line for line in lines if "\n" not in line]
        for size in (3, 10, 500):
            joined = sum(sum(find_wraps(lines[i : i + size])) for i in range(0, len(lines), size))
            print(f"{path.parent.name}, files of {size} texts: {joined} of {len(lines)} joined")


def formats(data, folder):
    texts = [text for name in ("news-other", "law") for text in paragraphs(data, name, 300)]
    body = "".join(f"<p>{html.escape(text)}</p>\n" for text in texts)
    (folder / "text.html").write_text(f'<meta charset="utf-8">{body}', "utf-8")
    write_table(folder / "text.xlsx", "xlsx", ["text"], ([text] for text in texts))
    for command in (
        "pandoc text.html -o text.docx",
        "soffice --headless --convert-to pdf text.docx",
    ):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    tagger = turkner.load()

    def entities(texts):
        return Counter((e.label, e.text) for doc in tagger.pipe(texts) for e in doc.entities)

    expected = entities(texts)
    words = sum(len(text.split()) for text in texts)
    for path in sorted(folder.glob("text.*")):
        start = cpu_seconds()
        read = list(TextInput(path))
        speed = words / (cpu_seconds() - start)
        lost = (expected - entities(read)).total()
        print(f"{path.suffix}: {lost} of {expected.total()} lost; {speed:,.0f} words a CPU second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"wrapping": wrapping, "formats": formats}[sys.argv[2]](Path(sys.argv[1]), Path(scratch))
