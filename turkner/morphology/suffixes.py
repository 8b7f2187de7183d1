"""Cuts a suffix off a name, and puts one on. Every stage that does either comes here.

A name's suffix follows how the name is spoken: `Zeynep'e`, `TBMM'ye`, `Vodafone'a`, `Bankası'na`.
"""

import re
from collections.abc import Callable, Container, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from turkner.morphology.endings import NameEndings, first_fit
from turkner.morphology.sounds import (
    HARDENED,
    POSSESSIVE,
    SOFTENED,
    SOUNDS,
    VOWELS,
    foreign_sound,
    in_harmony,
    looks_english,
    possible_sounds,
    spelled_sound,
)
from turkner.store import Array, unpack_json
from turkner.text.casing import APOSTROPHES, fold, lower, upper

if TYPE_CHECKING:
    from turkner.morphology.analyzer import Morphology

SHORTEST_STEM = 3
_LONGEST_STEM = 40
_LONGEST_ENDING = 24

# What a guessed cut gains in log odds, for a known name and for each of its first letters.
_KNOWN_NAME_ODDS = 5.0
_LETTER_ODDS = 0.5

_AFTER_APOSTROPHE = re.compile(rf"(?<=\S\S)[{APOSTROPHES}]([^\W\d]{{1,{_LONGEST_ENDING}}})$")
_NAME_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_LEGAL_FORMS = {"a.ş": "aşe", "t.a.ş": "aşe", "a.o": "ao", "t.a.o": "ao", "şti": "şti"}
# `İzmirli` is a person and not the city, so these make another word of a name.
_DERIVING = re.compile(r"l[iu]|c[iu]|s[iu]z")


class Cut(NamedTuple):
    name: str  # as typed, but for a last sound that the suffix had changed
    ending: str  # as typed
    softened: bool = False  # `zeynebe` gave `zeynep`
    silent_e: bool = False  # `vodafona` gave `vodafone`


def cuts(
    word: str, is_ending: Callable[[str], object], shortest: int = 2, silent_e: bool = False
) -> Iterator[Cut]:
    """Each way to read a word as a name and a glued ending, the longest name first.

    `is_ending` is asked about folded letters. Whether the ending suits the name is not checked.
    """
    folded = fold(word)
    for size in range(len(word) - 1, max(shortest, len(word) - _LONGEST_ENDING) - 1, -1):
        if not is_ending(folded[size:]):
            continue
        name, ending = word[:size], word[size:]
        yield Cut(name, ending)
        if folded[size] in "aeiu" and (hard := HARDENED.get(lower(name[-1]))):
            yield Cut(name[:-1] + (upper(hard) if name.isupper() else hard), ending, softened=True)
        if silent_e and size > SHORTEST_STEM and folded[size - 1] not in VOWELS:
            yield Cut(name + ("E" if name.isupper() else "e"), ending, silent_e=True)


def derives(ending: str) -> bool:
    """Whether an ending makes another word of a name, as in `İzmirli` and `Atatürkçü`."""
    return _DERIVING.match(fold(ending)) is not None


def apostrophe_for(name: str, ending: str) -> str:
    """Standard spelling has none in `İzmirli` and `Ahmetlere`, but one in `CHP'li` and `90'lar`."""
    is_glued = derives(ending) or ending.startswith(("ler", "lar"))
    return "" if is_glued and name[-1:].islower() else "'"


class Suffixes:
    """Found as `morphology.suffixes`. Names may have any case unless a method says otherwise."""

    def __init__(
        self, morphology: "Morphology", endings: NameEndings, pronunciations: Array | None
    ) -> None:
        self._morphology = morphology
        self._endings = endings
        self._stored_pronunciations = pronunciations
        self._known_sound = lru_cache(20_000)(self._look_up_sound)

    @cached_property
    def pronunciations(self) -> dict[str, str]:
        """The sounds that raw text shows for lower-case names; none in older models."""
        stored = self._stored_pronunciations
        sounds: dict[str, str] = {} if stored is None else unpack_json(stored)
        return sounds

    def is_ending(self, ending: str) -> bool:
        """Whether some name takes this ending, Turkish letters aside."""
        return self._endings.readings(ending) is not None

    def follows(self, ending: str, name: str) -> bool:
        """Whether an ending suits some way of speaking a lower-case name."""
        readings = self._endings.readings(ending)
        return bool(readings and first_fit(name, readings))

    def sounds_before(self, ending: str) -> set[str]:
        """The SOUNDS after which a lower-case ending is spelled just so."""
        rows = [reading[0] for reading in self._endings.readings(ending) or ()]
        return {s for s in SOUNDS if any(self._endings.spell(row, s) == ending for row in rows)}

    def split(self, text: str) -> tuple[str, str]:
        """`Ayşe'ye` → `Ayşe` and `ye`. The ending is empty where there is none: `O'Neill`."""
        match = _AFTER_APOSTROPHE.search(text)
        if match and self.is_ending(match[1]):
            return text[: match.start()], match[1]
        return text, ""

    def cuts(self, word: str, shortest: int = 2) -> Iterator[Cut]:
        """The `cuts` of a word whose ending suits the name."""
        for cut in cuts(word, self.is_ending, shortest):
            if self.follows(cut.ending, lower(word[: len(cut.name)])):
                yield cut

    def names_in(self, word: str, names: Container[str], key: str | None = None) -> Iterator[str]:
        """The folded `names` that a lower-case word could be with a glued suffix, longest first.

        `key` is the folded word. Stored models depend on these answers, so they must not change.
        """
        key = fold(word) if key is None else key
        endings = self._endings.by_ending
        for size in range(min(len(key) - 1, _LONGEST_STEM), SHORTEST_STEM - 1, -1):
            if key[size:] not in endings:
                continue
            name = key[:size]
            if name not in names and name[-1] in HARDENED and key[size] in "aeiu":
                name = name[:-1] + fold(HARDENED[name[-1]])
            if name in names and first_fit(word[:size], endings[key[size:]]):
                yield name

    def likeliest_cut(self, word: str, needed: float) -> tuple[str, str, str] | None:
        """The name, ending and tags of an unknown lower-case word, at log odds over `needed`."""
        best = None
        for name, ending, readings in self._endings.cuts(word):
            odds = _KNOWN_NAME_ODDS * self._morphology.is_name(name)
            odds += _LETTER_ODDS * min(len(name), 7)
            if odds + readings[0][2] <= needed:
                continue
            reading = first_fit(name, readings)
            if reading and odds + reading[2] > needed:
                best, needed = (name, ending, self._endings.tags(reading[0])), odds + reading[2]
        return best

    def attach(self, name: str, ending: str, apostrophe: str = "'", after: str = "") -> str:
        """`Zeynep` and `ye` → `Zeynep'e`; with an empty `apostrophe`, `Zeynebe`.

        `after` is the name that the ending was written for, where there is one.
        """
        if not ending:
            return name
        ending = self.harmonize(ending, name, after)
        if not apostrophe and lower(ending[0]) in VOWELS:
            name = _softened(name)
        return name + apostrophe + ending

    def harmonize(self, ending: str, name: str, after: str = "") -> str:
        """An ending, spelled for a name: `ya` and `İzmir` give `e`. Capitals stay capitals."""
        sound = self.sound(name)
        if not sound:
            return ending
        spelled = self._spell(lower(ending), sound, lower(after))
        return upper(spelled) if ending.isupper() else spelled

    def respell(self, ending: str, name: str) -> str:
        """The ending that a writer gave a name, in standard spelling.

        Where nothing shows how the name is spoken, an ending that could suit it is believed.
        """
        spelled = self.harmonize(ending, name)
        words = _NAME_WORD.findall(lower(name))
        if fold(spelled) == fold(ending) or not words:
            return spelled
        sounds = (
            [self.sound(name)[0] + POSSESSIVE] if words[-1][-1] in "ıiuü" else []
        )  # `Kupası'nı`
        if not self._known_sound(words[-1]):
            sounds += sorted(possible_sounds(words[-1]))
        for sound in sounds:
            if fold(typed := self._spell(lower(ending), sound, "")) == fold(ending):
                return upper(typed) if ending.isupper() else typed
        return spelled

    def sound(self, name: str) -> str:
        """How a name ends when spoken, as one of SOUNDS; empty if it has no letter or digit."""
        tail = name[-2 * _LONGEST_STEM :]
        words = _NAME_WORD.findall(tail)
        if not words:
            return ""
        if legal_form := _LEGAL_FORMS.get(lower(tail).rpartition(" ")[2].rstrip(".")):
            return spelled_sound(legal_form)
        written, last = words[-1], lower(words[-1])
        if written.isascii() and "I" in written and not self._known_sound(last):
            # In a foreign name, `I` is the capital of `i`.
            last = written.lower() if self._known_sound(written.lower()) else last
        if last.endswith("oğlu") or (len(words) > 1 and self._is_possessed(last)):
            return spelled_sound(last)[0] + POSSESSIVE
        return self._known_sound(last) or foreign_sound(written)

    def _spell(self, ending: str, sound: str, after: str) -> str:
        """An ending that no row has is spelled as its longest known start, and then by harmony."""
        for size in range(min(len(ending), _LONGEST_ENDING), 0, -1):
            if readings := self._endings.readings(ending[:size]):
                if size < len(ending) and (size < 3 or not ending.isalpha()):
                    break
                row = (first_fit(after, readings) if after else None) or readings[0]
                start = self._endings.spell(row[0], sound)
                return in_harmony(start, ending[size:]) if start else ending
        return ending

    def _is_possessed(self, word: str) -> bool:
        """Whether a word ends a compound, as `bankası` does."""
        best = self._morphology.best(word, as_name=True)
        return not best.proper and best.case == "Nom" and best.features.endswith(("P3sg", "P3pl"))

    def _look_up_sound(self, word: str) -> str:
        """As raw text or the dictionary inflects a lower-case word; empty if neither does."""
        if heard := self.pronunciations.get(word):
            return heard
        morphology = self._morphology
        best = morphology.best(word, as_name=True)
        if not best.known or (best.proper and looks_english(word)):  # it mishears those
            return ""
        probes = [self._endings.find(ending) or 0 for ending in ("de", "siz", "le")]
        for sound in (spelled_sound(word), *SOUNDS):
            forms = (word + self._endings.spell(row, sound) for row in probes)
            if all(morphology.has_root(form, word, best.proper) for form in forms):
                return sound
        return ""


def _softened(name: str) -> str:
    """A name before a glued vowel. One syllable stays hard, and mostly so does `t`: `Ahmete`."""
    word = lower(name.rpartition(" ")[2])
    syllables = sum(letter in VOWELS for letter in word)
    if syllables < 2 or word[-1] not in "pçk" or word[-2] not in VOWELS:
        return name
    soft = SOFTENED[word[-1]]
    return name[:-1] + (upper(soft) if name.isupper() else soft)
