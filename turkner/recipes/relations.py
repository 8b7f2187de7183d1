"""Builds the bundled relation model from the tagger's resources, the corpus and our own data."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from turkner.doc import Doc
from turkner.lexicon.resources import Resources
from turkner.morphology.analysis import Analysis
from turkner.recipes.relation_data import (
    fill_patterns,
    labelled_sentences,
    read_cues,
    training_views,
    without_rare_classes,
)
from turkner.recipes.standoff import read_standoff
from turkner.relations.candidates import LABELLED_RELATIONS
from turkner.relations.classifier import Training
from turkner.relations.corpus import read_relations
from turkner.relations.default.lexicon import CLUSTER_LEVELS, Entry, Lexicon
from turkner.relations.model import RelationModel
from turkner.text.casing import asciify

# A false fact costs more than a missed one: this is set by precision on relations/documents dev.
THRESHOLD = 0.45
WORDS = 118_000
_TYPED = 40_000  # the words whose spelling without Turkish letters is known too
_INFORMAL_DISCOUNT = 8
_LONGEST_SUFFIX = 9
_SOURCES = [
    "Turkish Wiki NER (Altinok 2023): entities by people, relations model-labelled; CC BY-SA 4.0",
    "Milliyet 1998 (Tür, Hakkani-Tür and Oflazer 2003): entities by people, relations "
    "model-labelled; a research corpus, no terms stated",
    "News of 2012 and 2026, law, finance, culture, product reviews and encyclopedia paragraphs: "
    "model-labelled; text is its publishers'",
    "Sentence patterns and cue words: written by a model for this project",
    "Stems, suffixes and clusters: from the bundled tagger, whose card gives their sources",
]


def extract_lexicon(resources: Resources, cues: dict[str, str]) -> Lexicon:
    """The commonest words, each analysed as it is usually written, and the suffixes of names."""
    counts, morphology = resources.counts, resources.morphology

    def entry(word: str, analysis: Analysis) -> tuple[str, Entry]:
        tags = "+".join(filter(None, (analysis.root_pos, analysis.pos, analysis.features)))
        return word, Entry(analysis.stem, tags, resources.clusters.of(word)[:CLUSTER_LEVELS])

    def analyze(row: int) -> Analysis:
        word = counts.words[row]
        if 2 * counts.capitalized[row] > counts.inside[row]:
            return morphology.best(word, as_name=True)
        return morphology.best(word) if morphology.is_word(word) else resources.analyze(word)

    order = np.argsort(-(counts.edited + counts.informal // _INFORMAL_DISCOUNT), kind="stable")
    words = [entry(counts.words[row], analyze(row)) for row in order[:WORDS].tolist() if row]
    endings = sorted({word[-size:] for word, _ in words for size in range(1, _LONGEST_SUFFIX + 1)})
    suffixes = [
        entry(f"'{end}", found) for end in endings if (found := morphology.suffix(end)).known
    ]
    cued = Lexicon.of([], cues).cue
    # `dogdu` is read as `doğdu`, unless it is a word itself, as `oldu` is.
    typed = [(asciify(word), known) for word, known in words[:_TYPED] if cued(word, known.stem)]
    return Lexicon.of([*typed[::-1], *words, *suffixes], cues)


def training_corpus(data: Path, own: Path) -> list[Doc]:
    """`own` is the folder `corpora`."""
    folder = own / "relations"
    corpus = read_relations(data / "relations/turkish/train.jsonl")
    # These know 15 relations, so they cannot say that a pair has none of the others.
    labelled = sorted({relation.label for doc in corpus for relation in doc.relations or ()})
    partial = [
        replace(doc, meta={LABELLED_RELATIONS: labelled})
        for doc in (
            *corpus,
            *(line.doc for line in read_standoff(folder / "labels.tsv", data)),
            *fill_patterns(folder / "patterns.txt", corpus),
        )
    ]
    complete = labelled_sentences(sorted(own.glob("documents/*.tsv")), data)
    complete += fill_patterns(folder / "further-patterns.txt", complete, rounds=2)
    return without_rare_classes(
        [view for doc in partial + complete for view in training_views(doc)]
    )


def build_relation_model(
    resources: Resources, data: Path, own: Path, training: Training
) -> RelationModel:
    lexicon = extract_lexicon(resources, read_cues(own / "relations/cues.txt"))
    docs = training_corpus(data, own)
    model = RelationModel.train(docs, training=replace(training, lexicon=lexicon))
    return replace(model, card=model.card | {"sources": _SOURCES}, threshold=THRESHOLD)
