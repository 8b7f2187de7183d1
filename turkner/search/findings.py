"""The search itself: sentences about an entity, by relation, best first, with repeats merged."""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.pipeline import Tagger, load
from turkner.relations.extractor import Extractor, load_extractor
from turkner.search.query import Query, QueryMention, full_names
from turkner.search.sources import Notify, find_files, is_pdf, read_flows
from turkner.search.spellings import WORD
from turkner.text.casing import fold
from turkner.text.cleaning import clean

# The two groups that follow the relations.
OTHER = "other"
IN_LONGER_NAME = "in_longer_name"


class Place(NamedTuple):
    file: str
    unit: str  # "page" or "line"
    number: int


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
            "places": [{"file": file, unit: number} for file, unit, number in self.places],
        }


class Result(NamedTuple):
    findings: list[Finding]
    files: list[str]  # those that were read to their end
    errors: list[InputError]  # one for each of the others


def search(
    entity: str,
    paths: StrPath | Iterable[StrPath],
    *,
    tagger: Tagger | None = None,
    extractor: Extractor | None = None,
    encoding: str = "utf-8",
    notify: Notify = lambda message: None,
) -> Result:
    """Search text files, PDFs and folders. `notify` is told of what was passed over.

    A file that cannot be read does not end the search: look in the result's `errors`.
    """
    files = find_files([paths] if isinstance(paths, str | os.PathLike) else paths, notify)
    tagger, extractor = tagger or load(), extractor or load_extractor()
    query = Query(entity, tagger)
    merged: dict[tuple[str, ...], Finding] = {}
    read, errors = [], []
    for file in files:
        name, unit = source_name(file), "page" if is_pdf(file) else "line"
        try:
            for flow in read_flows(file, encoding, notify):
                cleaned = clean(flow.text)
                for span, finding in _findings(cleaned.text, query, tagger, extractor):
                    words = "".join(WORD.findall(finding.text))
                    key = tuple(fold(part or "") for part in (*finding.claim, words))
                    kept = merged.setdefault(key, finding)
                    kept.score = max(kept.score, finding.score)
                    place = Place(name, unit, flow.place(cleaned.original_span(*span)[0]))
                    if place not in kept.places[-1:]:
                        kept.places.append(place)
            read.append(file)
        except InputError as error:
            errors.append(error)
    return Result(_ranked(list(merged.values())), read, errors)


def _findings(
    text: str, query: Query, tagger: Tagger, extractor: Extractor
) -> Iterator[tuple[tuple[int, int], Finding]]:
    """Each finding, after the span of its sentence's first mention."""
    doc = tagger(text)
    names = full_names(doc, tagger.resources.namer)
    mentions = query.mentions(doc, names)
    if not mentions:
        return
    sentences = doc.sentences()
    starts = [start for start, _ in sentences]
    by_sentence: dict[int, list[QueryMention]] = defaultdict(list)
    for mention in mentions:
        by_sentence[bisect_right(starts, mention.start) - 1].append(mention)

    # The extractor sees only the entities of those sentences, so its time follows the hits.
    sentence_of = [bisect_right(starts, entity.start) - 1 for entity in doc.entities]
    kept = [index for index, sentence in enumerate(sentence_of) if sentence in by_sentence]
    ours = {i for mention in mentions if not mention.in_longer_name for i in mention.entities}
    claims: dict[int, dict[Claim, float]] = defaultdict(dict)
    for relation in extractor(Doc(text, [doc.entities[i] for i in kept])).relations or ():
        head, tail = kept[relation.head], kept[relation.tail]
        if (head in ours or tail in ours) and names[head] != names[tail]:
            claim = Claim(relation.label, names[head], names[tail])
            claims[sentence_of[max(head, tail)]][claim] = relation.score or 0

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
