"""spaCy's default CPU NER, trained on the default recipe's texts and scored on the test files.

python benchmarks/spacy_accuracy.py DATA [--words 8000000]

It gets turkner's tokens, so that it too can leave a suffix out. Half of its words come from the
labelled corpora with their noisy copies, and half from the teacher's labels.
"""

import random
from itertools import cycle

from accuracy import DOMAINS, with_interval
from common import RECIPE, parser
from peers import spacy_pipeline
from spacy import tokens, util
from spacy.training import Example

import turkner
from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.recipes.model import with_values
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import read_labelled, taught_texts, training_texts
from turkner.reports.table import Table

BATCH_WORDS = 1000


def spacy_doc(nlp, found):
    return tokens.Doc(nlp.vocab, [token.text for token in found])


def example(nlp, doc):
    found = doc.tokens()
    reference, spans = spacy_doc(nlp, found), []
    for entity in doc.entities:
        inside = [n for n, t in enumerate(found) if t.start < entity.end and entity.start < t.end]
        spans.append(tokens.Span(reference, inside[0], inside[-1] + 1, entity.label))
    reference.ents = util.filter_spans(spans)
    return Example(spacy_doc(nlp, found), reference)


def train(nlp, sources, words):
    optimizer = nlp.create_optimizer()
    rng = random.Random(0)
    streams = [cycle(rng.sample(docs, len(docs))) for docs in sources]
    for step in range(words // BATCH_WORDS):
        optimizer.learn_rate = 0.001 * min(1, 2 - 2 * step * BATCH_WORDS / words)
        batch = []
        for stream in streams:
            wanted = BATCH_WORDS // len(streams)
            while wanted > 0:
                doc = next(stream)
                batch.append(example(nlp, doc))
                wanted -= len(doc.text.split())
        nlp.update(batch, drop=0.1, sgd=optimizer)


def tag(nlp, gold):
    tokenized = [doc.tokens() for doc in gold]
    tagged = nlp.pipe(spacy_doc(nlp, found) for found in tokenized)
    for doc, found, result in zip(gold, tokenized, tagged, strict=True):
        entities = []
        for span in result.ents:
            start, end = found[span.start].start, found[span.end - 1].end
            start += doc.text[start] == "#"
            entities.append(Entity(start, end, span.label_, doc.text[start:end]))
        yield Doc(doc.text, entities)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--words", type=int, default=8_000_000)
    options = arguments.parse_args()
    recipe, data = Recipe.read(RECIPE), options.data
    corpora = {corpus: read_labelled(corpus, recipe, data) for corpus in recipe.corpora}
    taught = [doc for doc, _ in taught_texts(recipe, data, corpora)]
    nlp = spacy_pipeline()
    train(nlp, [training_texts(with_values(corpora, turkner.load())), taught], options.words)
    rows = []
    for name in DOMAINS:
        gold = read_corpus(data / f"ner/{name}/test.jsonl")
        rows.append((name, with_interval(score_entities(gold, list(tag(nlp, gold)), NAME_LABELS))))
    print(Table(["", "names"], rows).to_text())


if __name__ == "__main__":
    main()
