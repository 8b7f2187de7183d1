"""`load_extractor()` gives an Extractor, which adds relations to Docs that have entities."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from turkner.doc import Doc, Entity, Relation
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus.labels import standard_names
from turkner.relations.default.classifier import DefaultClassifier, bundled_lexicon
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.model import RelationModel
from turkner.relations.offices import add_roles, read_bodies, without_deputies
from turkner.relations.schema import OFFICES
from turkner.relations.subjects import link_document
from turkner.text.batches import in_batches
from turkner.values.reference import Today

if TYPE_CHECKING:
    from turkner.pipeline import Tagger


class Extractor:
    """One extractor can be shared among threads, and pickled. It returns new Docs."""

    def __init__(self, model: RelationModel, documents: bool = False) -> None:
        self.model = model
        self._lexicon: Lexicon | None = None
        if documents and isinstance(model.classifier, DefaultClassifier):
            self._lexicon = model.classifier.reader.lexicon
        elif documents:
            self._lexicon = bundled_lexicon()

    @property
    def labels(self) -> list[str]:
        return self.model.schema.labels

    def for_documents(self) -> "Extractor":
        """An extractor with the same model, for which each Doc is a whole document."""
        return Extractor(self.model, documents=True)

    def widen(self, tagger: "Tagger") -> "Tagger":
        """The tagger, reporting also the titles, works and products that the model can use."""
        schema = self.model.schema
        useful = schema.entity_labels | ({"TITLE", "NORP"} if self._finds_roles else set())
        further = [label for label in tagger.model.optional_labels if label in useful]
        return tagger.with_labels([*tagger.labels, *further]) if further else tagger

    def tag(
        self, tagger: "Tagger", texts: Sequence[str], today: Today | Sequence[Today] = None
    ) -> list[Doc]:
        """Each text with its relations, the tagger's entities, and those further entities that a
        relation points at."""
        return [narrow(doc, tagger) for doc in self.batch(self.widen(tagger).batch(texts, today))]

    @property
    def _finds_roles(self) -> bool:
        return "TITLE" in self.model.schema.ignored and not OFFICES.isdisjoint(self.labels)

    def __call__(self, doc: Doc) -> Doc:
        return self.batch([doc])[0]

    def pipe(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """Each result, in order. Docs are read a batch ahead, and no further."""
        for batch in in_batches(map(_checked, docs), lambda doc: len(doc.text)):
            yield from self.batch(batch)

    def batch(self, docs: Sequence[Doc]) -> list[Doc]:
        """A Doc's result never depends on the others."""
        docs = known = list(map(_checked, docs))
        if self._finds_roles:
            views = list(map(read_bodies, docs))
            docs, known = [shown for shown, _ in views], [read for _, read in views]
        known = self._in_known_types(known)
        results = [
            Doc(doc.text, doc.entities, relations, doc.meta)
            for doc, relations in zip(docs, self._predict(known), strict=True)
        ]
        if self._lexicon is not None:
            self._read_as_documents(known, results, self._lexicon)
        return results

    def _predict(self, docs: Sequence[Doc]) -> list[list[Relation]]:
        found = self.model.predict(docs)
        if self._finds_roles:
            for doc, relations in zip(docs, found, strict=True):
                if relations:
                    relations[:] = without_deputies(doc, relations)
                    add_roles(doc, relations)
        return found

    def _read_as_documents(self, docs: list[Doc], results: list[Doc], lexicon: Lexicon) -> None:
        """Add to the results the relations of dropped subjects, and people's full names."""
        linked = [link_document(doc, lexicon) for doc in docs]
        found = iter(self._predict([again.doc for _, restored in linked for again in restored]))
        for doc, result, (names, restored) in zip(docs, results, linked, strict=True):
            added = [relation for again in restored for relation in again.own(next(found))]
            relations = [*(result.relations or ()), *added]
            result.relations = sorted(relations, key=lambda r: (r.head, r.tail))
            result.entities = [
                e if name == (read.name or read.text) else replace(e, name=name)
                for e, read, name in zip(result.entities, doc.entities, names, strict=True)
            ]

    def _in_known_types(self, docs: list[Doc]) -> list[Doc]:
        """Another tagger's PER or GPE is read as the model's PERSON or LOCATION."""
        rename = standard_names(self.model.schema.entity_labels)
        labels = {entity.label for doc in docs for entity in doc.entities}
        if all(rename(label) == label for label in labels):
            return docs
        return [
            replace(doc, entities=[replace(e, label=rename(e.label)) for e in doc.entities])
            for doc in docs
        ]


def narrow(doc: Doc, tagger: "Tagger") -> Doc:
    """Of the entities that `Extractor.widen` added, keep only those that a relation points at."""
    optional, relations = tagger.model.optional_labels, doc.relations or []
    added = optional.keys() - tagger.labels
    if not any(entity.label in added for entity in doc.entities):
        return doc
    used = {index for r in relations for index in (r.head, r.tail, r.role)}
    entities: list[Entity] = []
    places: dict[int | None, int] = {}
    for index, entity in enumerate(doc.entities):
        if index not in used and entity.label in added:
            usual = optional[entity.label]
            if usual is None or usual not in tagger.labels:
                continue
            entity = replace(entity, label=usual)
        places[index] = len(entities)
        entities.append(entity)
    renumbered = [
        Relation(places[r.head], places[r.tail], r.label, r.score, places.get(r.role))
        for r in relations
    ]
    return Doc(doc.text, entities, renumbered, doc.meta)


def _checked(doc: Doc) -> Doc:
    if not isinstance(doc, Doc):
        raise InputError(f"got a {type(doc).__name__} where a Doc belongs; tag the text first")
    return doc


def load_extractor(
    model: StrPath | None = None,
    *,
    documents: bool = False,
    min_score: float | None = None,
    parses: StrPath | None = None,
) -> Extractor:
    """Open the bundled relation model, or a model file.

    With `documents`, each Doc is a whole document: dropped subjects are linked to its person, and
    surnames to full names. `min_score` replaces the model's own threshold.
    """
    if min_score is not None and not 0 <= min_score <= 1:
        raise InputError(f"the minimum score is {min_score}; give a number from 0 to 1")
    loaded = RelationModel.load(model, parses)
    return Extractor(
        loaded if min_score is None else replace(loaded, threshold=min_score), documents
    )
