"""CoNLL columns: a token and its tag on each line, and a blank line after each sentence."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from turkner.doc import Doc
from turkner.formats.corpus.records import Malformed, Reading, Records, quoted
from turkner.formats.corpus.tagging import (
    NO_ENTITY,
    Scheme,
    Tag,
    entity_runs,
    named_tag,
    parse_tag,
    tagged_doc,
    tagged_tokens,
)
from turkner.formats.nesting import is_too_deep
from turkner.formats.rows import json_lines
from turkner.text.casing import fold

_SAMPLE_ROWS = 400
_FIELD = re.compile(r"# ([^\s=]+) = (.*)")
_TOKEN_TITLES = frozenset("token tokens word words form text kelime sozcuk".split())
_TAG_TITLES = frozenset("tag tags label labels ner ner_tag ner_tags entity etiket".split())
_CHUNK_TAGS = frozenset(["B-NP", "I-NP"])  # the column of phrases that CoNLL-2003 files have
_SENTENCE_TITLE = re.compile(r"(?:sent(?:ence)?|cumle)[ _]?(?:id|idx|no|#)?")


class Layout(NamedTuple):
    separator: str | None = None  # None: tabs, or spaces on a line without tabs
    width: int = 2
    token: int = 0
    tag: int = 1
    sentence: int | None = None  # a column of sentence numbers, in place of blank lines
    has_places: bool = True  # B-PER, and not a bare PER
    first_line: int = 0  # past a header
    other_tags: tuple[int, ...] = ()  # the columns before `tag` that hold entity tags too


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        if "\t" not in line:
            # A line that starts with spaces may be that of a blank token.
            return re.split(" +", line.rstrip())
        if not (line.startswith('"') and line.endswith('"')):
            # A spreadsheet writes the token " as """".
            return ['"' if cell == '""""' else cell.strip() for cell in line.split("\t")]
    try:
        cells = next(csv.reader([line], delimiter=separator or "\t", skipinitialspace=True))
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def _is_marked(cell: str) -> bool:
    """Whether a cell can only be a tag."""
    tag = parse_tag(cell)
    return tag is not None and (cell == "O" or tag[0] != "")


def _holds_entity_tags(column: Sequence[str]) -> bool:
    return sum(map(_is_marked, column)) > len(column) / 2 and _CHUNK_TAGS.isdisjoint(column)


def _sample(lines: Sequence[str], separator: str | None) -> Iterator[tuple[int, list[str]]]:
    for index, line in enumerate(lines):
        if line.strip(" \t,;") and not line.startswith(("# ", "-DOCSTART-")):
            yield index, _cells(line.lstrip(" "), separator)


def _layout_with(separator: str | None, lines: Sequence[str], numbered: bool) -> Layout | None:
    sample = list(islice(_sample(lines, separator), _SAMPLE_ROWS))
    widths = Counter(len(cells) for _, cells in sample).most_common(1)
    if not widths or widths[0][0] < 2 or widths[0][1] < len(sample) / 2:
        return None
    width = widths[0][0]
    columns = list(zip(*(cells for _, cells in sample if len(cells) == width), strict=True))
    if separator is None and all(cell[1:].endswith((",", ";")) for cell in columns[0]):
        return None  # `Ece, B-PER` is not parted by its space

    def holds_tags(column: Sequence[str]) -> bool:
        plausible = sum(_is_marked(c) or c.isupper() or (numbered and c.isdigit()) for c in column)
        return plausible >= len(column) / 2 and (numbered or any(map(_is_marked, column)))

    tag = next((n for n in reversed(range(width)) if holds_tags(columns[n])), None)
    if tag is None:
        return None
    others = [n for n in range(width) if n != tag]
    token = next((n for n in others if not all(map(str.isdigit, columns[n]))), others[0])
    other_tags = tuple(n for n in range(token + 1, tag) if _holds_entity_tags(columns[n]))
    tags = [parse_tag(cell) for n in (*other_tags, tag) for cell in columns[n]]
    places = [t[0] != "" for t in tags if t and t != NO_ENTITY]
    has_places = sum(places) > len(places) / 2
    layout = Layout(separator, width, token, tag, None, has_places, other_tags=other_tags)
    for index, cells in sample[:5]:
        titles = [fold(cell) for cell in cells]
        if len(cells) != width or not _TOKEN_TITLES & set(titles):
            continue
        if titles[tag] in _TAG_TITLES or (other_tags and not _is_marked(cells[tag])):
            return layout._replace(
                token=next(n for n, title in enumerate(titles) if title in _TOKEN_TITLES),
                sentence=next((n for n in others if _SENTENCE_TITLE.fullmatch(titles[n])), None),
                first_line=index + 1,
            )
    return layout


def find_layout(lines: Sequence[str], tag_names: Sequence[str] = ()) -> Layout | None:
    """How the columns lie, judged by the first rows. None if these are not tagged columns."""
    layouts = (_layout_with(separator, lines, bool(tag_names)) for separator in (None, ";", ","))
    return next(filter(None, layouts), None)


def _is_nested(inner: Sequence[Tag], outer: Sequence[Tag]) -> bool:
    """A column of predictions repeats most of the entities beside it; a nested one lies in them."""
    outer_entities = set(entity_runs(outer, Reading()))
    inner_entities = list(entity_runs(inner, Reading()))
    inside = sum(
        (first, last, label) not in outer_entities and NO_ENTITY not in outer[first : last + 1]
        for first, last, label in inner_entities
    )
    return inside >= 0.9 * len(inner_entities)


def _with_outer_tags(layout: Layout, lines: Sequence[str], reading: Reading) -> Layout:
    """Of several columns of tags, the last is read, unless it is nested in an earlier one."""
    body = _sample(lines[layout.first_line :], layout.separator)
    rows = [cells for _, cells in body if len(cells) == layout.width]
    numbers = (*layout.other_tags, layout.tag)
    columns = {n: [parse_tag(cells[n]) or NO_ENTITY for cells in rows] for n in numbers}
    chosen = layout.tag
    for number in reversed(layout.other_tags):
        if _is_nested(columns[chosen], columns[number]):
            chosen = number
    which = "the last" if chosen == layout.tag else "in which the later ones are nested"
    reading.notes.append(f"has {len(numbers)} columns of tags; read column {chosen + 1}, {which}")
    return layout._replace(tag=chosen)


def _field_value(written: str) -> object:
    try:
        value = json.loads(written)
    except (ValueError, RecursionError):
        return written
    return written if is_too_deep(value, written) else value


def _tag_in(cells: list[str], layout: Layout, tag_names: Sequence[str]) -> Tag:
    if len(cells) != layout.width:
        raise Malformed(
            f"has {len(cells)} column(s) where the file has {layout.width}; "
            "give each token one line, with its tag"
        )
    written = cells[layout.tag]
    if "|" in written and all(map(_is_marked, layers := written.split("|"))):
        written = layers[0]  # nested tags in one cell, the outer first
    tag = NO_ENTITY if written == "0" and not tag_names else named_tag(written, tag_names)
    if layout.has_places and tag != NO_ENTITY and not tag[0]:
        raise Malformed(f"has the tag {quoted(written)}; write O, or a tag such as B-PER")
    return tag


def _is_comment(line: str, cells: list[str], layout: Layout) -> bool:
    """A row for `#` or `#etiket` is not one."""
    if not line.startswith("#") or "\t" in line.rstrip():
        return False
    is_row = len(cells) == layout.width and not _FIELD.match(line)
    return not (is_row and (_is_marked(cells[layout.tag]) or cells[layout.tag].isupper()))


def _parse(
    rows: list[tuple[int, list[str]]],
    fields: dict[str, object],
    layout: Layout,
    reading: Reading,
) -> Doc:
    tags = []
    for number, cells in rows:
        try:
            tags.append(_tag_in(cells, layout, reading.tag_names))
        except Malformed as error:
            raise Malformed(str(error), number) from None
    return tagged_doc([cells[layout.token] for _, cells in rows], tags, fields, reading)


def read(lines: Sequence[str], reading: Reading) -> Records:
    layout = find_layout(lines, reading.tag_names) or Layout(has_places=False)
    if layout.other_tags:
        layout = _with_outer_tags(layout, lines, reading)
    rows: list[tuple[int, list[str]]] = []
    fields: dict[str, object] = {}
    sentence = ""
    for number, line in enumerate([*lines[layout.first_line :], ""], layout.first_line + 1):
        cells = _cells(line, layout.separator)
        if len(cells) > layout.width:
            cells = _cells(line.strip(), layout.separator)
        is_row = any(cells) and not line.startswith("-DOCSTART-")
        if is_row and _is_comment(line, cells, layout):
            if field := _FIELD.match(line):
                fields[field[1]] = _field_value(field[2])
            continue
        if not any(cells) and layout.sentence is not None and number <= len(lines):
            continue  # the numbers end the sentences, and an empty row does not
        previous = sentence
        if layout.sentence is not None and len(cells) == layout.width:
            sentence = cells[layout.sentence] or sentence
        if not is_row or (rows and sentence != previous):
            if rows or "text" in fields:
                first = rows[0][0] if rows else number
                yield first, partial(_parse, rows, fields, layout, reading)
            rows, fields = [], {}
        if is_row:
            rows.append((number, cells))


def _comment(key: str, value: object) -> str:
    is_plain = isinstance(value, str) and value.isprintable() and _field_value(value) is value
    return f"# {key} = {value}\n" if is_plain else f"# {key} = {json_lines([value]).decode()}"


def _rows(doc: Doc, scheme: Scheme) -> list[tuple[int, str]]:
    spans, tags = tagged_tokens(doc, scheme)
    return [(a, f"{doc.text[a:b]}\t{tag}\n") for (a, b), tag in zip(spans, tags, strict=True)]


def write_bare(doc: Doc, scheme: Scheme) -> str:
    """One block of two columns, as conlleval and most tools want it."""
    rows = _rows(doc, scheme)
    return "".join(row for _, row in rows) + "\n" if rows else ""


def write(doc: Doc) -> str:
    """One BIO block, under comments that keep the exact text and the other fields."""
    fields = {re.sub(r"[^\w.-]", "_", key) or "_": value for key, value in doc.meta.items()}
    fields["text"] = doc.text
    comments = "".join(_comment(key, value) for key, value in fields.items() if key != "tokens")
    return comments + (write_bare(doc, "bio") or "\n")


def format_sentences(doc: Doc) -> str:
    """A bare BIO block for each sentence."""
    starts = {start for start, _ in doc.sentences()[1:]}
    rows = [f"\n{r}" if at in starts and "\tI-" not in r else r for at, r in _rows(doc, "bio")]
    return "".join(rows) + "\n" if rows else ""
