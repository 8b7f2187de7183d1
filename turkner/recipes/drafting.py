"""A draft tagger supplies what the teacher and the older corpora do not know: further labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from turkner.doc import FURTHER_LABELS, Doc
from turkner.evaluation.matching import overlapping
from turkner.pipeline import Tagger
from turkner.recipes.sources import Corpora, RawDoc

_SURE = 0.8


def _with_further_labels(taught: Doc, drafted: Doc) -> Doc:
    """Where the draft is sure, it also overrules the teacher, who reads a film as a person."""
    further = [entity for entity in drafted.entities if entity.label in FURTHER_LABELS]
    pairs = list(overlapping(taught.entities, further))
    overruled = {old for old, new in pairs if (further[new].score or 0) > _SURE}
    refused = {new for old, new in pairs if old not in overruled}
    entities = [e for place, e in enumerate(taught.entities) if place not in overruled]
    entities += (e for place, e in enumerate(further) if place not in refused)
    return Doc(taught.text, sorted(entities, key=lambda entity: entity.start))


def relabelled(raw: Sequence[RawDoc], draft: Tagger) -> Iterator[RawDoc]:
    """The teacher's lines gain the further labels, and the other lines get all the draft's."""
    for line, doc in zip(raw, draft.pipe(line.doc.text for line in raw), strict=True):
        yield line._replace(doc=_with_further_labels(line.doc, doc) if line.taught else doc)


def narrowed(corpora: Corpora, draft: Tagger) -> Corpora:
    """A further label that a corpus does not mark stays open only in texts where the draft sees it.

    Left open everywhere, it would cost nothing to find titles of works all over lower-case text.
    """

    def narrow(doc: Doc, drafted: Doc, marks: Sequence[str]) -> Doc:
        seen = {entity.label for entity in drafted.entities}
        absent = [label for label in FURTHER_LABELS if label not in seen]
        return replace(doc, meta={"marks": [*doc.meta.get("marks", marks), *absent]})

    return {
        corpus: [
            narrow(doc, drafted, corpus.marks)
            for doc, drafted in zip(docs, draft.pipe(doc.text for doc in docs), strict=True)
        ]
        for corpus, docs in corpora.items()
    }
