"""Checks a user's corpora, and makes lessons of them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.formats.corpus.labels import standard_names
from turkner.formats.corpus.spans import check_offsets
from turkner.learning.lessons import Lesson
from turkner.learning.marks import infer_marks, labelled_mentions, states_marks
from turkner.ner.model import Model
from turkner.pipeline import Tagger
from turkner.text.casing import fold

Corpora = Mapping[str, Sequence[Doc]]
# The labels that every corpus marks, or those of some corpora by name. "all" stands for all.
StatedMarks = Collection[str] | Mapping[str, Collection[str]] | None
Notify = Callable[[str], object]

ALL = "all"


def _is_stretch(stretch: object, doc: Doc) -> bool:
    if not isinstance(stretch, dict):
        return False
    start, end = stretch.get("start"), stretch.get("end")
    return type(start) is int and type(end) is int and 0 <= start < end <= len(doc.text)


def _check_statements(name: str, docs: Sequence[Doc]) -> None:
    for number, doc in enumerate(docs, 1):
        marks, stretches = doc.meta.get("marks", []), doc.meta.get("not_entities", [])
        if not isinstance(doc.meta.get("complete", True), bool):
            problem = '"complete" must be true or false'
        elif not isinstance(marks, list | tuple) or not all(isinstance(m, str) for m in marks):
            problem = '"marks" must be a list of labels'
        elif not isinstance(stretches, list) or not all(_is_stretch(s, doc) for s in stretches):
            problem = '"not_entities" must be a list of {"start", "end"} within the text'
        else:
            continue
        raise InputError(f"{name}: text {number}: {problem}; correct the field, or rename it")


def label_spelling(corpora: Corpora, known: Sequence[str]) -> Callable[[str], str]:
    """Gives `Product` and `PRODUCT` one spelling: the base's, or else the commoner."""
    counts = Counter(e.label for docs in corpora.values() for doc in docs for e in doc.entities)
    spellings = {fold(label): label for label, _ in reversed(counts.most_common())}
    spellings |= {fold(label): label for label in known}
    return lambda label: label if label in known else spellings.get(fold(label), label)


def respelled(docs: Sequence[Doc], spell: Callable[[str], str]) -> list[Doc]:
    return [
        doc
        if all(spell(entity.label) == entity.label for entity in doc.entities)
        else replace(doc, entities=[replace(e, label=spell(e.label)) for e in doc.entities])
        for doc in docs
    ]


def checked_corpora(corpora: Corpora, known: Sequence[str]) -> dict[str, list[Doc]]:
    for name, docs in corpora.items():
        _check_statements(name, docs)
        check_offsets(name, docs)
    # A corpus that only has `date` may mean a label of its own, and not the base's DATE.
    given = {e.label for docs in corpora.values() for doc in docs for e in doc.entities}
    spell = label_spelling(corpora, [label for label in known if label in given])
    return {name: respelled(docs, spell) for name, docs in corpora.items()}


def _stated_marks(
    marks: StatedMarks, corpora: Corpora, labels: Sequence[str]
) -> dict[str, set[str]]:
    by_name = marks if isinstance(marks, Mapping) else dict.fromkeys(corpora, marks or ())
    standard, stated = standard_names(labels), {}
    for name, given in by_name.items():
        if name not in corpora:
            raise InputError(f"marks are given for {name}; name one of {', '.join(corpora)}")
        stated[name] = set(map(standard, given.split(",") if isinstance(given, str) else given))
        if ALL in stated[name]:
            stated[name] = set(labels)
        for label in sorted(stated[name].difference(labels)):
            raise InputError(
                f"{name} is said to mark {label!r}, which no text or base has; "
                f"choose from {', '.join(labels)}, or {ALL}"
            )
    return stated


def _with_marks(doc: Doc, marks: Collection[str]) -> Doc:
    return replace(doc, meta=doc.meta | {"marks": sorted(marks)})


def label_corpora(
    corpora: Corpora, base: Model | None, judge: Model, marks: StatedMarks, notify: Notify
) -> list[Doc]:
    """The texts to learn from. Each says what it marks, so that any part of them can be used."""
    known = base.labels if base else ()
    given = {e.label for docs in corpora.values() for doc in docs for e in doc.entities}
    labels = (*known, *sorted(given.difference(known)))
    stated, standard = _stated_marks(marks, corpora, labels), standard_names(labels)
    tagger = Tagger(replace(judge, grammar_labels=()))
    labelled = []
    for name, docs in corpora.items():
        others = [doc for other in corpora if other != name for doc in corpora[other]]
        inferred = infer_marks(docs, tagger, labelled_mentions(others), stated.get(name))
        marked = inferred.labels.intersection(labels)
        for label, missed in inferred.stray.items():
            if base or any(e.label == label for doc in others for e in doc.entities):
                notify(
                    f"{name}: leaves at least {missed:,} {label} mentions unlabelled, so only the "
                    "given ones are learned; --marks overrides this"
                )
            else:
                marked |= {label}  # nothing else could show where the label is absent
        if inferred.unfinished:
            notify(
                f"{name}: looks half-labelled, so {len(inferred.unfinished):,} texts without "
                'labels are left out; give a text "complete": true if it has no entity'
            )
        if not marked and not any(doc.entities or states_marks(doc) for doc in docs):
            hint = ", or use --marks all if these texts truly have none" if labels else ""
            raise InputError(f"{name}: has no entities; give a corpus with labelled spans{hint}")
        # A record that lists the labels of the tool that made it does not know of a new one.
        listed = {standard(label) for doc in docs for label in doc.meta.get("marks", ())}
        added = marked.difference(known, listed)
        for number, doc in enumerate(docs):
            if "marks" in doc.meta:
                labelled.append(_with_marks(doc, {*map(standard, doc.meta["marks"]), *added}))
            elif number not in inferred.unfinished:
                labelled.append(_with_marks(doc, marked))
    return labelled


def user_lesson(docs: Sequence[Doc], optional: Mapping[str, str | None]) -> Lesson:
    """A label that the base's `optional` ones are reported as takes those in as well."""
    reported_as = {label: shown for label, shown in optional.items() if shown}
    may_be = {
        shown: [label for label in reported_as if reported_as[label] == shown]
        for shown in reported_as.values()
    }
    widened = []
    for doc in docs:
        marks = doc.meta["marks"]
        widened.append(_with_marks(doc, {*marks, *(x for m in marks for x in may_be.get(m, ()))}))
    return Lesson(widened, may_be=may_be)
