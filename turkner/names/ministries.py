"""The full names of a state's bodies, which Turkish splits around a title.

In `Yunanistan Dışişleri Bakanı`, the tagger finds `Yunanistan` and `Dışişleri`, and the body is
`Yunanistan Dışişleri Bakanlığı`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from turkner.names.keys import CACHED_NAMES, NameSource, loose_key, words
from turkner.names.places import country_of, is_place, places_named
from turkner.text.casing import fold

HOME_COUNTRY = "Türkiye"
HEADS = ("bakan", "baskan")  # the offices of those who head a state's bodies

_MAY_BE_TITLE = re.compile(r"\s+(?:ba|es|ge)", re.IGNORECASE)
_MINISTER = re.compile(r"\s+(?:eski\s+)?bakan(?:i|lari|lig|\s+(?:yard|vekil))")
_CHAIR = re.compile(r"\s+(?:eski\s+)?baskan")
_GENERAL_MANAGER = re.compile(r"\s+genel\s+mudur")
_TITLE_IN_NAME = re.compile(r"(?<= )Bakan(?:ı|lık)?$")
_INFLECTED_FORM = re.compile(r"(?:(?<=Anonim Ortaklığı)|(?<=Anonim Şirketi))n\w+$")
_MINISTRIES_ALONE = frozenset({"disisleri", "icisleri"})
_PRESIDENCIES = frozenset(
    """diyanetisleri iletisim cumhurbaskanligiiletisim genelkurmay savunmasanayii geliridaresi
    gocidaresi ozellestirmeidaresi""".split()
)
_DIRECTORATES = frozenset(
    "emniyet orman meteoroloji karayollari vakiflar tapuvekadastro gumrukler".split()
)
# Each last word of a body that every state has, with its form after a country's name.
_STATE_BODIES = {
    fold(form): possessed
    for pair in """Bakanlığı Meclis/Meclisi Senato/Senatosu Parlamento/Parlamentosu Kongre/Kongresi
        Başbakanlık/Başbakanlığı Cumhurbaşkanlığı Ordu/Ordusu Hükümet/Hükümeti""".split()
    for possessed in [pair.rpartition("/")[2]]
    for form in pair.split("/")
}
_STATE_PHRASES = ("merkez bankasi", "genelkurmay baskanligi", "anayasa mahkemesi")
_ASSEMBLIES = frozenset({"temsilciler", "ulusal", "halk", "milli", "federal"})
# Türkiye's own bodies under their usual names, and the first words of its ministries.
_HOME_BODIES = {"meclisi": "TBMM", "merkezbankasi": "TCMB"}
_HOME_MINISTRIES = frozenset(
    """adalet aile avrupa ab bayindirlik bilim calisma cevre devlet disisleri ekonomi enerji egitim
    genclik gida gumruk hazineve icisleri kalkinma kultur maliye milli orman saglik sanayi spor
    tarim ticaret turizm ulastirma""".split()
)
_SHORTENED = ("savunma", "hazine")  # what Türkiye's own ministers are called for short
_OWNER = re.compile(
    r"(?:'n?[iu]n|'[dt][ae]ki|'l[iu])?(?: (?:eski|yeni|gecici|federal|asiri sagci))? "
)
_WORDS_BEFORE = re.compile(r"(?<![\w'’])(?:[^\W\d]+ )?[^\W\d]+(?= (?:eski )?$)")
_ITS_OWN = re.compile(
    r"\bulke(?:nin|sinin) $|^ (?:devlet )?(?:cumhurbaskani|baskani|basbakani)(?: [\w-]+){1,4} ve $"
)
_OWN_STATE = re.compile(r"(?:T\. ?C\.?|TC|Türkiye Cumhuriyeti|Türkiye|Türk) (?=\w)")
_REACH = 30  # characters on either side of a name


def completed(name: str, text: str, end: int) -> str:
    """A body's name with the word that its head's title stands in for."""
    after = fold(text[end : end + _REACH]) if _MAY_BE_TITLE.match(text, end) else ""
    key = loose_key(name)
    if key.endswith(("bakani", "bakanlik")):
        return _TITLE_IN_NAME.sub("Bakanlığı", name)
    if key.endswith("bakanligi"):
        return name
    if _MINISTER.match(after) and not is_place(name) and not name.isupper():
        return f"{name} Bakanlığı"
    if key.endswith(("disisleri", "icisleri")):
        is_ministry = key in _MINISTRIES_ALONE or country_of(name.rpartition(" ")[0])
        return f"{name} Bakanlığı" if is_ministry else name
    if "anonim" in key:
        return _INFLECTED_FORM.sub("", name)
    if key.endswith("belediye") and " " in name:
        return f"{name}si"
    if key in _PRESIDENCIES and _CHAIR.match(after):
        return f"{name} Başkanlığı"
    if key in _DIRECTORATES and _GENERAL_MANAGER.match(after):
        return f"{name} Genel Müdürlüğü"
    return name


@lru_cache(maxsize=CACHED_NAMES)
def is_state_body(name: str) -> bool:
    """Whether a name says what body it is, but not of which state."""
    parts = words(name)
    if parts[-1] == "bakanligi":
        return len(parts) > 1 and not split_country(name)[0]
    if parts[-1] in _STATE_BODIES:
        return len(parts) == 1 or (len(parts) == 2 and parts[0] in _ASSEMBLIES)
    return " ".join(parts) in _STATE_PHRASES


@lru_cache(maxsize=CACHED_NAMES)
def split_country(name: str) -> tuple[str, str]:
    """`Yunan Dışişleri Bakanlığı` → `Yunanistan` and the rest. No country gives an empty string."""
    if own := _OWN_STATE.match(name):
        return HOME_COUNTRY, name[own.end() :]
    parts = name.split(" ")
    if len(parts) > 2 and parts[0] == "Gazze":  # no country, but it has ministries
        return parts[0], " ".join(parts[1:])
    for size in range(min(len(parts) - 1, 4), 0, -1):
        if country := country_of(" ".join(parts[:size])):
            return country, " ".join(parts[size:])
    return "", name


def country_before(text: str, start: int, place: str | None, place_end: int) -> str:
    """The state that is written before a body. `place` is the last one named before it."""
    if place and start - place_end < _REACH and _OWNER.fullmatch(fold(text[place_end:start])):
        # `Ankara'daki Sağlık Bakanlığı` is Türkiye's, and `Gazze'deki` is not.
        return country_of(place) or ("" if is_place(place) else place)
    if match := _WORDS_BEFORE.search(text, max(start - _REACH, 0), start):
        last = match[0].rpartition(" ")[2]
        return country_of(match[0]) or (last[0].isupper() and country_of(last)) or ""
    return ""


def country_implied(text: str, start: int, country_end: int) -> bool:
    """Whether a body is told as that of the last country named: `ülkenin Sağlık Bakanlığı`, and
    `Şili Devlet Başkanı Soto ve İçişleri Bakanı Rojas`."""
    between = fold(text[max(country_end, start - 3 * _REACH) : start])
    return bool(_ITS_OWN.search(between))


def of_country(country: str, body: str) -> str:
    """`Irak Meclisi`. Turkish texts name Türkiye's ministries without the country."""
    if country != HOME_COUNTRY:
        return f"{country} {_possessed(body)}"
    return _HOME_BODIES.get(kind_of_body(body), body)


def kind_of_body(name: str) -> str:
    """The same for `Meclis` and `Irak Meclisi`, and empty if it is no state's body."""
    body = split_country(name)[1]
    return loose_key(_possessed(body)) if is_state_body(body) else ""


def _possessed(body: str) -> str:
    head, space, last = body.rpartition(" ")
    return head + space + _STATE_BODIES.get(fold(last), last)


def is_only_abroad(body: str) -> bool:
    """Whether Türkiye has no such body, as it has no `Senato` or `Hazine Bakanlığı`."""
    parts = words(body)
    if parts[-1] == "bakanligi":
        return _HOME_MINISTRIES.isdisjoint((parts[0], parts[0] + parts[1]))
    return parts[0] in ("senato", "temsilciler", "kongre")


class NamedStates:
    """The states that a text names, and those whose bodies it names."""

    def __init__(self, names: Iterable[tuple[str, str]], tagger: NameSource | None) -> None:
        """`names` are labels with forms."""
        self._countries: set[str] = set()
        self._names_home = self._names_town = False
        self._owners: dict[str, set[str]] = defaultdict(set)  # by the kind of body
        home_kinds = {name: kind for kind, name in _HOME_BODIES.items()}
        for label, name in set(names):
            if label == "LOCATION":
                for place in places_named(name):
                    self._names_home |= place.country == "TR"
                    self._countries.update([place.name] * (place.kind == "country"))
            elif label == "ORGANIZATION":
                self._names_town |= "belediye" in loose_key(name)
                if kind := home_kinds.get(tagger.main_name(name, label) if tagger else name):
                    self._owners[kind].add(HOME_COUNTRY)
                elif owner := split_country(name)[0]:
                    self._owners[kind_of_body(name)].add(owner)

    def may_be_another(self, body: str) -> bool:
        """Whether a bare `Meclis` may be another country's or a town's."""
        is_abroad = bool(self._countries) and not self._names_home
        owners = self._owners[kind_of_body(body)] - {HOME_COUNTRY}
        return is_abroad or bool(owners) or (self._names_town and "meclis" in loose_key(body))

    def placed(self, body: str, has_head: bool, implied: str | None = None) -> str:
        """A body with the country that the text leaves it. `implied` is its own sentence's."""
        found = self._owners[kind_of_body(body)]
        if implied and not self._names_home:
            found = {implied}
        elif is_only_abroad(body) and not (has_head and words(body)[0] in _SHORTENED):
            found = found or (set() if self._names_home else self._countries)
        elif found != {HOME_COUNTRY}:
            return body  # it may be Türkiye's own, and a minister is placed across texts
        return of_country(min(found), body) if len(found) == 1 else body
