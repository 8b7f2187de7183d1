"""How much personal data `redact` hides, how much else, and how fast, beside akana if installed.

python benchmarks/redaction.py DATA accuracy [--model FILE] [--cases FILE]
python benchmarks/redaction.py DATA speed [--model FILE] [--words N]

The texts in personal-data/ are model-written and model-labelled, and their people are invented.
`⏎` is a line end. The rules were developed on dev.txt, and test.txt is only for reporting.
"""

import re
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from common import count_words, first_words, last_lines, parser

import turkner
from turkner.recipes.standoff import text_lines
from turkner.text.casing import asciify, lower

OWN = Path(__file__).with_name("personal-data")
MARK = re.compile(r"\[([A-Z_]+) ([^]]*)\]")


def read_cases(path):
    """Each text, with the label and span of each item."""
    for line in path.read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            text, items, position = "", [], 0
            for mark in MARK.finditer(line):
                text += line[position : mark.start()]
                items.append((mark[1], len(text), len(text) + len(mark[2])))
                text, position = text + mark[2], mark.end()
            yield (text + line[position:]).replace("⏎", "\n"), items


def systems(model):
    """By name: a function from texts to the spans that it hides in each."""
    redactor = turkner.load_redactor(model)
    yield (
        "turkner",
        lambda texts: (
            [(item.start, item.end) for item in copy.hidden] for copy in redactor.pipe(texts)
        ),
    )
    if find_spec("akana"):
        import akana

        engine = akana.TurkishPiiEngine()
        yield (
            "akana",
            lambda texts: (
                [(item["start"], item["end"]) for item in engine.mask(text)["entities"]]
                for text in texts
            ),
        )


def score(cases, hide):
    """An item is hidden if all its letters and digits are, and another word if any of it is."""
    items, hidden_items, clean, others, hidden_others = Counter(), Counter(), 0, 0, 0
    for (text, marked), spans in zip(cases, hide([text for text, _ in cases]), strict=True):
        hidden = {place for start, end in spans for place in range(start, end)}
        personal = {place for _, start, end in marked for place in range(start, end)}
        whole = [
            label
            for label, start, end in marked
            if all(place in hidden or not text[place].isalnum() for place in range(start, end))
        ]
        items.update(label for label, _, _ in marked)
        hidden_items.update(whole)
        clean += len(whole) == len(marked)
        for word in re.finditer(r"\S*\w\S*", text):
            if personal.isdisjoint(range(*word.span())):
                others += 1
                hidden_others += not hidden.isdisjoint(range(*word.span()))
    by_label = ", ".join(f"{label} {hidden_items[label]}/{n}" for label, n in items.most_common())
    return (
        f"{hidden_items.total() / items.total():.1%} of {items.total()} items hidden, "
        f"{clean / len(cases):.1%} of {len(cases)} texts without a leak, "
        f"{hidden_others / others:.2%} of other words hidden\n      {by_label}"
    )


def accuracy(options):
    paths = [options.cases] if options.cases else [OWN / "dev.txt", OWN / "test.txt"]
    sets = {path.name: list(read_cases(path)) for path in paths}
    if not options.cases:
        sets["test.txt, in lower case without Turkish letters"] = [
            (asciify(lower(text)), items) for text, items in sets["test.txt"]
        ]
    for name, hide in systems(options.model):
        print(name)
        for title, cases in sets.items():
            print(f"  {title}: {score(cases, hide)}")
        for source in () if options.cases else ("law", "products"):
            lines = last_lines(options.data, source, 30_000)
            pairs = zip(lines, hide(lines), strict=True)
            hidden = count_words(line[start:end] for line, spans in pairs for start, end in spans)
            print(f"  text/{source}: {hidden / count_words(lines):.2%} of all words hidden")


def speed(options):
    for kind in ("edited", "informal"):
        lines = first_words(text_lines(options.data / f"timing/{kind}.txt.xz"), options.words)
        for name, hide in systems(options.model):
            start = time.process_time()
            sum(map(len, hide(lines)))
            rate = count_words(lines) / (time.process_time() - start)
            print(f"{kind:9}{name:8}{rate:9,.0f} words a CPU second")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("measure", choices=["accuracy", "speed"])
    arguments.add_argument("--model", type=Path)
    arguments.add_argument("--cases", type=Path, help="other marked texts to score")
    arguments.add_argument("--words", type=int, default=1_000_000)
    options = arguments.parse_args()
    {"accuracy": accuracy, "speed": speed}[options.measure](options)
