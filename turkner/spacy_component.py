"""`nlp.add_pipe("turkner")`. spaCy finds this module by its entry point."""

from collections.abc import Iterable, Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

from turkner.doc import Entity
from turkner.scale.settings import TaggerSettings
from turkner.store import Array

_TOKEN_COLUMNS = ["TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE", "ENT_ID", "ENT_KB_ID"]

for _field in ("name", "score", "value"):
    Span.set_extension(f"turkner_{_field}", default=None, force=True)


class Component:
    """Adds entities to `doc.ents`. Those that an earlier component set are kept."""

    def __init__(self, settings: TaggerSettings) -> None:
        self.settings = settings

    @property
    def labels(self) -> tuple[str, ...]:
        return self.settings.load().labels

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        tagger = self.settings.load()
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            for doc, found in zip(batch, tagger.batch([doc.text for doc in batch]), strict=True):
                _cut_tokens(doc, found.entities)
                _add_entities(doc, found.entities)
                yield doc


def _is_free(span: Span) -> bool:
    """Whether no earlier component has made these tokens an entity, or blocked them."""
    return all(token.ent_iob_ in ("", "O") for token in span)


def _cuts(doc: Doc, entities: list[Entity]) -> dict[int, list[int]]:
    """By token, the places where an entity ends inside it: to spaCy, `İzmir'de` is one token."""
    cuts: dict[int, set[int]] = {}
    for entity in entities:
        span = doc.char_span(entity.start, entity.end, alignment_mode="expand")
        if not span or not _is_free(span):
            continue
        for token, edge in ((span[0], entity.start), (span[-1], entity.end)):
            if 0 < edge - token.idx < len(token):
                cuts.setdefault(token.i, set()).add(edge - token.idx)
    return {index: sorted(places) for index, places in cuts.items()}


def _split(doc: Doc, cuts: dict[int, list[int]]) -> None:
    """The first piece takes the token's place in a parse, and the others hang from it."""
    with doc.retokenize() as retokenizer:
        for index, places in cuts.items():
            token = doc[index]
            pieces = [token.text[a:b] for a, b in zip([0, *places], [*places, None], strict=True)]
            head = (token, 0) if token.head == token else token.head
            retokenizer.split(token, pieces, [head, *[(token, 0)] * len(places)])


def _cut_tokens(doc: Doc, entities: list[Entity]) -> None:
    """Split tokens, and mend what spaCy then leaves wrong.

    It gives each new token the annotations of the next word, and moves neither the spans in
    `doc.spans`, which count tokens, nor the rows of the tensor.
    """
    if not (cuts := _cuts(doc, entities)):
        return
    sizes = np.ones(len(doc), np.intp)  # by old token, how many it becomes
    sizes[list(cuts)] += [len(places) for places in cuts.values()]
    starts = np.append(0, sizes.cumsum()).tolist()
    is_parsed, has_sentences = doc.has_annotation("DEP"), doc.has_annotation("SENT_START")
    columns: list[int | str] = ["DEP" if is_parsed else "SENT_START", *_TOKEN_COLUMNS]
    rows: Array = doc.to_array(columns).repeat(sizes, axis=0)  # new tokens by columns
    spans = {
        name: [(span.start, span.end, span.label, span.kb_id, span.id) for span in group]
        for name, group in doc.spans.items()
    }
    tensor, doc.tensor = doc.tensor, doc.tensor[:0]
    _split(doc, cuts)
    doc.tensor = tensor.repeat(sizes.tolist(), axis=0) if len(tensor) == len(sizes) else tensor
    added = [new for old in cuts for new in range(starts[old] + 1, starts[old + 1])]
    rows[added, 0] = doc.vocab.strings.add("dep") if is_parsed else 0
    doc.from_array(columns, rows)  # type: ignore[arg-type]
    for token in map(doc.__getitem__, added):
        token.lemma_ = token.lemma_ and token.text
        if has_sentences and not is_parsed:
            token.is_sent_start = False
    for name, group in spans.items():
        moved = [
            Span(doc, starts[start], starts[end], label, kb_id=kb_id, span_id=span_id)
            for start, end, label, kb_id, span_id in group
        ]
        doc.spans[name] = SpanGroup(doc, name=name, attrs=doc.spans[name].attrs, spans=moved)


def _add_entities(doc: Doc, entities: list[Entity]) -> None:
    spans = []
    for entity in entities:
        span = doc.char_span(entity.start, entity.end, entity.label)
        if span is not None and _is_free(span):
            span._.turkner_name = entity.name
            span._.turkner_score = entity.score
            span._.turkner_value = entity.value
            spans.append(span)
    doc.set_ents([*doc.ents, *spans])


@Language.factory(
    "turkner",
    default_config={
        "model": None,
        "names": None,
        "min_score": 0.0,
        "normalize": True,
        "labels": None,
        "today": None,
        "patterns": None,
    },
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    retokenizes=True,
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    names: str | None,
    min_score: float,
    normalize: bool,
    labels: str | list[str] | None,
    today: str | None,
    patterns: str | None,
) -> Component:
    """The settings are those of `turkner.load`."""
    settings = TaggerSettings(model, names, min_score, normalize, labels, today, patterns)
    settings.load()  # so that a bad path fails here, and not at the first text
    return Component(settings)
