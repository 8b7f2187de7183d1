"""The identifiers that are somebody's: the grammar's, without plain links, and a few more."""

import re
from collections.abc import Iterator
from dataclasses import replace

from turkner.doc import Entity
from turkner.redact.finding.findings import PersonalSpan
from turkner.redact.finding.headings import MEASURE, Heading
from turkner.redact.finding.vocabulary import NUMBER, ONLINE, SECRET
from turkner.redact.finding.words import DIGITS, TextWords, WordReader
from turkner.text.casing import fold
from turkner.values.cues import OTHER, cue_at, heading_cue
from turkner.values.identifiers import find_identifiers
from turkner.values.runs import NUMBER_WORD
from turkner.values.serials import GUESSED
from turkner.values.spans import overlapping

_REACH = 90  # characters around a sign of an identifier, enough for its cue
# An `@`, a mask, a link, five digits close together, a plate, or an IP address.
_SIGN = re.compile(
    r"[@*•/:0-9](?:(?<=@)|(?<=[*•])[*•]|(?<=:):|(?<=[a-z:]/)(?:/|(?<=\.[a-z]{2}/)|(?<=\.[a-z]{3}/))"
    r"|(?<=[0-9])(?:(?:[\W_x]{0,4}+[0-9]){4}|[0-9][ .-]{0,2}[A-Za-z]{1,3}[ .-]{0,2}[0-9]{2}|xx"
    r"|(?:\.[0-9]{1,3}){3}|[A-Z]{1,4}[0-9]|[0-9a-f]{0,3}:[0-9a-f]{1,4}:[0-9a-f]{1,4}:))"
)
_PROFILE = re.compile(
    r"(?:facebook|fb|instagram|twitter|x|tiktok|github|threads|snapchat|pinterest)\.(?:com|net)/."
    r"|linkedin\.com/(?:in|pub)/|(?<![a-z])(?:t|wa|m)\.me/|/[@~]|maps\.|/maps|://[^/]*@"
    r"|/(?:u|users?|uye|kullanici|profile?|biri|musteri|hasta|customers?)/"
    r"|[?&](?:[a-z_]*(?:token|mail|phone|user|name|key|auth|session)[a-z_]*|tc|tckn|tel|ad|uid)="
    r"|%40|@|(?<![0-9])(?:(?:9?0)?5[0-9]{9}|[0-9]{11})(?![0-9])"
)
_SAID_DIGITS = rf"(?:(?:{NUMBER_WORD})++\b ?){{3,20}}"
_CODE = (
    r"[a-z]{0,3}[0-9][a-z0-9]{2,24}+(?:[/-][0-9]++| [0-9]{2,}+\b(?![.,/:][0-9]))*+"
    rf"|{_SAID_DIGITS}"
)
_IS = r"[a-z]{0,6}\b[ .:=#]{0,4}"
_OWN_NUMBERS = {
    "ACCOUNT": re.compile(
        rf"\b(?:(?<!ticaret )sicil(?: n[ou][a-z]*)?|sgk|ssk|imei|(?:sgk|ssk|bagkur|protokol|ehliyet"
        rf"|surucu belgesi|(?:kimlik|cuzdan)[a-z]* seri|ogrenci|okul|hasta|personel|sas[ie]) n[ou]"
        rf"|pin(?: kod)?){_IS}(?P<value>{_CODE})"
    ),
    "CARD": re.compile(
        rf"\b(?:cv[vc]2?|guvenlik kod|kart[a-z]* sonu|son (?:4|dort|6"
        rf"|alti) hane){_IS}(?P<value>{_CODE})"
    ),
}
_NUMBERED = re.compile(
    r"(?<![\w./,])(?P<value>[0-9]{3,15}+) (?:(?:numarali|no'?lu) (?:ogrenci|hasta|personel)|sicil)"
)
_CARD_END = re.compile(r"\b(?P<value>[0-9]{4}) ?(?:ile|'?y?l[ae]) biten")
_PASSWORD = re.compile(
    r"\b(?:sifre|parola)[a-z]{0,5}(?: ?[:=] ?| (?=[^\s0-9]{0,20}[0-9]))(?P<value>\S{3,40}[^\s.,])"
)
_USER_NAME = re.compile(
    r"\b(?:kullanici|insta(?:gram)?|snap(?:chat)?|discord|skype|twitter|tiktok)(?:i?m|[dt][ae]n?)?"
    r" ?:? ?(?<= |:)(?P<value>[a-z]{2,30}+(?:[._]?[0-9]++|_|\.[a-z]{4})[\w.]{0,30})(?<!\.)(?![@\w])"
)
_LONG_NUMBER = re.compile(r"(?:\+|\(|TR)?(?<![0-9])[0-9][0-9 ().-]{8,40}[0-9]")
# Two dates, a customs code, an amount in words.
_NO_IDENTIFIER = re.compile(r"\d/\d\d?/\d{4}|^\d{4}(?:\.\d\d){4}$|\bbin\b.*\bbin\b")
_DOMAINS = ("com", "kom", "net", "org", "edu", "gov", "de", "tr")
_LONGEST_VALUE = 60


def _is_personal_link(link: str, lexicon: WordReader) -> bool:
    """A profile, or a link that carries a name, a number or a key."""
    link = fold(link)
    if _PROFILE.search(link):
        return True
    path = TextWords(link.partition("//")[2].partition("/")[2] or link.partition("/")[2], lexicon)
    return any(
        word.given == word.key and path.profile(index).is_mainly_name
        for index, word in enumerate(path.words)
    )


def _stretches(words: TextWords) -> list[list[int]]:
    """The parts of a text that could hold an identifier. Most prose has none."""
    places = [match.start() for match in _SIGN.finditer(words.text)]
    for index in words.having(NUMBER | ONLINE):
        word, after = words.words[index], words.at(index + 1)
        if word.roles & ONLINE:
            is_sign = (
                word.key not in ("et", "at", "nokta")
                or after.key in _DOMAINS
                or words.gaps[index][-1:] in ("(", "[", "{")
            )
        elif word.case == DIGITS:
            is_sign = (
                after.roles & NUMBER != 0
                and after.case != DIGITS
                and after.key not in ("bin", "bir")
            )
        else:
            is_sign = len(word.key) > 9 or bool(after.roles & words.at(index + 2).roles & NUMBER)
        if is_sign:
            places.append(words.starts[index])
    stretches: list[list[int]] = []
    for place in sorted(places):
        if stretches and place - _REACH <= stretches[-1][1]:
            stretches[-1][1] = place + _REACH
        else:
            stretches.append([max(0, place - _REACH), place + _REACH])
    return stretches


def _is_personal(entity: Entity, text: str, lexicon: WordReader) -> bool:
    if entity.label == "URL":
        return _is_personal_link(entity.text, lexicon)
    if (entity.score or 0) > GUESSED:
        return True
    before = fold(text[max(0, entity.start - 40) : entity.start])
    code = before.rstrip("abcdefghijklmnopqrstuvwxyz")  # `fatura no GIB2024…`
    is_order = code != before and cue_at(code, len(code), len(code)) == (OTHER, True)
    return not is_order and not _NO_IDENTIFIER.search(fold(entity.text))


def _despite_cue(text: str, found: list[Entity]) -> Iterator[Entity]:
    """Numbers that are plainly personal, although a word such as `başvuru` stands before them."""
    for match in _LONG_NUMBER.finditer(text):
        if not overlapping(found, *match.span()):
            for entity in find_identifiers(match[0]):
                is_bare = entity.text.isdecimal() and entity.label in ("PHONE", "CARD")
                if not is_bare or entity.text.startswith(("05", "905")):
                    start, end = match.start() + entity.start, match.start() + entity.end
                    yield replace(entity, start=start, end=end, score=GUESSED)


def _by_grammar(words: TextWords, title: str) -> Iterator[PersonalSpan]:
    text = words.text
    for start, end in _stretches(words):
        # Whole chunks, so that no link is cut.
        start = text.rfind(" ", 0, start) + 1
        end = text.find(" ", end) % (len(text) + 1)
        part = text[start:end]
        entities = find_identifiers(part, title, eager=True)
        for entity in (*entities, *_despite_cue(part, entities)):
            if _is_personal(entity, part, words.lexicon):
                value = entity.value if isinstance(entity.value, str) else None
                span = start + entity.start, start + entity.end
                yield PersonalSpan(*span, entity.label, entity.score or GUESSED, value=value)


def _own_numbers(text: str) -> Iterator[PersonalSpan]:
    patterns = (
        *_OWN_NUMBERS.items(),
        ("CARD", _CARD_END),
        ("ACCOUNT", _NUMBERED),
        ("ACCOUNT", _PASSWORD),
    )
    for label, pattern in patterns:
        for match in pattern.finditer(text):
            start = match.start("value")
            yield PersonalSpan(start, start + len(match["value"].rstrip()), label, 0.75)


def find_personal_identifiers(words: TextWords, title: str, heading: Heading) -> list[PersonalSpan]:
    """`title` is the heading as written. What is found may overlap."""
    text = words.text
    is_cued = heading.is_sure and heading.label not in ("PERSON", "ADDRESS", "BIRTH_DATE")
    # `Şikayet` over a column of prose must not make the numbers in it complaints' numbers.
    is_bare = len(words.words) <= 2 and heading_cue(title).label == OTHER
    found = list(_by_grammar(words, title if is_cued or is_bare else ""))
    if heading.label == MEASURE and len(words.words) == 1:
        found = [one for one in found if one.score > GUESSED]
    if words.roles & ONLINE:
        found += (
            PersonalSpan(*m.span("value"), "HANDLE", 0.75) for m in _USER_NAME.finditer(fold(text))
        )
    if words.roles & SECRET:
        found += _own_numbers(fold(text))
    value = text.strip()
    if not found and 0 < len(value) <= _LONGEST_VALUE:
        is_code = (
            " " not in value
            and heading.label == "HANDLE"
            or "@" in value
            and heading.label == "EMAIL"
        )
        if is_code or (is_cued and sum(map(str.isdecimal, value)) >= 3):
            start = text.index(value)
            found.append(PersonalSpan(start, start + len(value), heading.label, 0.8))
    return found
