"""The part of speed.py that holds tagging to its targets, beside spaCy in the same run."""

import random
import sys
from itertools import chain, count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import (
    TURKNER,
    UNSEEN,
    count_words,
    first_words,
    last_lines,
    run,
    seconds,
    unseen_lines,
    write_lines,
)
from peers import spacy_pipeline

import turkner
from turkner.doc import Doc, Entity
from turkner.recipes.standoff import text_lines
from turkner.relations.extractor import load_extractor
from turkner.reports.table import Table

PEERS = (sys.executable, Path(__file__).with_name("peers.py"))
TAG = (*TURKNER, "tag", "--format", "jsonl")
EXTRACT = (*TURKNER, "relations", "extract", "--format", "jsonl")
MILLION = 1_000_000


class Row(NamedTuple):
    measure: str
    turkner: str
    spacy: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


class Bench(NamedTuple):
    data: Path
    folder: Path
    scale: float

    def raw(self, name, words):
        return last_lines(self.data, name, words * self.scale)

    def unseen(self, words, domains=UNSEEN):
        lines = (line for domain in domains for line in unseen_lines(self.data, domain))
        return first_words(lines, words * self.scale)

    def file(self, lines):
        return write_lines(self.folder / "input.txt", lines)


def typical(*command, repeats=3):
    return sorted(run(*command) for _ in range(repeats))[repeats // 2]


def rate(lines, spent):
    return f"{count_words(lines) / spent:,.0f} words/s"


def against(ours, theirs, target):
    """The last cells of a row, from two times."""
    return f"{theirs / ours:.1f} x spaCy", f"{target} x", theirs / ours >= target


def throughput(bench):
    """Whole processes with cold caches, JSONL written. The model has counted all raw text."""
    for name, lines, target in (
        ("news", bench.raw("news-2012", MILLION), 20),
        ("forum", bench.raw("forum-lowercase", MILLION), 20),
        # There is too little of these for the target, which is for a million words.
        ("unseen news", bench.unseen(MILLION, ["news"]), None),
        ("unseen forum and tweets", bench.unseen(MILLION, ["forum"]), None),
    ):
        path = bench.file(lines)
        both = typical(*TAG, path), run(*PEERS, "spacy", path)
        cells = (f"{rate(lines, used.seconds)}, {used.megabytes:.0f} MB" for used in both)
        verdict = against(both[0].seconds, both[1].seconds, target or 0)
        title = f"tag, {count_words(lines):,} words of {name}"
        yield Row(title, *cells, *(verdict if target else verdict[:1]))


def calls(bench):
    tweets = first_words(text_lines(bench.data / "ner/twitter/dev.jsonl"), MILLION * bench.scale)
    lines = bench.unseen(100_000)

    def times(tagger):
        cold, warm = (median(seconds(tagger, tweet) for tweet in tweets) for _ in range(2))
        # One pass is so short that a single garbage collection would double it.
        _, *piped = (seconds(sum, (1 for _ in tagger.pipe(lines))) for _ in range(4))
        return cold, warm, median(piped)

    cold, warm, piped = zip(times(turkner.load()), times(spacy_pipeline()), strict=True)
    yield Row("tagger.pipe, warm", *(rate(lines, spent) for spent in piped), *against(*piped, 40))
    cells = [f"{1000 * spent:.2f} ms" for spent in warm + cold]
    ratio, _, met = against(*warm, 5)
    yield Row("one tweet, warm", *cells[:2], ratio, "5 x, 0.5 ms", met and warm[0] < 0.0005)
    yield Row("one tweet, new words", *cells[2:], against(*cold, 0)[0])


def start(bench):
    path = bench.file(["Başkan İbrahim Turhan yarın sivasa gidiyo cnm."])
    ours, theirs = typical(*TAG, path, repeats=7).seconds, run(*PEERS, "spacy", path).seconds
    yield Row("first answer", f"{ours:.2f} s", f"{theirs:.2f} s", "", "0.4 s", ours <= 0.4)
    helped = typical(*TURKNER, "--help", repeats=7).seconds
    yield Row("--help", f"{helped:.2f} s", target="0.15 s", met=helped <= 0.15)


def memory(bench):
    """One word in every line is made up, so that new words never run out."""
    rng = random.Random(0)
    pool = bench.raw("news-2012", 8 * MILLION) + bench.raw("forum-lowercase", 6 * MILLION)
    endless = (
        f"{rng.choice(pool)} {''.join(rng.choices('abcdeıikmnorsştuüyz', k=9))}" for _ in count()
    )
    for millions in (4, 20):
        words = round(millions * MILLION * bench.scale)
        peak = run(*TAG, bench.file(first_words(endless, words))).megabytes
        title = f"peak memory, {words:,} words"
        yield Row(title, f"{peak:.0f} MB", target="300 MB, flat", met=peak <= 300)


def relations(bench):
    for name in ("news-2012", "encyclopedia"):
        lines = bench.raw(name, MILLION)
        path = bench.file(lines)
        tagged, used = run(*TAG, path).seconds, run(*EXTRACT, path)
        share = tagged / used.seconds
        title = f"relations extract, {count_words(lines):,} words of {name}"
        cell = f"{rate(lines, used.seconds)}, {used.megabytes:.0f} MB"
        yield Row(title, cell, "", f"{share:.0%} of tag", "50%", share >= 0.5)
    # Without spaces, the list stays one sentence however long it is.
    places = Doc("Van," * 1000, [Entity(4 * n, 4 * n + 3, "LOCATION", "Van") for n in range(1000)])
    extractor = load_extractor()
    _, spent = (seconds(extractor, places) for _ in range(2))
    yield Row("relations of 1,000 entities in a sentence", f"{spent:.2f} s")


def jobs(bench):
    lines = bench.raw("news-2012", 8 * MILLION)
    path = bench.file(lines)
    one, two = (run(*TAG, path, "--jobs", number).seconds for number in (1, 2))
    title = f"--jobs 2, {count_words(lines):,} words"
    yield Row(title, rate(lines, two), result=f"{one / two:.2f} x one job")


def names(bench):
    rng = random.Random(0)
    words = [word for word in turkner.load().resources.counts.words[20_000:] if len(word) > 4]
    entries = (" ".join(rng.sample(words, rng.randint(1, 3))).title() for _ in range(100_000))
    listed = write_lines(bench.folder / "names.csv", (f"{entry},PRODUCT" for entry in entries))
    lines = bench.raw("news-2012", 4 * MILLION)
    path = bench.file(lines)
    plain, named = run(*TAG, path).seconds, run(*TAG, path, "--names", listed).seconds
    title = f"100,000 own names, {count_words(lines):,} words"
    yield Row(title, rate(lines, named), result=f"{1 - plain / named:.0%} slower")


def zeyrek(bench):
    lines = bench.raw("news-2012", 50_000)
    used = run(*PEERS, "zeyrek", bench.file(lines))
    title = f"zeyrek and CRFsuite, {count_words(lines):,} words"
    yield Row(title, "", result=rate(lines, used.seconds))


TARGETS = {part.__name__: part for part in (throughput, calls, start, memory, relations)}
EXTRAS = {part.__name__: part for part in (jobs, names, zeyrek)}


def report(parts, data, folder, scale):
    rows = chain.from_iterable(part(Bench(data, folder, scale)) for part in parts.values())
    cells = [(*row[:-1], {True: "met", False: "missed", None: ""}[row.met]) for row in rows]
    return Table(["one core", "turkner", "spaCy", "result", "target", ""], cells).to_text() + "\n"
