"""F1 on dates and amounts with and without the grammar, and the grammar's share of CPU time.

python benchmarks/values.py DATA
"""

import gc
import lzma
import time
from dataclasses import replace
from unittest.mock import patch

from common import parser

import turkner
from turkner import pipeline
from turkner.doc import VALUE_LABELS
from turkner.evaluation.entities import score_entities
from turkner.values.merging import Merger

TEST_FILES = ("documents/*", "news-recent", "news7", "forum", "speech", "twitter", "wiki")


def print_scores(data, tagger):
    alone = turkner.Tagger(replace(tagger.model, grammar_labels=()))
    print("| Test file | Model alone | With the grammar |\n|---|---|---|")
    for name in TEST_FILES:
        paths = sorted(data.glob(f"ner/{name}/test.jsonl"))
        gold = [doc for path in paths for doc in turkner.read_corpus(path)]
        scores = [
            score_entities(gold, list(one.pipe(doc.text for doc in gold)), VALUE_LABELS)
            for one in (alone, tagger)
        ]
        print(f"| {name} |", " | ".join(f"{100 * score.overall.f1:.1f}" for score in scores), "|")


def print_share(data, name):
    spent = 0.0

    def timed(function):
        def call(*arguments):
            nonlocal spent
            start = time.process_time()
            result = function(*arguments)
            spent += time.process_time() - start
            return result

        return call

    lines = lzma.decompress((data / f"timing/{name}.txt.xz").read_bytes()).decode().splitlines()
    tagger = turkner.load()
    gc.disable()  # or a collection counts against whatever it interrupts
    with (
        patch.object(pipeline, "find_triggers", timed(pipeline.find_triggers)),
        patch.object(Merger, "merge", timed(Merger.merge)),
    ):
        start = time.process_time()
        sum(1 for _ in tagger.pipe(lines))
        print(f"{name}: {spent / (time.process_time() - start):.1%} of tagging's CPU time")
    gc.enable()


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    print_scores(data, turkner.load())
    print_share(data, "edited")
    print_share(data, "informal")
