"""Table IV of Çelikkaya, Torunoğlu and Eryiğit (2013): feature sets against normalization."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.evaluation.entities import score_entities
from turkner.learning.noise import in_lower_case
from turkner.learning.train import Settings, train
from turkner.normalize.normalizer import Normalizer
from turkner.pipeline import Tagger, load
from turkner.text.tokens import Kind, tokenize

PAPER_MODELS = ("A", "B", "C")
AS_WRITTEN = "no normalization"


class Row(NamedTuple):
    condition: str
    model: str
    f1: dict[str, float]  # by test corpus, on the three name types


def _tag_normalized(tagger: Tagger, normalizer: Normalizer, docs: Sequence[Doc]) -> Iterator[Doc]:
    """Tag the normalized texts, and move each span back onto whole tokens of the original."""
    results = [normalizer.normalize(doc.text) for doc in docs]
    for doc, result, tagged in zip(
        docs, results, tagger.pipe(r.text for r in results), strict=True
    ):
        tokens = [token for token in tokenize(doc.text) if token.kind is not Kind.SUFFIX]
        entities: list[Entity] = []
        for entity in tagged.entities:
            start, end = result.original_span(entity.start, entity.end)
            before = bisect_left(tokens, end, key=attrgetter("start"))
            end = tokens[before - 1].end if before else start
            if start < end and (not entities or entities[-1].end <= start):
                entities.append(Entity(start, end, entity.label, doc.text[start:end]))
        yield Doc(doc.text, entities)


def _scores(
    tagger: Tagger, normalizer: Normalizer | None, tests: Mapping[str, Sequence[Doc]]
) -> dict[str, float]:
    scores = {}
    for name, docs in tests.items():
        found = (
            _tag_normalized(tagger, normalizer, docs)
            if normalizer
            else tagger.pipe(d.text for d in docs)
        )
        scores[name] = score_entities(docs, list(found), NAME_LABELS).overall.f1
    return scores


def run_experiment(
    docs: Sequence[Doc],
    tests: Mapping[str, Sequence[Doc]],
    iterations: int = Settings.iterations,
    progress: bool = False,
) -> list[Row]:
    """Train Models A, B and C on `docs`, and score them and the default model on each test."""
    default = load()
    normalizer = default.resources.normalizer
    conditions = {
        AS_WRITTEN: None,
        "normalized": normalizer.configured(capitalization="off"),
        "normalized + capitalized": normalizer.configured(capitalization="naive"),
        "normalized + capitalized by context": normalizer,
    }

    def trained(features: str, training: Sequence[Doc]) -> Tagger:
        return Tagger(
            train(training, Settings(features=features, iterations=iterations), progress=progress)
        )

    taggers = {name: trained(name, docs) for name in PAPER_MODELS}
    rows = [
        Row(condition, name, _scores(tagger, preparation, tests))
        for condition, preparation in conditions.items()
        for name, tagger in taggers.items()
    ]
    lower_cased = trained("C", [in_lower_case(doc) for doc in docs])
    rows.append(Row("trained in lower case", "C", _scores(lower_cased, None, tests)))
    rows.append(Row("its own normalizer", "default", _scores(default, None, tests)))
    return rows
