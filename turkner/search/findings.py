"""The search itself: sentences about an entity, by relation, best first, with repeats merged."""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.formats.places import Place as FilePlace
from turkner.formats.sources import InputFile
from turkner.formats.texts import TextInput
from turkner.names.joins import Joins
from turkner.names.linking import link_entities
from turkner.pipeline import Tagger, load
from turkner.relations.extractor import Extractor, load_extractor
from turkner.search.query import Query, QueryMention
from turkner.search.spellings import WORD
from turkner.text.casing import fold
from turkner.text.cleaning import clean
from turkner.text.reflow import join_lines

# The two groups that follow the relations.
OTHER = "other"
IN_LONGER_NAME = "in_longer_name"
# A book is one flow, so that a surname in its last chapter finds the full name in its first.
FLOW_CHARACTERS = 1_000_000


class Place(NamedTuple):
    file: str
    unit: str  # "page", "line", "paragraph", "row" or "time"
    number: int | str
    section: str | None = None  # a row's sheet, or a paragraph's part of a Word file

    @classmethod
    def in_file(cls, file: str, place: FilePlace) -> "Place":
        unit = next(name for name in place if name not in ("sheet", "part", "column"))
        section = place.get("sheet") or place.get("part")
        return cls(file, unit, place[unit], str(section) if section else None)

    def to_dict(self) -> dict[str, Any]:
        section = {"sheet" if self.unit == "row" else "part": self.section} if self.section else {}
        return {"file": self.file, **section, self.unit: self.number}


class Claim(NamedTuple):
    relation: str
    head: str | None = None
    tail: str | None = None


@dataclass
class Finding:
    """One sentence and one thing that it says. A sentence with two relations is two findings."""

    claim: Claim
    score: float
    text: str
    mentions: list[tuple[int, int]]  # spans of `text`
    places: list[Place] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.claim._asdict(),
            "score": self.score,
            "text": self.text,
            "mentions": [{"start": start, "end": end} for start, end in self.mentions],
            "places": [place.to_dict() for place in self.places],
        }


class Result(NamedTuple):
    findings: list[Finding]
    files: list[str]  # those that were read to their end
    errors: list[InputError]  # one for each of the others


def search(
    entity: str,
    paths: StrPath | Iterable[StrPath] | TextInput,
    *,
    tagger: Tagger | None = None,
    extractor: Extractor | None = None,
    encoding: str = "utf-8",
    notify: Callable[[str], object] = lambda message: None,
    joins: Joins | None = None,
) -> Result:
    """Search files and folders. `notify` is told of what was passed over.

    A file that cannot be read does not end the search: look in the result's `errors`.
    """
    texts = paths if isinstance(paths, TextInput) else _text_input(paths, encoding, notify)
    texts.any_column = True
    tagger, extractor = tagger or load(), extractor or load_extractor()
    query = Query(entity, tagger, joins)
    merged: dict[tuple[str, ...], Finding] = {}
    read, errors = [], list(texts.errors)
    for file in _distinct(texts.files):
        name = source_name(file.path)
        try:
            for flow in join_lines(texts.lines(file), FLOW_CHARACTERS):
                cleaned = clean(flow.text)
                for span, finding in _findings(cleaned.text, query, tagger, extractor):
                    words = "".join(WORD.findall(finding.text))
                    key = tuple(fold(part or "") for part in (*finding.claim, words))
                    first = merged.setdefault(key, finding)
                    first.score = max(first.score, finding.score)
                    place = Place.in_file(name, flow.place(cleaned.original_span(*span)[0]))
                    if place not in first.places[-1:]:
                        first.places.append(place)
            read.append(file.path)
        except InputError as error:
            errors.append(error)
    return Result(_ranked(list(merged.values())), read, errors)


def _text_input(
    paths: StrPath | Iterable[StrPath], encoding: str, notify: Callable[[str], object]
) -> TextInput:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not listed:
        return TextInput.of_strings([])
    texts = TextInput(listed, encoding=encoding, notify=notify, defer_errors=True)
    if texts.left_out:
        first = source_name(texts.left_out[0])
        notify(f"left out {len(texts.left_out):,} of the files, of kinds not read, such as {first}")
    return texts


def _distinct(files: list[InputFile]) -> Iterable[InputFile]:
    """A file may be named, and also lie in a named folder."""
    distinct: dict[object, InputFile] = {}
    for file in files:
        distinct.setdefault((os.path.realpath(file.path), file.data), file)
    return distinct.values()


def _findings(
    text: str, query: Query, tagger: Tagger, extractor: Extractor
) -> Iterator[tuple[tuple[int, int], Finding]]:
    """Each finding, after the span of its sentence's first mention."""
    doc = tagger(text)
    (links,) = link_entities([doc], tagger, query.joins)
    names = [link.name for link in links]
    mentions = query.mentions(doc, links)
    if not mentions:
        return
    sentences = doc.sentences()
    starts = [start for start, _ in sentences]
    by_sentence: dict[int, list[QueryMention]] = defaultdict(list)
    for mention in mentions:
        by_sentence[bisect_right(starts, mention.start) - 1].append(mention)

    # The extractor sees only the entities of those sentences, so its time follows the hits.
    sentence_of = [bisect_right(starts, entity.start) - 1 for entity in doc.entities]
    chosen = [index for index, sentence in enumerate(sentence_of) if sentence in by_sentence]
    ours = {i for mention in mentions if not mention.in_longer_name for i in mention.entities}
    doubts = {mention.entities[0]: mention.score for mention in mentions if mention.is_doubtful}
    claims: dict[int, dict[Claim, float]] = defaultdict(dict)
    for relation in extractor(Doc(text, [doc.entities[i] for i in chosen])).relations or ():
        head, tail = chosen[relation.head], chosen[relation.tail]
        if (head in ours or tail in ours) and names[head] != names[tail]:
            claim = Claim(relation.label, names[head], names[tail])
            score = min(relation.score or 0, doubts.get(head, 1), doubts.get(tail, 1))
            claims[sentence_of[max(head, tail)]][claim] = score

    for sentence, inside in by_sentence.items():
        direct = [mention for mention in inside if not mention.in_longer_name]
        shown = direct or inside
        start, end = sentences[sentence][0], max(sentences[sentence][1], shown[-1].end)
        spans = [(mention.start - start, mention.end - start) for mention in shown]
        plain = {Claim(OTHER if direct else IN_LONGER_NAME): max(m.score for m in shown)}
        for claim, score in (claims[sentence] or plain).items():
            yield shown[0][:2], Finding(claim, round(score, 2), text[start:end], spans)


def _ranked(findings: list[Finding]) -> list[Finding]:
    """Best first, with each relation's findings together, and each claim's within them."""
    findings.sort(key=lambda finding: (-finding.score, -len(finding.places)))
    relations: dict[str, dict[Claim, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings:
        relations[finding.claim.relation][finding.claim].append(finding)
    order = sorted(relations, key=lambda relation: (relation == IN_LONGER_NAME, relation == OTHER))
    return [f for relation in order for group in relations[relation].values() for f in group]
