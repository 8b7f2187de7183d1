"""Speed, start time and memory of tagging, beside spaCy and a plain zeyrek and CRFsuite tagger.

python benchmarks/tagging.py DATA [throughput] [calls] [start] [memory] [jobs] [names]

Run it on an idle machine. With no part named, all run, in about ten minutes.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import TURKNER, count_words, last_lines, parser, run, seconds, write_lines
from peers import spacy_pipeline

import turkner
from turkner.formats.corpus import read_corpus
from turkner.reports.table import Table

PEERS = (sys.executable, Path(__file__).with_name("peers.py"))
TAG = (*TURKNER, "tag", "--format", "jsonl")
MILLION = 1_000_000


def typical(*command, repeats=3):
    return sorted(run(*command) for _ in range(repeats))[repeats // 2]


def throughput(data, folder):
    """Whole processes with cold caches, JSONL written."""
    unseen = [
        doc.text
        for name in ("news", "news-recent", "wiki")
        for split in ("dev", "test")
        for doc in read_corpus(data / f"ner/{name}/{split}.jsonl")
    ]
    inputs = {
        "news": last_lines(data, "news-2012", MILLION),
        "forum": last_lines(data, "forum-lowercase", MILLION),
        "dev and test text": unseen,
    }
    for name, lines in inputs.items():
        path, words = write_lines(folder / "input.txt", lines), count_words(lines)
        theirs = run(*PEERS, "spacy", path)
        for tool, usage in (("turkner", typical(*TAG, path)), ("spaCy", theirs)):
            speed, ratio = round(words / usage.seconds), theirs.seconds / usage.seconds
            yield (
                f"{tool}, {words:,} words of {name}",
                f"{speed:,} words/s, {ratio:.1f} x spaCy, {usage.megabytes:.0f} MB",
            )
    lines = last_lines(data, "news-2012", 50_000)
    usage = run(*PEERS, "zeyrek", write_lines(folder / "input.txt", lines))
    speed = round(count_words(lines) / usage.seconds)
    yield (
        "zeyrek and CRFsuite, 50,000 words of news",
        f"{speed:,} words/s, {usage.megabytes:.0f} MB",
    )


def calls(data, folder):
    """In Python."""
    tweets = [doc.text for doc in read_corpus(data / "ner/twitter/dev.jsonl")]
    lines = last_lines(data, "news-2012", 200_000)
    for tool, tagger in (("turkner", turkner.load()), ("spaCy", spacy_pipeline())):
        for state in ("new words", "warm"):
            yield (
                f"{tool}, one tweet, {state}",
                f"{1000 * median(seconds(tagger, t) for t in tweets):.2f} ms",
            )
        times = [seconds(sum, (1 for _ in tagger.pipe(lines))) for _ in range(2)]
        yield f"{tool}, pipe, warm", f"{round(count_words(lines) / times[1]):,} words/s"


def start(data, folder):
    path = write_lines(folder / "one.txt", ["Başkan İbrahim Turhan yarın sivasa gidiyo cnm."])
    yield "first answer", f"{typical(*TAG, path, repeats=9).seconds:.2f} s"
    yield "--help", f"{typical(*TURKNER, '--help', repeats=9).seconds:.2f} s"
    yield "spaCy, first answer", f"{typical(*PEERS, 'spacy', path).seconds:.2f} s"


def memory(data, folder):
    """One word in every line is made up, so that new words never run out."""
    rng = random.Random(0)
    lines = last_lines(data, "news-2012", 8 * MILLION) + last_lines(
        data, "forum-lowercase", 6 * MILLION
    )
    rng.shuffle(lines)
    for millions in (1, 5, 20):
        with open(folder / "endless.txt", "w", encoding="utf-8") as stream:
            words = 0
            while words < millions * MILLION:
                line = f"{rng.choice(lines)} {''.join(rng.choices('abcdeıikmnorsştuüyz', k=9))}"
                words += len(line.split())
                print(line, file=stream)
        yield f"peak memory, {millions} million words", f"{run(*TAG, stream.name).megabytes:.0f} MB"


def jobs(data, folder):
    path = write_lines(folder / "input.txt", last_lines(data, "news-2012", 8 * MILLION))
    one, two = (run(*TAG, path, "--jobs", count).seconds for count in (1, 2))
    yield "--jobs 2, 8 million words", f"{one / two:.2f} x one job"


def names(data, folder):
    rng = random.Random(0)
    words = [word for word in turkner.load().resources.counts.words[20_000:] if len(word) > 4]
    entries = (" ".join(rng.sample(words, rng.randint(1, 3))).title() for _ in range(100_000))
    listed = write_lines(folder / "names.csv", (f"{entry},PRODUCT" for entry in entries))
    path = write_lines(folder / "input.txt", last_lines(data, "news-2012", 4 * MILLION))
    plain, with_names = typical(*TAG, path).seconds, typical(*TAG, path, "--names", listed).seconds
    yield "100,000 own names, 4 million words", f"{100 * (1 - plain / with_names):.0f}% slower"


def main():
    parts = {part.__name__: part for part in (throughput, calls, start, memory, jobs, names)}
    arguments = parser(__doc__)
    arguments.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts or parts:
            print(
                Table([name, "measured"], list(parts[name](options.data, Path(folder)))).to_text(),
                "\n",
                flush=True,
            )


if __name__ == "__main__":
    main()
