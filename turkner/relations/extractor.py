"""`load_extractor()` gives an Extractor, which adds relations to Docs that have entities."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus.labels import standard_names
from turkner.relations.default.classifier import bundled_lexicon
from turkner.relations.model import RelationModel
from turkner.relations.subjects import link_document
from turkner.text.batches import in_batches


class Extractor:
    """One extractor can be shared among threads, and pickled. It returns new Docs."""

    def __init__(self, model: RelationModel, documents: bool = False) -> None:
        self.model = model
        self._lexicon = bundled_lexicon() if documents else None
        self._types = frozenset(label for pair in model.schema.joins for label in pair)

    @property
    def labels(self) -> list[str]:
        return self.model.schema.labels

    def __call__(self, doc: Doc) -> Doc:
        return self.batch([doc])[0]

    def pipe(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """Each result, in order. Docs are read a batch ahead, and no further."""
        for batch in in_batches(map(_checked, docs), lambda doc: len(doc.text)):
            yield from self.batch(batch)

    def batch(self, docs: Sequence[Doc]) -> list[Doc]:
        """A Doc's result never depends on the others."""
        known = self._in_known_types(list(map(_checked, docs)))
        if self._lexicon is None:
            found = zip(docs, self.model.predict(known), strict=True)
            return [Doc(doc.text, doc.entities, relations, doc.meta) for doc, relations in found]
        linked = [link_document(doc, self._lexicon) for doc in known]
        reread = iter(
            self.model.predict([again.doc for _, restored in linked for again in restored])
        )
        results = []
        for doc, relations, (names, restored) in zip(
            docs, self.model.predict(known), linked, strict=True
        ):
            relations += [found for again in restored for found in again.own(next(reread))]
            relations.sort(key=lambda relation: (relation.head, relation.tail))
            entities = [
                e if name == (e.name or e.text) else replace(e, name=name)
                for e, name in zip(doc.entities, names, strict=True)
            ]
            results.append(Doc(doc.text, entities, relations, doc.meta))
        return results

    def _in_known_types(self, docs: list[Doc]) -> list[Doc]:
        """Another tagger's PER or GPE is read as the model's PERSON or LOCATION."""
        rename = standard_names(self._types)
        labels = {entity.label for doc in docs for entity in doc.entities}
        if all(rename(label) == label for label in labels):
            return docs
        return [
            replace(doc, entities=[replace(e, label=rename(e.label)) for e in doc.entities])
            for doc in docs
        ]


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
