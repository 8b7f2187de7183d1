"""The stages in order: `load()` gives a Tagger, which turns texts into Docs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from turkner.doc import NAME_LABELS, Doc, Entity, Value
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.lexicon.resources import Resources
from turkner.names.values import value
from turkner.ner.model import Card, Model
from turkner.ner.own_names import OwnName, OwnNames, read_names
from turkner.ner.recognizer import Recognizer
from turkner.normalize.changes import Normalized
from turkner.text.batches import checked_texts, in_batches
from turkner.text.cleaning import clean, is_clean

_CACHED_MENTIONS = 15_000


class Tagger:
    """Finds entities. One tagger can be shared among threads, and pickled."""

    def __init__(
        self,
        model: Model,
        names: Sequence[OwnName] = (),
        min_score: float = 0.0,
        normalize: bool = True,
    ) -> None:
        if not 0 <= min_score <= 1:
            raise InputError(f"the minimum score is {min_score}; give a number from 0 to 1")
        self.model = model
        self._min_score = min_score
        self._normalizes = normalize
        self._names = names
        self._span_labels = [*model.labels, *(entry.label for entry in names)]
        self.recognizer = Recognizer(model, normalize, OwnNames(names) if names else None)
        self._describe = lru_cache(_CACHED_MENTIONS)(self._name_and_value)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._span_labels))

    @property
    def card(self) -> Card:
        return self.model.card

    @property
    def resources(self) -> Resources:
        return self.model.resources

    def __call__(self, text: str) -> Doc:
        return self.batch([text])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[Doc]:
        """A Doc for each text, in order. Texts are read a batch ahead, and no further."""
        for batch in in_batches(checked_texts(texts, "tagger"), len):
            yield from self.batch(batch)

    def batch(self, texts: Sequence[str]) -> list[Doc]:
        """A Doc for each text. A text's result never depends on the others."""
        visible = list(checked_texts(texts, "tagger"))
        docs = list(map(Doc, visible))
        cleaned = {i: clean(text) for i, text in enumerate(visible) if not is_clean(text)}
        for index, cleaning in cleaned.items():
            visible[index] = cleaning.text
        labels, describe = self._span_labels, self._describe
        for index, start, end, number, score, suffixed in self.recognizer.find(visible):
            if score < self._min_score:
                continue
            label, doc, written = labels[number], docs[index], visible[index][start:end]
            name, amount = describe(written, number, suffixed)
            if isinstance(amount, dict):
                amount = amount.copy()  # or a caller's change to it would reach the cache
            if index in cleaned:
                start, end = cleaned[index].original_span(start, end)
                written = doc.text[start:end]
            doc.entities.append(Entity(start, end, label, written, score, name, amount))
        return docs

    def normalize(self, text: str) -> Normalized:
        """The text in standard spelling, with each change."""
        return self.resources.normalizer.normalize(text)

    def _name_and_value(
        self, text: str, number: int, suffixed: bool
    ) -> tuple[str | None, Value | None]:
        if number >= len(self.model.labels):
            return self._names[number - len(self.model.labels)].name, None
        label = self.model.labels[number]
        if label in NAME_LABELS:
            return self.resources.namer.name(text, label, suffixed), None
        return None, value(text, label)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.model.to_tables(), self._names, self._min_score, self._normalizes)


def _unpickle(tables: Any, *options: Any) -> Tagger:
    return Tagger(Model.from_tables(tables), *options)


def load(
    model: StrPath | None = None,
    *,
    names: StrPath | None = None,
    min_score: float = 0.0,
    normalize: bool = True,
) -> Tagger:
    """Open the bundled model, or a model file.

    `names` is a list of your own names, which win over the model. Entities scored under
    `min_score` are dropped. `normalize=False` hides the normalizer's spellings from the CRF.
    """
    loaded = Model.load(model)
    return Tagger(loaded, read_names(names, loaded.labels) if names else (), min_score, normalize)
