"""What each endpoint computes: a record for each text."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from turkner.formats.pdf.pages import read_pdf
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor
from turkner.search.query import full_names
from turkner.text.reflow import Flow, join_lines, unwrap
from turkner.text.sentences import split_sentences
from turkner.web.bodies import MAX_CHARACTERS, check_size

Record = dict[str, Any]


@dataclass(frozen=True)
class Answers:
    tagger: Tagger
    extractor: Extractor

    def tag(self, texts: list[str]) -> list[Record]:
        return [doc.to_dict() for doc in self.tagger.batch(texts)]

    def normalize(self, texts: list[str]) -> list[Record]:
        return [self.tagger.normalize(text).to_dict() for text in texts]

    def relations(self, texts: list[str]) -> list[Record]:
        return [doc.to_dict() for doc in self.extractor.batch(self.tagger.batch(texts))]

    def inspect(self, texts: list[str]) -> list[Record]:
        """All that the page shows of a text."""
        records = []
        for doc in self.extractor.batch(self.tagger.batch(texts)):
            record = doc.to_dict()
            names = full_names(doc, self.tagger.resources.namer)
            for entity, name in zip(record["entities"], names, strict=True):
                entity["linked"] = name
            changes = [change._asdict() for change in self.tagger.normalize(doc.text).changes]
            records.append(record | {"sentences": _sentences(doc.text), "changes": changes})
        return records


def _sentences(text: str) -> list[tuple[int, int]]:
    """Cut at paragraphs too, so that tweets pasted a line each are not one sentence."""
    lines = text.split("\n")
    offsets = list(accumulate((len(line) + 1 for line in lines), initial=0))
    starts = [offsets[line.place] for line in unwrap(enumerate(lines)) if not line.continues]
    return [
        (base + start, base + end)
        for base, stop in pairwise([*starts, len(text)])
        for start, end in split_sentences(text[base:stop])
    ]


def pdf_text(data: bytes) -> Record:
    """A PDF's text for the page, with the offset at which each of its pages starts."""
    lines, scanned = read_pdf(data, "the file", MAX_CHARACTERS)
    check_size(sum(len(line.text) + 2 for line in lines), MAX_CHARACTERS, "characters")
    text, starts, places = next(join_lines(lines, MAX_CHARACTERS), Flow("", [], []))
    first_starts = dict(zip(reversed(places), reversed(starts), strict=True))
    pages = [{"page": page, "start": start} for page, start in sorted(first_starts.items())]
    return {"text": text, "pages": pages, "scanned": scanned}
