"""Counts the entities of a stream by name."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.names.linking import linked_names
from turkner.names.namer import Namer
from turkner.text.casing import lower


class NameCount(NamedTuple):
    name: str
    label: str
    count: int  # type: ignore[assignment]  # of mentions; hides tuple.count
    texts: int  # how many texts hold those mentions


def _counted_as(entity: Entity, name: str) -> str:
    if isinstance(entity.value, dict):
        return f"{entity.value['amount']} {entity.value['currency']}"
    if entity.value is not None:
        return f"{entity.value}%" if entity.label == "PERCENT" else str(entity.value)
    return name if entity.name or entity.label in NAME_LABELS else lower(name)


def summarize(docs: Iterable[Doc], namer: Namer) -> list[NameCount]:
    """The most frequent first. Dates and amounts are counted by their value, if they have one."""
    mentions: Counter[tuple[str, str]] = Counter()
    texts: Counter[tuple[str, str]] = Counter()
    for doc in docs:
        pairs = zip(doc.entities, linked_names(doc.entities, namer), strict=True)
        keys = [(_counted_as(entity, name), entity.label) for entity, name in pairs]
        mentions.update(keys)
        texts.update(set(keys))
    rows = (NameCount(*key, count, texts[key]) for key, count in mentions.items())
    return sorted(rows, key=lambda row: (-row.count, row.name, row.label))
