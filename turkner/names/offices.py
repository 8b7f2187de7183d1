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
        yardimcisi komutan/komutani senator/senatoru kral/krali hakim/hakimi/yargic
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
_ALSO_CALLED = {"cumhurbaskani": "baskan", "basbakan": "baskan"}

_REACH = 80  # characters before a name
_HONOURS = re.compile(r"(?: (?:sayin|sn|prof|doc|dr|av|(?:or|kor|tum|tug)(?:general|amiral))\.?)+$")
_WORD = r"[^\W\d][\w'.-]*"
_TO_TITLE = re.compile(rf"(?:'n?[iu]n|'l[iu])?(?: (?!(?:ve|ile)\b){_WORD}){{1,5}}")
_TO_NAME = re.compile(r"'(?:l[iu]|n?[dt][ae]n)")
_SUFFIXED = re.compile(rf"[{APOSTROPHES}](?![sS][uU]\b)")


class Office(NamedTuple):
    title: str = ""  # the kind of office
    body: str = ""  # a key of the organization or place


def office_before(text: str, start: int, body_end: int | None) -> tuple[str, bool]:
    """The kind of office before a name, and whether the body that ends at `body_end` is its."""
    window = max(start - _REACH, 0)
    line = text[window:start].rpartition("\n")[2]
    before = " " + fold(line).rstrip()
    last = before.rpartition(" ")[2]
    if last.endswith(".") or last[:2] in ("sa", "sn", "or", "ko", "tu", "dr"):
        plain = _HONOURS.sub("", before).rpartition(" ")[2]
        last = plain if plain in _OFFICES else last.rstrip(".") if len(last) < 6 else ""
        last = last if plain in _OFFICES or last in ("dr", "prof", "doc", "av") else ""
    title = _OFFICES.get(last, "")
    if body_end is None or start - body_end > len(line):
        return title, False
    between = text[body_end:start].rstrip()
    if not title:
        return title, bool(_TO_NAME.fullmatch(fold(between)))
    # In `Van'da Vali Kaya` and `Van'a gelen Bakan Kaya`, Van is not the office's body.
    is_owned = last != title or last in ("cumhurbaskani", "yardimcisi", "milletvekili", "direktor")
    is_linked = _TO_TITLE.fullmatch(_HONOURS.sub("", fold(between)))
    return title, bool(is_owned and is_linked and not _SUFFIXED.search(between.partition(" ")[2]))


def titles_of(office: Office) -> tuple[str, ...]:
    """The titles by which an office's holder may be called."""
    other = _ALSO_CALLED.get(office.title)
    return (office.title, other) if other else (office.title,)
