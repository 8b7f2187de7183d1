"""A rough tagger of one label, from a few examples, to find more texts that have it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.learning.train import Settings, fit
from turkner.ner.model import Model
from turkner.ner.own_names import OwnName
from turkner.pipeline import Tagger

_TEXTS_PER_EXAMPLE, _MOST_FOUND = 8, 300
_BACKGROUND_TEXTS = 150


def rough_model(
    base: Model, label: str, examples: Sequence[str], labelled: Sequence[Doc], texts: Sequence[str]
) -> Model:
    """Learns from `labelled`, and from the `texts` in which one of the `examples` occurs."""
    docs = [
        Doc(doc.text, own, meta={"marks": [label]})
        for doc in labelled
        if (own := [entity for entity in doc.entities if entity.label == label])
    ]
    uses: Counter[str | None] = Counter()
    background = []
    lister = Tagger(base, [OwnName(example, label) for example in examples])
    for doc in lister.pipe(texts) if examples else map(Doc, texts):
        found = [e for e in doc.entities if e.label == label and e.name in examples]
        uses.update(entity.name for entity in found)
        if not found:
            background.append(Doc(doc.text, meta={"marks": [label]}))
        elif uses[found[0].name] <= _TEXTS_PER_EXAMPLE and len(docs) < _MOST_FOUND:
            docs.append(Doc(doc.text, found, meta={"marks": []}))
    if not docs:
        raise InputError(
            f"no example of {label} occurs in the input; give words that its texts have"
        )
    # Most texts lack any one label, so a few of them can stand for where it is absent.
    docs += background[:: len(background) // _BACKGROUND_TEXTS + 1]
    model = fit(docs, Settings(base=base, raw=texts))
    return replace(model, weights=replace(model.weights, gate=None, added_gates=()))
