"""A model's F1 on each test file with its interval, under noise, and how honest its scores are.

python benchmarks/accuracy.py DATA [--model FILE] [--split test]
"""

from common import parser

import turkner
from turkner.doc import FURTHER_LABELS, NAME_LABELS, VALUE_LABELS
from turkner.evaluation.dates import without_date_heads
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.noise import in_capitals, stripped
from turkner.recipes.card import with_seven_labels
from turkner.reports.table import Table, percent

DOMAINS = ("news", "news-recent", "wiki", "twitter", "forum", "speech")
DOCUMENTS = tuple(f"documents/{name}" for name in ("news", "finance", "culture", "law", "products"))
WITH_VALUES = ("news-recent", "forum", "speech", *DOCUMENTS, "all documents")


def read_gold(data, name, split):
    docs = read_corpus(data / f"ner/{name}/{split}.jsonl")
    return with_seven_labels(docs) if name in DOCUMENTS else docs


def tag(tagger, gold):
    return list(tagger.pipe(doc.text for doc in gold))


def with_interval(scores):
    low, high = scores.interval()
    return f"{percent(scores.overall.f1)} ({percent(low)}-{percent(high)})"


def with_change(gain):
    return f"{100 * gain.change:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"


def share_right(gold, found, low, high):
    """Of the names scored in a range, how many are right."""
    right = [
        (entity.start, entity.end, entity.label)
        in {(e.start, e.end, e.label) for e in doc.entities}
        for doc, tagged in zip(gold, found, strict=True)
        for entity in tagged.entities
        if entity.label in NAME_LABELS and low <= entity.score <= high
    ]
    return f"{percent(sum(right) / len(right))} of {len(right)}"


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--model")
    arguments.add_argument("--split", choices=["dev", "test"], default="test")
    options = arguments.parse_args()
    tagger, plain = (turkner.load(options.model, normalize=on) for on in (True, False))
    corpora = {name: read_gold(options.data, name, options.split) for name in DOMAINS + DOCUMENTS}
    corpora["all documents"] = [doc for name in DOCUMENTS for doc in corpora[name]]
    kinds = tagger.resources.gazetteers.kinds
    rows = []
    for name, gold in corpora.items():
        found = tag(tagger, gold)
        scores = score_entities(gold, found, NAME_LABELS)
        gain = scores.compare(score_entities(gold, tag(plain, gold), NAME_LABELS))
        values = (
            with_interval(score_entities(gold, found, VALUE_LABELS))
            if name in WITH_VALUES
            else None
        )
        shares = share_right(gold, found, 0.7, 0.9), share_right(gold, found, 0.9, 1)
        rows.append((name, with_interval(scores), values, with_change(gain), *shares))
    for name, change in (("news, stripped", stripped), ("news, in capitals", in_capitals)):
        gold = list(map(change, corpora["news"]))
        rows.append((name, with_interval(score_entities(gold, tag(tagger, gold), NAME_LABELS))))
    if options.split == "test":
        gold = read_corpus(options.data / "ner/news7/test.jsonl")
        headless = [list(without_date_heads(docs)) for docs in (gold, tag(tagger, gold))]
        rows.append(("news7", None, with_interval(score_entities(*headless, VALUE_LABELS))))
        for doc in (*headless[0], *headless[1]):
            doc.entities = [e for e in doc.entities if "weekdays" not in kinds(e.text)]
        scores = score_entities(*headless, VALUE_LABELS)
        rows.append(("news7, without weekdays", None, with_interval(scores)))
    header = ["", "names", "dates and amounts", "normalizer's gain", "right near 0.8", "from 0.9"]
    print(Table(header, [(*row, *[None] * (len(header) - len(row))) for row in rows]).to_text())
    if set(FURTHER_LABELS) <= set(tagger.model.labels):
        paths = (options.data / f"ner/{name}/{options.split}.jsonl" for name in DOCUMENTS)
        gold = [doc for path in paths for doc in read_corpus(path)]
        found = tag(tagger.with_labels(tagger.model.labels), gold)
        for labels in (FURTHER_LABELS, *([label] for label in FURTHER_LABELS)):
            print(", ".join(labels), with_interval(score_entities(gold, found, labels)))


if __name__ == "__main__":
    main()
