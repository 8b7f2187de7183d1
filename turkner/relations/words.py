"""A sentence as analysed words, of which each entity is one."""

from collections.abc import Callable
from typing import NamedTuple

from turkner.doc import Doc
from turkner.morphology.analysis import Analysis
from turkner.text.casing import lower
from turkner.text.tokens import Kind, tokenize

_BARE_NAME = Analysis("", "Noun", "Nom", True, "A3sg", "", True, "Noun")


class AnalyzedWord(NamedTuple):
    start: int
    end: int
    text: str  # in lower case
    analysis: Analysis  # an entity's is that of its suffix
    entity: int | None = None

    @property
    def stem(self) -> str:
        return self.analysis.stem or self.text

    @property
    def tags(self) -> list[str]:
        return self.analysis.features.split("+")

    @property
    def is_punctuation(self) -> bool:
        return self.entity is None and not self.text[:1].isalnum()

    @property
    def is_possessed(self) -> bool:
        """`ordusu` in `Osmanlı ordusu`."""
        is_noun = self.entity is None and self.analysis.root_pos != "Verb"
        return is_noun and not {"P3sg", "P3pl"}.isdisjoint(self.tags)


def read_words(
    sentence: Doc, analyze: Callable[[str], Analysis]
) -> tuple[list[AnalyzedWord], list[int]]:
    """The words, and the place of each entity among them. Entities are in the text's order."""
    text = sentence.text
    words: list[AnalyzedWord] = []
    places: list[int] = []

    def add_entities_before(offset: int) -> None:
        while len(places) < len(sentence.entities):
            entity = sentence.entities[len(places)]
            if entity.start >= offset:
                return
            # A lower-case name may hold its suffix: `ankarada`.
            last, name = lower(entity.text).rpartition(" ")[2], lower(entity.name or entity.text)
            analysis = analyze(last) if last and not name.endswith(last) else _BARE_NAME
            analysis = analysis if analysis.case and entity.label != "DATE" else _BARE_NAME
            places.append(len(words))
            words.append(AnalyzedWord(entity.start, entity.end, name, analysis, len(places) - 1))

    for token in tokenize(text):
        add_entities_before(token.end)
        previous = words[-1] if words else None
        if previous and token.start < previous.end:
            continue
        if previous and token.kind is Kind.SUFFIX:
            suffix = analyze(token.text)._replace(stem=previous.analysis.stem)
            words[-1] = previous._replace(end=token.end, analysis=suffix)
        else:
            written = lower(token.text)
            words.append(AnalyzedWord(token.start, token.end, written, analyze(written)))
    add_entities_before(len(text))
    return words, places
