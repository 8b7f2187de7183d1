"""All that the page shows of a text. Corrections are made before relations are found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from turkner.doc import FURTHER_LABELS, NAME_LABELS, Doc, Entity
from turkner.evaluation.matching import overlapping
from turkner.names.linking import VALUED_LABELS, read_mentions
from turkner.names.values import value
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor, narrow
from turkner.relations.facts import statements
from turkner.text.casing import APOSTROPHES
from turkner.web.page.requests import CorrectedText, Correction

Record = dict[str, Any]


def _marked(
    text: str, span: Correction, label: str, found: Entity | None, tagger: Tagger
) -> Entity:
    """A user's entity has no score. `found` is what the tagger had on the very same span."""
    entity = Entity(span.start, span.end, label, text[span.start : span.end])
    is_own = label not in VALUED_LABELS and label not in (*NAME_LABELS, *FURTHER_LABELS)
    if found and (found.label == label or is_own):
        entity.name, entity.value = found.name, found.value
    elif label in VALUED_LABELS:
        entity.value = value(entity.text, label)
    else:
        has_suffix = text.startswith(tuple(APOSTROPHES), span.end)
        entity.name = (found and found.name) or tagger.model.name(entity.text, label, has_suffix)
    return entity


def corrected(doc: Doc, corrections: Sequence[Correction], tagger: Tagger) -> Doc:
    """Each correction replaces the entities that it overlaps."""
    if not corrections:
        return doc
    spans = [Entity(span.start, span.end, "", "") for span in corrections]
    replaced = {index for index, _ in overlapping(doc.entities, spans)}
    found = {(entity.start, entity.end): entity for entity in doc.entities}
    entities = [entity for index, entity in enumerate(doc.entities) if index not in replaced]
    entities += [
        _marked(doc.text, span, span.label, found.get((span.start, span.end)), tagger)
        for span in corrections
        if span.label
    ]
    return replace(doc, entities=sorted(entities, key=lambda entity: entity.start))


def _record(doc: Doc, tagger: Tagger) -> Record:
    """Titles help to tell people apart, so mentions and roles are read before they are dropped."""
    mentions = read_mentions(doc, tagger)
    by_start = {e.start: mention for e, mention in zip(doc.entities, mentions, strict=True)}
    offices = {told.evidence.relation: told.role for told in statements(doc, mentions, tagger)}
    record = narrow(doc, tagger).to_dict()
    for entity in record["entities"]:
        entity["mention"] = by_start[entity["start"]]._replace(label=entity["label"])
    for index, relation in enumerate(record["relations"]):
        if office := offices.get(index):
            relation["office"] = office
    record["changes"] = [
        change._asdict() for change in tagger.normalize(record.pop("text")).changes
    ]
    return record


def analyze(texts: Sequence[CorrectedText], tagger: Tagger, extractor: Extractor) -> list[Record]:
    found = extractor.widen(tagger).batch([text.text for text in texts])
    docs = [
        corrected(doc, text.corrections, tagger) for doc, text in zip(found, texts, strict=True)
    ]
    # The extractor would write full names over surnames, and so hide that it guessed.
    return [
        _record(replace(related, entities=_with_own_names(related, doc)), tagger)
        for doc, related in zip(docs, extractor.batch(docs), strict=True)
    ]


def _with_own_names(related: Doc, tagged: Doc) -> list[Entity]:
    return [
        replace(entity, name=own.name) if entity.label == own.label else entity
        for entity, own in zip(related.entities, tagged.entities, strict=True)
    ]
