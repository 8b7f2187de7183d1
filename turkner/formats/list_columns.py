"""The columns of a user's list whose header is not the one that we would write, or is missing.

People title columns in their own words, and number their rows. Neither may be read as an entry, and
no entry may be dropped as a header, so a doubt is an error.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turkner.formats.headers import column_index, title_key
from turkner.formats.sheets import Grid, Row
from turkner.text.casing import fold

# More titles for the usual columns, by a column's first title.
_SYNONYMS = {
    "name": "adlar|isimler|ismi|varlık|terim|ifade|kelime|firma|şirket|kurum|unvan|ünvan|term|"
    "product|brand|company|phrase|keyword|anahtar kelime",
    "label": "labels|etiketi|türü|tipi|kategorisi|sınıf|sınıfı|grup|grubu|class|kind|entity type",
    "aliases": "synonym|variants|alternative names|eş anlamlı|eş anlamlılar|eş anlamlıları|"
    "takma adı|takma adları|diğer ad|diğer adı|diğer isimler|diğer isimleri|diğer yazımlar|"
    "alternatif|alternatifler|alternatif adlar|yazımlar|varyantlar|kısaltma|kısaltmalar|kısa ad",
    "slang": "yanlış|yanlışı|hatalı|yanlış yazım|hatalı yazım|eski|yazılan|wrong|incorrect|"
    "abbreviation|informal|typo|misspelling",
    "standard": "doğru|doğru yazım|düzeltme|düzeltilmiş|karşılık|karşılığı|açılım|açılımı|anlamı|"
    "yeni|olması gereken|right|correct|correction|replacement|expansion|formal",
}
_NUMBERING = "# id no nr num number index row code sku kod sıra numara satır"
# Words that title columns, and that few entries consist of.
_TITLE_WORDS = (
    "ad isim soyad ürün marka model firma şirket kurum kuruluş kişi yer şehir il ilçe ülke başkent "
    "kurucu merkez yazar eser kitap takım oyuncu okul müşteri çalışan doğum tarih yıl kaynak hedef "
    "varlık ilişki özne nesne yüklem değer özellik etiket kategori tür tip sınıf grup açıklama not "
    "kelime sözcük terim ifade metin yazım yazılış biçim hal anlam argo kısaltma yanlış doğru "
    "hatalı fiyat sütun kolon alan liste name entity label type category description note notes "
    "word term text form spelling source target key value person place city country capital "
    "company founder product brand author book item column col field before after old new price"
)
_MOST_COLUMNS = 100  # that are looked at
_POSSESSIVE = re.compile(r"(?:l[ae]r)?(?:s?[iu])?")
_CODE = re.compile(r"[A-ZÇĞİÖŞÜ][A-ZÇĞİÖŞÜ_]+|[a-z]+(?:_[a-z]+)+|P\d+")


class Layout(NamedTuple):
    indexes: list[int | None]  # where each of the wanted columns is
    header: Row | None


def with_synonyms(column: str) -> str:
    more = _SYNONYMS.get(column.partition("|")[0])
    return f"{column}|{more}" if more else column


def guess_layout(grid: Grid, head: list[Row], columns: Sequence[str], required: int) -> Layout:
    """`head` is the list's first rows, of which none has all the required titles."""
    wide = [Row(row.line, row.cells[:_MOST_COLUMNS]) for row in head]
    wide = [row for row in wide if _filled(row) >= required]
    if required < 2 or not wide:
        return Layout(list(range(len(columns))), None)
    first, below = wide[0], wide[1:]
    if _is_header(grid, first, below, columns):
        return Layout(_titled_indexes(grid, first, below, columns, required), first)
    # In a worksheet, the table may start in any column.
    start = min(next(i for i, cell in enumerate(row.cells) if cell) for row in wide)
    numbers = [row.cells[start] for row in wide]
    if all(map(_is_number, numbers)) and all(_filled(row) > required for row in wide):
        if [int(number) - int(numbers[0]) for number in numbers] == list(range(len(wide))):
            start += len(wide) > 1 or int(numbers[0]) <= 1
        elif len(wide) > 2:
            raise grid.error(first.line, f"starts with a column of numbers; {_advice(columns)}")
    return Layout(list(range(start, start + len(columns))), None)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_number(cell: str) -> bool:
    return len(cell) < 20 and cell.isdecimal()


def _advice(columns: Sequence[str]) -> str:
    titles = ", ".join(column.partition("|")[0] for column in columns)
    return f"give the list a header that names its columns: {titles}"


def _values(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def _is_word_of(word: str, vocabulary: str) -> bool:
    return any(
        word.startswith(known) and _POSSESSIVE.fullmatch(word, len(known))
        for known in fold(vocabulary).split()
    )


def _words(title: str) -> list[str]:
    """Without a remark in brackets, or the number of `Sütun1`."""
    return re.findall(r"#|[^\W\d_]+", fold(title[:200].partition("(")[0]))


def _is_title(cell: str, columns: Sequence[str]) -> bool:
    words = _words(cell)
    if any(column_index(column, [cell]) is not None for column in columns):
        return True
    return bool(words) and all(_is_word_of(word, f"{_TITLE_WORDS} {_NUMBERING}") for word in words)


def _is_like_those_below(cell: str, values: list[str], columns: Sequence[str]) -> bool:
    """In a column of labels such as `Şirket` and `Yer`, `Ürün` is one more."""
    if any(column_index(column, [cell]) is not None for column in columns[1:]):
        return False
    return any(_is_title(value, columns) and not value.isupper() for value in values[:3])


def _is_header(grid: Grid, first: Row, below: list[Row], columns: Sequence[str]) -> bool:
    cells = {index: cell for index, cell in enumerate(first.cells) if cell}
    if any(
        title_key(cell) in map(title_key, _values(below, index)) for index, cell in cells.items()
    ) and first.cells not in (row.cells for row in below):
        return False  # a label or a relation that the entries below have too
    if not "".join(first.cells).isupper() and any(
        _CODE.fullmatch(cell) and cell.isupper() and not _is_word_of(fold(cell), _NUMBERING)
        for cell in list(cells.values())[1:]
    ):
        return False  # `Halı;PRODUCT`
    titles = [
        index
        for index, cell in cells.items()
        if _is_title(cell, columns)
        and (index == min(cells) or not _is_like_those_below(cell, _values(below, index), columns))
    ]
    if len(titles) == len(cells) or len(titles) > max(len(cells) / 2, 1):
        return True
    over_numbers = over_codes = False
    for index, cell in cells.items():
        if len(values := _values(below, index)) > 1:
            over_numbers |= all(map(_is_number, values)) and not any(map(str.isdecimal, cell))
            over_codes |= all(map(_CODE.fullmatch, values)) and not _CODE.fullmatch(cell)
    # Entries in lower case under a row that has a capital in every cell.
    stands_out = all(cell[0].isupper() for cell in cells.values()) and any(
        len(values := _values(below, index)) > 1 and all(map(str.islower, values))
        for index in cells
    )
    if over_numbers and titles:
        return True
    opening = cells[min(cells)]
    is_known = column_index(columns[0], [opening]) is not None
    opens_as_title = is_known or (min(cells) in titles and opening[0].isupper())
    if over_numbers or over_codes or opens_as_title or (titles and stands_out):
        shown = "; ".join(cell[:30] for cell in cells.values())
        raise grid.error(first.line, f"may be a header or an entry ({shown}); {_advice(columns)}")
    return False


def _titled_indexes(
    grid: Grid, header: Row, below: list[Row], columns: Sequence[str], required: int
) -> list[int | None]:
    titles = header.cells
    titled = [index for index, title in enumerate(titles) if title]
    numbering = [
        i for i in titled if any(_is_word_of(w, _NUMBERING) for w in _words(titles[i])[-1:])
    ]
    numbers = [i for i in titled if below and all(map(_is_number, _values(below, i) or [""]))]
    free = [index for index in titled if index not in numbering and index not in numbers]
    if len(free) < required:  # product codes may be the names, and years the facts
        free = [index for index in titled if index not in numbering or index not in numbers]
    indexes: list[int | None] = [None] * len(columns)
    # By a whole title, and then by its last word, as in `Ürün Adı`.
    for names in (titles, ["".join(_words(title)[-1:]) for title in titles]):
        for position, column in enumerate(columns):
            unused = free if position < required else [i for i in titled if i not in indexes]
            fitting = [i for i in unused if column_index(column, [names[i]]) is not None]
            if indexes[position] is None and len(fitting) == 1:
                indexes[position] = fitting[0]
                free = [index for index in free if index != fitting[0]]
    missing = [position for position in range(required) if indexes[position] is None]
    if missing and len(free) != len(missing):
        wanted = columns[missing[0]].partition("|")[0]
        found = ", ".join(repr(title[:30]) for title in titles[:20] if title)
        reason = f"does not say which of {found} is the {wanted}; title that column {wanted!r}"
        raise grid.error(header.line, reason)
    for position, index in zip(missing, free, strict=False):
        indexes[position] = index
    return indexes
