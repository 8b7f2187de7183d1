"""The normalizer's quality and speed, beside akana's if that is installed.

python benchmarks/normalizer.py ../shared/data
"""

import importlib.util
import re
import time
from collections.abc import Callable
from pathlib import Path

from common import count_words, parser

import turkner
from turkner.evaluation.normalization import score_normalizer
from turkner.formats.lines import read_lines
from turkner.normalize.pairs import Pair, read_pairs
from turkner.recipes.standoff import text_lines
from turkner.reports.table import Table

Normalize = Callable[[list[str]], list[str]]

DOCUMENTS = ("news", "law", "finance", "culture")
STRIPPED = str.maketrans("çğıöşüÇĞİÖŞÜ", "cgiosuCGIOSU")
BATCH = 1000


def ours(model: Path | None) -> Normalize:
    normalizer = turkner.load(model).normalizer
    return lambda texts: [result.text for result in normalizer.batch(texts)]


def rivals() -> dict[str, Normalize]:
    if importlib.util.find_spec("akana") is None:
        return {}
    import akana

    return {
        "akana": lambda texts: list(map(akana.normalize_informal, texts)),
        "akana, deasciify first": lambda texts: [
            akana.normalize_informal(akana.deasciify(text)) for text in texts
        ],
    }


def english(data: Path) -> list[str]:
    lines = (line for _, line in read_lines(data / "relations/semeval2010/TEST_FILE_FULL.TXT"))
    sentences = (line.split("\t")[1].strip().strip('"') for line in lines if '\t"' in line)
    return [re.sub("</?e[12]>", "", sentence).lower() for sentence in sentences]


def changed(normalize: Normalize, typed: list[str], meant: list[str]) -> float:
    """The percentage of the words of `meant` that the output does not have."""
    outputs = dict(zip(meant, normalize(typed), strict=True))
    return 100 * score_normalizer(outputs.__getitem__, [(t, t) for t in meant]).changed_share


def errors_removed(normalize: Normalize, pairs: list[Pair]) -> float:
    typed = [raw for raw, _ in pairs]
    outputs = dict(zip(typed, normalize(typed), strict=True))
    return 100 * score_normalizer(outputs.__getitem__, pairs).errors_removed


def speed(normalize: Normalize, lines: list[str]) -> int:
    """Words a CPU second."""
    start = time.process_time()
    for first in range(0, len(lines), BATCH):
        normalize(lines[first : first + BATCH])
    return round(count_words(lines) / (time.process_time() - start))


def measure(normalize: Normalize, data: Path) -> dict[str, str]:
    figures = {"words/s": f"{speed(normalize, text_lines(data / 'timing/informal.txt.xz')):,}"}
    tweets = read_pairs(data / "normalize/tweets/test.tsv")
    figures["tweets: errors removed, %"] = f"{errors_removed(normalize, tweets):.1f}"
    figures["English: changed, %"] = f"{changed(normalize, english(data), english(data)):.2f}"
    for name in DOCUMENTS:
        texts = text_lines(data / f"ner/documents/{name}/test.jsonl")
        figures[f"{name}: changed, %"] = f"{changed(normalize, texts, texts):.2f}"
        wrong = changed(normalize, [text.translate(STRIPPED) for text in texts], texts)
        figures[f"{name}, stripped: right, %"] = f"{100 - wrong:.2f}"
    return figures


def main(data: Path, model: Path | None) -> None:
    systems = {"turkner": ours(model), **rivals()}
    columns = [measure(normalize, data) for normalize in systems.values()]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print(Table(["", *systems], rows).to_text())


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--model", type=Path)
    main(**vars(arguments.parse_args()))
