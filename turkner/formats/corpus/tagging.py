"""Between spans and a tag for each token: BIO, IO, BILOU and BIOES."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from turkner.doc import Doc
from turkner.formats.corpus.labels import OUTSIDE
from turkner.formats.corpus.records import Malformed, Reading, checked_label, make_entity, quoted
from turkner.formats.corpus.spans import without_overlaps
from turkner.formats.corpus.suffixes import rejoined
from turkner.text.tokens import tokenize

Scheme = Literal["bio", "io", "bilou"]
Span = tuple[int, int]
Tag = tuple[str, str]  # the place in the entity (B, I, L, U, E, S, or "" if not given), the label

NO_ENTITY: Tag = ("", OUTSIDE)
_PREFIXED = re.compile(r"(?i:(?P<place>[BILUES]))[-_](?P<label>\S.*)", re.ASCII)
_SUFFIXED = re.compile(r"(?P<label>[A-Z]+)-(?P<place>[BILUES])")


@lru_cache(maxsize=1024)
def parse_tag(written: str) -> Tag | None:
    """`B-PER`, `PER-B`, a bare `PER` or `O`. None for anything else."""
    if written in ("O", "o"):
        return NO_ENTITY
    if match := _PREFIXED.fullmatch(written) or _SUFFIXED.fullmatch(written):
        return match["place"].upper(), match["label"]
    return ("", written) if written[:1].isalpha() and written[-1].isalnum() else None


def named_tag(written: object, tag_names: Sequence[str]) -> Tag:
    """A tag given by its name, or by its number in `tag_names`."""
    name = str(written).strip() if type(written) in (str, int) else ""
    if name.isascii() and name.isdigit() and len(name) < 10:
        if int(name) >= len(tag_names):
            raise Malformed(
                f"has the number {name} for a tag; name all the numbers in their order, "
                "as in --tag-names O,B-PER,I-PER"
            )
        name = tag_names[int(name)]
    if tag := parse_tag(name):
        return tag
    raise Malformed(f"has the tag {quoted(written)}; write O, or a tag such as B-PER")


def _locate(words: Sequence[str], text: str) -> list[Span] | None:
    """Where the words lie, if the text is made of just these."""
    spans = []
    position = 0
    for word in words:
        start = text.find(word, position)
        if start < 0 or not _is_blank(text[position:start]):
            return None
        position = start + len(word)
        spans.append((start, position))
    return spans if _is_blank(text[position:]) else None


def _is_blank(gap: str) -> bool:
    return not gap or gap.isspace() or not tokenize(gap)


def entity_runs(tags: Sequence[Tag], reading: Reading) -> Iterator[tuple[int, int, str]]:
    """Each entity's first and last token. As in conlleval, a stray `I-` starts one."""
    first = 0
    for n, (place, label) in enumerate(tags):
        next_place, next_label = tags[n + 1] if n + 1 < len(tags) else NO_ENTITY
        is_edge = next_place in ("B", "U", "S") or place in ("L", "U", "E", "S")
        if is_edge or next_label.upper() != label.upper():
            if label != OUTSIDE:
                reading.stray_tags += tags[first][0] == "I"
                yield first, n, label
            first = n + 1


def tagged_doc(
    words: list[str], tags: Sequence[Tag], fields: dict[str, object], reading: Reading
) -> Doc:
    """The text is the `text` field where the words spell it, and else the words joined."""
    given = fields.get("text")
    spans = _locate(words, given) if isinstance(given, str) else None
    is_given = spans is not None
    text = str(fields.pop("text")) if is_given else " ".join(filter(None, words))
    if spans is None:
        spans = _locate(words, text) or []
        if "text" in fields:
            fields["input_text"] = fields.pop("text")
    entities = []
    for first, last, label in entity_runs(tags, reading):
        if filled := [(start, end) for start, end in spans[first : last + 1] if start < end]:
            entities.append(make_entity(text, filled[0][0], filled[-1][1], checked_label(label)))
    # Kept so that the corpus's own tokens survive a conversion there and back.
    doc = Doc(text, entities, meta={**fields, "tokens": list(filter(None, words))})
    return doc if is_given else rejoined(doc)


def _token_spans(doc: Doc) -> list[Span]:
    words = doc.meta.get("tokens")
    if isinstance(words, list) and all(map(_is_token, words)):
        spans = _locate(words, doc.text)
        if spans is not None:
            return spans
    return [(token.start, token.end) for token in tokenize(doc.text)]


def _is_token(word: object) -> bool:
    return isinstance(word, str) and word.isprintable() and bool(word) and word == word.strip()


def _place(scheme: Scheme, is_first: bool, is_last: bool) -> str:
    if scheme == "bilou" and is_last:
        return "U" if is_first else "L"
    return "B" if is_first and scheme != "io" else "I"


def tagged_tokens(doc: Doc, scheme: Scheme = "bio") -> tuple[list[Span], list[str]]:
    """Each token's span and tag. A token is cut where an entity starts or ends inside it."""
    entities = without_overlaps(doc).entities
    edges = [edge for entity in entities for edge in (entity.start, entity.end)]
    edges.append(len(doc.text))
    spans: list[Span] = []
    owners = []  # the count of edges passed: odd inside an entity
    passed = 0
    for start, end in _token_spans(doc):
        while start < end:
            while edges[passed] <= start:
                passed += 1
            spans.append((start, min(end, edges[passed])))
            owners.append(passed)
            start = edges[passed]
    tags = [OUTSIDE] * len(spans)
    for n, owner in enumerate(owners):
        if owner % 2:
            is_first, is_last = n == 0 or owners[n - 1] != owner, owners[n + 1 : n + 2] != [owner]
            tags[n] = f"{_place(scheme, is_first, is_last)}-{entities[owner // 2].label}"
    return spans, tags
