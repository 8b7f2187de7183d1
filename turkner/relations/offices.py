"""Which TITLE names the office in `works_for` and `leads`, and which name the body."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from turkner.doc import Doc, Entity, Relation
from turkner.relations.schema import OFFICES, text_order
from turkner.text.casing import fold

# Degrees, ranks and honours go with the person, whatever body they work for.
_PERSONAL = re.compile(
    r"(?:(?:prof|doc|dr|yrd|ord|av|uzm|op|doktor|(?:or|kor|tum|tug)?(?:general|amiral)|albay|"
    r"yarbay|binbasi|yuzbasi|pasa|seyh|sheikh|sir|lord)(?:li[kg]\w*)?\b[. ]*)+"
)
_SUFFIX = r"(?:['’]\w+)?"
_NEXT_TO = re.compile(r"[\s.:–-]*")
_JOINED = re.compile(r"[\s.]*(?:,|ve|/)?\s*")
# `[TCMB]'nin yeni [başkanı]`, `[Türk Dil Kurumu] ([TDK]) [Başkanı]`
_OF_BODY = re.compile(rf"{_SUFFIX}\s*(?:\([^()]*\){_SUFFIX}\s*)?(?:[\w-]+\s+){{0,4}}")
_SOON_AFTER = re.compile(r"[^\s!?]*(?<!\.)\s(?:[^\s.!?]+\s){0,5}|\.?\s*[-–:(]?\s*")
_CLUB_MEMBER = re.compile(r"(?P<club>\w+spor|Galatasaray|Fenerbahçe|Beşiktaş)l[ıiu]")
_HEAD = "(?:Başkan|Müdür|Bakan|Rektör|Cumhurbaşkanı|Başbakan)"
_POST = re.compile(
    r"(?P<body>.+?) ((?:Genel Müdür|(?:Yönetim Kurulu |Genel )?Başkan|Rektör|Vali|Kaymakam|"
    r"Büyükelçi|Komutan)l[ıiuü]ğ[ıiuü])(?:n[ae])?"
)
# Without `olarak`, which would name another office.
_APPOINTMENT = re.compile(
    r"(?: görevine|['’]?n[ae])\b(?:(?! olarak )[^;\n]){0,120}? (?:atan|getiril|seçil)"
)
_DEPUTY = re.compile(
    rf"(?:['’]n?[ıiuü]n)?(?: \([^()]*\))?(?: (?:{_HEAD}|Genel|Yönetim|Kurulu|Grup|Belediye))*"
    rf" {_HEAD} ?(?:vekili|yardımcı(?:sı|ları))\b",
    re.IGNORECASE,
)
_COMPANY = re.compile(r"(?:A\.Ş\.?|AŞ|Şti\.|Holding)$")
_LONGEST_LIST = 24
_NEAR = 6  # entities on each side of a pair, among which its title is sought


def _holders(text: str, entities: Sequence[Entity], title: int) -> list[int]:
    """The people who are named right after a title, or after a run of titles."""
    people: list[int] = []
    for place in range(title + 1, min(title + _LONGEST_LIST, len(entities))):
        before, entity = entities[place - 1], entities[place]
        is_first = entity.label == "PERSON" and not people
        if not (_NEXT_TO if is_first else _JOINED).fullmatch(text, before.end, entity.start):
            break
        if entity.label == "PERSON":
            people.append(place)
        elif people and not (entity.label == "TITLE" and _is_personal(entity)):
            break
    return people


def _is_personal(title: Entity) -> bool:
    return bool(_PERSONAL.fullmatch(fold(title.text)))


def _role(text: str, entities: Sequence[Entity], person: int, body: int) -> int | None:
    """Entities are in the order of the text, and are given by their places in it."""
    first, last = sorted((person, body))
    nearby = range(max(first - _NEAR, last - _LONGEST_LIST, 0), min(last + _NEAR, len(entities)))
    titles = [n for n in nearby if entities[n].label == "TITLE" and not _is_personal(entities[n])]
    holders = {title: _holders(text, entities, title) for title in titles}
    own = [title for title in titles if person in holders[title]]
    unheld = [title for title in titles if not holders[title]]

    def follows_body(title: int) -> bool:
        return title > body and bool(
            _OF_BODY.fullmatch(text, entities[body].end, entities[title].start)
        )

    def is_of_another_body(title: int) -> bool:
        before = entities[max(title - 1, 0)]
        is_body = before.label in ("ORGANIZATION", "LOCATION") and before is not entities[body]
        return is_body and text[before.end : entities[title].start].isspace()

    def is_close(title: int) -> bool:
        """Between the two, or a few words after them in the same clause."""
        follows = _SOON_AFTER.fullmatch(text, entities[last].end, entities[title].start)
        return first < title < last or (title > last and bool(follows))

    # In `Ege Üniversitesi Tıp Fakültesi Dekanı X`, the faculty's title is also the university's.
    is_unit = all(entities[n].label != "PERSON" for n in range(body + 1, person)) and body < person
    ranked = chain(
        filter(follows_body, sorted(own + unheld)),
        (title for title in own if is_unit or not is_of_another_body(title)),
        (title for title in unheld if is_close(title) and not is_of_another_body(title)),
    )
    return next(ranked, None)


def without_deputies(doc: Doc, relations: list[Relation]) -> list[Relation]:
    """A `Genel Başkanvekili` works for the body and does not lead it, however like a chair the
    word looks. A country's vice president has no relation to it."""
    entities = doc.entities
    deputies = {
        (r.head, r.tail)
        for r in relations
        if r.label == "leads"
        and entities[r.tail].end < entities[r.head].start
        and (title := _DEPUTY.match(doc.text, entities[r.tail].end))
        and entities[r.head].start - title.end() < len(" Prof. Dr. ") + 1
    }
    return [
        replace(r, label="works_for") if r.label == "leads" and (r.head, r.tail) in deputies else r
        for r in relations
        if (r.head, r.tail) not in deputies or entities[r.tail].label == "ORGANIZATION"
    ]


def add_roles(doc: Doc, relations: Sequence[Relation]) -> None:
    """Set the role of each relation that has one."""
    offices = [relation for relation in relations if relation.label in OFFICES]
    if not offices or all(entity.label != "TITLE" for entity in doc.entities):
        return
    order = text_order(doc)
    entities, places = [doc.entities[index] for index in order], {i: n for n, i in enumerate(order)}
    for relation in offices:
        found = _role(doc.text, entities, places[relation.head], places[relation.tail])
        relation.role = None if found is None else order[found]


def _club(doc: Doc, index: int) -> str | None:
    """In `Vansporlu Ozan Kurtay` and `Beşiktaşlı futbolcu X`, the NORP names the club."""
    member = _CLUB_MEMBER.fullmatch(doc.entities[index].text)
    return member["club"] if member and _holders(doc.text, doc.entities, index) else None


def _body_of_post(doc: Doc, entity: Entity) -> str | None:
    """In `Karyel A.Ş. Genel Müdürlüğü görevine X atandı`, the name ends in the office itself."""
    post = _POST.fullmatch(entity.text)
    return (
        post["body"] if post and _APPOINTMENT.match(doc.text, entity.start + post.end(2)) else None
    )


def read_bodies(doc: Doc) -> tuple[Doc, Doc]:
    """The Doc to return, and the Doc for the model to read, with each body as an ORGANIZATION."""
    shown: dict[int, Entity] = {}
    read: dict[int, Entity] = {}
    for index, entity in enumerate(doc.entities):
        if entity.label in ("NORP", "ORGANIZATION") and (club := _club(doc, index)):
            shown[index] = replace(entity, label="ORGANIZATION", name=club)
            # The tagger's doubt is between those two labels, and either will do.
            read[index] = replace(shown[index], score=None)
        elif entity.label == "ORGANIZATION" and (body := _body_of_post(doc, entity)):
            read[index] = replace(entity, end=entity.start + len(body), text=body, score=None)
            if _COMPANY.search(body):
                shown[index] = replace(entity, name=body)

    def changed(changes: dict[int, Entity]) -> Doc:
        return replace(doc, entities=[changes.get(n, e) for n, e in enumerate(doc.entities)])

    return (changed(shown), changed(read)) if read else (doc, doc)
