"""Other taggers, each reading a text file and printing JSONL, as `turkner tag` does.

python benchmarks/peers.py spacy|zeyrek FILE
"""

import json
import sys
from functools import cache
from pathlib import Path

LABELS = ("PERSON", "LOCATION", "ORGANIZATION", "DATE", "TIME", "MONEY", "PERCENT")


def spacy_pipeline():
    """spaCy's default CPU NER. Initialized and untrained, it runs as fast as when trained."""
    import spacy

    nlp = spacy.blank("tr")
    ner = nlp.add_pipe("ner")
    for label in LABELS:
        ner.add_label(label)
    nlp.initialize()
    return nlp


def tag_with_spacy(lines):
    for doc in spacy_pipeline().pipe(lines):
        yield (
            doc.text,
            [{"start": e.start_char, "end": e.end_char, "label": e.label_} for e in doc.ents],
        )


def tag_with_zeyrek(lines):
    """Model C the plain way: zeyrek once for each distinct word, and CRFsuite for each line."""
    import sklearn_crfsuite

    from turkner.morphology.compile.zeyrek_adapter import reference_analyses
    from turkner.text.casing import lower

    @cache
    def describe(word):
        features = [f"word={lower(word)}", f"capital={word[0].isupper()}"]
        for analysis in reference_analyses(lower(word))[:1]:
            features += [f"{name}={value}" for name, value in analysis._asdict().items()][:5]
        return features

    def window(words):
        return [
            [
                f"{j - i}:{f}"
                for j in range(max(0, i - 3), min(len(words), i + 4))
                for f in describe(words[j])
            ]
            for i in range(len(words))
        ]

    # Only its speed is measured, so a few made-up tags will do for training.
    sentences = [line.split() for line in lines[:20] if line.strip()]
    tags = ["O", *(f"{prefix}-{label}" for label in LABELS for prefix in "BI")]
    crf = sklearn_crfsuite.CRF(max_iterations=5)
    crf.fit(map(window, sentences), [[tags[len(w) % len(tags)] for w in s] for s in sentences])
    for line in lines:
        yield line, crf.predict_single(window(line.split()))


if __name__ == "__main__":
    peer = {"spacy": tag_with_spacy, "zeyrek": tag_with_zeyrek}[sys.argv[1]]
    for text, entities in peer(Path(sys.argv[2]).read_text("utf-8").split("\n")):
        print(json.dumps({"text": text, "entities": entities}, ensure_ascii=False))
