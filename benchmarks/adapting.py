"""What adapting reproduces, what it costs on other text, and what a new label learns.

python benchmarks/adapting.py DATA [--base MODEL] [--split dev|test] [PART...]

The parts are corrections, pitfalls, labels, search and speed.
"""

import random
import time
from collections import Counter
from itertools import count
from statistics import mean

from common import first_words, parser

from turkner import Doc, Entity, Settings, Tagger, read_corpus, suggest, train
from turkner.doc import NAME_LABELS, VALUE_LABELS
from turkner.evaluation.entities import score_entities
from turkner.ner.model import Model
from turkner.recipes.standoff import text_lines
from turkner.reports.table import Table

STANDARD = NAME_LABELS + VALUE_LABELS
DOMAINS = ("news-recent", "twitter", "forum", "speech")
KINDS = ("law", "finance", "culture", "products")


class Bench:
    def __init__(self, data, base, split):
        self.data, self.base, self.split = data, base, split
        self.others = {name: self.read(f"{name}/dev") for name in DOMAINS}
        self.before = self.scores(base)

    def read(self, name):
        return read_corpus(self.data / f"ner/{name}.jsonl")

    def adapt(self, corpora, **settings):
        return train(corpora, Settings(**{"base": self.base} | settings))

    def scores(self, model):
        tagger = Tagger(model)
        return {
            name: score_entities(docs, tagger.pipe(doc.text for doc in docs), STANDARD)
            for name, docs in self.others.items()
        }

    def worst_losses(self, model, but=()):
        """The most F1 that one dev file lost, and the most that one label lost over them all."""
        after, names = self.scores(model), [name for name in DOMAINS if name not in but]
        by_file = max(self.before[name].overall.f1 - after[name].overall.f1 for name in names)

        def f1(scores, label):
            tallies = [scores[name].by_label[label] for name in names]
            return 2 * sum(t.correct for t in tallies) / sum(t.gold + t.predicted for t in tallies)

        loss, label = max((f1(self.before, x) - f1(after, x), x) for x in STANDARD)
        return round(100 * by_file, 1), f"{100 * loss:.1f} {label}"


def only(docs, labels):
    return [Doc(doc.text, [e for e in doc.entities if e.label in labels]) for doc in docs]


def spans(doc):
    return {(entity.start, entity.end, entity.label) for entity in doc.entities}


def corrected(docs, base):
    """For each text that the base gets wrong, one correction as the page records it."""
    for doc, found in zip(docs, Tagger(base).pipe(doc.text for doc in docs), strict=True):
        if missed := [e for e in doc.entities if (e.start, e.end, e.label) not in spans(found)]:
            yield Doc(doc.text, missed[:1], meta={"complete": False})
        elif extra := sorted(spans(found) - spans(doc)):
            removed = [{"start": extra[0][0], "end": extra[0][1]}]
            yield Doc(doc.text, meta={"complete": False, "not_entities": removed})


def holds(correction, found):
    removed = correction.meta.get("not_entities", ())
    again = any(s["start"] < e.end and e.start < s["end"] for s in removed for e in found.entities)
    return spans(correction) <= spans(found) and not again


def corrections(bench):
    """The base's mistakes on working documents are corrected; the losses are on the dev files."""
    docs = [doc for kind in KINDS for doc in bench.read(f"documents/{kind}/{bench.split}")]
    for entity in (entity for doc in docs for entity in doc.entities):
        entity.label = "ORGANIZATION" if entity.label == "PRODUCT" else entity.label
    pool = list(corrected(only(docs, STANDARD), bench.base))
    random.Random(0).shuffle(pool)
    rows = []
    for size in (1, 10, 60, 200):
        chosen, start = pool[:size], time.process_time()
        model = bench.adapt(chosen)
        spent = round(time.process_time() - start, 1)
        held = sum(map(holds, chosen, Tagger(model).pipe(doc.text for doc in chosen)))
        rows.append((len(chosen), held, *bench.worst_losses(model), spent))
    return Table(["corrections", "hold", "file's loss", "label's loss", "CPU seconds"], rows)


def branches():
    places = (
        "Kadıköy Çankaya Konak Nilüfer Levent Kızılay Bornova Maltepe Ataşehir Beşiktaş".split()
    )
    frames = [
        "{} şubesinde sıra çok uzundu",
        "Kartımı {} şubesinden aldım.",
        "{} şubeniz kapalıydı",
    ]
    for place in places:
        for frame in frames:
            start = frame.index("{")
            yield Doc(frame.format(place), [Entity(start, start + len(place), "BRANCH", place)])


def pitfalls(bench):
    """Corpora that, taken at their word, would ruin the base."""
    slots, forum = bench.read("speech-slots/train")[::6], bench.read("forum/train")[:600]
    news = bench.read("news/train")[:1000]
    one = Doc("Ali Kaya geldi.", [Entity(0, 8, "PERSON", "Ali Kaya")])
    half = [doc if number % 2 else Doc(doc.text) for number, doc in enumerate(forum)]
    cases = {
        "two corpora, one without dates": ({"news": news, "forum": forum}, ()),
        "one sentence with PERSON added": ([*only(news, ["LOCATION"]), one], ()),
        "half-labelled export": (half, ()),
        "place_name beside LOCATION": (only(slots, ["place_name"]), ["speech"]),
        "BRANCH, in 30 sentences": (list(branches()), ()),
    }
    rows = [
        (name, *bench.worst_losses(bench.adapt(corpora), but))
        for name, (corpora, but) in cases.items()
    ]
    return Table(["adapted on", "file's loss", "label's loss"], rows)


def labels(bench):
    """Each of the ten commonest slot labels alone, from random commands that have it at all."""
    pool, gold = bench.read("speech-slots/train"), bench.read(f"speech-slots/{bench.split}")
    counts = Counter(entity.label for doc in pool for entity in doc.entities)
    raw = [doc.text for doc in pool]
    rows = []
    for size, texts in ((100, ()), (100, raw)):
        examples, scores = [], []
        for label, _ in counts.most_common(10):
            samples = (only(random.Random(n).sample(pool, size), [label]) for n in count())
            docs = next(docs for docs in samples if any(doc.entities for doc in docs))
            tagger = Tagger(bench.adapt(docs, raw=texts))
            found = tagger.pipe(doc.text for doc in gold)
            examples.append(sum(len(doc.entities) for doc in docs))
            scores.append(100 * score_entities(gold, found, [label]).overall.f1)
        rows.append((size, "yes" if texts else "no", mean(examples), round(mean(scores), 1)))
    return Table(["sentences", "raw text", "examples of a label", "mean F1"], rows)


def search(bench):
    """Of 50 texts picked for a label from three examples, those with a new mention."""
    pool, rows = bench.read("speech-slots/train"), []
    for label in ("food_type", "music_genre", "weather_descriptor", "business_type"):
        mentions = {d.text: {e.text for e in d.entities if e.label == label} for d in pool}
        counts = Counter(text for found in mentions.values() for text in sorted(found))
        examples = [text for text, _ in counts.most_common(3)]
        picks = suggest(mentions, Tagger(bench.base), 50, label=label, examples=examples)
        new = [bool(found.difference(examples)) for found in mentions.values()]
        hits = sum(new[doc.meta["position"] - 1] for doc in picks)
        rows.append((label, hits, round(50 * mean(new), 1)))
    return Table(["label", "picked", "by chance"], rows)


def speed(bench):
    """The share of the base's speed that an adapted model keeps, on text that neither has met."""
    models = bench.base, bench.adapt(list(branches()) + bench.read("forum/train")[:100])
    rows = []
    for name in ("edited", "informal"):
        lines = first_words(text_lines(bench.data / f"timing/{name}.txt.xz"), 200_000)
        spent = [[], []]
        for _ in range(3):
            for seconds, model in zip(spent, models, strict=True):
                tagger, start = Tagger(model), time.process_time()
                list(tagger.pipe(lines))
                seconds.append(time.process_time() - start)
        rows.append((name, round(100 * min(spent[0]) / min(spent[1]))))
    return Table(["text", "percent of the base's speed"], rows)


def main():
    parts = {part.__name__: part for part in (corrections, pitfalls, labels, search, speed)}
    arguments = parser(__doc__)
    arguments.add_argument("parts", nargs="*", default=list(parts))
    arguments.add_argument("--base")
    arguments.add_argument("--split", choices=["dev", "test"], default="test")
    options = arguments.parse_args()
    bench = Bench(options.data, Model.load(options.base), options.split)
    for name in options.parts:
        print(parts[name](bench).to_text(), flush=True)


if __name__ == "__main__":
    main()
