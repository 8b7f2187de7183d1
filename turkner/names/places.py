"""Countries with their ISO codes, and Türkiye's provinces and districts with their coordinates."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from turkner.names.keys import exact_key, loose_key, needs_spaces

_QUALIFIED = re.compile(r"(.+) \((.+)\)")
# Alone, these districts' names more often mean a sea, a foreign city or a part of any town.
_NOT_ALONE = frozenset("akdeniz marmara toroslar sur ergene meric menderes dicle".split())
_FROM = re.compile(r"l[iu]$")
_NATIONS = dict(
    pair.replace("_", " ").split(":")
    for pair in """turk:Türkiye yunan:Yunanistan rus:Rusya alman:Almanya fransiz:Fransa
        ingiliz:İngiltere amerikan:ABD amerika:ABD amerikali:ABD italyan:İtalya ispanyol:İspanya
        japon:Japonya bulgar:Bulgaristan macar:Macaristan sirp:Sırbistan hirvat:Hırvatistan
        gurcu:Gürcistan ermeni:Ermenistan azeri:Azerbaycan kazak:Kazakistan ozbek:Özbekistan
        kirgiz:Kırgızistan afgan:Afganistan hint:Hindistan rumen:Romanya suudi:Suudi_Arabistan
        arnavut:Arnavutluk""".split()
)


class KnownPlace(NamedTuple):
    name: str
    kind: str  # country, province or district
    country: str | None  # ISO 3166-1 alpha-2
    province: str | None
    latitude: float | None  # of the town that is its seat
    longitude: float | None


@cache
def _places() -> dict[str, list[KnownPlace]]:
    """By the loose key of each name and alias."""
    places: dict[str, list[KnownPlace]] = {}
    for line in files("turkner").joinpath("data/places.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, kind, country, province, north, east, *aliases = line.split("\t")
            point = (float(north), float(east)) if north else (None, None)
            place = KnownPlace(name, kind, country or None, province or None, *point)
            for key in {loose_key(form) for form in (name, *aliases)}:
                places.setdefault(key, []).append(place)
    return places


def places_named(name: str) -> list[KnownPlace]:
    """A province or a country hides the districts of its name."""
    found = [] if (key := loose_key(name)) in _NOT_ALONE else _places().get(key, [])
    if needs_spaces(name):
        found = [place for place in found if " " in place.name]
    if len(found) > 1:
        found = [place for place in found if exact_key(place.name) == exact_key(name)] or found
    return [place for place in found if place.kind != "district"] or found


def is_place(name: str) -> bool:
    return loose_key(name) in _places()


def locate(name: str) -> KnownPlace | None:
    """The place of a row's name. `Ereğli` is two districts, and only `Ereğli (Konya)` is one."""
    if qualified := _QUALIFIED.fullmatch(name):
        found = [
            p for p in _places().get(loose_key(qualified[1]), []) if p.province == qualified[2]
        ]
    else:
        found = places_named(name)
    return found[0] if len(found) == 1 else None


def country_of(word: str) -> str | None:
    """The country of `Yunanistan`, `Yunan` and `İranlı`."""
    key = loose_key(word)
    if key in _NATIONS:
        return _NATIONS[key]
    found = _places().get(key) or _places().get(_FROM.sub("", key), [])
    return next((place.name for place in found if place.kind == "country"), None)


def qualified(name: str, within: str) -> str:
    """A place's name, with the one that it lies in where the name alone would mean another."""
    found, outer = places_named(name), locate(within)
    if loose_key(name) in _NOT_ALONE and outer and outer.kind == "province":
        return f"{name} ({outer.name})"
    if not found or not outer or found[0].kind == "country" or outer.kind == "district":
        return name
    if outer.kind == "country":
        return name if outer.country == "TR" else f"{name} ({outer.name})"
    is_the_one = len(found) == 1 and found[0].province == outer.name
    return name if is_the_one else f"{name} ({outer.name})"
