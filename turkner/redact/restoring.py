"""Puts the originals back, also into a text that was rewritten around their replacements."""

import re
from collections.abc import Iterator
from itertools import islice
from weakref import WeakKeyDictionary

from turkner.morphology.suffixes import Suffixes
from turkner.redact.finding.findings import BIRTH_DATE, PERSON
from turkner.redact.finding.words import NAME_ENDING
from turkner.redact.identities import compact
from turkner.redact.key import Edit, Key, Substitution
from turkner.redact.placeholders import PLACEHOLDER
from turkner.redact.surrogates import cased_like
from turkner.text.casing import APOSTROPHES, fold, lower

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
# Markdown's emphasis may close between a name and its suffix.
_SUFFIX = re.compile(rf"(\*{{0,2}})([{APOSTROPHES}]?)([^\W\d_]{{1,24}})(?!\w)")
_OPENING_BRACKET = re.compile(r"\\?\[ ?$")
_CLOSING_BRACKET = re.compile(r" ?\\?\]")
_MOST_TOKENS = 40
_SHORTEST_NUMBER = 6  # a shorter one, such as a year, may stand in the text by chance


class _Forms:
    """A key's replacements as folded letters and digits, by which they are found in a text."""

    def __init__(self) -> None:
        self.substitutions: dict[str, Substitution] = {}
        self.names: set[str] = set()
        self.openings: set[str] = set()
        self.longest = self._count = 0

    def update(self, key: Key) -> None:
        """A key only grows, so only its newest entries are read."""
        for one in islice(reversed(key.substitutions.values()), len(key) - self._count):
            form = compact(one.replacement)
            self.substitutions[form] = one
            self.openings.add(form[:1])
            self.longest = max(self.longest, len(form))
            if one.label == PERSON and form.isalpha():
                self.names.add(form)
        self._count = len(key)


_FORMS: WeakKeyDictionary[Key, _Forms] = WeakKeyDictionary()


class Restorer:
    """`restored` and `unknown` count what was put back, and the placeholders that the key lacks."""

    def __init__(self, key: Key, suffixes: Suffixes) -> None:
        self._key, self._suffixes = key, suffixes
        self._forms = _FORMS.setdefault(key, _Forms())
        self._forms.update(key)
        self.restored = self.unknown = 0

    def __call__(self, text: str) -> str:
        return "\n".join(map(self._line, text.split("\n")))

    def _line(self, line: str) -> str:
        edits = self._key.wording(line)
        pieces, position = list[str](), 0
        for start, end, original in self._edits(line) if edits is None else edits:
            pieces += line[position:start], original
            position = end
            self.restored += start < end
        line = "".join(pieces) + line[position:]
        self.unknown += len(PLACEHOLDER.findall(line)) if edits is None else 0
        return line

    def _edits(self, line: str) -> Iterator[Edit]:
        tokens = list(_TOKEN.finditer(fold(line)))
        position = 0
        for first, token in enumerate(tokens):
            if token.start() >= position and token[0][0] in self._forms.openings:
                edit = self._longest_match(line, tokens[first : first + _MOST_TOKENS])
                if (edit := edit or self._glued_name(line, token)) and edit[0] >= position:
                    yield edit
                    position = edit[1]

    def _longest_match(self, line: str, tokens: list[re.Match[str]]) -> Edit | None:
        """Whatever its spacing, case and Turkish letters."""
        form, found, start = "", None, tokens[0].start()
        for token in tokens:
            form += token[0]
            if len(form) > self._forms.longest:
                break
            if form in self._forms.substitutions and (
                form not in self._forms.names or token is tokens[0]
            ):
                found = self._forms.substitutions[form], token.end()
        return self._edit(line, start, found[1], found[0]) if found else None

    def _edit(self, line: str, start: int, end: int, one: Substitution) -> Edit | None:
        written, original = line[start:end], one.original
        is_placeholder = one.replacement.startswith("[")
        if is_placeholder:
            opening = _OPENING_BRACKET.search(line, max(0, start - 3), start)
            closing = _CLOSING_BRACKET.match(line, end)
            if opening and closing:
                start, end = opening.start(), closing.end()
            elif not re.search(r"[-_–]\d+$", written):  # `her kişi 1 bilet alır`
                return None
        elif one.label == PERSON:
            original = cased_like(original, written)
        else:
            is_year = one.label == BIRTH_DATE and "dog" in fold(line[max(0, start - 25) : end + 25])
            if len(written) < _SHORTEST_NUMBER and not is_year:
                return None
            sign = re.split(r"\w", one.replacement, maxsplit=1)[0]  # `+`, `(` or `@`
            start -= len(sign) * line.endswith(sign, 0, start)
        suffix = _SUFFIX.match(line, end)
        if suffix and (suffix[2] or is_placeholder) and self._suffixes.is_ending(suffix[3]):
            ending = self._suffixes.harmonize(
                suffix[3], original, "" if is_placeholder else written
            )
            return start, suffix.end(), original + suffix[1] + (suffix[2] or "'") + ending
        return start, end, original

    def _glued_name(self, line: str, token: re.Match[str]) -> Edit | None:
        written = line[token.start() : token.end()]
        for name in self._suffixes.names_in(lower(written), self._forms.names, token[0]):
            if NAME_ENDING.fullmatch(token[0], len(name)):
                one = self._forms.substitutions[name]
                original = cased_like(one.original, written)
                ending = written[len(name) :]
                return *token.span(), self._suffixes.attach(original, ending, "", one.replacement)
        return None
