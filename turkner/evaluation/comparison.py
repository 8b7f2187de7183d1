"""Several systems scored on several corpora: what `turkner evaluate` reports."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.bootstrap import Difference
from turkner.evaluation.calibration import calibration
from turkner.evaluation.dates import without_date_heads
from turkner.evaluation.entities import Scores, labels_of, score_entities, score_matches
from turkner.evaluation.partial_labels import judgeable
from turkner.formats.corpus.labels import standard_names
from turkner.formats.corpus.spans import check_offsets, relabelled

if TYPE_CHECKING:
    from turkner.pipeline import Tagger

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

    def __repr__(self) -> str:
        f1 = ", ".join(
            f"{name} {100 * s.overall.f1:.1f}" for name, s in self.overall.scores.items()
        )
        return f"<Evaluation of {len(self.overall.gold):,} text(s), F1: {f1}>"

    @property
    def scores(self) -> Scores:
        """Those of the first or only system, on all the corpora together."""
        return next(iter(self.overall.scores.values()))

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
    standard = standard_names(known)
    if shared := [label for label in present if standard(label) in known]:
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


def _offered(tagger: "Tagger") -> tuple[str, ...]:
    """All that can be asked of the tagger, unless it was loaded with a choice of labels."""
    has_choice = tagger.labels != tagger.with_labels(None).labels
    return tagger.labels if has_choice else tagger.all_labels


def _tag_like(tagger: "Tagger", docs: Sequence[Doc], labels: Iterable[str]) -> Iterable[Doc]:
    """Ask for further labels only where the corpus has them: else a product is an organization."""
    offered = _offered(tagger)
    further = set(map(standard_names(offered), labels)).intersection(offered)
    return tagger.with_labels(["default", *sorted(further)]).pipe(doc.text for doc in docs)


def _asked_labels(labels: Iterable[str], usable: Collection[str]) -> list[str]:
    asked = list(map(standard_names(usable), labels))
    if unknown := [label for label in asked if label not in usable]:
        raise InputError(
            f"no file or model has the label {unknown[0]!r}; use one of {', '.join(sorted(usable))}"
        )
    return asked


def _named_corpora(corpora: Mapping[str, Sequence[Doc]] | Iterable[Doc]) -> dict[str, list[Doc]]:
    given = corpora if isinstance(corpora, Mapping) else {"corpus": corpora}
    named = {}
    for name, docs in given.items():
        named[name] = list(docs) if isinstance(docs, Iterable) else [docs]
        if not isinstance(docs, Iterable) or not all(isinstance(d, Doc) for d in named[name]):
            raise InputError(f"{name}: is not a list of Docs; read a file with read_corpus(path)")
        check_offsets(name, named[name])
    return named


def evaluate(
    corpora: Mapping[str, Sequence[Doc]] | Iterable[Doc],
    systems: "Mapping[str, Tagger | System] | Tagger | System",
    *,
    labels: Iterable[str] | None = None,
    known: Collection[str] | None = None,
    ignore_date_heads: bool = False,
) -> Evaluation:
    """Score a tagger on labelled Docs, or several systems on several corpora, each given by name.

    A system is a tagger, or a function from a list of texts to their Docs. A corpus is scored on
    those of its labels that are `known`: by default the taggers', or all if there is a function.
    `labels` names others to score, or is "all" for all of each corpus's.
    """
    corpora = _named_corpora(corpora)
    systems = systems if isinstance(systems, Mapping) else {"model": systems}
    if not corpora or not systems:
        raise InputError("there is nothing to evaluate; give at least one corpus and one system")
    if not all(map(callable, systems.values())):
        raise InputError("a system must be a tagger or a function; open a model with load(path)")
    # The pipeline imports this layer, so a tagger is known by its methods and not by its class.
    taggers = {n: cast("Tagger", s) for n, s in systems.items() if hasattr(s, "with_labels")}
    offered = {label for tagger in taggers.values() for label in _offered(tagger)}
    if known is None and len(taggers) == len(systems):
        known = offered
    labels = [s.strip() for s in (labels.split(",") if isinstance(labels, str) else labels or ())]
    if labels == ["all"]:
        labels, known = [], None
    everything = [doc for docs in corpora.values() for doc in docs]
    asked = _asked_labels(labels, {*labels_of(everything), *offered, *(known or ())})
    chosen = {name: asked or _default_labels(name, docs, known) for name, docs in corpora.items()}
    # A function gets all the texts at once, since one file of predictions covers every corpus.
    texts = [doc.text for doc in everything]
    answers = {n: iter(cast(System, s)(texts)) for n, s in systems.items() if n not in taggers}
    adjust = without_date_heads if ignore_date_heads else list[Doc]
    files = []
    for name, docs in corpora.items():
        gold, scores = adjust(docs), {}
        in_use = [*labels_of(docs), *chosen[name]]
        rename = standard_names(in_use)
        for system in systems:
            if system in taggers:
                answer = _tag_like(taggers[system], docs, in_use)
            else:
                answer = islice(answers[system], len(docs))
            found = adjust(relabelled(doc, rename, trim=False) for doc in answer)
            scores[system] = score_entities(gold, map(judgeable, gold, found), chosen[name])
        unscored = Counter(e.label for d in gold for e in d.entities if e.label not in chosen[name])
        files.append(Result(name, gold, scores, unscored))
    return Evaluation(files, _pooled(files))
