"""The stages in order: `load()` gives a Tagger, which turns texts into Docs."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from datetime import date
from functools import lru_cache
from typing import Any

from turkner.doc import VALUE_LABELS, Doc, Entity, Value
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
from turkner.values.labels import LabelChoice, Labels, choose_labels
from turkner.values.patterns import OwnPattern, find_patterns, read_patterns
from turkner.values.reference import Today, reference_date

_CACHED_MENTIONS = 15_000


class Tagger:
    """Finds entities. One tagger can be shared among threads, and pickled."""

    def __init__(
        self,
        model: Model,
        names: Sequence[OwnName] = (),
        min_score: float = 0.0,
        normalize: bool = True,
        labels: Labels = None,
        today: Today = None,
        patterns: Sequence[OwnPattern] = (),
    ) -> None:
        if not 0 <= min_score <= 1:
            raise InputError(f"the minimum score is {min_score}; give a number from 0 to 1")
        self.model = model
        self._min_score = min_score
        self._normalizes = normalize
        self._names = names
        self._today = reference_date(today)
        self._patterns = patterns
        self._span_labels = [*model.labels, *(entry.label for entry in names)]
        self._own_labels = tuple(dict.fromkeys(entry.label for entry in (*names, *patterns)))
        self._choice = self._choose(labels)
        self.recognizer = Recognizer(model, normalize, OwnNames(names) if names else None)
        self._describe = lru_cache(_CACHED_MENTIONS)(self._name_and_value)

    def _choose(self, labels: Labels) -> LabelChoice:
        model = self.model
        return choose_labels(labels, model.labels, model.optional_labels, self._own_labels)

    def with_labels(self, labels: Labels) -> "Tagger":
        """A tagger that reports other labels, and shares this one's model and caches."""
        view = copy(self)
        view._choice = self._choose(labels)
        return view

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that this tagger reports."""
        return self._choice.reported

    @property
    def all_labels(self) -> tuple[str, ...]:
        """The labels that can be asked for."""
        return self._choose("all").reported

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

    def batch(self, texts: Sequence[str], today: Today | Sequence[Today] = None) -> list[Doc]:
        """A Doc for each text. A text's result never depends on the others.

        `today` is the reference date of all the texts, or one for each. Where it is None or empty,
        the tagger's own holds.
        """
        visible = list(checked_texts(texts, "tagger"))
        self._reference_dates(today, len(visible))
        docs = list(map(Doc, visible))
        cleaned = {i: clean(text) for i, text in enumerate(visible) if not is_clean(text)}
        for index, cleaning in cleaned.items():
            visible[index] = cleaning.text
        reported_as, own = self._choice.reported_as, len(self.model.labels)
        for index, start, end, number, score, suffixed in self.recognizer.find(visible):
            label = reported_as[number] if number < own else self._span_labels[number]
            if score < self._min_score or label is None or label not in self.labels:
                continue
            written = visible[index][start:end]
            name, amount = self._describe(written, number, label, suffixed)
            if isinstance(amount, dict):
                amount = amount.copy()  # or a caller's change to it would reach the cache
            docs[index].entities.append(Entity(start, end, label, written, score, name, amount))
        for doc, text in zip(docs, visible if self._patterns else (), strict=False):
            for entity in find_patterns(self._patterns, text):
                doc.entities = [
                    e for e in doc.entities if e.end <= entity.start or e.start >= entity.end
                ] + [entity] * (entity.label in self.labels)
            doc.entities.sort(key=lambda entity: entity.start)
        for index, cleaning in cleaned.items():
            for entity in docs[index].entities:
                entity.start, entity.end = cleaning.original_span(entity.start, entity.end)
                entity.text = docs[index].text[entity.start : entity.end]
        return docs

    def _reference_dates(self, today: Today | Sequence[Today], count: int) -> list[date | None]:
        if today is None or isinstance(today, str | date):
            return [reference_date(today) or self._today] * count
        if len(today) != count:
            raise InputError(
                f"got {len(today)} reference dates for {count} texts; give one for each, or one"
            )
        return [reference_date(day) or self._today for day in today]

    def normalize(self, text: str) -> Normalized:
        """The text in standard spelling, with each change."""
        return self.resources.normalizer.normalize(text)

    def _name_and_value(
        self, text: str, number: int, label: str, suffixed: bool
    ) -> tuple[str | None, Value | None]:
        if number >= len(self.model.labels):
            return self._names[number - len(self.model.labels)].name, None
        if label not in VALUE_LABELS:
            return self.resources.namer.name(text, label, suffixed), None
        return None, value(text, label)

    def __copy__(self) -> "Tagger":
        view = object.__new__(type(self))  # `copy` would otherwise go through `__reduce__`
        vars(view).update(vars(self))
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        options = self._names, self._min_score, self._normalizes, self._choice.asked
        return _unpickle, (self.model.to_tables(), *options, self._today, self._patterns)


def _unpickle(tables: Any, *options: Any) -> Tagger:
    return Tagger(Model.from_tables(tables), *options)


def load(
    model: StrPath | None = None,
    *,
    names: StrPath | None = None,
    min_score: float = 0.0,
    normalize: bool = True,
    labels: Labels = None,
    today: Today = None,
    patterns: StrPath | None = None,
    encoding: str = "utf-8",
) -> Tagger:
    """Open the bundled model, or a model file.

    `names` is a list of your own names, which win over the model. Entities scored under
    `min_score` are dropped. `normalize=False` hides the normalizer's spellings from the CRF.

    `labels` chooses what is reported: a list, a comma-separated string, or "all". Relative dates
    are counted from `today`. `patterns` is a file of your own labels and regular expressions.
    `encoding` is that of the two files.
    """
    loaded = Model.load(model)
    own_names = read_names(names, loaded.labels, encoding) if names else ()
    own_patterns = read_patterns(patterns, encoding) if patterns else ()
    return Tagger(loaded, own_names, min_score, normalize, labels, today, own_patterns)
