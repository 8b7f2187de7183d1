"""The part of speed.py that times each feature on one tweet, a usual input, and ten times that.

A command's time is its whole process. A Python call's leaves out loading the models, and a
request's the server's start; their caches are cold. The texts are unseen, and the corpora for
`train`, `evaluate` and `convert` are those texts as the bundled models label them.
"""

import gc
import json
import tempfile
import urllib.request
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from common import TURKNER, UNSEEN, first_words, run, seconds, service, unseen_lines, write_lines

import turkner
from turkner.discovery.bootstrap.corpora import SentenceCorpus
from turkner.discovery.bootstrap.growing import bootstrap
from turkner.discovery.clustering import cluster_pairs
from turkner.discovery.counting import count_triples
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus, write_corpus
from turkner.learning.train import train
from turkner.relations.classifier import Training
from turkner.relations.extractor import load_extractor
from turkner.relations.model import RelationModel
from turkner.relations.papers.analysis import comparison, domains, explanation
from turkner.relations.papers.distant.labelling import label_distantly
from turkner.relations.papers.distant.table import read_facts
from turkner.relations.scoring import score_relations
from turkner.reports.table import Table
from turkner.search.findings import search
from turkner.syntax.parser import load_parser

TWEET = "ayşe demir 1990'da izmirde doğmuş, şimdi Türkiye'nin başkenti Ankara'da yaşıyo :)"
# With these, any text has a fact, a seed, and a relation in each of two folds.
PLANTED = [TWEET, "Fransa'nın başkenti Paris çok kalabalık."]
WARM_UP = "Can Kaya Van'da doğdu, yarin gelcek."
USUAL_WORDS = 6000  # a tenth of the unseen forum posts and tweets
MOST_GROWTH = 12
TEXTS_PER_REQUEST = 1000
SEEDS = [("Türkiye", "Ankara"), ("Fransa", "Paris"), ("Suriye", "Şam"), ("Rusya", "Moskova")]


class Input:
    """One text in each form that a feature reads."""

    def __init__(self, lines, folder):
        self.lines, self.folder = lines, folder
        self.text = write_lines(folder / "text.txt", lines)
        self.seeds = write_lines(folder / "seeds.csv", map(",".join, SEEDS))
        self.facts = write_lines(folder / "facts.csv", (f"{b},capital_of,{a}" for a, b in SEEDS))
        self.corpus, self.output = folder / "corpus.jsonl", folder / "output"
        self.restart()
        write_corpus(self.related(), self.corpus)

    def restart(self):
        self.tagger, self.extractor = turkner.load(), load_extractor()
        self.resources = self.tagger.resources
        self.extractor(self.tagger(WARM_UP))
        self.tagger.normalize(WARM_UP)
        gc.collect()  # or a call would pay for freeing the earlier models

    def tagged(self):
        return list(self.tagger.pipe(self.lines))

    def related(self):
        return list(self.extractor.pipe(self.tagged()))

    def gold(self):
        return read_corpus(self.corpus)

    @cached_property
    def markov(self):
        RelationModel.train(self.gold(), "markov").save(self.folder / "markov.model")
        return self.folder / "markov.model"


def evaluate_relations(given):
    gold = given.gold()
    return score_relations(gold, given.extractor.batch(gold)).interval()


def explain(given):
    model = RelationModel.load(given.markov)
    return [found for doc in given.tagged() for found in explanation.explain(model, doc)]


class Feature(NamedTuple):
    command: str  # {i.name} stands for that file of the Input
    call: Callable
    endpoint: str | None = None
    takes_a_tweet: bool = True


FEATURES = {
    "tag": Feature("tag {i.text} --format jsonl", Input.tagged, "tag"),
    "normalize": Feature(
        "normalize {i.text}", lambda i: list(map(i.tagger.normalize, i.lines)), "normalize"
    ),
    "train": Feature("train {i.corpus} -o {i.output}", lambda i: train(i.gold()).save(i.output)),
    "evaluate": Feature(
        "evaluate {i.corpus}", lambda i: score_entities(i.gold(), i.tagged()).interval()
    ),
    "convert": Feature(
        "convert {i.corpus} --to conll -o {i.output}",
        lambda i: write_corpus(i.gold(), i.output, "conll"),
    ),
    "extract": Feature("relations extract {i.text} --format jsonl", Input.related, "relations"),
    "relations-train": Feature(
        "relations train {i.corpus} -o {i.output}",
        lambda i: RelationModel.train(i.gold()).save(i.output),
    ),
    "relations-evaluate": Feature("relations evaluate {i.corpus}", evaluate_relations),
    "distant": Feature(
        "relations distant {i.text} --facts {i.facts}",
        lambda i: label_distantly(read_facts(i.facts), i.tagged(), i.resources.namer),
    ),
    "analyze-domain": Feature(
        "relations analyze domain {i.text}",
        lambda i: domains.in_text(i.extractor.model, i.related()),
    ),
    "count": Feature(
        "relations count {i.text} --no-parse", lambda i: count_triples(i.tagged(), i.resources)
    ),
    "cluster": Feature(
        "relations cluster {i.text}", lambda i: cluster_pairs(i.tagged(), i.resources)
    ),
    "bootstrap": Feature(
        "relations bootstrap {i.text} --seeds {i.seeds}",
        lambda i: bootstrap(SentenceCorpus(i.tagged(), SEEDS, i.resources)),
    ),
    "search": Feature(
        "search Ankara {i.text}",
        lambda i: search("Ankara", [i.text], tagger=i.tagger, extractor=i.extractor),
    ),
}
EXTRAS = {
    "parse": Feature("parse {i.text}", lambda i: list(load_parser().pipe(i.lines))),
    "analyze-explain": Feature("relations analyze explain {i.text} --model {i.markov}", explain),
    "analyze-compare": Feature(
        "relations analyze compare {i.corpus} --beside default --folds 2 --epochs 1",
        lambda i: comparison.compare(i.gold(), "default", 2, Training(epochs=1)),
        takes_a_tweet=False,
    ),
}


def post(url, lines):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for first in range(0, len(lines), TEXTS_PER_REQUEST):
        body = json.dumps({"texts": lines[first : first + TEXTS_PER_REQUEST]}).encode()
        opener.open(url, body).read()


def measure(feature, given):
    """Seconds by interface."""
    command = [part.format(i=given) for part in feature.command.split()]
    given.restart()
    times = {"command": run(*TURKNER, *command).seconds, "Python": seconds(feature.call, given)}
    given.tagger = given.extractor = given.resources = None  # or five sets of caches would stay
    if feature.endpoint:
        with service() as (address, _):
            post(f"{address}/api/{feature.endpoint}", [WARM_UP])
            times["HTTP"] = seconds(post, f"{address}/api/{feature.endpoint}", given.lines)
    return times


def report(features, data, folder, scale):
    gc.freeze()  # so that no call pays for scanning this script's libraries
    texts = [[TWEET]]
    for domain in UNSEEN:
        lines = first_words(unseen_lines(data, domain), 10 * USUAL_WORDS * scale)
        texts += PLANTED + lines[::10], PLANTED + lines
    tweet, *inputs = (Input(lines, Path(tempfile.mkdtemp(dir=folder))) for lines in texts)
    rows, growths = [], {}
    for name, feature in features.items():
        alone = {}
        if feature.takes_a_tweet:
            tweet.restart()
            feature.call(tweet)  # so that no import is timed
            alone = measure(feature, tweet)
        times = [measure(feature, given) for given in inputs]
        for way in times[0]:
            spent = [each[way] for each in times]
            growth = growths[f"{name}, {way}"] = max(spent[1] / spent[0], spent[3] / spent[2])
            cells = (cell and f"{cell:.3f}" for cell in (alone.get(way), *spent))
            rows.append((name, way, *cells, f"{growth:.1f}"))
    columns = ["seconds", "", "a tweet", "news", "x 10", "forum", "x 10", "growth"]
    over = "; ".join(name for name, growth in growths.items() if growth > MOST_GROWTH)
    return (
        f"{Table(columns, rows).to_text()}\n\nThe usual input has about {USUAL_WORDS * scale:,.0f} "
        f"words. Ten times that in at most {MOST_GROWTH} times the time: "
        + (f"missed by {over}" if over else "met")
    )
