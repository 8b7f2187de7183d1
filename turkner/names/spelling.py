"""Gives a name its capitals and Turkish letters."""

import re
from collections.abc import Container

from turkner.morphology.analyzer import Morphology
from turkner.names.lexicon import ORGANIZATION, PERSON, WRITTEN, Entry, NameLexicon
from turkner.text.casing import APOSTROPHES, capitalize, fold, lower, upper

_WORD = re.compile(rf"[^\W{APOSTROPHES}]+")

# A writer who shows capitals or Turkish letters is corrected only on this much more evidence.
_AS_TYPED = 30
_UNLISTED, _WRITTEN = 0.5, 8  # factors for a spelling in no list, and in a written one
_UNSEEN, _UNSEEN_AS_TYPED = 0.3, 50  # what a guess is worth, in occurrences
_PARTICLES = frozenset("ve veya ile için de da sayılı dair ilişkin von der bin of the and".split())
# `Atatürk'ün Evi`, `Mescid-i Aksa`, `sahibinden.com`; but not `o'neill`.
_AFTER_JOINER = re.compile(
    rf"(?:\w\w[{APOSTROPHES}]\w{{1,40}}|\w-[iu]|\w\.(?:com|net|org|gov|tr))$"
)
_SPELLED_OUT = re.compile(r"\b\w\.(?: \w\b\.?)+")
_LEGAL_FORMS = {
    fold(form): form for form in "Ltd Şti San Tic İnş Taah Paz Koll Inc GmbH AŞ".split()
}
_PLAIN_LEGAL_FORM = re.compile(r" [Aa]\. ?[Ss]\.$")
_ROMAN = re.compile(r"(?=..)x{0,3}(?:ix|iv|v?i{0,3})")
_ACRONYM = re.compile(r"[^aeiouy]+|.{,2}|[a-z]{,2}\d+[a-z]")


class Speller:
    """Spells the words of one mention. How its text is typed says how far to trust it."""

    def __init__(
        self,
        lexicon: NameLexicon,
        morphology: Morphology,
        text: str,
        label: int,
        settled: Container[str],
    ) -> None:
        self._lexicon = lexicon
        self._settled = settled
        self._morphology = morphology
        self._text = text
        self._label = label
        self.is_cased = not (text.islower() or text.isupper())

    def spell(self, text: str) -> str:
        if text.isalpha():
            return _WORD.sub(self._spell_word, text)
        if self._label == ORGANIZATION:
            text = _PLAIN_LEGAL_FORM.sub(" A.Ş.", text)
        if self._label != PERSON and ". " in text:  # speech gives `b. b. c.`
            text = _SPELLED_OUT.sub(lambda match: "".join(_WORD.findall(match[0])), text)
        if listed := self._lexicon.entries(text):
            return max(listed, key=lambda entry: self._weight(entry, text)).spelling
        return _WORD.sub(self._spell_word, text)

    def _weight(self, entry: Entry, typed: str) -> float:
        weight = entry.capitalized + entry.apostrophe + entry.list_weight
        weight *= entry.fit(self._label) if entry.lists else _UNLISTED
        if entry.lists & WRITTEN and entry.lists & self._label:
            weight *= _WRITTEN
        return weight * _AS_TYPED if self._is_as_typed(entry.spelling, typed) else weight

    def _is_as_typed(self, spelling: str, typed: str) -> bool:
        if self.is_cased and not (typed.islower() or typed.isupper()):
            return spelling == typed
        return not self._text.isascii() and lower(spelling) == lower(typed)

    def _stays_small(self, word: str, before: str, is_last: bool) -> bool:
        """Whether a word after the first is one that a name writes without a capital."""
        if _AFTER_JOINER.search(before[-4:] + fold(word)):
            return True
        may_be_particle = before[-1] == "-" or (len(word) < 4 and not is_last)
        if may_be_particle and self.is_cased and word.islower():
            return True
        return not is_last and lower(word) in _PARTICLES and not (self.is_cased and word.istitle())

    def _spell_word(self, match: re.Match[str]) -> str:
        word, text, start = match[0], match.string, match.start()
        if start and self._stays_small(word, text[:start], match.end() == len(text)):
            return lower(word)
        if start and self._label == ORGANIZATION and fold(word) in _LEGAL_FORMS:
            is_abbreviated = text[match.end() :][:1] in ("", ".") and text[start - 1] != "-"
            if is_abbreviated and not (self.is_cased and word.istitle()):
                return _LEGAL_FORMS[fold(word)]
        if self.is_cased and word in self._settled:
            return word
        if self.is_cased and word.isupper() and (self._label != PERSON or len(word) < 3):
            return word
        if len(word) == 1 or _ROMAN.fullmatch(fold(word)):
            return upper(word) if len(word) == 1 else fold(word).upper()
        guess = self._guess(word)
        weights = {guess: _UNSEEN_AS_TYPED if self._is_as_typed(guess, word) else _UNSEEN}
        for entry in self._lexicon.entries(word):
            weights[entry.spelling] = self._weight(entry, word) + weights.get(entry.spelling, 0)
        return max(weights, key=weights.__getitem__)

    def _guess(self, word: str) -> str:
        """The spelling of a word that is not known as a name."""
        if self.is_cased and not (word.islower() or word.isupper()):
            return word
        is_alone = " " not in self._text
        if self._label == ORGANIZATION and word.isupper() and is_alone:
            return word
        if self._label != PERSON and _ACRONYM.fullmatch(fold(word)) and not word[0].isdigit():
            return upper(word)
        # In plain ASCII capitals, `I` is more often a foreign `i` than an `ı`.
        if not self._text.isascii() or self._morphology.is_word(lower(word), common=True):
            return capitalize(lower(word))
        word = word.lower()
        restored = [] if self._label == PERSON else self._morphology.restore(word)
        return capitalize(restored[0] if restored and word not in restored else word)
