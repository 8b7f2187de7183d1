"""The stages in order: `load()` gives a Tagger, which turns texts into Docs."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

from turkner.doc import IDENTIFIER_LABELS, VALUE_LABELS, Doc, Entity
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.lexicon.resources import Resources
from turkner.ner.model import Card, Model
from turkner.ner.own_names import OwnName, OwnNames, read_names
from turkner.ner.recognizer import Recognizer
from turkner.normalize.changes import Normalized
from turkner.normalize.normalizer import Normalizer
from turkner.redact.finding.findings import PERSONAL_LABELS
from turkner.text.batches import checked_texts, in_batches
from turkner.text.brackets import balanced_spans, has_lone_bracket
from turkner.text.cleaning import clean, is_clean
from turkner.values.labels import PERSONAL, LabelChoice, Labels, choose_labels
from turkner.values.merging import UNNAMED, Merger
from turkner.values.patterns import OwnPattern, read_patterns
from turkner.values.reference import Today, reference_date
from turkner.values.triggers import NO_TRIGGERS, find_triggers

_CACHED_MENTIONS = 20_000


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
        own_labels = [name.label for name in names] + [pattern.label for pattern in patterns]
        self.own_labels = tuple(dict.fromkeys(own_labels))
        self._corrected = model.grammar_labels
        self._report(labels)
        self.recognizer = Recognizer(model, normalize, OwnNames(names) if names else None)
        self._name_of = lru_cache(_CACHED_MENTIONS)(self._span_name)

    def _choose(self, labels: Labels) -> LabelChoice:
        model = self.model
        return choose_labels(labels, model.labels, model.optional_labels, self.own_labels)

    def _report(self, labels: Labels) -> None:
        self._choice = choice = self._choose(labels)
        self._reported = frozenset(choice.reported)
        self._is_personal = PERSONAL in map(str.lower, choice.asked)
        self._merger = Merger(self._corrected, choice.added, self._patterns)

    def with_labels(self, labels: Labels) -> "Tagger":
        """A tagger that reports other labels, and shares this one's model and caches."""
        view = copy(self)
        view._report(labels)
        return view

    def with_model(self, model: Model) -> "Tagger":
        """A tagger with this one's lists and options, on a model that was adapted from its own."""
        return Tagger(model, *self._options())

    def _options(self) -> tuple[Any, ...]:
        asked = self._choice.asked
        return self._names, self._min_score, self._normalizes, asked, self._today, self._patterns

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that this tagger reports."""
        personal = (*PERSONAL_LABELS, *self.own_labels) if self._is_personal else ()
        return tuple(dict.fromkeys([*personal, *self._choice.reported]))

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
        days = self._reference_dates(today, len(visible))
        if self._is_personal:
            from turkner.redact.finding.finder import Finder

            return Finder(self, self.labels).docs(visible, days, self._min_score)
        docs = list(map(Doc, visible))
        cleaned = {i: clean(text) for i, text in enumerate(visible) if not is_clean(text)}
        for index, cleaning in cleaned.items():
            visible[index] = cleaning.text
        triggers = find_triggers(visible) if self._corrected else {}
        unfinished = self._add_model_spans(docs, visible).union(triggers)
        for index in range(len(docs)) if self._merger.reads_every_text else unfinished:
            doc, text = docs[index], visible[index]
            merged = self._merger.merge(
                text, doc.entities, triggers.get(index, NO_TRIGGERS), days[index]
            )
            if self.model.settled_values:
                merged = self.model.settle(doc.entities, merged)
            doc.entities = self._finished(merged)
        for index, cleaning in cleaned.items():
            for entity in docs[index].entities:
                entity.start, entity.end = cleaning.original_span(entity.start, entity.end)
                entity.text = docs[index].text[entity.start : entity.end]
        return docs

    def _add_model_spans(self, docs: list[Doc], texts: list[str]) -> set[int]:
        """Returns the texts that hold more than names to report. Unreported spans stay for now,
        since `2026 Dünya Kupası` holds no date even where events are not asked for."""
        unfinished = set()
        shown, min_score, name_of = self._choice.shown, self._min_score, self._name_of
        own = len(shown)
        apart = self._reported.intersection(shown, self.model.optional_labels)
        for index, start, end, number, score, suffixed in self.recognizer.find(texts, apart):
            label = shown[number] if number < own else self._names[number - own].label
            written = texts[index][start:end]
            name = name_of(written, number, label, suffixed)
            entity = Entity(start, end, label, written, score, name)
            if name is None or score < min_score or label not in self._reported:
                unfinished.add(index)
                if name is None and label not in VALUE_LABELS:
                    docs[index].entities += _balanced(texts[index], entity)
                    continue
            docs[index].entities.append(entity)
        return unfinished

    def _finished(self, entities: list[Entity]) -> list[Entity]:
        reported = [
            entity
            for entity in entities
            if entity.label in self._reported and (entity.score or 0) >= self._min_score
        ]
        for entity in reported:
            if entity.name == UNNAMED:
                entity.name = self.model.name(entity.text, entity.label)
        return reported

    def _reference_dates(self, today: Today | Sequence[Today], count: int) -> list[date | None]:
        if today is None or isinstance(today, str | date):
            return [reference_date(today) or self._today] * count
        if len(today) != count:
            raise InputError(
                f"got {len(today)} reference dates for {count} texts; give one for each, or one"
            )
        return [reference_date(day) or self._today for day in today]

    @cached_property
    def normalizer(self) -> Normalizer:
        """Also writes out the names that this tagger finds. Its `configured` sets options."""
        return self.resources.normalizer.with_tagger(self)

    def normalize(self, text: str) -> Normalized:
        """The text in standard spelling, with each change."""
        return self.normalizer.normalize(text)

    def name(self, text: str, label: str, before_apostrophe: bool = False) -> str:
        """The dictionary form of a mention: `sivasa` → `Sivas`."""
        return self.model.name(text, label, before_apostrophe)

    def main_name(self, name: str, label: str) -> str:
        """The name that a well-known alias stands for, `AK Parti` for `AKP`; else the name."""
        return self.resources.namer.main_name(name, label)

    def _span_name(self, text: str, number: int, label: str, suffixed: bool) -> str | None:
        """None for a value, and for a name that must first be parted from a lone bracket."""
        if number >= len(self.model.labels):
            return self._names[number - len(self.model.labels)].name
        if label in VALUE_LABELS:
            return None
        if self._corrected and has_lone_bracket(text):
            return None
        if not label or label in IDENTIFIER_LABELS:  # a model's own PHONE has no suffix to cut
            return text
        return self.model.name(text, label, suffixed)

    def __copy__(self) -> "Tagger":
        view = object.__new__(type(self))  # `copy` would otherwise go through `__reduce__`
        vars(view).update(vars(self))
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.model.to_tables(), *self._options())


def _balanced(text: str, entity: Entity) -> list[Entity]:
    return [
        Entity(start, end, entity.label, text[start:end], entity.score, UNNAMED)
        for start, end in balanced_spans(text, entity.start, entity.end)
    ]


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
