"""Builds the bundled relation model from the tagger's resources, the corpus and our own data."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from turkner.lexicon.resources import Resources
from turkner.morphology.analysis import Analysis
from turkner.recipes.relation_data import fill_patterns, read_cues, read_own_labels
from turkner.relations.classifier import Training
from turkner.relations.corpus import read_relations
from turkner.relations.default.lexicon import CLUSTER_LEVELS, Entry, Lexicon
from turkner.relations.model import RelationModel
from turkner.text.casing import asciify

WORDS = 118_000
_TYPED = 40_000  # the words whose spelling without Turkish letters is known too
_INFORMAL_DISCOUNT = 8
_LONGEST_SUFFIX = 9
_SOURCES = [
    "Turkish Wiki NER (Altinok 2023): entities by people, relations model-labelled; CC BY-SA 4.0",
    "Milliyet 1998 (Tür, Hakkani-Tür and Oflazer 2003): entities by people, relations "
    "model-labelled; a research corpus, no terms stated",
    "News of 2012, columns and encyclopedia paragraphs: model-labelled; text is its publishers'",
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


def build_relation_model(
    resources: Resources, data: Path, own: Path, training: Training
) -> RelationModel:
    """`own` is the folder `corpora/relations`."""
    corpus = read_relations(data / "relations/turkish/train.jsonl")
    docs = [
        *corpus,
        *read_own_labels(own / "labels.tsv", data),
        *fill_patterns(own / "patterns.txt", corpus),
    ]
    lexicon = extract_lexicon(resources, read_cues(own / "cues.txt"))
    model = RelationModel.train(docs, training=replace(training, lexicon=lexicon))
    return replace(model, card=model.card | {"sources": _SOURCES})
