"""Invented people and identifiers for one record.

Names are replaced word by word, so a first name alone maps as it does in the full name, and a
family still shares its surname.
"""

import re
from collections.abc import Iterator, Sequence
from random import Random

from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.name_lists import EITHER, FEMALE, MALE, given_names, name_lists
from turkner.redact.finding.words import WordReader
from turkner.redact.identities import NAME_WORD, identity, name_key
from turkner.redact.invented import invent
from turkner.redact.key import Key, Substitution
from turkner.text.casing import capitalize, fold, lower, upper

SURNAME = "surname"
_TRIES = 30
_INITIALS = "ABCDEFGHKLMNOPRSTYZ"
_SURNAME_HEADS = (
    "Ak Al Altın Ay Boz Büyük Can Demir Er Gök Gül Gün Kara Kızıl Öz Sarı Şen Ulu Yeşil".split()
)
_SURNAME_TAILS = (
    "bulut çam dağ demir doğan göl kaya koç pınar soy taş tekin tepe yıldız yurt".split()
)
_KIN = "(?:m|im|um|si|i|u)?"
_SAID_BEFORE = {
    FEMALE: re.compile(rf"\b(?:bayan|mrs|ms|(?:kiz|anne|abla|teyze|hala|kari|gelin){_KIN})\W+$"),
    MALE: re.compile(rf"\b(?:bay|mr|(?:ogl|baba|abi|amca|dayi|koca|dede){_KIN})\W+$"),
}
_SAID_AFTER = {
    FEMALE: re.compile(r" (?:hanim|hn\b|abla|teyze|yenge|nine)"),
    MALE: re.compile(r" (?:bey|abi|amca|dayi|usta|efendi|dede)"),
}
_FEMALE_SHAPE = re.compile(r"^gul|(?:gul|nur|naz|su|[ae])$")


def cased_like(name: str, model: str) -> str:
    if model.islower():
        return lower(name)
    return upper(name) if model.isupper() and len(model) > 1 else name


def _stated_gender(text: str, finding: PersonalSpan) -> str | None:
    before = fold(text[max(0, finding.start - 14) : finding.start])
    after = fold(text[finding.end : finding.end + 8])
    stated = [gender for gender, pattern in _SAID_AFTER.items() if pattern.match(after)]
    stated += [gender for gender, pattern in _SAID_BEFORE.items() if pattern.search(before)]
    return stated[0] if stated else None


class Surrogates:
    def __init__(
        self, found: Sequence[tuple[str, PersonalSpan]], key: Key, lexicon: WordReader, seed: str
    ) -> None:
        """`found` pairs each finding with its text. The seed must not depend on what is hidden."""
        self._key, self._lexicon = key, lexicon
        self._random = Random(f"{len(key)} {seed}".encode(errors="replace"))
        self._kinds: dict[str, str] = {}  # by name word: FEMALE, MALE, EITHER or SURNAME
        stated: dict[str, str] = {}
        people = [(text, one) for text, one in found if one.label == PERSON]
        for text, finding in sorted(people, key=lambda pair: -pair[1].bare.count(" ")):
            words = NAME_WORD.findall(finding.bare)
            for word, kind in zip(words, self._kinds_of(words), strict=True):
                self._kinds.setdefault(name_key(word), kind)
            if words and (gender := _stated_gender(text, finding)):
                stated.setdefault(name_key(words[0]), gender)
        self._kinds |= {word: stated[word] for word in stated if self._kinds[word] != SURNAME}
        self._in_use = {name_key(word) for word in NAME_WORD.findall(seed)} | self._kinds.keys()

    def _kinds_of(self, words: list[str]) -> list[str]:
        genders = [given_names().get(fold(word), ("", ""))[1] for word in words]
        if len(words) == 1:
            profile = self._lexicon.profile(words[0])
            if not genders[0] and profile.is_surname:
                return [SURNAME]
        # Lists and bank statements put the surname first.
        is_inverted = len(words) == 2 and not genders[0] and genders[1] and len(words[0]) > 1
        is_inverted = is_inverted and not self._lexicon.profile(words[1]).is_surname
        surname = 0 if is_inverted else len(words) - 1 if len(words) > 1 else None
        given = [place for place in range(len(words)) if place != surname]
        known = [genders[place] for place in given if genders[place] in (FEMALE, MALE)]
        if not known and words and not genders[given[0]]:
            known = [FEMALE if _FEMALE_SHAPE.search(fold(words[given[0]])) else MALE]
        gender = known[0] if known else EITHER
        is_given = [
            place in given and (genders[place] or place == given[0]) for place in range(len(words))
        ]
        return [gender if flag else SURNAME for flag in is_given]

    def _names(self, kind: str) -> Iterator[str]:
        """Plain names first. Once a large key has used those up, two are joined."""
        lists, choice = name_lists(), self._random.choice
        kind = choice((FEMALE, MALE)) if kind == EITHER else kind
        plain = lists[f"invented {kind}"]
        yield from (choice(plain) for _ in range(_TRIES))
        if kind == SURNAME:
            names = (choice(_SURNAME_HEADS) + choice(_SURNAME_TAILS) for _ in range(_TRIES))
        else:
            names = (choice(lists[kind]) for _ in range(_TRIES))
        # An ordinary word could not be told from the name when it is restored.
        yield from (name for name in names if not self._lexicon.profile(name).is_ordinary)
        for _ in range(_TRIES):
            if kind == SURNAME:
                yield choice(lists[MALE]) + choice(("", *_SURNAME_TAILS)) + "oğlu"
            else:
                yield choice(plain) + lower(choice(lists[kind]))

    def _name_word(self, match: re.Match[str]) -> str:
        word, key = match[0], name_key(match[0])
        if len(word) == 1 or match.string[match.end() :][:1] == "*":
            return self._random.choice(_INITIALS)
        if known := self._key.substitutions.get((PERSON, key)):
            return cased_like(known.replacement, word)
        names = (n for n in self._names(self._kinds[key]) if n not in self._key.replacements)
        name = next((name for name in names if name_key(name) not in self._in_use), None)
        original = capitalize(lower(word)) if word.islower() or word.isupper() else word
        name = name or self._key.next_placeholder(PERSON, "")
        return cased_like(self._key.add(Substitution(PERSON, key, original, name)), word)

    def replacement(self, finding: PersonalSpan) -> str:
        if finding.label == PERSON:
            name = re.sub(r"\d", "0", " ".join(finding.bare.split()))
            return NAME_WORD.sub(self._name_word, name)
        key, own = self._key, identity(finding)
        if known := key.substitutions.get((finding.label, own)):
            return known.replacement
        tries = (invent(finding, self._random) for _ in range(_TRIES))
        new = next((n for n in tries if n != finding.bare and n not in key.replacements), None)
        new = new or key.next_placeholder(finding.label, "")
        return key.add(Substitution(finding.label, own, finding.bare, new))
