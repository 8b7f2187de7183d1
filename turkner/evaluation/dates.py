"""Corpora differ on whether `yılında` belongs to `1963 yılında`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from turkner.doc import Doc, Entity
from turkner.text.casing import fold

# Year, month, day and date, with a possessive and any further suffixes.
_HEAD = re.compile(r"(?:yil|ay|gun|tarih)(?:[iu]|l[ae]ri)\w*|sene(?:si|leri)\w*")


def _without_head(entity: Entity) -> Entity:
    words = entity.text.rsplit(None, 1)
    if entity.label != "DATE" or len(words) < 2 or not _HEAD.fullmatch(fold(words[1])):
        return entity
    return replace(entity, end=entity.start + len(words[0]), text=words[0])


def without_date_heads(docs: Iterable[Doc]) -> list[Doc]:
    """Copies whose dates end before `yılında`, `ayında`, `günü` and the like."""
    return [replace(doc, entities=[_without_head(e) for e in doc.entities]) for doc in docs]
