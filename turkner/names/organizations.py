"""The ways to write one organization: legal forms, sponsors and abbreviations."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from turkner.names.keys import CACHED_NAMES, loose_key, usual_form, words
from turkner.names.places import is_place, locate
from turkner.text.casing import fold

# Folded words without their dots. Two companies of one name may differ in their kind.
_LEGAL_FORM = re.compile(
    r"(?: (?:san|sanayi|sanayii|tic|ticaret|ve|ith|ithalat|ihr|ihracat))*"
    r" (?:(?P<joint_stock>(?:t ?)?a ?s|t ?a ?o|a ?o|(?:turk )?anonim (?:sirketi|ortakligi))"
    r"|(?P<limited>(?:ltd|limited)(?: sti| sirketi)?)"
    r"|(?P<foreign>inc|corp|corporation|llc|plc|gmbh|ag|s ?p ?a|s a|n v|b v|co ltd))$"
)
# A body's head office is the body: `Toplu Konut İdaresi Başkanlığı`.
_HEAD_OFFICE = re.compile(
    r"(?:idaresi|kurumu|kurulu|ajansi|enstitusu|universitesi|kuvvetleri|tersanesi|ofisi|isleri"
    r"|teskilati|isletmeleri)(?P<office> (?:baskanligi|komutanligi|genel mudurlugu|rektorlugu))$"
)
_LAST_WORDS = frozenset(  # of the two patterns above, which are slow to search for
    """s as tas o tao ao sirketi ortakligi ltd limited sti inc corp corporation llc plc gmbh ag
    a spa v baskanligi komutanligi mudurlugu rektorlugu""".split()
)
_PLURAL_WITH_CASE = re.compile(r"(\w+l[ae]r)(?:[ıi]n?|[ae]|d[ae]n?)")
_CLUB_FORM = re.compile(r" (?:(?:spor |futbol )?kulubu|sk|fk|fc)$")
_CLUBS = frozenset(
    """basaksehir kasimpasa goztepe karagumruk fatihkaragumruk genclerbirligi ankaragucu karsiyaka
    keciorengucu altay altinordu darussafaka amedspor erokspor adanademirspor""".split()
)
# Many towns have a club of each of these kinds: `Demirspor`, `Belediyespor`, and a bare `Spor`.
_KINDS = frozenset(
    """belediye buyuksehir demir genclik idman ozelidare petrol seker telekom dsi yol koy emniyet
    sumer tekel anadolu yildiz yesil yeni birlik esnaf universite e""".split()
) | {""}
_CLUB_ENDING = re.compile(r"(?:spor|fk|spor ?fk)$")
# Before a club's name, these make another club of it.
_NO_SPONSOR = re.compile(r"\d|\b(?:yeni|genc|eski|oz|kadin|belediye\w*|buyuksehir|il|ilce|u)\b")
_ABBREVIATION_CHARACTERS = 15
_TRANSLATED_BODIES = frozenset(
    """ajansi bankasi birligi burosu cephesi dairesi divani enstitusu federasyonu fonu gucleri gucu
    hareketi idaresi komiserligi komisyonu komitesi komutanligi konfederasyonu konseyi kurulu kurumu
    kuvvetleri mahkemesi merkezi misyonu ofisi orgutu partisi programi servisi teskilati toplulugu
    vakfi""".split()
)
# Each is in use for several bodies, so one text's definition says nothing of another's.
_SHARED_ABBREVIATIONS = frozenset("ato btso kik kto tbb tsb ttk tvf".split())
_PARTIES = frozenset("akp chp mhp hdp dem yrp bbp dsp".split())  # in brackets, whose body it is
_SMALL_WORDS = frozenset({"ve", "ile", "icin", "of", "and", "the", "for"})


@lru_cache(maxsize=CACHED_NAMES)
def legal_form(name: str) -> tuple[str, str]:
    """The key of a company's name without its legal form, and the kind of that form."""
    plain = " ".join(words(name))
    if words(name)[-1] not in _LAST_WORDS:
        return plain, ""
    if match := _LEGAL_FORM.search(plain):
        return plain[: match.start()], match.lastgroup or ""
    return plain[: match.start("office")] if (match := _HEAD_OFFICE.search(plain)) else plain, ""


def body_key(name: str) -> str:
    """How a person's office refers to an organization or place."""
    return legal_form(name)[0]


def without_legal_form(name: str) -> str:
    core, parts = legal_form(name)[0], name.split(" ")
    starts = (" ".join(parts[:size]) for size in range(len(parts) - 1, 0, -1))
    is_whole = len(core) == len(" ".join(words(name)))
    return name if is_whole else next((s for s in starts if " ".join(words(s)) == core), name)


def join_inflected(counts: Mapping[str, int]) -> dict[str, str]:
    """`Husilerin` could be a name, but is none where `Husiler` is."""
    found = (_PLURAL_WITH_CASE.fullmatch(name) for name in counts)
    return {match[0]: match[1] for match in found if match and match[1] in counts}


def join_by_first_word(
    counts: Mapping[str, int], main_name: Callable[[str], str]
) -> dict[str, str]:
    """`BM Güvenlik Konseyi` and `Birleşmiş Milletler Güvenlik Konseyi`."""
    joined = {}
    for name in counts:
        first, _, rest = name.partition(" ")
        if rest and first.isupper() and (other := f"{main_name(first)} {rest}") in counts:
            joined[name] = other
    return joined


@lru_cache(maxsize=CACHED_NAMES)
def _core_and_kind(name: str) -> tuple[str, str]:
    core, kind = legal_form(name)
    if (club := _CLUB_FORM.sub("", core)).endswith("spor") or club in _CLUBS:
        core, kind = club, "club" if club != core or kind else ""
    return core.replace(" ", ""), kind


def join_legal_forms(counts: Mapping[str, int]) -> dict[str, str]:
    """`Boran Gıda` joins `Boran Gıda San. ve Tic. A.Ş.`, unless a `Ltd. Şti.` is there too."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name in counts:
        groups[_core_and_kind(name)[0]].append(name)
    joined = {}
    for names in (names for names in groups.values() if len(names) > 1):
        kinds: dict[str, dict[str, int]] = defaultdict(dict)
        for name in names:
            kinds[_core_and_kind(name)[1]][name] = counts[name]
        bare = kinds.pop("", {})
        # Bare names that differ only in their letters were told apart before.
        are_distinct = len(bare) > len({loose_key(name) for name in bare})
        merged = list(kinds.values()) or [{}]
        if len(merged) == 1 and not are_distinct:
            merged[0].update(bare)
        for forms in (forms for forms in merged if len(forms) > 1):
            joined.update(dict.fromkeys(forms, usual_form(forms)))
    return joined


def join_sponsors(counts: Mapping[str, int]) -> dict[str, str]:
    """`Corendon Alanyaspor` is `Alanyaspor`, but `Yeni Malatyaspor` is not `Malatyaspor`."""
    clubs = {name: club for name in counts if (club := _without_sponsor(name))}
    if not clubs:
        return {}
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for name, club in clubs.items():
        groups[_club_key(club)][name] = counts[name]
    joined = {}
    for forms in groups.values():
        unsponsored = {name: count for name, count in forms.items() if clubs[name] == name}
        cut = {clubs[name]: 1 for name in forms}
        main = usual_form(unsponsored or (cut if len(forms) > 1 else forms))
        joined.update(dict.fromkeys(forms, main))
    return joined


def _club_key(club: str) -> str:
    return loose_key(club).replace("sporfk", "spor").removeprefix("fatih")


def _without_sponsor(name: str) -> str | None:
    """The club that a name ends in, unless it is only a kind of club."""
    if not words(name)[-1].endswith(("spor", "fk", *_CLUBS)):
        return None
    parts = name.split()
    for start in range(max(len(parts) - 3, 0), len(parts)):
        club, sponsor = " ".join(parts[start:]), " ".join(parts[:start])
        town = _CLUB_ENDING.sub("", key := loose_key(club))
        if len(sponsor.split()) > 3:
            return None
        is_one_word = key.endswith("spor") and start == len(parts) - 1
        if (
            key in _CLUBS
            or (town != key and is_place(town))
            or (is_one_word and town not in _KINDS)
        ):
            is_other = _NO_SPONSOR.search(fold(sponsor)) or any(map(is_place, parts[:start]))
            return None if is_other else club
    return None


def is_abbreviation(name: str) -> bool:
    capitals = sum(map(str.isupper, name))
    return len(name) <= _ABBREVIATION_CHARACTERS and capitals >= 2 and 2 * capitals > len(name)


def holds_elsewhere(short: str, full: str) -> bool:
    """Whether a text's definition may serve other texts. In `Van Bölge Adliye Mahkemesi (BAM)`,
    the abbreviation is only of the kind of body."""
    key = loose_key(short)
    initials = "".join(word[0] for word in words(full) if word not in _SMALL_WORDS)
    town = locate(full.partition(" ")[0])
    is_kind = initials != key and initials.endswith(key) and bool(town and town.province)
    return is_abbreviation(short) and key not in _SHARED_ABBREVIATIONS and not is_kind


def abbreviates(short: str, full: str) -> bool:
    """Whether an abbreviation's letters come from a name in order, as `TÜİK`'s and `BOTAŞ`'s do,
    or the name is a translation: `Doğal Hayatı Koruma Vakfı (WWF)`."""
    parts = [word for word in words(full) if word not in _SMALL_WORDS]
    letters = iter("".join(words(full)))
    key = loose_key(short)
    if len(parts) < 2 or not is_abbreviation(short):
        return False
    if key[0] == parts[0][0] and all(letter in letters for letter in key):
        return True
    is_foreign = short.isascii() and len(key) > 2 and key not in _PARTIES and not is_place(short)
    return is_foreign and parts[-1] in _TRANSLATED_BODIES
