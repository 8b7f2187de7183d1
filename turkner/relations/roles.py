"""A relation's role in dictionary form: `Karyel Genel Müdürlüğüne` is the office `Genel Müdür`."""

import re

from turkner.doc import Doc, Relation
from turkner.morphology.sounds import VOWELS
from turkner.names.keys import NameSource
from turkner.names.offices import ASIDE, is_office, office_before
from turkner.text.casing import APOSTROPHES, capitalize, fold, lower

WITH_ROLE = frozenset({"works_for", "leads"})

_HONOURS = re.compile(
    r"(?i)(?:\s+(?:(?:prof|doç|dr|av|sn)\b\.?|sayın|\w*(?:general|amiral)|albay))+\s*$"
)
_BETWEEN = re.compile(rf"(?:[{APOSTROPHES}]n?[ıiuü]n)?((?:\s+[\w{APOSTROPHES}.-]+){{1,6}})\s+")
_POST = re.compile(r"(?<=\w\w\w)l[ıiuü](?:k|ğ[ıiuü]\w*)$")
_POST_AFTER = re.compile(
    rf"(?:[{APOSTROPHES}]n?[ıiuü]n)?"
    rf"((?: (?:[A-ZÇĞİÖŞÜ]\w+|yönetim|kurulu|genel|teknik)){{0,4}}? \w+?"
    r"(?:l[ıiuü]ğ[ıiuü]\w*|(?= olarak\b| oldu)))"
)
_OURS = re.compile(r"(?<=[ıiuü])m[ıiuü]z$")
# After one of these, a title's possessive suffix belongs to the body, not to a compound.
_ADJECTIVES = frozenset(
    """genel teknik sportif onursal kurucu es daimi ozel yuksek ust bas kidemli eski yeni gecici
    ikinci birinci veliaht mali idari fahri yardimci bagimsiz murahhas vekil milli genc""".split()
)
_ALWAYS_POSSESSED = ("cumhurbaskani", "milletvekili", "basi")
_LONGEST_ABBREVIATION = 3  # as CEO
_REACH = 80  # characters between a body and the holder of its office


def role_of(doc: Doc, relation: Relation, tagger: NameSource) -> str | None:
    """From the relation's TITLE entity, or else from the title after the body."""
    if relation.role is not None:
        entity = doc.entities[relation.role]
        return dictionary_role(entity.name or tagger.name(entity.text, "TITLE"), tagger)
    person, body = doc.entities[relation.head], doc.entities[relation.tail]
    title = _title_after(doc.text, body.end, person.start) if relation.label in WITH_ROLE else None
    return title and dictionary_role(tagger.name(title, "TITLE"), tagger)


def _title_after(text: str, body_end: int, person_start: int) -> str | None:
    """As in `Akel Genel Müdürü Can Er`, and in `Can Er, Akel Genel Müdürlüğüne atandı`."""
    is_near = 0 < person_start - body_end < _REACH
    between = _BETWEEN.fullmatch(ASIDE.sub("", text[body_end:person_start])) if is_near else None
    if between and all(office_before(text, person_start, body_end)):
        return _HONOURS.sub("", between[1]).strip()
    post = _POST_AFTER.match(text, body_end)
    return post[1].strip() if post and is_office(_POST.sub("", post[1])) else None


def dictionary_role(title: str, tagger: NameSource) -> str:
    """`Bakanı` → `Bakan`, but `Yönetim Kurulu Başkanı` is a compound, and keeps its suffix."""
    if title.isupper() and len(title) > _LONGEST_ABBREVIATION:
        title = " ".join(capitalize(lower(word)) for word in title.split())
    first, joined, rest = title.partition(" ve ")
    if joined and is_office(first):
        return f"{dictionary_role(first, tagger)} ve {dictionary_role(rest, tagger)}"
    *before, last = _HONOURS.sub("", title).split() or [title]
    is_compound = bool(before) and fold(before[-1]) not in _ADJECTIVES
    last = _OURS.sub("", last)
    if post := _POST.search(last):  # `Başkanlığı` is the post of a `Başkan`
        last = last[: post.start()]
        if is_compound or fold(last) in ("cumhurbaskan", "milletvekil"):
            last += "s" * (lower(last[-1]) in VOWELS) + lower(post[0][1])  # the same high vowel
    elif not is_compound and not fold(last).endswith(_ALWAYS_POSSESSED):
        last = tagger.name(last, "ROLE")  # any label of common nouns loses all its suffixes
    return " ".join([*before, last])
