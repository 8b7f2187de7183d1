"""Copies of labelled texts with other names, so that a model trusts the context and the lists."""

import random
from collections.abc import Iterator, Mapping, Sequence

from turkner.doc import Doc, Entity
from turkner.lexicon.resources import Resources
from turkner.text.casing import APOSTROPHES, fold, lower, upper

_SWAPPED_SHARE = 0.7
# A name gives way to one of the first group that lists it, or else of its label's last group.
_GROUPS: dict[str, list[tuple[str, ...]]] = {
    "LOCATION": [("countries",), ("provinces", "districts"), ("places",)],
    "ORGANIZATION": [("tickers",), ("clubs",), ("bands",), ("parties",), ("brands",)],
    "PRODUCT": [("products",)],
    "WORK_OF_ART": [("works",)],
}
_IN_FOREIGN_ROWS = [("PERSON", "people"), ("LOCATION", "places"), ("ORGANIZATION", "brands")]


class NameSwapper:
    def __init__(self, lists: Mapping[str, Sequence[str]], resources: Resources) -> None:
        counts = resources.counts
        # Names that are also words are few in the lists, and need the most examples.
        rows = ((name, counts.rows.get(lower(name), 0)) for name in lists.get("first-names", ()))
        also_words = [n for n, row in rows if counts.inside[row] - counts.capitalized[row] > 5]
        self._lists = {**lists, "also-words": also_words}
        self._folded = {kind: set(map(fold, names)) for kind, names in lists.items()}
        self._namer = resources.namer

    def _is_listed(self, name: str, *kinds: str) -> bool:
        return any(fold(name) in self._folded.get(kind, ()) for kind in kinds)

    def _draw(self, rng: random.Random, *kinds: str) -> str:
        return rng.choice(self._lists.get(rng.choice(kinds)) or [""])

    def _person(self, name: str, rng: random.Random) -> str:
        words = name.split(" ")
        if not all(word.removesuffix(",").isalpha() for word in words):
            return ""
        if not any(self._is_listed(word, "first-names", "surnames") for word in words):
            return " ".join(self._draw(rng, "foreign-names") for _ in words)
        swapped = []
        for place, word in enumerate(words):
            is_last = place > 0 and place == len(words) - 1 and not words[0].endswith(",")
            is_given = self._is_listed(word, "first-names") and not is_last
            kinds = ("first-names", "first-names", "also-words") if is_given else ("surnames",)
            other = self._draw(rng, *kinds) or word
            swapped.append((upper(other) if word.isupper() else other) + "," * word.endswith(","))
        return " ".join(swapped)

    def _other_name(self, entity: Entity, rng: random.Random) -> str:
        """Empty where no list has a name that would fit the same context."""
        if entity.label == "PERSON":
            return self._person(entity.text, rng)
        groups = _GROUPS.get(entity.label, [])
        kinds = next((group for group in groups if self._is_listed(entity.text, *group)), None)
        is_open_class = entity.label in ("PRODUCT", "WORK_OF_ART")
        if not kinds and groups and (is_open_class or entity.text.istitle() > (" " in entity.text)):
            kinds = groups[-1]
        return self._draw(rng, *kinds) if kinds else ""

    def _is_bare(self, entity: Entity, text: str) -> bool:
        """Whether the span holds no suffix, which the other name would lack."""
        if entity.end < len(text) and text[entity.end] in APOSTROPHES:
            return True
        return len(self._namer.name(entity.text, entity.label)) >= len(entity.text) - 1

    def swapped(self, doc: Doc, rng: random.Random) -> Doc:
        copy, position = Doc("", meta=doc.meta), 0
        for entity in doc.entities:
            name = self._other_name(entity, rng) if rng.random() < _SWAPPED_SHARE else ""
            if not name or not self._is_bare(entity, doc.text):
                name = entity.text
            elif entity.text.islower():
                name = lower(name)
            elif entity.text.isupper() and len(entity.text) > 5:
                name = upper(name)
            copy.text += doc.text[position : entity.start]
            start = len(copy.text)
            copy.entities.append(Entity(start, start + len(name), entity.label, name))
            copy.text += name
            position = entity.end
        copy.text += doc.text[position:]
        return copy

    def foreign_row(self, rng: random.Random) -> Doc:
        """A heading or table row of another language: capitals, but at most one name."""
        words = [self._draw(rng, "foreign-words") for _ in range(rng.randint(2, 8))]
        case = rng.choice([str.title, str.title, str.upper, str.capitalize])
        figures = "".join(f" {rng.randint(1, 99_999):,}" for _ in range(rng.randrange(3)))
        row = Doc(case(" ".join(words)) + figures)
        if rng.random() < 0.25:
            label, kind = rng.choice(_IN_FOREIGN_ROWS)
            name = self._draw(rng, kind)
            row.text += " "
            row.entities.append(Entity(len(row.text), len(row.text + name), label, name))
            row.text += name
        return row

    def copies(self, docs: Sequence[Doc], times: float, seed: int) -> Iterator[Doc]:
        """About so many copies of each text that has a name to swap."""
        rng = random.Random(seed)
        for doc in docs:
            for _ in range(int(times + rng.random()) if doc.entities else 0):
                if (copy := self.swapped(doc, rng)).text != doc.text:
                    yield copy
