"""The formulas behind each prediction of a Markov logic model."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.formats.terminal import one_line
from turkner.relations.candidates import candidates
from turkner.relations.model import RelationModel, likeliest
from turkner.relations.papers.markov.classifier import Formula, MarkovClassifier
from turkner.relations.schema import Arcs


class Explanation(NamedTuple):
    sentence: str
    a: Entity
    b: Entity
    arcs: Arcs
    score: float
    formulas: list[Formula]

    def to_dict(self) -> dict[str, Any]:
        return {
            "sentence": self.sentence,
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
            "relations": list(map(str, self.arcs)),
            "score": self.score,
            "formulas": [formula._asdict() for formula in self.formulas],
        }

    def to_text(self) -> str:
        relations = " ".join(map(str, self.arcs))
        lines = [f"{relations} {self.score:.3f}  a = {self.a.text}, b = {self.b.text}"]
        lines += [f"  {weight:+.2f}  {kind:<8}  {text}" for kind, text, weight in self.formulas]
        return "\n".join(map(one_line, lines))


def markov_classifier(model: RelationModel) -> MarkovClassifier:
    if not isinstance(model.classifier, MarkovClassifier):
        raise InputError(f"a {model.kind} model has no formulas; train one with --kind markov")
    return model.classifier


def explain(model: RelationModel, doc: Doc) -> Iterator[Explanation]:
    classifier = markov_classifier(model)
    sentences = candidates([doc], model.schema)
    if not sentences:
        return
    classes, chances = likeliest(model.probabilities(sentences))
    pairs = [(sentence, pair) for sentence in sentences for pair in sentence.pairs]
    reasons = classifier.formulas(sentences, classes)
    for (sentence, pair), number, chance, formulas in zip(
        pairs, classes, chances, reasons, strict=True
    ):
        if chance >= model.threshold:
            a, b = (sentence.entities[place] for place in pair)
            text = doc.text[sentence.start : sentence.end]
            yield Explanation(text, a, b, model.schema.classes[number], float(chance), formulas)
