"""`nlp.add_pipe("turkner")`. spaCy finds this module by its entry point."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from turkner.doc import Entity
from turkner.scale.settings import TaggerSettings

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


def _cut_tokens(doc: Doc, entities: list[Entity]) -> None:
    """Split the tokens that an entity ends inside: to spaCy, `İzmir'de` is one token."""
    edges = {offset for entity in entities for offset in (entity.start, entity.end)}
    with doc.retokenize() as retokenizer:
        for token in doc:
            cuts = [cut for cut in range(1, len(token)) if token.idx + cut in edges]
            if not cuts or token.ent_type:
                continue
            pieces = [token.text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
            # The first piece takes the token's place in a parse, and the others hang from it.
            head = (token, 0) if token.head == token else token.head
            retokenizer.split(token, pieces, [head, *[(token, 0)] * len(cuts)])


def _add_entities(doc: Doc, entities: list[Entity]) -> None:
    spans = []
    for entity in entities:
        span = doc.char_span(entity.start, entity.end, entity.label)
        if span is not None and not any(token.ent_type for token in span):
            span._.turkner_name = entity.name
            span._.turkner_score = entity.score
            span._.turkner_value = entity.value
            spans.append(span)
    doc.set_ents([*doc.ents, *spans])


@Language.factory(
    "turkner",
    default_config={"model": None, "names": None, "min_score": 0.0, "normalize": True},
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
) -> Component:
    """The settings are those of `turkner.load`."""
    settings = TaggerSettings(model, names, min_score, normalize)
    settings.load()  # so that a bad path fails here, and not at the first text
    return Component(settings)
