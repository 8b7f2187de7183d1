"""A text as words, each with what is known of it out of context."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_

from turkner.lexicon.resources import Resources
from turkner.redact.finding.name_lists import given_names
from turkner.redact.finding.profiles import Profile
from turkner.redact.finding.vocabulary import BIRTH, GIVEN_NAME, NUMBER, ROLES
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
_ENDS_AS_SUFFIX = re.compile(r"(?:[aeiumn]|[aeiu]r|m[iu]s|gil)$")
_NO_ROLE = ("su", "şen", "uç", "ön")  # which fold as `şu`, `sen`, `üç` and `on` do
_ENDEARMENT = re.compile(r"c[iu](?:g?[iu])?m$")


@dataclass(slots=True, eq=False)
class WordType:
    text: str  # without its apostrophe suffix
    key: str  # the same, folded
    case: int
    has_suffix: bool
    roles: int
    given: str  # the folded given name that it spells, perhaps with a glued suffix


@lru_cache(_CACHED_PROFILES)
def unstretched(key: str) -> str:
    return _STRETCH.sub(r"\1", key)


class WordReader:
    """Reads words, and remembers a bounded number of them."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.suffixes = resources.morphology.suffixes
        self._given = given_names()
        # By their first letters, without the last one, which a suffix may soften.
        self._stems: dict[str, tuple[str, ...]] = {}
        for name in self._given:
            stem = name[:-1] if name[-1] in "pctk" else name
            self._stems[name[:3]] = (*self._stems.get(name[:3], ()), stem)
        self.word = lru_cache(_CACHED_WORDS)(self._word)
        self.profile = lru_cache(_CACHED_PROFILES)(self._profile)
        self.cut = lru_cache(_CACHED_PROFILES)(self._cut)

    def _word(self, written: str) -> WordType:
        text = written
        if "'" in written:
            head, _, ending = written.rpartition("'")
            is_prefix = len(head) == 1 and head.isalpha() and not self.suffixes.is_ending(ending)
            text = written if is_prefix else head  # `O'Neill`
        has_suffix = text is not written
        if text[0].isdecimal():
            return WordType(
                text, text, DIGITS, has_suffix, NUMBER | BIRTH * written.endswith("m"), ""
            )
        key = fold(text)
        case = LOWER if text[0].islower() else UPPER if text.isupper() else CAPITALIZED
        roles, given = ROLES.get(key, 0), ""
        if key in self._given:
            # Turkish letters may be missing, but not added: `sıra` is not Sira.
            given = key if self._is_spelled_as(text, key) else ""
        elif roles:
            roles *= lower(text) not in _NO_ROLE
        elif key.startswith("dogum"):
            roles = BIRTH
        elif _GLUED_NUMBER.match(key):
            roles = NUMBER
        elif key.startswith(self._stems.get(key[:3], ())):
            given = self._inflected_given(text, key)
        return WordType(text, key, case, has_suffix, roles | GIVEN_NAME * bool(given), given)

    def _is_spelled_as(self, text: str, name: str) -> bool:
        spelling, typed = self._given[name][0], lower(text[: len(name)])
        if typed == spelling:
            return True
        if "I" not in text and self._is_usual_word(typed):  # `onay` is no Önay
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
        word = self.word(text)
        is_given = word.given == word.key
        spelling = self._given[word.key][0] if is_given else text[:_LONGEST_WORD]
        return Profile(spelling, is_given, self.resources)

    def profile_of_given(self, word: WordType) -> Profile:
        return self.profile(self._given[word.given][0])

    def _cut(self, text: str) -> tuple[str, str]:
        """The last word of a person's name as that name and a glued suffix: `Zeynep` and `e`."""
        word = self.word(text)
        if word.given == word.key or len(text) > _LONGEST_WORD:
            return text, ""
        if (
            not (word.given or _ENDS_AS_SUFFIX.search(word.key))
            or (profile := self.profile(text)).is_surname
        ):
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


class TextWords:
    """The words of clean text. `gaps[n]` stands before `words[n]`, and one more ends the text."""

    def __init__(self, text: str, lexicon: WordReader) -> None:
        self.text, self.lexicon = text, lexicon
        self._parts = _WORD.split(text.replace("’", "'"))
        self.gaps: list[str] = self._parts[::2]
        self.words = list(map(lexicon.word, self._parts[1::2]))
        self.roles: int = reduce(or_, {word.roles for word in self.words}, 0)
        self._starts: list[int] = []
        self._marked: list[int] = []  # the words that have a role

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
        starts = self.starts
        first = bisect_right(starts, start) - 1
        first += first < 0 or starts[first] + len(self.words[first].text) <= start
        return range(first, bisect_left(starts, end))

    def having(self, roles: int) -> list[int]:
        if not self.roles & roles:
            return []
        if not self._marked:
            self._marked = [index for index, word in enumerate(self.words) if word.roles]
        return [index for index in self._marked if self.words[index].roles & roles]

    def at(self, index: int) -> WordType:
        """A word, or an empty one beyond the text's ends."""
        return self.words[index] if 0 <= index < len(self.words) else _NO_WORD

    def profile(self, index: int) -> Profile:
        return self.lexicon.profile(self.words[index].text)


_NO_WORD = WordType("", "", DIGITS, False, 0, "")
