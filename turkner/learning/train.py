"""`train`: labelled texts in, a model out, from nothing or on top of a base."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import PureWindowsPath

from turkner.doc import NAME_LABELS, VALUE_LABELS, Doc, Entity
from turkner.errors import InputError
from turkner.evaluation.entities import Scores, labels_of, score_entities
from turkner.evaluation.partial_labels import judgeable
from turkner.learning.adapting.rehearsal import rehearsal_texts
from turkner.learning.adapting.training import adapt_tagger
from turkner.learning.calibration import calibrate
from turkner.learning.corpora import (
    Corpora,
    Notify,
    StatedMarks,
    checked_corpora,
    label_corpora,
    label_spelling,
    respelled,
    user_lesson,
)
from turkner.learning.crf.training import train_on_corpus
from turkner.learning.defaults import ADAPTING_C2, Optimizer
from turkner.learning.noise import noisy_copies
from turkner.learning.term_list import with_terms
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS, Template
from turkner.ner.model import Card, Model, Source, mention_code
from turkner.pipeline import Tagger

_STANDARD_LABELS = NAME_LABELS + VALUE_LABELS
# A user's labels are often told apart by the words around them, more than names are.
_PHRASE_TEMPLATES = (
    Template.parse("stem", 3),
    *map(Template.parse, ("stem@-1 stem", "stem stem@1", "stem@1 stem@2", "stem last_cluster")),
)
_CONVENTION = 30  # so many mistakes of the grammar's on one label are no single cases


@dataclass(frozen=True)
class Settings:
    base: Model | None = None  # a model to build on; its feature set is kept
    features: str = "full"
    c1: float = Optimizer.c1  # from nothing only
    c2: float | None = None  # the default depends on whether there is a base
    iterations: int = Optimizer.iterations
    noise: float = 0.0  # the share of texts that also get a carelessly typed copy
    # The labels of which the corpora give every mention, for all or by name; inferred if None.
    marks: StatedMarks = None
    raw: Sequence[str] = ()  # unlabelled texts of the same kind, for adapting
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 <= self.c1 < inf and 0 <= self.penalty < inf and 0 <= self.noise <= 1):
            raise InputError("give c1 and c2 as numbers from 0 up, and the noise from 0 to 1")
        if self.features not in FEATURE_SETS:
            raise InputError(
                f"there is no feature set {self.features!r}; choose from {', '.join(FEATURE_SETS)}"
            )
        if self.iterations < 1 or self.seed < 0:
            raise InputError("give at least 1 iteration, and a seed from 0 up")
        if self.raw and not self.base:
            raise InputError("raw text helps only in adapting; give a base, such as default")

    @property
    def penalty(self) -> float:
        """The c2 in force."""
        return (ADAPTING_C2 if self.base else Optimizer.c2) if self.c2 is None else self.c2


def word_total(docs: Sequence[Doc]) -> int:
    return sum(len(doc.text.split()) for doc in docs)


def _named(corpora: Corpora | Sequence[Doc]) -> Corpora:
    return corpora if isinstance(corpora, Mapping) else {"training data": corpora}


def prepare(
    corpora: Corpora | Sequence[Doc], settings: Settings, notify: Notify = lambda _: None
) -> list[Doc]:
    """The texts that training reads, checked, and each with the labels that it marks."""
    base = settings.base
    named = checked_corpora(_named(corpora), base.labels if base else ())
    if not (base and any(named.values())) and not labels_of(d for c in named.values() for d in c):
        raise InputError(f"{', '.join(named)}: has no entities; give a corpus with labelled spans")
    return label_corpora(named, base, base or Model.load(), settings.marks, notify)


def tag_as_labelled(model: Model, docs: Sequence[Doc], labels: Iterable[str]) -> list[Doc]:
    """Tag texts as `tag` would, but also with those optional labels that are among `labels`."""
    asked = [label for label in labels if label in model.optional_labels]
    return list(Tagger(model, labels=["default", *asked]).pipe(doc.text for doc in docs))


def score_model(model: Model, gold: Sequence[Doc]) -> Scores:
    gold = respelled(gold, label_spelling({}, model.labels))
    found = tag_as_labelled(model, gold, labels_of(gold))
    return score_entities(gold, map(judgeable, gold, found))


def _overrule_grammar(model: Model, docs: Sequence[Doc]) -> Model:
    """Keep the grammar from undoing the user's labels.

    It gives up a label for which the user has other conventions, and otherwise single mentions.
    """
    mistakes = []
    for grammar in (model.grammar_labels, ()):
        tagger = Tagger(replace(model, grammar_labels=grammar, settled_values=frozenset()))
        wrong: dict[tuple[int, int, int, str], Entity] = {}
        for number, found in enumerate(tagger.pipe(doc.text for doc in docs)):
            given, judged = (
                {(number, e.start, e.end, e.label): e for e in doc.entities}
                for doc in (docs[number], judgeable(docs[number], found))
            )
            wrong |= {span: (given | judged)[span] for span in given.keys() ^ judged.keys()}
        mistakes.append(wrong)
    undone = [entity for span, entity in mistakes[0].items() if span not in mistakes[1]]
    counts = Counter(entity.label for entity in undone)
    mentions = Counter(entity.label for doc in docs for entity in doc.entities)
    labels = [x for x in model.grammar_labels if counts[x] < max(_CONVENTION, mentions[x] / 2)]
    settled = model.settled_values.union(map(mention_code, undone))
    return replace(model, grammar_labels=tuple(labels), settled_values=settled)


def _adapt(docs: Sequence[Doc], base: Model, settings: Settings, progress: bool) -> Model:
    given = labels_of(docs)
    own = [label for label in given if label not in _STANDARD_LABELS or label not in base.labels]
    # A label that the user gives is one that the user wants to see.
    optional = {label: shown for label, shown in base.optional_labels.items() if label not in given}
    lesson = user_lesson(docs, optional)
    copies = list(noisy_copies(lesson.docs, settings.noise, settings.seed))
    model = adapt_tagger(
        base,
        replace(lesson, docs=[*lesson.docs, *copies]),
        own,
        settings.raw,
        Optimizer(0, settings.penalty, settings.iterations),
        settings.seed,
        progress,
    )
    own_labels = {*base.own_labels, *own}.difference(_STANDARD_LABELS)
    model = replace(
        model,
        optional_labels=optional,
        own_labels=tuple(label for label in model.labels if label in own_labels),
    )
    model = with_terms(model, lesson, rehearsal_texts())
    return _overrule_grammar(model, docs) if model.grammar_labels else model


def _from_nothing(docs: Sequence[Doc], settings: Settings, progress: bool) -> Model:
    templates = FEATURE_SETS[settings.features]
    if settings.features == "full":
        templates = (*templates, *_PHRASE_TEMPLATES)
    features = Features(templates, Model.load().resources)
    optimizer = Optimizer(settings.c1, settings.penalty, settings.iterations)
    lesson = user_lesson(docs, {})
    labels = labels_of(docs)
    marks = [set(lesson.marked_in(doc) or ()) for doc in docs]
    for label in labels:
        if not any(label in marked for marked in marks):
            raise InputError(
                f"no text gives all its {label} mentions, so nothing shows where there is none; "
                "add fully labelled texts, or build on a base"
            )
    texts = [*docs, *noisy_copies(docs, settings.noise, settings.seed)]
    if settings.features != "full":
        from turkner.learning.crfsuite import fit_model  # which takes a second to import

        if not all(marked.issuperset(labels) for marked in marks):
            raise InputError(
                f"Model {settings.features} needs every label to be marked in every text; "
                "use the full features, or --marks all if it is"
            )
        return fit_model(texts, features, optimizer, progress=progress)
    model = train_on_corpus(texts, features, optimizer, settings.seed, progress)
    own = tuple(label for label in model.labels if label not in _STANDARD_LABELS)
    model = replace(model, own_labels=own)
    return with_terms(model, lesson, rehearsal_texts()) if own else model


def fit(docs: Sequence[Doc], settings: Settings, progress: bool = False) -> Model:
    """Train on texts that `prepare` gave, or on some of them."""
    if settings.base:
        return _adapt(docs, settings.base, settings, progress)
    return _from_nothing(docs, settings, progress)


def finish(model: Model, corpora: Corpora, settings: Settings, dev: Sequence[Doc]) -> Model:
    """Give a fitted model its card, and calibrate it on `dev`."""
    # Only a file's own name: its folders may name a person or a client.
    sources = tuple(
        Source(PureWindowsPath(name).name, word_total(docs)) for name, docs in corpora.items()
    )
    if settings.base:
        old = settings.base.card
        name = f"adapted from {old.name.removeprefix('adapted from ')}"
        card = Card(name, old.features, old.sources + sources, old.notes)
    else:
        note = "Its morphology, normalizer, clusters and name lists are those of the default model."
        card = Card("custom", settings.features, sources, (note,))
    if dev:
        model = calibrate(model, [respelled(dev, label_spelling({}, model.labels))])
        f1 = score_model(model, dev).overall.f1
        card = replace(card, scores={"dev": {"all labels": round(100 * f1, 1)}})
    return replace(model, card=card)


def train(
    corpora: Corpora | Sequence[Doc],
    settings: Settings | None = None,
    *,
    dev: Sequence[Doc] = (),
    progress: bool = False,
    notify: Notify = lambda _: None,
) -> Model:
    """Train on texts, or on several corpora by name. `dev` calibrates the scores and is scored.

    `notify` is told when a corpus is not taken at its word, such as one that looks half-labelled.
    """
    settings = settings or Settings()
    model = fit(prepare(corpora, settings, notify), settings, progress)
    return finish(model, _named(corpora), settings, dev)
