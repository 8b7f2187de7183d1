"""A rough tagger of one label, from a few examples, to find more texts that have it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.ner.model import Model
from turkner.text.casing import fold, lower

_TEXTS_PER_EXAMPLE, _MOST_FOUND = 8, 300
_BACKGROUND_TEXTS = 150


def find_examples(text: str, label: str, examples: Sequence[str], model: Model) -> list[Entity]:
    """With any suffix. Unlike a list's entries, an example counts also as an ordinary word."""
    names = {fold(example): example for example in sorted(examples, key=len, reverse=True)}
    pattern = rf"\b({'|'.join(map(re.escape, names))})(\w*)"
    follows = model.resources.morphology.suffixes.follows
    return [
        Entity(*match.span(), label, text[slice(*match.span())], name=names[match[1]])
        for match in (re.finditer(pattern, fold(text)) if names else ())
        if not match[2] or follows(match[2], lower(text[slice(*match.span(1))]))
    ]


def rough_model(
    base: Model, label: str, examples: Sequence[str], labelled: Sequence[Doc], texts: Sequence[str]
) -> Model:
    """Learns from `labelled`, and from the `texts` in which one of the `examples` occurs."""
    from turkner.learning.train import Settings, fit  # `suggest --help` need not wait for it

    docs = [
        Doc(doc.text, own, meta={"marks": [label]})
        for doc in labelled
        if (own := [entity for entity in doc.entities if entity.label == label])
    ]
    uses: Counter[str | None] = Counter()
    background = []
    for text in texts:
        found = find_examples(text, label, examples, base)
        uses.update(entity.name for entity in found)
        if not found:
            background.append(Doc(text, meta={"marks": [label]}))
        elif uses[found[0].name] <= _TEXTS_PER_EXAMPLE and len(docs) < _MOST_FOUND:
            docs.append(Doc(text, found, meta={"marks": []}))
    if not docs:
        raise InputError(
            f"no example of {label} occurs in the input; give words that its texts have"
        )
    # Most texts lack any one label, so a few of them can stand for where it is absent.
    docs += background[:: len(background) // _BACKGROUND_TEXTS + 1]
    model = fit(docs, Settings(base=base, raw=texts))
    return replace(model, weights=replace(model.weights, gate=None, added_gates=()))
