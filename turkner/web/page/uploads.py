"""A dropped file or a pasted text as the page's texts: documents, or lines that stand alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from turkner.errors import InputError
from turkner.formats.lines import FileError, LineError, TooLongError
from turkner.formats.pdf.pages import PdfError
from turkner.formats.places import Passage, PlacedLine
from turkner.formats.sources import FORMAT_OF_SUFFIX, suffix
from turkner.formats.texts import Upload, read_upload
from turkner.text.reflow import Flow, ends_sentence, paragraphs, unwrap
from turkner.text.sentences import split_sentences
from turkner.web.bodies import MAX_CHARACTERS

MAX_PASSAGES = 50_000
_PART_CHARACTERS = 30_000  # a longer document is analyzed in parts, so that it shows progress
_POST_CHARACTERS = 280
_PARAGRAPH_CHARACTERS = 100  # on average, at least, in an article
_POST_MARK = re.compile(r"(?<!\w)[@#]\w|https?://|[\U0001f000-\U0001faff]")

# The readers word their advice for the command line. Each pattern picks the page's own phrase for
# a reason, and its group is the detail that the phrase quotes.
_CAUSES = {
    r"add --encoding (utf-16-[lb]e)|is not [\w-]+ text|try another --encoding": "undecodable",
    r"has no field .*?\(it has (.*)\); name": "noField",
    r"scanned pages were not read \((.*)\)": "partlyScanned",
    r"holds no text;": "empty",
    r"is a zip or Office file|is an archive": "archive",
    r"(?:end its name in|name it) (\.\w+)|--input-format (srt)": "rename",
    r"is damaged|holds no Word|not a whole gzip": "damaged",
    r"(?:save it as|save an unprotected|export it as) (\.\w+(?: or \.\w+)?|PDF|CSV)": "saveAs",
    r"is markup|is XML": "markup",
    r"is a picture": "picture",
    r"is a recording": "recording",
    r"is a binary file": "binary",
    r"; split it": "long",
}
_OPTION_ADVICE = re.compile(r"[,;][^,;]* --\w.*")


def explain(reason: str, fallback: str) -> dict[str, str]:
    for pattern, cause in _CAUSES.items():
        if match := re.search(pattern, reason):
            detail = next(filter(None, match.groups()), "").replace(" or ", " / ")
            return {"cause": cause, "detail": ".srt" if detail == "srt" else detail}
    return {"cause": fallback, "detail": _OPTION_ADVICE.sub("", reason)}


def refusal(error: InputError, name: str) -> dict[str, str]:
    """Why a file cannot be read: the `cause` by which the page words it, and a `detail`."""
    if isinstance(error, PdfError):
        return {"cause": error.cause, "detail": ""}
    if isinstance(error, FileError):
        return explain(error.reason, "note")
    if isinstance(error, LineError):
        return explain(f"{error.where}: {error.reason}", "note")
    return explain(str(error).removeprefix(f"{name}: "), "note")


def _pasted(data: bytes) -> Upload:
    """Not read as a file, whose start may get it refused as markup."""
    text = data.decode(errors="replace")
    if len(text) > MAX_CHARACTERS:
        raise TooLongError("text", f"has over {MAX_CHARACTERS:,} characters; split it")
    lines: Iterator[PlacedLine] = unwrap(
        ({"line": number}, line) for number, line in enumerate(text.split("\n"), 1)
    )
    return Upload(list(paragraphs(lines, MAX_CHARACTERS)), [])


def _is_document(passages: Sequence[Passage], format: str | None) -> bool:
    """Whether a passage goes on from the one before, as in an article and unlike tweets.

    Pasted text has no `format`.
    """
    if format not in (None, "lines"):
        return format in ("pdf", "docx", "html")
    sizes = [len(passage.text) for passage in passages]
    prose = [p.text for p in passages if not p.text[0].islower() and ends_sentence(p.text)]
    if 2 * sum(map(len, prose)) < sum(sizes):
        return False
    # An article that is copied from a web page often loses its blank lines.
    is_wordy = sum(sizes) > _PARAGRAPH_CHARACTERS * len(sizes)
    if format is None and is_wordy and not any(_POST_MARK.search(p.text) for p in passages):
        return True
    spaced = sum(
        int(after.places[0]["line"]) > int(before.places[-1]["line"]) + 1
        for before, after in pairwise(passages)
    )
    in_long_passages = sum(size for size in sizes if size > _POST_CHARACTERS)
    return 2 * spaced >= len(passages) - 1 or 2 * in_long_passages > sum(sizes)


def _joined(passages: Sequence[Passage]) -> Iterator[Passage]:
    part: Passage | None = None
    for passage in passages:
        if part is None or len(part.text) > _PART_CHARACTERS:
            if part:
                yield part
            part = passage
        else:
            shift = len(part.text) + 2
            starts = part.starts + [shift + start for start in passage.starts]
            part = Flow(f"{part.text}\n\n{passage.text}", starts, part.places + passage.places)
    if part:
        yield part


def _cut(passage: Passage) -> Iterator[Passage]:
    """An endless paragraph in parts, each of whole sentences."""
    if len(passage.text) <= 2 * _PART_CHARACTERS:
        yield passage
        return
    edges = [0]
    for start, _ in split_sentences(passage.text):
        if start - edges[-1] > _PART_CHARACTERS:
            edges.append(start)
    for start, end in pairwise([*edges, len(passage.text)]):
        inside = [at for at in passage.starts if start < at < end]
        places = [passage.place(at) for at in (start, *inside)]
        yield Flow(passage.text[start:end].rstrip(), [0, *(at - start for at in inside)], places)


def read_texts(data: bytes, name: str | None, encoding: str, field: str | None) -> dict[str, Any]:
    """Without a `name`, the data is a pasted text."""
    if name is None:
        format, (passages, notes) = None, _pasted(data)
    else:
        format = FORMAT_OF_SUFFIX.get(suffix(name), "lines")
        passages, notes = read_upload(data, name, encoding, field, MAX_CHARACTERS)
    if not passages:
        raise InputError("holds no text; it may hold pictures")
    if len(passages) > MAX_PASSAGES:
        raise InputError(f"has over {MAX_PASSAGES:,} lines or rows; split it")
    is_document = _is_document(passages, format)
    passages = [part for passage in passages for part in _cut(passage)]
    texts = [
        text._asdict() | {"sentences": split_sentences(text.text), "is_document": is_document}
        for text in (_joined(passages) if is_document else passages)
    ]
    return {"texts": texts, "notes": [explain(n.removeprefix(f"{name}: "), "note") for n in notes]}
