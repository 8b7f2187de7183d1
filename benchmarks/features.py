"""The part of speed.py that times each feature on one tweet, a usual input, and ten times that.

A command's time is its whole process. A Python call's leaves out loading the models, and a
request's the server's start; their caches are cold. The texts are unseen, and the corpora for
`train`, `evaluate` and `convert` are those texts as the bundled models label them.
"""

import gc
import html
import json
import tempfile
import textwrap
import urllib.request
import zipfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import matplotlib
import psutil
from common import TIMING, TURKNER, run, seconds, service, timing_lines, write_lines
from fpdf import FPDF

import turkner
from turkner.discovery.bootstrap.corpora import SentenceCorpus
from turkner.discovery.bootstrap.growing import bootstrap
from turkner.discovery.clustering import cluster_pairs
from turkner.discovery.counting import count_triples
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus, write_corpus
from turkner.formats.table_writer import write_table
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
from turkner.values.patterns import read_patterns

TWEET = "ayşe demir 1990'da izmirde doğmuş, şimdi Türkiye'nin başkenti Ankara'da yaşıyo :)"
# With these, any text has a fact, a seed, and a relation in each of two folds.
PLANTED = [TWEET, "Fransa'nın başkenti Paris çok kalabalık."]
WARM_UP = "Can Kaya Van'da doğdu, yarin gelcek."
USUAL_WORDS = 6000
MOST_GROWTH = 12
TEXTS_PER_REQUEST = 1000
TODAY = "2026-03-02"
PATTERN = r"ORDER,[A-Z]+-[0-9]+"
FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
SEEDS = [("Türkiye", "Ankara"), ("Fransa", "Paris"), ("Suriye", "Şam"), ("Rusya", "Moskova")]


class Input:
    """One text in each form that a feature reads."""

    def __init__(self, lines, folder):
        self.lines, self.folder = lines, folder
        self.text = write_lines(folder / "text.txt", lines)
        self.seeds = write_lines(folder / "seeds.csv", map(",".join, SEEDS))
        self.facts = write_lines(folder / "facts.csv", (f"{b},capital_of,{a}" for a, b in SEEDS))
        self.output = folder / "output"
        self.patterns = write_lines(folder / "patterns.csv", [PATTERN])

    @cached_property
    def tagger(self):
        return turkner.load()

    @cached_property
    def extractor(self):
        return load_extractor()

    @property
    def resources(self):
        return self.tagger.resources

    def unload(self):
        for name in ("tagger", "extractor"):
            vars(self).pop(name, None)

    def restart(self):
        self.unload()
        self.extractor(self.tagger(WARM_UP))
        self.tagger.normalize(WARM_UP)
        gc.collect()  # or a call would pay for freeing the earlier models

    def tagged(self):
        return list(self.tagger.pipe(self.lines))

    def related(self):
        return list(self.extractor.pipe(self.tagged()))

    @cached_property
    def corpus(self):
        write_corpus(self.related(), self.folder / "corpus.jsonl")
        return self.folder / "corpus.jsonl"

    def gold(self):
        return read_corpus(self.corpus)

    @cached_property
    def markov(self):
        RelationModel.train(self.gold(), "markov").save(self.folder / "markov.model")
        return self.folder / "markov.model"

    @cached_property
    def copy(self):
        """A redacted copy, with its key beside it."""
        key = turkner.Key()
        copies = turkner.Redactor(self.tagger).batch(self.lines, key)
        key.save(self.folder / "copy.key")
        return write_lines(self.folder / "copy.txt", (copy.text for copy in copies))

    @cached_property
    def files(self):
        return _Files(self.lines, self.folder)


class _Files(dict):
    """The text in each format that `tag` reads, written when it is first asked for."""

    def __init__(self, lines, folder):
        self.lines, self.folder = lines, folder

    def __missing__(self, format):
        self[format] = self.folder / f"text.{format}"
        WRITERS[format](self[format], self.lines)
        return self[format]


def write_records(path, lines):
    write_lines(path, (json.dumps({"text": line}) for line in lines))


def write_rows(path, lines):
    write_table(path, path.suffix[1:], ["text"], ([line] for line in lines))


def write_page(path, lines):
    write_lines(path, ['<meta charset="utf-8">', *(f"<p>{html.escape(x)}</p>" for x in lines)])


def write_subtitles(path, lines):
    cue = "{}\n00:00:01,000 --> 00:00:02,000\n{}\n"
    write_lines(path, (cue.format(*pair) for pair in enumerate(filter(None, lines), 1)))


def write_word(path, lines):
    body = "".join(f"<w:p><w:r><w:t>{html.escape(line)}</w:t></w:r></w:p>" for line in lines)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="w">{body}</w:document>')


def write_pdf(path, lines):
    pdf = FPDF()
    pdf.add_font("Sans", fname=FONT)
    pdf.set_font("Sans", size=11)
    pdf.add_page()
    for line in lines:
        for part in textwrap.wrap(line, 80):
            pdf.cell(text=part, h=5, new_x="LMARGIN", new_y="NEXT")
        pdf.ln(5)
    pdf.output(path)


WRITERS = {
    "jsonl": write_records,
    "csv": write_rows,
    "xlsx": write_rows,
    "html": write_page,
    "srt": write_subtitles,
    "docx": write_word,
    "pdf": write_pdf,
}


def restore(given):
    redactor, key = turkner.Redactor(given.tagger), turkner.Key.load(given.folder / "copy.key")
    return [redactor.restore(line, key) for line in turkner.TextInput(given.copy)]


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
    options: dict = {}  # of the request


def reading(format):
    return Feature(
        f"tag {{i.files[{format}]}} --format jsonl",
        lambda i: list(i.tagger.pipe(turkner.TextInput(i.files[format]))),
    )


def writing(format):
    return Feature(
        f"tag {{i.text}} --format {format} -o {{i.output}}.{format}",
        lambda i: turkner.tag_files(turkner.TextInput(i.text), f"{i.output}.{format}", format),
    )


FEATURES = {
    "tag": Feature("tag {i.text} --format jsonl", Input.tagged, "tag"),
    "all-labels": Feature(
        f"tag {{i.text}} --format jsonl --labels all --today {TODAY}",
        lambda i: i.tagger.with_labels("all").batch(i.lines, TODAY),
        "tag",
        options={"labels": "all", "today": TODAY},
    ),
    "patterns": Feature(
        "tag {i.text} --format jsonl --patterns {i.patterns}",
        lambda i: turkner.Tagger(i.tagger.model, patterns=read_patterns(i.patterns)).batch(i.lines),
    ),
    "summary": Feature("tag {i.text} --summary", lambda i: turkner.summarize(i.tagged(), i.tagger)),
    **{f"read-{format}": reading(format) for format in WRITERS},
    **{f"write-{format}": writing(format) for format in ("csv", "xlsx", "html", "conll")},
    "redact": Feature(
        "redact {i.text}", lambda i: turkner.Redactor(i.tagger).batch(i.lines), "redact"
    ),
    "surrogates": Feature(
        "redact {i.text} --style surrogate",
        lambda i: turkner.Redactor(i.tagger, style="surrogate").batch(i.lines),
        "redact",
        options={"style": "surrogate"},
    ),
    "restore": Feature("restore {i.copy} --key {i.folder}/copy.key", restore),
    "normalize": Feature(
        "normalize {i.text}", lambda i: i.tagger.normalizer.batch(i.lines), "normalize"
    ),
    "suggest": Feature("suggest {i.text}", lambda i: turkner.suggest(i.lines, i.tagger)),
    "train": Feature("train {i.corpus} -o {i.output}", lambda i: train(i.gold()).save(i.output)),
    "evaluate": Feature(
        "evaluate {i.corpus}", lambda i: score_entities(i.gold(), i.tagged()).interval()
    ),
    "convert": Feature(
        "convert {i.corpus} --to conll -o {i.output}",
        lambda i: write_corpus(i.gold(), i.output, "conll"),
    ),
    "extract": Feature("relations extract {i.text} --format jsonl", Input.related, "relations"),
    "facts": Feature(
        "relations extract {i.text} -o {i.output}.graphml",
        lambda i: turkner.collect_facts(i.related(), i.tagger),
    ),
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


def post(url, lines, options):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for first in range(0, len(lines), TEXTS_PER_REQUEST):
        body = json.dumps({"texts": lines[first : first + TEXTS_PER_REQUEST]} | options)
        opener.open(url, body.encode()).read()


def measure(feature, given):
    """Seconds by interface."""
    command = [part.format(i=given) for part in feature.command.split()]  # which may write files
    given.restart()
    times = {"command": run(*TURKNER, *command).seconds, "Python": seconds(feature.call, given)}
    given.unload()  # or five sets of caches would stay
    if feature.endpoint:
        with service() as (address, process):
            url, server = f"{address}/api/{feature.endpoint}", psutil.Process(process.pid)
            post(url, [WARM_UP], feature.options)
            before = sum(server.cpu_times()[:2])
            spent = seconds(post, url, given.lines, feature.options)
            times["HTTP"] = spent + sum(server.cpu_times()[:2]) - before
    return times


def report(features, data, folder, scale):
    gc.freeze()  # so that no call pays for scanning this script's libraries
    texts = [[TWEET]]
    for name in TIMING:
        lines = timing_lines(data, name, 10 * USUAL_WORDS * scale)
        texts += PLANTED + lines[::10], PLANTED + lines
    tweet, *inputs = (Input(lines, Path(tempfile.mkdtemp(dir=folder))) for lines in texts)
    rows, growths = [], {}
    for name, feature in features.items():
        alone = {}
        if feature.takes_a_tweet:
            measure(feature._replace(endpoint=None), tweet)  # so that no import is timed
            alone = measure(feature, tweet)
        times = [measure(feature, given) for given in inputs]
        for way in times[0]:
            spent = [each[way] for each in times]
            growth = growths[f"{name}, {way}"] = max(spent[1] / spent[0], spent[3] / spent[2])
            cells = (cell and f"{cell:.3f}" for cell in (alone.get(way), *spent))
            rows.append((name, way, *cells, f"{growth:.1f}"))
    columns = ["seconds", "", "a tweet", "edited", "x 10", "informal", "x 10", "growth"]
    over = "; ".join(name for name, growth in growths.items() if growth > MOST_GROWTH)
    return (
        f"{Table(columns, rows).to_text()}\n\nThe usual input has about {USUAL_WORDS * scale:,.0f} "
        f"words. Ten times that in at most {MOST_GROWTH} times the time: "
        + (f"missed by {over}" if over else "met")
    )
