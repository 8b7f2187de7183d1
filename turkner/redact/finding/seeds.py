"""The names that need no weighing: the tagger's, the values of forms, and initials."""

import re
from collections.abc import Iterable

from turkner.redact.finding.extents import extend
from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.people import BEFORE, MOST_WORDS, SURE, People
from turkner.redact.finding.tagging import TaggerView
from turkner.redact.finding.vocabulary import (
    HONORIFIC,
    NAMING,
    TITLE,
)
from turkner.redact.finding.words import DIGITS, LOWER, WordType
from turkner.text.casing import upper

_CAPITAL = "[A-ZÇĞİÖŞÜ]"
_INITIALS = re.compile(
    rf"{_CAPITAL}(?<![\w.*/-].)(?:(?:\.{{1,3}}|…|[^\W\d]?\*{{2,}}+) ?{_CAPITAL}){{1,3}}"
    rf"(?:\.{{3}}|\.|…|[^\W\d]?\*{{2,}}+|(?=['’ ,]|$))(?!\w)"
)
_ABBREVIATIONS = frozenset(
    "TC AŞ AS TAŞ AO TAO VD MÖ MS ABD EK DT PK TL RG KDV TCK TMK TBK HMK CMK İİK TTK HD CD HGK "
    "SS TBMM RG "
    "AB BM NO SGK OSB LTD MAH CV PS NB İÖ İS YY DNA TV PC US USA UK AM PM SA NV BV".split()
)


def add_plain_names(people: People, tagged: TaggerView) -> None:
    for entity in tagged.entities:
        if entity.label == PERSON:
            _add_tagged(people, entity)
    _add_fields(people)
    _add_initials(people)
    for index in sorted(people.scores):
        extend(people, index)


def _add_tagged(people: People, entity: PersonalSpan) -> None:
    words, score = people.words, entity.score
    indexes = list(words.within(entity.start, entity.end))
    while indexes and _is_before_name(people, indexes[0], len(indexes)):
        del indexes[0]
    while len(indexes) > 1 and people.is_after_name(indexes[-1], len(indexes)):
        del indexes[-1]
    indexes = [
        n for n in indexes if n in indexes[-1:] or words.words[n].key not in ("oglu", "kizi")
    ]
    if not indexes or people.is_idiom(indexes[0]):
        return
    if score < SURE and people.names_institution(indexes[-1]):
        return
    if score >= SURE or not all(_is_plain_word(people, index) for index in indexes):
        people.add(indexes, max(people.chances.get(index, 0) for index in indexes))


def _is_plain_word(people: People, index: int) -> bool:
    """One that needs more than the tagger's leaning to be taken for a name."""
    word, profile = people.words.words[index], people.words.profile(index)
    is_listed = word.given or profile.is_surname or profile.is_given
    return len(word.key) == 1 or (profile.is_ordinary and not is_listed)


def _is_before_name(people: People, index: int, size: int) -> bool:
    word = people.words.words[index]
    if _is_cue(word):
        return True
    if size == 1 and people.is_acronym(index):
        return True
    if size > 1 and people.words.words[index + 1].given and not word.given:
        profile = people.words.profile(index)  # `Hattım Songül Erik adına`
        is_inflected = not profile.is_surname and profile.is_ordinary and not profile.is_root
        if is_inflected and not people.stands_out(index):
            return True
    return people.is_no_name(word) and (size > 1 or not people.words.profile(index).is_surname)


def _is_cue(word: WordType) -> bool:
    return bool(word.roles & (TITLE | NAMING | HONORIFIC)) and word.given != word.key


def _add_fields(people: People) -> None:
    """All of a short value under `Ad Soyad`, whatever its words."""
    words = people.words
    if people.heading == (PERSON, True) and len(words.words) <= MOST_WORDS + 2:
        for index, word in enumerate(words.words):
            is_cue = len(words.words) > 1 and _is_cue(word)
            if word.case != DIGITS and not is_cue and word.key not in ("ve", "yok"):
                people.add([index], 0.95)
    for index in words.having(NAMING):
        if people.label_before(index + 1) == (PERSON, True):
            people.add(_field(people, index + 1), 0.95)


def _field(people: People, first: int) -> Iterable[int]:
    words = people.words
    for index in range(first, min(first + MOST_WORDS - 1, len(words.words))):
        word = words.words[index]
        if word.case == DIGITS or words.gaps[index + 1].lstrip(" .")[:1] == ":":
            return
        if index > first:
            is_other_case = (word.case == LOWER) != (words.words[first].case == LOWER)
            is_label = words.gaps[index + 1] == " " and people.label_before(index + 2).label
            if words.gaps[index] not in (" ", "-") or is_other_case or people.is_no_name(word):
                return
            if is_label and index > first + 1:
                return
        if word.roles & TITLE == 0:
            yield index


def _add_initials(people: People) -> None:
    words = people.words
    if "." not in words.text and "*" not in words.text and "…" not in words.text:
        return
    is_lower = words.text.islower()
    for match in _INITIALS.finditer(
        upper(words.text) if is_lower and words.roles & BEFORE else words.text
    ):
        indexes = words.within(*match.span())
        letters = "".join(filter(str.isalpha, match[0]))
        is_cued = words.at(indexes[0] - 1).roles & BEFORE
        if letters not in _ABBREVIATIONS and (
            is_cued or not (is_lower or indexes[0] in people.entity_at)
        ):
            people.add(indexes, 0.8 if is_cued else 0.55)
