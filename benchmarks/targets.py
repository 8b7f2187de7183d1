"""The part of speed.py that holds tagging to its targets, beside spaCy in the same run."""

import random
import sys
from itertools import chain, count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import (
    TIMING,
    TURKNER,
    count_words,
    first_words,
    last_lines,
    run,
    seconds,
    timing_lines,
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

    def unseen(self, words, names=TIMING):
        """So many words of each kind."""
        parts = (timing_lines(self.data, name, words * self.scale) for name in names)
        return list(chain.from_iterable(parts))

    def file(self, lines):
        return write_lines(self.folder / "input.txt", lines)


def typical(*command, repeats=3):
    return sorted(run(*command) for _ in range(repeats))[repeats // 2]


def rate(lines, spent):
    return f"{count_words(lines) / spent:,.0f} words/s"


def against(ours, theirs, target):
    """The last cells of a row, from two times."""
    return f"{theirs / ours:.1f} x spaCy", f"{target} x", theirs / ours >= target


def throughput(bench, name, target):
    """Whole processes with cold caches, each reading the same file and writing JSONL."""
    lines = bench.unseen(MILLION, [name])
    path = bench.file(lines)
    ours = {("tag", target): typical(*TAG, path)}
    theirs = run(*PEERS, "spacy", path)
    ours["tag --labels all", 14] = typical(*TAG, "--labels", "all", path)
    for (command, wanted), used in ours.items():
        cells = (f"{rate(lines, one.seconds)}, {one.megabytes:.0f} MB" for one in (used, theirs))
        title = f"{command}, {count_words(lines):,} words, {name}"
        yield Row(title, *cells, *against(used.seconds, theirs.seconds, wanted))


def edited(bench):
    return throughput(bench, "edited", 22)


def informal(bench):
    return throughput(bench, "informal", 20)


def calls(bench):
    tweets = first_words(text_lines(bench.data / "ner/twitter/dev.jsonl"), MILLION * bench.scale)
    lines = bench.unseen(50_000)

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
    yield Row("first answer", f"{ours:.2f} s", f"{theirs:.2f} s", "", "0.35 s", ours <= 0.35)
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
        yield Row(title, f"{peak:.0f} MB", target="350 MB, flat", met=peak <= 350)


def relations(bench):
    for name in TIMING:
        lines = bench.unseen(MILLION, [name])
        path = bench.file(lines)
        tagged, used = run(*TAG, path).seconds, run(*EXTRACT, path)
        share = tagged / used.seconds
        title = f"relations extract, {count_words(lines):,} words, {name}"
        cell = f"{rate(lines, used.seconds)}, {used.megabytes:.0f} MB"
        yield Row(title, cell, "", f"{share:.0%} of tag", "50%", share >= 0.5)
    # Without spaces, the list stays one sentence however long it is.
    places = Doc("Van," * 1000, [Entity(4 * n, 4 * n + 3, "LOCATION", "Van") for n in range(1000)])
    extractor = load_extractor()
    _, spent = (seconds(extractor, places) for _ in range(2))
    yield Row("relations of 1,000 entities in a sentence", f"{spent:.2f} s")


def jobs(bench):
    lines = bench.unseen(MILLION)
    path = bench.file(lines)
    one, two = (run(*TAG, path, "--jobs", number).clock for number in (1, 2))
    title = f"--jobs 2, {count_words(lines):,} words"
    yield Row(title, rate(lines, two), result=f"{one / two:.2f} x one job")


def names(bench):
    rng = random.Random(0)
    words = [word for word in turkner.load().resources.counts.words[20_000:] if len(word) > 4]
    entries = (" ".join(rng.sample(words, rng.randint(1, 3))).title() for _ in range(100_000))
    listed = write_lines(bench.folder / "names.csv", (f"{entry},PRODUCT" for entry in entries))
    lines = bench.unseen(MILLION)
    path = bench.file(lines)
    plain, named = run(*TAG, path).seconds, run(*TAG, path, "--names", listed).seconds
    title = f"100,000 own names, {count_words(lines):,} words"
    yield Row(title, rate(lines, named), result=f"{1 - plain / named:.0%} slower")


def zeyrek(bench):
    lines = bench.unseen(25_000)
    used = run(*PEERS, "zeyrek", bench.file(lines))
    title = f"zeyrek and CRFsuite, {count_words(lines):,} words"
    yield Row(title, "", result=rate(lines, used.seconds))


TARGETS = {part.__name__: part for part in (edited, informal, calls, start, memory, relations)}
EXTRAS = {part.__name__: part for part in (jobs, names, zeyrek)}


def report(parts, data, folder, scale):
    rows = chain.from_iterable(part(Bench(data, folder, scale)) for part in parts.values())
    cells = [(*row[:-1], {True: "met", False: "missed", None: ""}[row.met]) for row in rows]
    return Table(["one core", "turkner", "spaCy", "result", "target", ""], cells).to_text() + "\n"
