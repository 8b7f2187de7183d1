"""The normalizer's quality and speed, beside akana's if that is installed.

python benchmarks/normalizer.py ../shared/data
"""

import importlib.util
import time
from collections.abc import Callable
from pathlib import Path

from common import count_words, parser

import turkner
from turkner.evaluation.normalization import score_normalizer
from turkner.normalize.pairs import read_pairs
from turkner.recipes.standoff import text_lines
from turkner.reports.table import Table, percent

Normalize = Callable[[str], str]


def ours(model: Path | None) -> Normalize:
    tagger = turkner.load(model)
    return lambda text: tagger.normalize(text).text


def rivals() -> dict[str, Normalize]:
    if importlib.util.find_spec("akana") is None:
        return {}
    import akana

    return {
        "akana": akana.normalize_informal,
        "akana, letters restored first": lambda t: akana.normalize_informal(akana.deasciify(t)),
    }


def speed(normalize: Normalize, lines: list[str]) -> int:
    """Words a CPU second."""
    start = time.process_time()
    for line in lines:
        normalize(line)
    return round(count_words(lines) / (time.process_time() - start))


def main(data: Path, model: Path | None) -> None:
    corrected = read_pairs(data / "normalize/tweets/test.tsv")
    news = [(text, text) for text in text_lines(data / "ner/news-recent/test.jsonl")]
    tweets = [
        text
        for split in ("train", "dev", "test")
        for text in text_lines(data / f"ner/twitter/{split}.jsonl")
    ]
    rows = []
    for name, normalize in {"turkner": ours(model), **rivals()}.items():
        normalize("tablolar yuklensin")
        speeds = speed(normalize, tweets), speed(normalize, tweets)
        removed = score_normalizer(normalize, corrected).errors_removed
        changed = score_normalizer(normalize, news).changed_share
        rows.append([name, percent(removed), 100 * changed, *speeds])
    columns = ["", "errors removed, %", "news changed, %", "words/s", "words/s, second run"]
    print(Table(columns, rows).to_text())


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--model", type=Path)
    main(**vars(arguments.parse_args()))
