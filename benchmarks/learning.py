"""How few labels are enough: adapting beside training from nothing, and `suggest` beside chance.

python benchmarks/learning.py DATA BASE [--plots FOLDER]

BASE is a model that has seen no forum labels: build it from corpora/without-forum.toml.
"""

import random
import time
from pathlib import Path
from statistics import mean

from common import parser

from turkner import Tagger
from turkner.doc import NAME_LABELS
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.crfsuite import fit_model
from turkner.learning.suggest import suggest
from turkner.learning.train import Settings, train, word_total
from turkner.ner.model import Model
from turkner.reports import plots
from turkner.reports.table import Table, percent

SIZES = (50, 200, 1000)
ROUNDS = (50, 50, 100, 200, 200, 400)
SEEDS = range(3)


def score(model, gold):
    return score_entities(gold, list(Tagger(model).pipe(doc.text for doc in gold)), NAME_LABELS)


def adapting(base, pool, gold, news):
    before = score(base, gold)
    rows, curves = [], {"base": [], "from nothing": [], "adapted": []}
    for size in SIZES:
        runs = []
        for seed in SEEDS:
            docs = random.Random(seed).sample(pool, size)
            start = time.process_time()
            adapted = train(docs, Settings(base=base))
            spent = time.process_time() - start
            after = score(adapted, gold)
            # The bundled lexicon learned from forum labels, so both start from the base's.
            alone = score(fit_model(docs, base.features), gold).overall.f1
            runs.append(
                (
                    alone,
                    after.overall.f1,
                    after.compare(before).low,
                    score(adapted, news).overall.f1,
                    spent,
                )
            )
        alone, after, least, kept, spent = map(mean, zip(*runs, strict=True))
        rows.append((size, *map(percent, (before.overall.f1, alone, after, least, kept)), spent))
        for curve, f1 in zip(curves.values(), (before.overall.f1, alone, after), strict=True):
            curve.append(100 * f1)
    columns = [
        "posts",
        *curves,
        "gain at least",
        f"news (base {percent(score(base, news).overall.f1)})",
        "seconds",
    ]
    print(Table(columns, rows).to_text(), flush=True)
    series = {name: (SIZES, curve) for name, curve in curves.items()}
    return plots.line(series, x_label="labelled forum posts", y_label="F1", log_x=True)


def simulate(base, pool, gold, pick):
    """Label round by round, the corpus standing in for the labeller: words labelled, and F1."""
    model, labelled = base, []
    yield 0, 100 * score(base, gold).overall.f1
    for count in ROUNDS:
        done = {doc.text for doc in labelled}
        labelled += pick([doc for doc in pool if doc.text not in done], model, count)
        model = train(labelled, Settings(base=base))
        yield word_total(labelled), 100 * score(model, gold).overall.f1


def suggested(docs, model, count):
    return [
        docs[doc.meta["position"] - 1]
        for doc in suggest((d.text for d in docs), Tagger(model), count)
    ]


def active_learning(base, pool, gold):
    chance = [
        list(
            simulate(
                base,
                pool,
                gold,
                lambda docs, _, count, seed=seed: random.Random(seed).sample(docs, count),
            )
        )
        for seed in SEEDS
    ]
    curves = {
        "suggest": list(simulate(base, pool, gold, suggested)),
        "random": [
            tuple(map(mean, zip(*points, strict=True))) for points in zip(*chance, strict=True)
        ],
    }
    rows = [
        (round(a), f"{x:.1f}", round(b), f"{y:.1f}")
        for (a, x), (b, y) in zip(*curves.values(), strict=True)
    ]
    print(Table(["words", "suggest", "words", "random"], rows).to_text())
    series = {name: tuple(zip(*points, strict=True)) for name, points in curves.items()}
    return plots.line(series, x_label="labelled words", y_label="F1")


def main():
    arguments = parser(__doc__)
    arguments.add_argument("base")
    arguments.add_argument("--plots", type=Path, default=Path())
    options = arguments.parse_args()
    base = Model.load(options.base)
    pool, gold, news = (
        read_corpus(options.data / f"ner/{name}.jsonl")
        for name in ("forum/train", "forum/test", "news/test")
    )
    plots.save(adapting(base, pool, gold, news), options.plots / "adapting.svg")
    plots.save(active_learning(base, pool, gold), options.plots / "suggest.svg")


if __name__ == "__main__":
    main()
