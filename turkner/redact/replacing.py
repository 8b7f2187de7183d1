"""Writes the copy of a record, given what was found in it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.words import WordReader
from turkner.redact.identities import identity, link_people
from turkner.redact.key import Edit, Key, Substitution
from turkner.redact.placeholders import PLACEHOLDER
from turkner.redact.surrogates import Surrogates
from turkner.text.casing import APOSTROPHES

STYLES = ("placeholder", "surrogate", "mask")
SUFFIX = re.compile(rf"([{APOSTROPHES}])([^\W\d_]{{1,24}})(?!\w)")
_NOT_LINE_END = re.compile(r"[^\r\n]")


@dataclass(slots=True)
class Hidden:
    """One stretch of the original, and what stands for it in the copy."""

    start: int
    end: int
    label: str
    text: str
    score: float
    replacement: str
    copy_start: int

    def to_dict(self) -> dict[str, Any]:
        """Its place in the copy, with nothing of the original."""
        end = self.copy_start + len(self.replacement)
        return {"start": self.copy_start, "end": end, "label": self.label, "score": self.score}


@dataclass(slots=True)
class Redacted:
    text: str  # the copy
    hidden: list[Hidden] = field(repr=False)  # so that logging a result leaks nothing
    key: Key = field(repr=False, compare=False)

    @property
    def counts(self) -> Counter[str]:
        return Counter(item.label for item in self.hidden)

    def to_dict(self) -> dict[str, Any]:
        """A record that is as safe to share as the copy."""
        return {"text": self.text, "hidden": [item.to_dict() for item in self.hidden]}


class Replacer:
    def __init__(self, style: str, lexicon: WordReader) -> None:
        self._style, self._lexicon = style, lexicon

    def replace(
        self,
        texts: Sequence[str],
        found: Sequence[Sequence[PersonalSpan]],
        key: Key,
        restorable: bool,
    ) -> list[Redacted]:
        """The copies of a record's texts. With `restorable`, the key learns their exact wording."""
        key.use_for(self._style)
        if not any(found):
            return [Redacted(text, [], key) for text in texts]
        if self._style == "mask":
            return [self._masked(*pair, key) for pair in zip(texts, found, strict=True)]
        substitute: Callable[[PersonalSpan], str]
        if self._style == "surrogate":
            pairs = [(text, one) for text, own in zip(texts, found, strict=True) for one in own]
            seed = "".join(
                self._masked(*pair, key, "").text for pair in zip(texts, found, strict=True)
            )
            substitute = Surrogates(pairs, key, self._lexicon, seed).replacement
        else:
            substitute = _placeholders(texts, found, key)
        return [
            self._copy(text, own, substitute, key, restorable)
            for text, own in zip(texts, found, strict=True)
        ]

    @staticmethod
    def _masked(text: str, found: Sequence[PersonalSpan], key: Key, mask: str = "*") -> Redacted:
        pieces, hidden, position = list[str](), [], 0
        for one in found:
            written = text[one.start : one.end]
            masked = _NOT_LINE_END.sub(mask, written)
            pieces += text[position : one.start], masked
            hidden.append(
                Hidden(one.start, one.end, one.label, written, one.score, masked, one.start)
            )
            position = one.end
        return Redacted("".join(pieces) + text[position:], hidden, key)

    def _copy(
        self,
        text: str,
        found: Sequence[PersonalSpan],
        substitute: Callable[[PersonalSpan], str],
        key: Key,
        restorable: bool,
    ) -> Redacted:
        suffixes = self._lexicon.suffixes
        pieces, hidden = list[str](), []
        changes: list[
            tuple[int, str, str]
        ] = []  # where in the copy, what stands there, and for what
        position = size = 0
        for place, one in enumerate(found):
            written, new = text[one.start : one.end], substitute(one)
            limit = found[place + 1].start if place + 1 < len(found) else len(text)
            match = SUFFIX.match(text, one.end, limit)
            end, suffix = (match.end(), match[0]) if match else (one.end, "")
            if new.endswith("]"):
                new += "'" + one.ending if one.ending else ""
            elif one.ending:
                new = suffixes.attach(new, one.ending, "", one.bare)
            elif match and suffixes.is_ending(match[2]):
                suffix = match[1] + suffixes.harmonize(match[2], new, one.bare)
            size += one.start - position
            hidden.append(Hidden(one.start, one.end, one.label, written, one.score, new, size))
            # A line for a line, also where a name or an address ran over a line's end.
            new += suffix + "\n" * written.count("\n")
            pieces += text[position : one.start], new
            changes.append((size, new, text[one.start : end]))
            position, size = end, size + len(new)
        copy = "".join(pieces) + text[position:]
        if restorable and changes:
            _remember(copy, changes, key)
        return Redacted(copy, hidden, key)


def _placeholders(
    texts: Sequence[str], found: Sequence[Sequence[PersonalSpan]], key: Key
) -> Callable[[PersonalSpan], str]:
    people = link_people(one.bare for own in found for one in own if one.label == PERSON)
    present = {match for text in texts for match in PLACEHOLDER.findall(text)}

    def substitute(one: PersonalSpan) -> str:
        own, original = people[one.bare] if one.label == PERSON else (identity(one), one.bare)
        if known := key.substitutions.get((one.label, own)):
            return known.replacement
        new = key.next_placeholder(one.label, present)
        return key.add(Substitution(one.label, own, " ".join(original.split()), new))

    return substitute


def _remember(copy: str, changes: list[tuple[int, str, str]], key: Key) -> None:
    """Line by line, since that is how a file is read back."""
    lines = copy.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    edits: dict[int, list[Edit]] = {}
    for start, new, old in changes:
        number = first = bisect_right(starts, start) - 1
        column = start - starts[number]
        for new_part, old_part in zip(new.split("\n"), old.split("\n"), strict=True):
            if number == first or lines[number].strip():
                own = edits.setdefault(number, [])
                own.append((column, column + len(new_part), old_part))
            else:  # a blank line cannot be told from other blank lines
                own[-1] = (*own[-1][:2], f"{own[-1][2]} {old_part.strip()}".rstrip())
            number, column = number + 1, 0
    for number, own in edits.items():
        key.remember(lines[number], own)
