"""The dictionary form of the name of a person, place or organization."""

import re
from functools import cached_property

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.names.cutting import SuffixCutter
from turkner.names.lexicon import LABEL_BITS, NameLexicon
from turkner.names.shapes import NameShapes
from turkner.names.spelling import Speller
from turkner.store import Tables, section, unpack_json, unpack_lines
from turkner.text.casing import fold
from turkner.text.cleaning import clean

MAX_NAME_CHARACTERS = 200

# Roman numerals and `www` repeat a letter by right, and so does an acronym.
_STRETCH = re.compile(r"(?<=\w)([^\W\dIWwXx])\1{2,}")


class Namer:
    def __init__(self, tables: Tables, counts: WordCounts, morphology: Morphology) -> None:
        self._tables = tables
        self._morphology = morphology
        self._lexicon = NameLexicon(section("lexicon", tables), counts)
        self._cutter = SuffixCutter(
            self._lexicon, NameShapes(section("shapes", tables)), morphology
        )

    @classmethod
    def from_tables(cls, tables: Tables, counts: WordCounts, morphology: Morphology) -> "Namer":
        return cls(tables, counts, morphology)

    def to_tables(self) -> Tables:
        return self._tables

    @cached_property
    def _settled(self) -> frozenset[str]:
        """Words that are their own dictionary form under every label."""
        return frozenset(unpack_lines(self._tables["settled"]))

    @cached_property
    def _main_names(self) -> dict[str, dict[str, str]]:
        """By label, then by folded alias."""
        return {
            label: {fold(alias): main for alias, main in aliases.items()}
            for label, aliases in unpack_json(self._tables["aliases"]).items()
        }

    def name(self, text: str, label: str, before_apostrophe: bool = False) -> str:
        """`sivasa` → `Sivas`. With `before_apostrophe`, the text is known to hold no suffix."""
        if self._settled.issuperset(text.split(" ")) or len(text) > MAX_NAME_CHARACTERS:
            return text
        text = _STRETCH.sub(r"\1", " ".join(clean(text).text.split()))
        bit = LABEL_BITS.get(label, 0)
        bare, ending = self._morphology.suffixes.split(text)
        if ending and not self._lexicon.entries(text):
            text, before_apostrophe = bare, True
        speller = Speller(self._lexicon, self._morphology, text, bit, self._settled)
        is_whole = before_apostrophe or text.rpartition(" ")[2] in self._settled
        return speller.spell(text if is_whole else self._cutter.cut(text, bit, speller.is_cased))

    def main_name(self, name: str, label: str) -> str:
        """The name that a well-known alias stands for, `AK Parti` for `AKP`; else the name."""
        return self._main_names.get(label, {}).get(fold(name), name)
