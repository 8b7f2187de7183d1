"""A text as words, each with what is known of it out of context."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache, reduce
from itertools import accumulate
from operator import attrgetter, or_
from typing import NamedTuple

from turkner.lexicon.resources import Resources
from turkner.redact.finding.name_lists import given_names
from turkner.redact.finding.vocabulary import BIRTH, FUNCTION_WORD, GIVEN_NAME, NUMBER, ROLES
from turkner.text.casing import fold, lower
from turkner.values.runs import NUMBER_WORD

LOWER, CAPITALIZED, UPPER, DIGITS = range(4)

_CACHED_WORDS = 100_000
_CACHED_PROFILES = 30_000
_LONGEST_WORD = 40
_WORD = re.compile(r"((?:[^\W\d_]++|\d++)(?:'[^\W\d_]++)*+)")
_GLUED_NUMBER = re.compile(rf"(?:{NUMBER_WORD}){{2,}}+")
_STRETCH = re.compile(r"(.)\1+")
# The endings that a name takes in a sentence. `-lı`, `-cı` and most possessives make other words.
NAME_ENDING = re.compile(
    r"(?:c[iu][gk]?[iu]?m|l[ae]r|gil(?:ler)?)?"
    r"(?:[yn]?[aeiu]|n?[dt][ae](?:n|ki|ym?[dm]i[ms]?)?|n?[iu]n(?:ki|l[ae]|d[iu]r)?|y?l[ae]n?"
    r"|[dt][iu]r"
    r"|y?[dt][iu]|y?m[iu]s|y[iu]m)?"
)
_ENDEARMENT = re.compile(r"c[iu](?:g?[iu])?m$")
_INFLECTED = re.compile("P[123]|A3pl|Part|Inf|Rel")
_DISTRICTS = ("provinces", "districts")
_PLACES = ("places", "countries", *_DISTRICTS)
_OTHER_NAMES = ("brands", "months", "weekdays", "countries", "demonyms", "clubs")
_roles_of = attrgetter("roles")


class Word(NamedTuple):
    text: str  # without its apostrophe suffix
    key: str  # the same, folded
    case: int
    has_suffix: bool
    roles: int
    given: str  # the folded given name that it spells, perhaps with a glued suffix


class Profile(NamedTuple):
    """What the model's dictionary, lists and counts say of a word."""

    is_ordinary: bool  # a common word, in any form
    is_root: bool  # an ordinary noun or adjective without a suffix, as most surnames are
    is_verb: bool
    is_given: bool
    is_surname: bool
    is_district: bool  # or a province
    is_place: bool
    is_other_name: bool  # a brand, month, country or people
    capital_share: float
    count: int

    @property
    def is_mainly_name(self) -> bool:
        if self.is_ordinary:
            return self.capital_share > 0.95
        return self.capital_share > 0.5 or self.count < 100


def unstretched(key: str) -> str:
    return _STRETCH.sub(r"\1", key)


class Lexicon:
    """Reads words, and remembers a bounded number of them."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.suffixes = resources.morphology.suffixes
        self._given = given_names()
        self._openings = frozenset(name[:3] for name in self._given)
        self.word = lru_cache(_CACHED_WORDS)(self._word)
        self.profile = lru_cache(_CACHED_PROFILES)(self._profile)
        self.cut = lru_cache(_CACHED_PROFILES)(self._cut)

    def _word(self, written: str) -> Word:
        text = written
        if "'" in written:
            head, _, ending = written.rpartition("'")
            is_prefix = len(head) == 1 and head.isalpha() and not self.suffixes.is_ending(ending)
            text = written if is_prefix else head  # `O'Neill`
        has_suffix = text is not written
        if text[0].isdecimal():
            return Word(text, text, DIGITS, has_suffix, NUMBER, "")
        key = fold(text)
        case = LOWER if text[0].islower() else UPPER if text.isupper() else CAPITALIZED
        roles, given = ROLES.get(key, 0), ""
        if key in self._given:
            # Turkish letters may be missing, but not added: `sıra` is not Sira.
            given = key if self._is_spelled_as(text, key) else ""
        elif key == "su":
            roles, given = (FUNCTION_WORD, "") if lower(text) == "şu" else (0, "")
        elif roles:
            pass
        elif key.startswith("dogum"):
            roles = BIRTH
        elif _GLUED_NUMBER.match(key):
            roles = NUMBER
        elif key[:3] in self._openings:
            given = self._inflected_given(text, key)
        return Word(text, key, case, has_suffix, roles | GIVEN_NAME * bool(given), given)

    def _is_spelled_as(self, text: str, name: str) -> bool:
        spelling, typed = self._given[name][0], lower(text[: len(name)])
        if (
            typed != spelling and "I" not in text and self._is_usual_word(typed)
        ):  # `onay` is no Önay
            return False
        pairs = zip(text, spelling, strict=False)
        return all(
            mine.isascii() or lower(mine) in (theirs, "i", "ğ", "â") for mine, theirs in pairs
        )

    def _is_usual_word(self, word: str) -> bool:
        counts = self.resources.counts
        row = counts.rows.get(word, 0)
        return bool(counts.inside.item(row) > 20 + 2 * counts.capitalized.item(row))

    def _inflected_given(self, text: str, key: str) -> str:
        if key[-1] == key[-2] and (short := key.rstrip(key[-1]) + key[-1]) in self._given:
            return short
        for name in self.suffixes.names_in(lower(text), self._given, key):
            if NAME_ENDING.fullmatch(key, len(name)) and self._is_spelled_as(text, name):
                return name
        name = _ENDEARMENT.sub("", key)
        return name if name in self._given else ""

    def _profile(self, text: str) -> Profile:
        resources, counts = self.resources, self.resources.counts
        word, key = lower(text[:_LONGEST_WORD]), fold(text[:_LONGEST_WORD])
        if text.isascii():
            is_given = key in self._given and self._is_spelled_as(text, key)
            word = self._given[key][0] if is_given else self._with_letters(word, key)
        row = counts.rows.get(word, 0)
        inside, capitalized = counts.inside.item(row), counts.capitalized.item(row)
        count = counts.edited.item(row) + counts.informal.item(row)
        is_ordinary = resources.morphology.is_word(word, common=True)
        best = resources.morphology.best(word) if is_ordinary else None
        kinds = resources.gazetteers.kinds(key)
        is_noun = best is not None and best.pos in ("Noun", "Adj") and best.case in ("", "Nom")
        return Profile(
            is_ordinary=is_ordinary,
            is_root=bool(is_noun and best and not _INFLECTED.search(best.features)),
            is_verb=best is not None and best.root_pos == "Verb",
            is_given=key in self._given or "first-names" in kinds,
            is_surname="surnames" in kinds or (key.endswith("oglu") and len(key) > 6),
            is_district=not kinds.isdisjoint(_DISTRICTS),
            is_place=not kinds.isdisjoint(_PLACES),
            is_other_name=not kinds.isdisjoint(_OTHER_NAMES),
            capital_share=capitalized / (inside + 1),
            count=count,
        )

    def _with_letters(self, word: str, key: str) -> str:
        """The usual word that was typed without Turkish letters, where `I` may be either letter."""
        counts = self.resources.counts
        if counts.edited.item(counts.rows.get(word, 0)) > 20:
            return word
        return self.resources.normalizer.standard(key).partition(" ")[0] or key

    def profile_of_given(self, word: Word) -> Profile:
        return self.profile(self._given[word.given][0])

    def _cut(self, text: str) -> tuple[str, str]:
        """The last word of a person's name as that name and a glued suffix: `Zeynep` and `e`."""
        word, profile = self.word(text), self.profile(text)
        if word.given == word.key or profile.is_surname or len(text) > _LONGEST_WORD:
            return text, ""
        cuts = [
            cut for cut in self.suffixes.cuts(text, 3) if NAME_ENDING.fullmatch(fold(cut.ending))
        ]
        if word.given and not any(fold(cut.name) == word.given for cut in cuts):
            name, ending = text[: len(word.given)], text[len(word.given) :]
            return name, ending if NAME_ENDING.fullmatch(fold(ending)) else ""
        if not cuts or (profile.is_given and not word.given):
            return text, ""
        for cut in cuts:
            if fold(cut.name) == word.given or self.profile(cut.name).is_surname:
                return cut.name, cut.ending
        # An unknown name with a capital would have had an apostrophe.
        ending = self.resources.namer.split(text, "PERSON")[1] if word.case == LOWER else ""
        return next(((cut.name, ending) for cut in cuts if cut.ending == ending), (text, ""))


class Words:
    """The words of clean text. `gaps[n]` stands before `words[n]`, and one more ends the text."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self._parts = _WORD.split(text.replace("’", "'"))
        self.gaps: list[str] = self._parts[::2]
        self.words = list(map(lexicon.word, self._parts[1::2]))
        self.roles: int = reduce(or_, set(map(_roles_of, self.words)), 0)
        self._starts: list[int] = []

    @property
    def starts(self) -> list[int]:
        if not self._starts:
            self._starts = list(accumulate(map(len, self._parts)))[:-1:2]
        return self._starts

    def end(self, index: int) -> int:
        """Where a word ends, before its apostrophe suffix."""
        return self.starts[index] + len(self.words[index].text)

    def within(self, start: int, end: int) -> range:
        """The words that overlap a span."""
        first = bisect_right(self.starts, start) - 1
        first += first < 0 or self.end(first) <= start
        return range(first, bisect_left(self.starts, end))

    def having(self, roles: int) -> list[int]:
        if not self.roles & roles:
            return []
        return [index for index, word in enumerate(self.words) if word.roles & roles]

    def at(self, index: int) -> Word:
        """A word, or an empty one beyond the text's ends."""
        return self.words[index] if 0 <= index < len(self.words) else _NO_WORD

    def profile(self, index: int) -> Profile:
        return self.lexicon.profile(self.words[index].text)


_NO_WORD = Word("", "", DIGITS, False, 0, "")
