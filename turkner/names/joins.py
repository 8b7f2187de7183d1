"""A user's own decisions on which names are one entity."""

from collections.abc import Iterable

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.names.keys import exact_key, loose_key

Pair = tuple[str, str]

_COLUMNS = (
    "name|form|ad|isim",
    "other|other name|same as|main name|diğer|diğer ad|asıl ad",
    "join|same|birleştir|aynı",
)
_YES = frozenset("yes y true 1 same join force evet e dogru ayni birlestir".split())
_NO = frozenset("no n false 0 apart different forbid hayir h yanlis farkli ayri ayir".split())


class Joins:
    """Each pair of `same` counts its first name as its second. A pair of `apart` is never joined.

    Letter case, punctuation and missing Turkish letters do not matter, unless they are all that
    tells a pair apart.
    """

    def __init__(self, same: Iterable[Pair] = (), apart: Iterable[Pair] = ()) -> None:
        self._main: dict[str, str] = {}
        for name, other in same:
            one, main = self.main_name(name), self.main_name(other)
            main = other if loose_key(main) == loose_key(other) else main
            self._main[loose_key(one)] = self._main[loose_key(main)] = main
        self.apart = [(name, other) for name, other in apart]
        for name, other in self.apart:
            if exact_key(self.main_name(name)) == exact_key(self.main_name(other)):
                raise InputError(
                    f"{name!r} and {other!r} are to stay apart, but are also one name or joined; "
                    "remove one of the rows"
                )

    def __contains__(self, name: str) -> bool:
        return bool(self._main) and loose_key(name) in self._main

    def main_name(self, name: str) -> str:
        while (main := self._main.get(loose_key(name), name)) != name:
            name = main
        return name


def read_joins(path: StrPath, encoding: str = "utf-8") -> Joins:
    """A table of a name, another name, and `yes` or `no`. Without the third column, it is yes."""
    from turkner.formats.lines import LineError, source_name
    from turkner.formats.tables import read_list

    same, apart = [], []
    for line, (name, other, answer, *_) in read_list(path, _COLUMNS, 2, encoding):
        if not answer or loose_key(answer) in _YES:
            same.append((name, other))
        elif loose_key(answer) in _NO:
            apart.append((name, other))
        else:
            reason = f"says {answer!r} where yes or no belongs; a row is name, other, join"
            raise LineError(source_name(path), line, reason)
    try:
        return Joins(same, apart)
    except InputError as error:
        raise InputError(f"{source_name(path)}: {error}") from None
