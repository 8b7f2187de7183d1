"""The normalizer's quality and speed, beside akana's if that is installed.

python benchmarks/normalizer.py ../shared/data
"""

import importlib.util
import json
import time
from collections.abc import Callable
from pathlib import Path

import click

import turkner
from turkner.evaluation.normalization import read_pairs, score_normalizer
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


def texts(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def speed(normalize: Normalize, lines: list[str]) -> int:
    """Words a CPU second."""
    start = time.process_time()
    for line in lines:
        normalize(line)
    return round(sum(len(line.split()) for line in lines) / (time.process_time() - start))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", type=click.Path(path_type=Path))
def main(data: Path, model: Path | None) -> None:
    corrected = read_pairs(data / "normalize/tweets/test.tsv")
    news = [(text, text) for text in texts(data / "ner/news-recent/test.jsonl")]
    tweets = [
        text
        for split in ("train", "dev", "test")
        for text in texts(data / f"ner/twitter/{split}.jsonl")
    ]
    rows = []
    for name, normalize in {"turkner": ours(model), **rivals()}.items():
        normalize("tablolar yuklensin")
        speeds = speed(normalize, tweets), speed(normalize, tweets)
        removed = score_normalizer(normalize, corrected).errors_removed
        changed = score_normalizer(normalize, news).changed_share
        rows.append([name, percent(removed), 100 * changed, *speeds])
    columns = ["", "errors removed, %", "news changed, %", "words/s", "words/s, second run"]
    click.echo(Table(columns, rows).to_text())


if __name__ == "__main__":
    main()
