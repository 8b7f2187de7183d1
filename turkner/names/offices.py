"""The office written before a person's name, which tells one bearer of a surname from another."""

import re
from typing import NamedTuple

from turkner.text.casing import APOSTROPHES, fold

# The last word of a title, folded, with the office that it names.
_OFFICES = {
    form: forms.partition("/")[0]
    for forms in """
        bakan/bakani/bakanimiz basbakan/basbakani cumhurbaskani/cumhurbaskanimiz
        baskan/baskani/baskanimiz/baskanvekili vali/valisi/valimiz kaymakam/kaymakami
        milletvekili/vekil/vekili mudur/muduru/ceo/ceo'su direktor/direktoru/antrenor/antrenoru
        rektor/rektoru dekan/dekani buyukelci/buyukelcisi sozcu/sozcusu sekreter/sekreteri
        yardimcisi/yardimci komutan/komutani senator/senatoru kral/krali hakim/hakimi/yargic
        savci/savcisi/bassavci/bassavcisi avukat/avukati/av muhtar/muhtari hakem/hakemi
        futbolcu/futbolcusu/kaptan/kaptani/kaleci/kalecisi
        lider/lideri uye/uyesi temsilci/temsilcisi danisman/danismani kurucu/kurucusu ortagi
        uzman/uzmani analist/analisti ekonomist/ekonomisti yonetici/yoneticisi doktor/dr/prof/doc
        yazar/yazari yonetmen/yonetmeni oyuncu/oyuncusu gazeteci/muhabiri ogretmen/ogretmeni
    """.split()
    for form in forms.split("/")
}
# Anyone may also be called one of these, so they never tell two people apart.
VAGUE_OFFICES = frozenset(
    "lider uye temsilci danisman kurucu ortagi uzman analist ekonomist yonetici doktor yazar "
    "yonetmen oyuncu gazeteci ogretmen".split()
)
# A body has one of these at a time.
SOLE_OFFICES = frozenset(
    "bakan basbakan cumhurbaskani baskan vali kaymakam rektor buyukelci sozcu kral lider".split()
)
NATIONAL_OFFICES = frozenset({"cumhurbaskani", "basbakan"})
_ALSO_CALLED = {"cumhurbaskani": "baskan", "basbakan": "baskan"}

_REACH = 80  # characters before a name
_HONOURS = re.compile(r"(?: (?:sayin|sn|prof|doc|dr|av|(?:or|kor|tum|tug)(?:general|amiral))\.?)+$")
_HONOUR_ENDINGS = (".", "sayin", "sn", "general", "amiral")
_DOTTED = ("dr.", "prof.", "doc.", "av.")
_TO_STATE_TITLE = re.compile(r"(?:'n?[iu]n)?(?: (?:eski|yeni|gecici))? \w+")
_WORD = r"[^\W\d][\w'.-]*"
_TO_TITLE = re.compile(rf"(?:'n?[iu]n|'l[iu])?(?! ve )(?: (?!ile\b){_WORD}){{1,7}}")
ASIDE = re.compile(r"^(?: \([^()]*)?\)")  # the abbreviation in `Devlet Su İşleri (DSİ) Müdürü`
_TO_NAME = re.compile(r"'(?:l[iu]|n?[dt][ae]n)")
_SUFFIXED = re.compile(rf"[{APOSTROPHES}](?![sS][uU]\b)")


class Office(NamedTuple):
    title: str = ""  # the kind of office
    body: str = ""  # a key of the organization or place


def is_office(title: str) -> bool:
    return fold(title).rpartition(" ")[2] in _OFFICES


def office_before(text: str, start: int, body_end: int | None) -> tuple[str, bool]:
    """The kind of office before a name, and whether the body that ends at `body_end` is its."""
    line = text[max(start - _REACH, 0) : start].rpartition("\n")[2]
    before = " " + fold(line).rstrip()
    last = before.rpartition(" ")[2]
    if last.endswith(_HONOUR_ENDINGS):
        earlier = _HONOURS.sub("", before).rpartition(" ")[2]
        last = earlier if earlier in _OFFICES else last.rstrip(".") if last in _DOTTED else ""
    title = _OFFICES.get(last, "")
    if body_end is None or start - body_end > len(line):
        return title, False
    between = ASIDE.sub("", text[body_end:start].rstrip())
    if not title:
        return title, bool(_TO_NAME.fullmatch(fold(between)))
    if title in NATIONAL_OFFICES:
        return title, bool(_TO_STATE_TITLE.fullmatch(_HONOURS.sub("", fold(between))))
    # In `Van'da Vali Kaya` and `Van'a gelen Bakan Kaya`, Van is not the office's body.
    is_owned = last != title or last in ("yardimcisi", "milletvekili", "ortagi")
    parts = between.split(" ")[1:]
    is_plain = sum(map(str.islower, parts)) <= 3 and not any(map(_SUFFIXED.search, parts))
    return title, bool(
        is_owned and is_plain and _TO_TITLE.fullmatch(_HONOURS.sub("", fold(between)))
    )


def titles_of(office: Office) -> tuple[str, ...]:
    """The titles by which an office's holder may be called."""
    other = _ALSO_CALLED.get(office.title)
    return (office.title, other) if other else (office.title,)
