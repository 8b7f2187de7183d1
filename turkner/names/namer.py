"""The dictionary form of a mention: a name, a title, or a phrase under a user's own label."""

import re
from functools import cached_property

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.morphology.nouns import is_only_a_noun, uninflected
from turkner.morphology.suffixes import cuts
from turkner.names.cutting import SuffixCutter
from turkner.names.lexicon import LABEL_BITS, ORGANIZATION, PERSON, WRITTEN, NameLexicon
from turkner.names.shapes import NameShapes
from turkner.names.spelling import Speller
from turkner.store import Tables, section, unpack_json, unpack_lines
from turkner.text.casing import capitalize, fold, lower, upper
from turkner.text.cleaning import clean

MAX_NAME_CHARACTERS = 200

# Roman numerals and `www` repeat a letter by right, and so does an acronym.
_STRETCH = re.compile(r"(?<=\w)([^\W\dIWwXx])\1{2,}")
_SURNAME_FIRST = re.compile(r"([^\W\d]{2,}), ([^\W\d]{2,}(?: [^\W\d]{2,})?)")
_DOTTED = re.compile(r"(?:[^\W\d]\.){2,}[^\W\d]?")
_CASE_ON_COMPOUND = re.compile(
    r"(?:[ıiuü]n|l[ae]r)(?:[aeıiuü]|[ıiuü]n|d[ae](?:n|ki)?)$(?<!l[ae]r[ıi])"
)
_LONGEST_ACRONYM = 4
_AGENT = re.compile(r"(?<=[ıiuü])nc[ae]$|(?<=tay)ca$")
_LAST_WORD = re.compile(r"(?<!\w)[^\W\d]+$")

_NAME_BITS = LABEL_BITS | {"PRODUCT": ORGANIZATION}
_CAPITALIZED = ("WORK_OF_ART", "EVENT", "LAW", "NORP")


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
        bit = _NAME_BITS.get(label, 0)
        if len(text) > MAX_NAME_CHARACTERS:
            return text
        if bit == ORGANIZATION and text.endswith(("ca", "ce")) and not before_apostrophe:
            text = self._without_agent(text)
        if bit and bit != PERSON and not before_apostrophe and _CASE_ON_COMPOUND.search(text[-9:]):
            text = self._without_case(text, is_sure=True)
        if bit == ORGANIZATION and self._is_unlisted_acronym(text):
            return text
        if bit and self._settled.issuperset(text.split(" ")):
            return text
        text = _STRETCH.sub(r"\1", " ".join(clean(text).text.split()))
        bare, ending = self._morphology.suffixes.split(text)
        if ending and label != "WORK_OF_ART" and not self._lexicon.entries(text):
            text, before_apostrophe = bare, True
        if bit:
            return self._proper_name(text, bit, before_apostrophe)
        return self._phrase(text, label, before_apostrophe)

    def split(self, text: str, label: str) -> tuple[str, str]:
        """A mention's name and its suffix as typed, if any: `zeynebe` → `Zeynep` and `e`."""
        name, suffixes = self.name(text, label), self._morphology.suffixes
        last = fold(name.rpartition(" ")[2])
        if (ending := suffixes.split(text)[1]) and not suffixes.split(name)[1]:
            return name, ending
        found = cuts(text.rpartition(" ")[2], str.isalpha, shortest=1, silent_e=True)
        endings = (cut.ending for cut in found if fold(cut.name) == last)
        return name, "" if fold(text).endswith(last) else next(endings, "")

    def _proper_name(self, text: str, label: int, is_whole: bool) -> str:
        if label == PERSON and (inverted := _SURNAME_FIRST.fullmatch(text)):
            text, is_whole = f"{inverted[2]} {inverted[1]}", True
        if label != PERSON and _DOTTED.fullmatch(text):
            letters = text.replace(".", "")
            if len(letters) > 2 or any(e.lists & label for e in self._lexicon.entries(letters)):
                text, is_whole = upper(letters), True
        speller = Speller(self._lexicon, self._morphology, text, label, self._settled)
        if not is_whole and text.rpartition(" ")[2] not in self._settled:
            cut = self._cutter.cut(text, label, speller.is_cased)
            text = self._without_case(text) if cut == text and label != PERSON else cut
        return speller.spell(text)

    def _is_unlisted_acronym(self, text: str) -> bool:
        """`YAŞ` and `ICE` only look like words, while `FORD` is listed as `Ford`."""
        if len(text) > _LONGEST_ACRONYM or not (text.isalpha() and text.isupper()):
            return False
        listed = WRITTEN | ORGANIZATION
        return not any(entry.lists & listed == listed for entry in self._lexicon.entries(text))

    def _without_agent(self, text: str) -> str:
        """Official prose names who acted so: `Rekabet Kurulunca`, `Danıştayca`."""
        bare, entries = _AGENT.sub("", text), self._lexicon.entries
        if any(entry.lists or entry.apostrophe for entry in entries(text.rpartition(" ")[2])):
            return text
        return bare if any(entry.apostrophe for entry in entries(bare.rpartition(" ")[2])) else text

    def _without_case(self, text: str, is_sure: bool = False) -> str:
        """`Yüksek Mahkemeye`: a common noun that often ends names, with a suffix as on any noun.

        `is_sure` says that it ends as an inflected compound does, so that lists need not be asked.
        """
        head, space, last = text.rpartition(" ")
        if not space or not last.isalpha() or self._lexicon.entries(text):
            return text
        is_name = any(entry.lists or entry.apostrophe for entry in self._lexicon.entries(last))
        if is_name and not is_sure:
            return text
        form = uninflected(
            lower(last), self._morphology, keeps_third_person=True, keeps_plural=True
        )
        if form and any(entry.apostrophe for entry in self._lexicon.entries(form)):
            return f"{head} {_cased_like(form, last)}"
        return text

    def _phrase(self, text: str, label: str, is_whole: bool) -> str:
        """Titles, laws, events and users' own labels are mostly made of common words."""
        if not is_whole:
            text = self._uninflected_phrase(text, label)
        speller = Speller(self._lexicon, self._morphology, text, 0, self._settled)
        if label in _CAPITALIZED:
            return text if speller.is_cased else speller.spell(text)
        if label == "TITLE" and text.isupper() and " " in text:
            return speller.spell(text)
        return text

    def _uninflected_phrase(self, text: str, label: str) -> str:
        match, morphology = _LAST_WORD.search(text), self._morphology
        if not match or (label in _CAPITALIZED and self._is_listed(text) and label != "NORP"):
            return text
        head, last = text[: match.start()], match[0]
        if label == "WORK_OF_ART":  # any word can end a title, so only a known title is cut
            found = (head + cut.name for cut in morphology.suffixes.cuts(last))
            return next(filter(self._is_listed, found), text) if text.islower() else text
        word, before = lower(last), lower(head).split()
        if word.isascii() and not morphology.is_word(word):
            word = next(iter(morphology.restore(word, common=True)), word)
        is_name = label in ("EVENT", "LAW")
        is_compound = bool(before) and label != "NORP" and is_only_a_noun(before[-1], morphology)
        form = uninflected(
            word,
            morphology,
            keeps_third_person=label == "TITLE" or (is_name and bool(before)),
            ends_compound=is_compound,
            keeps_plural=is_name,
        )
        if form is None:
            return self._cutter.cut(text, 0, not (text.islower() or text.isupper()))
        return text if form == word else head + _cased_like(form, last)

    def _is_listed(self, text: str) -> bool:
        return any(entry.lists for entry in self._lexicon.entries(text))

    def main_name(self, name: str, label: str) -> str:
        """The name that a well-known alias stands for, `AK Parti` for `AKP`; else the name."""
        return self._main_names.get(label, {}).get(fold(name), name)


def _cased_like(word: str, model: str) -> str:
    """A lower-case word with the capitals of another that starts as it does."""
    if fold(model).startswith(fold(word)) and not model.islower():
        return model[: len(word)]
    return upper(word) if model.isupper() else word if model.islower() else capitalize(word)
