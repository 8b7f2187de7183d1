"""Slang lists: reading one, and finding a word in one however it is typed."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError
from turkner.formats.tables import read_list
from turkner.normalize.spelling import letter_edits
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind, tokenize

BUILT_IN = Path(__file__).with_name("slang.tsv")

_COLUMNS = [
    "slang|argo|kısaltma|word|kelime|raw|from|yanlış|yanlışı|hatalı|wrong|eski",
    "standard|standart|anlam|meaning|doğrusu|to|doğru|düzeltme|açılım|açılımı|karşılık|karşılığı|correct|yeni",
]
_ANY_SUFFIXES = "-"
LONGEST_ENTRY = 200


def words_of(text: str) -> list[str]:
    return [lower(token.text) for token in tokenize(text) if token.kind is Kind.WORD]


def check_entry(slang: str, standard: str) -> None:
    if not standard or max(len(slang), len(standard)) > LONGEST_ENTRY or not standard.isprintable():
        raise InputError(
            f"the slang {slang[:40]!r} needs a meaning of 1 to {LONGEST_ENTRY} printable "
            "characters; correct its entry"
        )
    words = words_of(slang)
    if len(words) not in (1, 2) or " ".join(words) != slang.removesuffix("-"):
        raise InputError(
            f"the slang {slang!r} is not one or two words; correct or remove its entry"
        )
    if lower(standard) != slang and f" {slang} " in f" {' '.join(words_of(standard))} ":
        raise InputError(
            f"the slang {slang!r} is part of its own meaning {standard!r}, so it would grow "
            "without end; remove its entry"
        )


def read_slang(path: StrPath, encoding: str = "utf-8") -> dict[str, str]:
    """Read two columns, slang and its standard spelling, as an editor or spreadsheet saves them."""
    entries: dict[str, str] = {}
    for row in read_list(path, _COLUMNS, required=2, encoding=encoding):
        slang, standard = (" ".join(cell.split()) for cell in row.cells[:2])
        try:
            check_entry(lower(slang), standard)
        except InputError as error:
            raise LineError(path, row.line, str(error)) from error
        if entries.setdefault(lower(slang), standard) != standard:
            raise LineError(path, row.line, f"{slang!r} has another meaning above; keep one")
    if not entries:
        raise InputError(f"{path}: has no entries; write slang, a tab, and its standard spelling")
    return entries


class SlangList:
    """An entry also matches without its Turkish letters. One that ends in `-` takes suffixes."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._words: dict[str, list[tuple[str, str]]] = {}
        self._stems: dict[str, list[tuple[str, str]]] = {}
        for slang, standard in entries.items():
            if slang.endswith(_ANY_SUFFIXES):
                slang, standard = slang[:-1], standard.removesuffix(_ANY_SUFFIXES)
                self._stems.setdefault(fold(slang[:3]), []).append((slang, standard))
            else:
                self._words.setdefault(fold(slang), []).append((slang, standard))

    def meanings(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Each matching entry, its standard spelling, and the suffixes that follow it in `word`."""
        plain = fold(word)
        for slang, standard in self._words.get(plain, ()):
            if _is_typed_as(slang, word):
                yield slang, standard, ""
        for slang, standard in self._stems.get(plain[:3], ()):
            if plain.startswith(fold(slang)) and _is_typed_as(slang, word[: len(slang)]):
                yield slang, standard, word[len(slang) :]


def _is_typed_as(slang: str, written: str) -> bool:
    edits = letter_edits(written, slang)
    return edits is not None and "letters:needless" not in edits
