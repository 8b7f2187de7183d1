"""Times each feature through each of its interfaces: one tweet, a usual input, ten times that.

python benchmarks/features.py DATA [FEATURE...]

A command's time is its whole process. A Python call's leaves out loading the models, but its
caches are cold. Corpora for `train`, `evaluate` and `convert` are the same texts, tagged.
"""

import json
import re
import subprocess
import tempfile
import urllib.request
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from common import TURKNER, last_lines, parser, run, seconds, write_lines

import turkner
from turkner.discovery.bootstrap.corpora import SentenceCorpus
from turkner.discovery.bootstrap.growing import bootstrap
from turkner.discovery.clustering import cluster_pairs
from turkner.discovery.counting import count_triples
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus, write_corpus
from turkner.learning.train import train
from turkner.relations.extractor import load_extractor
from turkner.relations.model import RelationModel
from turkner.reports.table import Table
from turkner.search.findings import search

TWEET = "ayşe demir 1990'da izmirde doğmuş, şimdi Türkiye'nin başkenti Ankara'da yaşıyo :)"
USUAL_WORDS = 10_000
TEXTS_PER_REQUEST = 1000
SEEDS = [("Türkiye", "Ankara"), ("Fransa", "Paris"), ("Suriye", "Şam"), ("Rusya", "Moskova")]


class Input:
    """One text in each form that a feature reads."""

    def __init__(self, lines, folder):
        self.lines, self.folder = lines, folder
        self.text = write_lines(folder / "text.txt", lines)
        self.seeds = write_lines(folder / "seeds.csv", map(",".join, SEEDS))
        self.corpus, self.output = folder / "corpus.jsonl", folder / "output"
        write_corpus(load_extractor().pipe(turkner.load().pipe(lines)), self.corpus)

    def restart(self):
        self.tagger, self.extractor = turkner.load(), load_extractor()

    def docs(self):
        return list(self.tagger.pipe(self.lines))


class Feature(NamedTuple):
    command: str  # {name} stands for that file of an Input
    call: Callable
    endpoint: str | None = None


FEATURES = {
    "tag": Feature("tag {text} --format jsonl", Input.docs, "tag"),
    "normalize": Feature(
        "normalize {text}", lambda i: list(map(i.tagger.normalize, i.lines)), "normalize"
    ),
    "train": Feature(
        "train {corpus} -o {output}", lambda i: train(read_corpus(i.corpus)).save(i.output)
    ),
    "evaluate": Feature(
        "evaluate {corpus}", lambda i: score_entities(read_corpus(i.corpus), i.docs()).interval()
    ),
    "convert": Feature(
        "convert {corpus} --to conll -o {output}",
        lambda i: write_corpus(read_corpus(i.corpus), i.output, "conll"),
    ),
    "extract": Feature(
        "relations extract {text} --format jsonl",
        lambda i: i.extractor.batch(i.docs()),
        "relations",
    ),
    "relations-train": Feature(
        "relations train {corpus} -o {output}", lambda i: RelationModel.train(read_corpus(i.corpus))
    ),
    "count": Feature(
        "relations count {text} --no-parse", lambda i: count_triples(i.docs(), i.tagger.resources)
    ),
    "cluster": Feature(
        "relations cluster {text}", lambda i: cluster_pairs(i.docs(), i.tagger.resources)
    ),
    "bootstrap": Feature(
        "relations bootstrap {text} --seeds {seeds}",
        lambda i: bootstrap(SentenceCorpus(i.docs(), SEEDS, i.tagger.resources)),
    ),
    "search": Feature(
        "search Ankara {text}",
        lambda i: search("Ankara", [i.text], tagger=i.tagger, extractor=i.extractor),
    ),
}


@contextmanager
def service():
    command = [*TURKNER, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        finally:
            process.terminate()


def post(url, lines):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for first in range(0, len(lines), TEXTS_PER_REQUEST):
        body = json.dumps({"texts": lines[first : first + TEXTS_PER_REQUEST]}).encode()
        opener.open(url, body).read()


def measure(feature, given):
    """Seconds by interface."""
    given.restart()
    times = {
        "command": run(
            *TURKNER, *(part.format(**vars(given)) for part in feature.command.split())
        ).seconds,
        "Python": seconds(feature.call, given),
    }
    if feature.endpoint:
        with service() as address:
            post(f"{address}/api/{feature.endpoint}", ["ısınma"])
            times["HTTP"] = seconds(post, f"{address}/api/{feature.endpoint}", given.lines)
    return times


def main():
    arguments = parser(__doc__)
    arguments.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    options = arguments.parse_args()
    texts = [[TWEET]] + [
        [TWEET, *last_lines(options.data, name, words)]
        for name in ("news-2012", "forum-lowercase")
        for words in (USUAL_WORDS, 10 * USUAL_WORDS)
    ]
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        inputs = [Input(lines, Path(tempfile.mkdtemp(dir=scratch))) for lines in texts]
        for name in options.features or FEATURES:
            inputs[0].restart()
            FEATURES[name].call(inputs[0])  # so that no import is timed
            times = [measure(FEATURES[name], given) for given in inputs]
            rows += [(name, way, *(f"{each[way]:.3f}" for each in times)) for way in times[0]]
    columns = ["seconds", "", "a tweet", "news", "x 10", "forum", "x 10"]
    print(Table(columns, rows).to_text())


if __name__ == "__main__":
    main()
