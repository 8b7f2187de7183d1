"""Several systems scored on several corpora: what `turkner evaluate` reports."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.bootstrap import Difference
from turkner.evaluation.calibration import calibration
from turkner.evaluation.dates import without_date_heads
from turkner.evaluation.entities import Scores, labels_of, score_entities, score_matches
from turkner.formats.corpus.labels import standard_names
from turkner.formats.corpus.spans import relabelled

System = Callable[[list[str]], Iterable[Doc]]


@dataclass(frozen=True)
class Result:
    """One corpus, or all of them together."""

    name: str
    gold: Sequence[Doc]
    scores: dict[str, Scores]  # by system
    unscored: Counter[str]  # the corpus's entities whose labels were left out

    @property
    def labels(self) -> tuple[str, ...]:
        return next(iter(self.scores.values())).labels

    def differences(self) -> dict[str, Difference]:
        """Each later system against the first."""
        (_, baseline), *others = self.scores.items()
        return {system: scores.compare(baseline) for system, scores in others}

    def to_dicts(self) -> list[dict[str, Any]]:
        changes = {name: {"against_first": d._asdict()} for name, d in self.differences().items()}
        return [
            {
                "file": self.name,
                "model": system,
                "texts": len(self.gold),
                "labels": list(self.labels),
                "unscored": dict(self.unscored),
                **scores.to_dict(),
                "calibration": [bucket._asdict() for bucket in calibration(scores)],
                **changes.get(system, {}),
            }
            for system, scores in self.scores.items()
        ]


@dataclass(frozen=True)
class Evaluation:
    files: list[Result]
    overall: Result  # pooled, with each file scored on its own labels

    @property
    def results(self) -> list[Result]:
        return [*self.files, self.overall] if len(self.files) > 1 else self.files

    def to_dict(self) -> dict[str, Any]:
        files = [record for result in self.files for record in result.to_dicts()]
        return {"files": files, "overall": self.overall.to_dicts()}


def _default_labels(name: str, gold: Sequence[Doc], known: Collection[str] | None) -> list[str]:
    present = labels_of(gold)
    if not present:
        raise InputError(f"{name}: has no entities; give a labelled file, or name --labels")
    if known is None:
        return list(present)
    if shared := [label for label in present if label in known]:
        return shared
    raise InputError(
        f"{name}: the model has none of its labels ({', '.join(present[:8])}); "
        "rename them with --map OLD=NEW, or choose another --model"
    )


def _pooled(files: list[Result]) -> Result:
    labels = [label for result in files for label in result.labels]
    scores = {
        system: score_matches([m for r in files for m in r.scores[system].matches], labels)
        for system in files[0].scores
    }
    gold = [doc for result in files for doc in result.gold]
    return Result("all files", gold, scores, sum((r.unscored for r in files), Counter()))


def evaluate(
    corpora: Mapping[str, Sequence[Doc]],
    systems: Mapping[str, System],
    *,
    labels: Iterable[str] | None = None,
    known: Collection[str] | None = None,
    ignore_date_heads: bool = False,
) -> Evaluation:
    """Score each system, such as `tagger.pipe`, on each corpus. Both are given by name.

    Without `labels`, a corpus is scored on the labels that it has and, if the systems' `known`
    labels are given, that are among those.
    """
    if not corpora or not systems:
        raise InputError("there is nothing to evaluate; give at least one corpus and one system")
    everything = [doc for docs in corpora.values() for doc in docs]
    usable = {*labels_of(everything), *(known or ())}
    rename = standard_names(usable)
    asked = [rename(label) for label in labels or ()]
    if unknown := [label for label in asked if label not in usable]:
        raise InputError(
            f"no file or model has the label {unknown[0]!r}; use one of {', '.join(sorted(usable))}"
        )
    chosen = {name: asked or _default_labels(name, docs, known) for name, docs in corpora.items()}
    texts = [doc.text for doc in everything]
    answers = {system: iter(predict(texts)) for system, predict in systems.items()}
    adjust = without_date_heads if ignore_date_heads else list[Doc]
    files = []
    for name, docs in corpora.items():
        gold, scores = adjust(docs), {}
        rename = standard_names([*labels_of(docs), *chosen[name]])
        for system, answer in answers.items():
            found = [relabelled(doc, rename, trim=False) for doc in islice(answer, len(gold))]
            scores[system] = score_entities(gold, adjust(found), chosen[name])
        unscored = Counter(e.label for d in gold for e in d.entities if e.label not in chosen[name])
        files.append(Result(name, gold, scores, unscored))
    return Evaluation(files, _pooled(files))
