"""Which labels a tagger reports."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from turkner.doc import FURTHER_VALUE_LABELS, IDENTIFIER_LABELS, VALUE_LABELS
from turkner.errors import InputError
from turkner.formats.corpus.labels import standard_names

Labels = str | Iterable[str] | None

GRAMMAR_LABELS = (*VALUE_LABELS, *FURTHER_VALUE_LABELS, *IDENTIFIER_LABELS)
ALL, DEFAULT, IDENTIFIERS, PERSONAL = "all", "default", "identifiers", "personal"


class LabelChoice(NamedTuple):
    asked: tuple[str, ...]
    reported: tuple[str, ...]
    shown: tuple[str, ...]  # what each of the model's labels stands for; "" for a hidden one
    added: tuple[str, ...]  # the reported labels that come from the grammar alone


def split_labels(labels: Labels) -> tuple[str, ...]:
    """The names in a list or a comma-separated string."""
    if labels is None:
        return (DEFAULT,)
    names = list(labels) if isinstance(labels, Iterable) else [labels]
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"the labels are {labels!r}; give their names, such as PERSON,IBAN")
    if isinstance(labels, str):
        names = labels.split(",")
    if asked := tuple(filter(None, map(str.strip, names))):
        return asked
    raise InputError("no label is named; give a list such as PERSON,IBAN, or all")


def choose_labels(
    labels: Labels,
    model_labels: Sequence[str],
    optional: Mapping[str, str | None],
    own_labels: Sequence[str],
) -> LabelChoice:
    """`optional` is the model's `optional_labels`; `own_labels` are those of the user's lists."""
    asked = split_labels(labels)
    known = tuple(dict.fromkeys([*model_labels, *own_labels, *GRAMMAR_LABELS]))
    usual = [label for label in model_labels if label not in optional]
    groups = {ALL: known, DEFAULT: [*usual, *own_labels], IDENTIFIERS: IDENTIFIER_LABELS}
    groups[PERSONAL] = ()  # these come from a stage of their own
    standard = standard_names(known)
    wanted: set[str] = set()
    for name in asked:
        if standard(name) in known:
            wanted.add(standard(name))
        elif name.lower() in groups:
            wanted.update(groups[name.lower()])
        else:
            raise InputError(
                f"{name!r} is not a label of this model; "
                f"choose from {', '.join(known)}, or {', '.join(groups)}"
            )
    # A PRODUCT in the user's list of names does not, by itself, ask for the model's products.
    named = set(known) if ALL in map(str.lower, asked) else set(map(standard, asked))
    if IDENTIFIERS in map(str.lower, asked):
        named.update(IDENTIFIER_LABELS)
    shown = [
        (optional[label] or "") if label in optional and label not in named else label
        for label in model_labels
    ]
    return LabelChoice(
        asked,
        tuple(label for label in known if label in wanted),
        tuple(shown),
        tuple(label for label in GRAMMAR_LABELS if label in named and label not in model_labels),
    )
