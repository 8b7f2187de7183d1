"""Postal addresses, grown in both directions from a word such as `Mah.` or `sokak`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from turkner.redact.finding.findings import ADDRESS, PersonalSpan, merged
from turkner.redact.finding.vocabulary import (
    BUILDING,
    DOOR,
    FOLDED_MONTHS,
    FUNCTION_WORD,
    HONORIFIC,
    NAMING,
    NUMBER,
    RELATION,
    RESIDENCE,
    STREET,
)
from turkner.redact.finding.words import CAPITALIZED, DIGITS, LOWER, UPPER, TextWords
from turkner.values.spans import overlapping

_PART = STREET | BUILDING
_MOST_NAME_WORDS = 5
_MOST_WORDS = 60
_GAP = re.compile(r"[ .]{0,3}+[,:/\\;–(-]?[ )]{0,3}+\n?[ \t]*+")
_NAME_GAP = re.compile(r" {1,2}|\. ?|-|/|")
_ORDINAL = re.compile(r"(?:bir|iki|uc|dord|bes|alti|yedi|sekiz|dokuz|on|yirmi)[iu]?nc[iu]|nc[iu]")
_SPOKEN_WITH_CASE = re.compile(
    r"(?:bir|iki|uc|dort|bes|alti|yedi|sekiz|dokuz|on|yirmi)[dt][ae](?:ki)?"
)
_DOOR_WORDS = frozenset(
    "ic dis kapi bina oda ofis nu n k d da dr kt bolu taksim pk posta kodu".split()
)
_FLOORS = frozenset("zemin giris bodrum cati nolu numarali".split())
_NUMBERED_DOOR = re.compile(
    r"kapi (?:numarali|nolu)|(?:numarali|nolu) (?:bina|ev|apartman|konut|daire)"
)
_PLACE_CASE = re.compile(r"(?<!^cad)(?<!^si)[dt][ae](?:ki|n)?$")
_DIVISIONS = frozenset("il ili ilce ilcesi merkez semti".split())
_LANDMARK = re.compile(r"(?:yani|karsisi|arkasi|ustu|alti|civari|girisi|ici)")
_COUNTED = re.compile(
    r"(?:tl|lira|yil|yildir|ay|aydir|gun|gundur|saat|dakika|kisi|kez|metre|km|adet|tane|yas|yasinda"
    r"|ada|parsel|milyon|sayili|tarihli|tarihinde|yilinda|yillik|katli|kati)"
)
_NAME_OPENERS = frozenset(
    "sehit yeni eski asagi yukari orta buyuk kucuk mimar sair gazi haci dr prof doktor ord general "
    "organize sanayi kume is yil ogretmen piri yavuz ata".split()
)
_STREET_ABROAD = re.compile(
    r"(?:[^\W\d][\w.-]{2,30}+(?:(?<=stra[ßs]e)|(?<=strasse)|(?<=str\.)|(?<=weg)|(?<=platz)"
    r"|(?<=gasse)"
    r"|(?<=straat)|(?<=laan)|(?<=allee)| Stra(?:ß|ss)e| Str\.) \d{1,4}[a-z]?\b"
    r"|\b\d{1,5},? (?:[A-Z]\w{1,20} ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive)\b\.?"
    r"|\b\d{1,4},? (?:[Rr]ue|[Aa]venue|[Bb]oulevard) (?:[\w'’-]{1,20} ){0,3}?[A-Z]\w+)"
    r"(?:,? (?:\d{4,5}(?: ?[A-Z]{2}\b)? )?[A-ZÄÖÜ]\w+(?: [A-Z]{1,2}\d\w? \d[A-Z]{2}| \d{5})?)?"
)
_ABROAD = "traße trasse traat tr. weg platz gasse laan allee Street Road Ave Lane Rue rue".split()
_NEXT_FIELD = re.compile(
    r"\n|[|;\t]| [\w.-]{2,20} ?:(?<![Nn][Oo]:)(?! ?\d{1,3}\b(?! ?\d))|[a-zı]{5}\. |$"
)


@dataclass
class _Extent:
    first: int
    last: int
    streets: int = 0
    buildings: int = 0
    doors: int = 0  # numbers with a word such as `No` or `Kat`
    numbers: int = 0
    places: int = 0


class _Reader:
    def __init__(self, words: TextWords, taken: set[int]) -> None:
        self._words, self._taken = words, taken

    def _is_near(self, index: int) -> bool:
        """Whether a word can go on from the one before it."""
        words = self._words
        if not 0 < index < len(words.words) or index in self._taken:
            return False
        gap, before = words.gaps[index], words.words[index - 1]
        ends_sentence = gap[:2] == ". " and len(before.key) > 5 and before.case != DIGITS
        return not ends_sentence and _GAP.fullmatch(gap) is not None

    def _is_number(self, index: int) -> bool:
        word = self._words.at(index)
        if word.case == DIGITS:
            return 0 < len(word.key) <= 5
        return bool(
            word.roles & NUMBER
            or _ORDINAL.fullmatch(word.key)
            or _SPOKEN_WITH_CASE.fullmatch(word.key)
        )

    def _number_end(self, index: int) -> int:
        """The end of `12/A` or `yirmi bir`, or `index` where no number starts."""
        words, end = self._words, index
        while self._is_near(end) and end < index + 8:
            word, gap = words.words[end], words.gaps[end]
            is_letter = len(word.key) == 1 and word.case != DIGITS and end > index
            is_letter = is_letter and (gap in ("", "/", "-") or (gap == " " and word.case == UPPER))
            if is_letter and word.key in "dk" and self._is_number(end + 1) and gap == " ":
                break
            is_spoken = word.case != DIGITS and words.at(end - 1).case != DIGITS and gap == " "
            goes_on = end == index or is_spoken or gap.strip() in ("/", "-", "")
            if not is_letter and not (self._is_number(end) and goes_on):
                break
            end += 1
        return end

    def _is_name_word(self, index: int) -> bool:
        word = self._words.at(index)
        if not word.text or index in self._taken or word.has_suffix:
            return False
        if self._is_number(index) or len(word.key) == 1 or word.key in _NAME_OPENERS:
            return word.key != "o"
        if word.roles & (FUNCTION_WORD | RESIDENCE | NAMING | DOOR) and not word.given:
            return word.key in ("ve", "su") and word.case != LOWER
        if word.case == CAPITALIZED or word.given:
            return True
        profile = self._words.profile(index)
        is_name = profile.is_place or profile.is_surname or profile.capital_share > 0.25
        return (
            is_name
            or profile.is_root
            or not profile.is_ordinary
            or word.key.endswith(("ler", "lar"))
        )

    def _is_place(self, index: int) -> bool:
        words = self._words
        word = words.at(index)
        if word.case == DIGITS or word.roles & (FUNCTION_WORD | RESIDENCE | HONORIFIC):
            return False
        profile = words.profile(index)
        if profile.is_district or word.key in _DIVISIONS:
            return True
        gap_after = words.gaps[index + 1].strip()
        if (
            word.case != LOWER
            and gap_after == "/"
            and words.at(index + 1).case in (CAPITALIZED, UPPER)
        ):
            return True
        if word.given == word.key and words.gaps[index] != " ":
            return False
        if profile.is_place:
            return word.case != LOWER or profile.is_mainly_name
        if word.case == LOWER:
            cuts = words.lexicon.suffixes.cuts(word.text[:30], 4)
            return any(words.lexicon.profile(cut.name).is_district for cut in cuts)
        if (
            word.case == CAPITALIZED
            and words.gaps[index] == " "
            and words.at(index - 1).case == DIGITS
        ):
            return not word.roles and words.gaps[index + 1].strip() != ":"
        is_last = not words.at(index + 1).text or words.at(index + 1).roles & RESIDENCE
        return words.gaps[index] in (" ", "/") and bool(is_last or not profile.is_ordinary)

    def _grow(self, extent: _Extent) -> bool:
        """Take in the next part, if there is one."""
        words, index = self._words, extent.last + 1
        if not self._is_near(index):
            return False
        last = words.words[extent.last]
        is_inflected = bool(last.roles & _PART and _PLACE_CASE.search(last.key))
        is_closed = last.has_suffix or is_inflected
        if end := self._door_end(index):
            extent.last, extent.doors = end - 1, extent.doors + 1
            return True
        if is_closed and not (last.roles & _PART):
            return False
        if end := self._part_end(index):
            extent.last = end - 1
            self._count_part(extent, end - 1)
            return True
        if is_closed:
            return False
        if self._is_near(index + 1) and _LANDMARK.fullmatch(words.words[index + 1].key):
            extent.last = index + 1
            return True
        end = self._number_end(index)
        after = words.at(end)
        is_counted = _COUNTED.fullmatch(after.key) or after.key in FOLDED_MONTHS
        is_decimal = after.case == DIGITS and after.text and words.gaps[end] in (".", ",", ":")
        if end > index and not is_counted and not is_decimal and words.words[end - 1].key != "bir":
            extent.last, extent.numbers = end - 1, extent.numbers + 1
            return True
        if self._is_place(index):
            extent.last, extent.places = index, extent.places + 1
            return True
        # A quarter that no list has, before its district or a door's number.
        if self._is_name_word(index) and self._is_near(index + 1) and not extent.places:
            after = words.words[index + 1]
            is_district = after.case != DIGITS and words.profile(index + 1).is_district
            is_door = after.key == "no" and not extent.doors and self._door_end(index + 1)
            if (is_district or is_door) and "\n" not in words.gaps[index + 1]:
                extent.last = index
                return True
        return False

    def _count_part(self, extent: _Extent, index: int) -> None:
        is_street = bool(self._words.words[index].roles & STREET)
        extent.streets += is_street
        extent.buildings += not is_street

    def _door_end(self, index: int) -> int:
        """The end of `No: 12/A`, `iç kapı no 3` or `3. kat`, or 0."""
        words, end = self._words, index
        while self._is_near(end) and end < index + 3:
            if not (words.words[end].roles & DOOR or words.words[end].key in _DOOR_WORDS):
                break
            end += 1
        if end > index:
            is_lettered = len(words.at(end).key) == 1 and words.at(end).case in (LOWER, UPPER)
            end += is_lettered and self._is_number(end + 1)
            number_end = self._number_end(end)
            return number_end if number_end > end else 0
        end = self._number_end(index)
        if end > index and _NUMBERED_DOOR.match(f"{words.at(end).key} {words.at(end + 1).key}"):
            return end + 2
        end += self._is_near(end) and words.words[end].key in _FLOORS
        is_door = end > index and self._is_near(end) and words.words[end].roles & DOOR
        # In `12 Kat 3`, the word belongs to the next number.
        if is_door and (not self._is_number(end + 1) or words.at(end + 2).roles & DOOR):
            return end + 1
        return 0

    def _part_end(self, index: int) -> int:
        """The end of a name with its `Sokak` or `Sitesi`, or 0."""
        words = self._words
        for end in range(index, index + _MOST_NAME_WORDS + 2):
            if end > index and not (self._is_near(end) and _NAME_GAP.fullmatch(words.gaps[end])):
                return 0
            if words.words[end].roles & _PART or words.words[end].key == "merkezi":
                return end + 1
            if not self._is_name_word(end):
                return 0
        return 0

    def _name_start(self, anchor: int, floor: int) -> int:
        words, first = self._words, anchor
        is_cased = (
            words.words[anchor].case == CAPITALIZED or words.at(anchor - 1).case == CAPITALIZED
        )
        for index in range(anchor - 1, max(anchor - _MOST_NAME_WORDS - 3, floor - 1), -1):
            word, gap = words.words[index], words.gaps[index + 1]
            is_shortened = len(word.key) <= 4 or word.case == DIGITS
            if not _NAME_GAP.fullmatch(gap) or ("." in gap and not is_shortened):
                break
            if not self._is_name_word(index) or (
                is_cased and word.case == LOWER and first < anchor
            ):
                break
            if first < anchor and word.case != DIGITS and word.key not in _NAME_OPENERS:
                is_cued = any(words.at(index - n).roles & RESIDENCE for n in (1, 2))
                profile = words.profile(index)
                is_name = bool(word.given) or profile.is_place or profile.capital_share > 0.4
                is_sure = word.case == CAPITALIZED and (
                    words.gaps[index] == " " or not profile.is_ordinary
                )
                is_role = word.roles & RELATION and words.at(index - 1).key not in _NAME_OPENERS
                is_name = is_name or bool(word.roles & RELATION and not is_role)
                if is_role or not (is_cued or is_name or is_sure or word.roles & NUMBER):
                    break
            first = index
        return first

    def _with_places_before(self, first: int, floor: int) -> int:
        """`İzmir ili, Buca ilçesi, …`."""
        words = self._words
        while first > floor and self._is_near(first) and "\n" not in words.gaps[first]:
            word = words.words[first - 1]
            if word.case == DIGITS or first - 1 in self._taken:
                break
            is_named = words.words[first].key in _DIVISIONS
            profile = words.profile(first - 1)
            is_place = profile.is_district or (
                word.has_suffix and profile.is_place and not word.given
            )
            if not (is_named or word.key in _DIVISIONS or is_place):
                break
            first -= 1
        return first

    def read(self, anchor: int, floor: int) -> tuple[_Extent, float]:
        """The address around a word, and its score, which is 0 for a place that is nobody's."""
        words = self._words
        if words.words[anchor].roles & _PART:
            extent = _Extent(self._name_start(anchor, floor), anchor)
            is_box = words.words[anchor].key == "pk" and words.at(anchor + 1).key.isdecimal()
            if extent.first == anchor and words.gaps[anchor + 1].strip() != ":" and not is_box:
                return extent, 0
            self._count_part(extent, anchor)
        else:
            end = self._number_end(anchor + 1)
            extent = _Extent(anchor, end - 1, doors=1)
            if end == anchor + 1:
                return extent, 0
        while extent.last < anchor + _MOST_WORDS and self._grow(extent):
            pass
        around = (*range(extent.first - 4, extent.first), *range(extent.last + 1, extent.last + 4))
        is_cued = any(words.at(index).roles & RESIDENCE for index in around)
        parts = extent.streets + extent.buildings
        if not parts:
            keys = {word.key for word in words.words[extent.first : extent.last + 1]}
            is_flat = extent.doors > 1 and not keys.isdisjoint(("daire", "kat", "d"))
            if not is_flat and not (is_cued and extent.places):
                return extent, 0
            extent.first = self._name_start(anchor, floor)
        extent.first = self._with_places_before(extent.first, floor)
        if extent.doors or (extent.streets and extent.numbers):
            return extent, 0.95 if extent.streets else 0.75
        if (parts > 1 and extent.streets) or (
            is_cued and (extent.streets or parts > 1 or extent.numbers)
        ):
            return extent, 0.65
        is_named = (
            words.words[anchor].key.startswith(("ap", "sitesi", "pk"))
            and extent.numbers + parts > 1
        )
        return extent, 0.6 * bool(is_named or (extent.streets and extent.places > 1))


def find_postal(words: TextWords, taken: set[int]) -> Iterator[PersonalSpan]:
    """`taken` are the words of identifiers. What is found may overlap."""
    found = list(_grown(words, taken))
    if words.roles & NUMBER and any(sign in words.text for sign in _ABROAD):
        found += [
            PersonalSpan(*m.span(), ADDRESS, 0.85) for m in _STREET_ABROAD.finditer(words.text)
        ]
    if not found and not words.roles & RESIDENCE:
        return
    found = merged(found)
    for field in _labelled(words, taken):
        # The label only says where an address starts, if its own words say where it ends.
        if inside := overlapping(found, field.start, field.end):
            field.end = inside[0].end
        yield field
    yield from found


def _grown(words: TextWords, taken: set[int]) -> Iterator[PersonalSpan]:
    reader, floor = _Reader(words, taken), 0
    for anchor in words.having(_PART | DOOR):
        if anchor >= floor and anchor not in taken:
            extent, score = reader.read(anchor, floor)
            if score:
                floor = extent.last + 1
                start, end = words.starts[extent.first], words.end(extent.last)
                last = words.words[extent.last]
                end += bool(
                    last.roles & _PART and len(last.key) <= 3 and words.text[end : end + 1] == "."
                )
                yield PersonalSpan(start, end, ADDRESS, score)


def _labelled(words: TextWords, taken: set[int]) -> Iterator[PersonalSpan]:
    """What follows `Adres:`, in whatever form, if it has a number."""
    for label in words.having(RESIDENCE):
        first = label + 1
        if words.words[label].key.startswith("ev") and words.at(first).case == DIGITS:
            continue  # a home telephone
        if ":" not in words.gaps[first] or first >= len(words.words) or first in taken:
            continue
        start = words.starts[first]
        stop = _NEXT_FIELD.search(words.text, start, start + 200)
        assert stop  # it matches at the end, at the latest
        indexes = words.within(start, stop.start() + 1 if stop[0][:1].isalpha() else stop.start())
        last = next((n - 1 for n in indexes if n in taken), indexes[-1] if indexes else first)
        while last > first and words.words[last].roles & FUNCTION_WORD:
            last -= 1
        if any(word.case == DIGITS for word in words.words[first : last + 1]):
            yield PersonalSpan(start, words.end(last), ADDRESS, 0.8)
