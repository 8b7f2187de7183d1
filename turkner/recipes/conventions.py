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


def _places(entity: Entity, text: str) -> list[Entity]:
    if entity.label != "LOCATION" or not _MORE_THAN_A_PLACE.search(entity.text):
        return [entity]
    runs = _CAPITALIZED_WORDS.finditer(text, entity.start, entity.end)
    return [Entity(*run.span(), "LOCATION", run[0]) for run in runs]


def reconcile(doc: Doc) -> Doc:
    """Keep the three name types, split chains of places, and mark the ministry of a minister."""
    names = [entity for entity in doc.entities if entity.label in NAME_LABELS]
    entities = [place for entity in names for place in _places(entity, doc.text)]
    for match in _MINISTRY.finditer(doc.text):
        if not any(e.start < match.end() and match.start() < e.end for e in entities):
            entities.append(Entity(*match.span(), "ORGANIZATION", match[0]))
    return Doc(doc.text, sorted(entities, key=lambda entity: entity.start))
