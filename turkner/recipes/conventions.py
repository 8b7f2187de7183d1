"""Brings a corpus that was labelled by other rules closer to ours, so that they do not fight."""

import regex

from turkner.doc import NAME_LABELS, Doc, Entity

# `Nallıhan, Ankara`, `İstanbul'un Fatih` and `Afrika kıtasında` are each more than one name.
_MORE_THAN_A_PLACE = regex.compile(r", |['’]n?[aeıiuü]n? |^\P{Lu}*+\p{Lu}.* \p{Ll}+$")
_CAPITALIZED_WORDS = regex.compile(r"\b\p{Lu}[\w-]*(?: \p{Lu}[\w-]*)*")
_MINISTRY = regex.compile(
    r"\b(?:Adalet|Bayındırlık|Çalışma|Çevre|Dışişleri|Enerji|İçişleri|Kültür|Maliye|Orman|Sağlık"
    r"|Sanayi|Tarım|Turizm|Ulaştırma|(?:Mill[iî] )?(?:Eğitim|Savunma))(?= Bakan(?:ı|ları)\b)"
)
_OURS = {"LANGUAGE": "NORP"}
_MARKED_IN_WIKI = (*NAME_LABELS, "WORK_OF_ART", "EVENT", "NORP", "PRODUCT", "LAW", "TITLE")


def _places(entity: Entity, text: str) -> list[Entity]:
    if entity.label != "LOCATION" or not _MORE_THAN_A_PLACE.search(entity.text):
        return [entity]
    runs = _CAPITALIZED_WORDS.finditer(text, entity.start, entity.end)
    return [Entity(*run.span(), "LOCATION", run[0]) for run in runs]


def _further(entity: Entity) -> list[Entity]:
    """The Wikipedia corpus's further labels, where they keep to our rules."""
    label = _OURS.get(entity.label, entity.label)
    is_name = entity.text[0].isupper() and not entity.text.split()[-1].islower()
    if label in ("WORK_OF_ART", "EVENT", "NORP", "PRODUCT") and is_name:
        return [Entity(entity.start, entity.end, label, entity.text)]
    return []


def reconcile(doc: Doc, marks_further: bool) -> Doc:
    """Keep the names, split chains of places, and mark the ministry of a minister."""
    entities = [
        kept
        for entity in doc.entities
        for kept in (_places(entity, doc.text) if entity.label in NAME_LABELS else _further(entity))
    ]
    for match in _MINISTRY.finditer(doc.text):
        if not any(e.start < match.end() and match.start() < e.end for e in entities):
            entities.append(Entity(*match.span(), "ORGANIZATION", match[0]))
    meta = {}
    if marks_further:
        # Where a span of another kind was dropped, an entity of ours may lie there.
        starts = {entity.start for entity in entities}
        dropped = {_OURS.get(e.label, e.label) for e in doc.entities if e.start not in starts}
        meta["marks"] = [label for label in _MARKED_IN_WIKI if label not in dropped]
    return Doc(doc.text, sorted(entities, key=lambda entity: entity.start), meta=meta)
