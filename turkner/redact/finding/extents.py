"""Where a name starts and ends, given one of its words."""

from turkner.redact.finding.people import AFTER, MOST_WORDS, RARE, People
from turkner.redact.finding.vocabulary import (
    BUILDING,
    FUNCTION_WORD,
    HONORIFIC,
    NAMED,
    NUMBER,
    RELATION,
)
from turkner.redact.finding.words import CAPITALIZED, DIGITS, LOWER, UPPER


def extend(people: People, index: int) -> None:
    """Take in the rest of a name, on both sides of one of its words."""
    score = people.scores[index]
    for following in range(index + 1, index + MOST_WORDS - 1):
        if following in people.scores or not _goes_on(people, following):
            break
        people.add((following - 1, following), score)
    for before in range(index - 1, index - 3, -1):
        if before in people.scores or not _leads(people, before):
            break
        people.add((before, before + 1), score)


def _is_free(people: People, index: int) -> bool:
    return index not in people.taken and not people.is_no_name(people.words.at(index))


def _goes_on(people: People, index: int) -> bool:
    words = people.words
    word, before = words.at(index), words.words[index - 1]
    if not word.text or before.has_suffix or index in people.taken:
        return False
    if words.text.startswith("T.C", words.starts[index]):
        return False
    gap, is_initial = words.gaps[index], len(before.key) == 1
    if gap not in (" ", "  ", "-") and not (is_initial and gap in (".", ". ")):
        is_wrapped = gap == "\n" and before.given == before.key and index - 1 not in people.joined
        return is_wrapped and _is_free(people, index) and _is_plain_surname(people, index)
    if word.case == DIGITS:
        return False
    if len(word.key) == 1:
        return not is_initial and _is_initial(people, index)
    is_first = index - 1 not in people.joined
    lacks_surname = before.given == before.key or (is_first and _is_given(people, index - 1))
    if not _is_free(people, index):
        # `Ayşe Usta` and `Ali Koca` may be full names, but `Ali Bey` is none.
        could_be = word.roles & (RELATION | FUNCTION_WORD) and not word.roles & AFTER
        is_written_so = word.case == CAPITALIZED and gap == " " and len(word.key) > 3
        return bool(could_be and is_written_so and is_first and not people.is_label(index))
    if people.is_label(index) and not is_first:
        return False
    if not is_first and people.is_city(index):
        return False
    profile, entity = words.profile(index), people.entity_at.get(index)
    if entity and entity.label not in ("LOCATION", "ORGANIZATION", "PRODUCT", "NORP"):
        is_same = people.entity_at.get(index - 1) is entity and word.case != LOWER
        return lacks_surname and (is_same or _is_plain_surname(people, index))
    if people.names_institution(index) and index - 1 in people.joined:
        return False
    if gap == " " and people.chances.get(index, 0) > (0.1 if lacks_surname else 0.4):
        return not people.is_after_name(index, 2)
    if word.case != LOWER and people.is_cased and (before.case, word.case) != (UPPER, UPPER):
        if word.case == UPPER and before.case == CAPITALIZED and is_first:
            return len(word.key) > 2 or profile.is_surname
        if before.case == UPPER and not is_initial:
            return word.given == word.key
        is_name = not profile.is_ordinary or profile.is_surname or bool(word.given)
        if lacks_surname and gap != "-":
            return is_name or not (index - 1 in people.joined and profile.count > RARE)
        return is_name and not is_initial and not (entity and not profile.is_surname)
    if before.case != word.case and (word.case != LOWER or not _is_plain_surname(people, index)):
        return False
    if not lacks_surname or gap == "-" or is_initial:
        return gap == " " and not is_initial and _follows_surname(people, index)
    return _could_be_surname(people, index)


def _is_initial(people: People, index: int) -> bool:
    """Of a single letter after a name: `Ayşe K.`, or `AYSE K` on a bank statement."""
    words = people.words
    word, before, after = words.words[index], words.words[index - 1], words.at(index + 1)
    mark = words.gaps[index + 1]
    if mark == "." and after.text and after.case != CAPITALIZED:  # `T.C.`, `d.t.`
        return False
    if mark[:1] in (".", "*"):
        return word.case == UPPER or before.case == LOWER
    is_other = after.roles & (BUILDING | NUMBER) or word.key in "aeio"  # `B Blok`, or a suffix
    is_bare = word.case == UPPER and before.given == before.key and words.gaps[index] == " "
    return is_bare and not is_other and not people.is_label(index)


def _is_given(people: People, index: int) -> bool:
    """Of a name's first word that our list lacks: whether a surname could follow."""
    word, profile = people.words.words[index], people.words.profile(index)
    is_whole = not people.words.lexicon.cut(word.text)[1]
    return len(word.key) == 1 or (is_whole and not profile.is_surname)


def _follows_surname(people: People, index: int) -> bool:
    """A second surname, a given name after its surname, or the surname of an unlisted name."""
    words = people.words
    if words.lexicon.cut(words.words[index - 1].text)[1]:
        return False
    return _is_plain_surname(people, index)


def _is_plain_surname(people: People, index: int) -> bool:
    word, profile = people.words.words[index], people.words.profile(index)
    is_listed = profile.is_surname or word.given == word.key
    return is_listed and (profile.is_mainly_name or profile.capital_share > 0.4)


def _could_be_surname(people: People, index: int) -> bool:
    """After a given name, where capitals tell nothing."""
    words = people.words
    word, profile = words.words[index], words.profile(index)
    is_first = index - 1 not in people.joined
    if profile.is_surname or word.given == word.key:
        return profile.capital_share > 0.03 and (is_first or profile.capital_share > 0.15)
    name, ending = words.lexicon.cut(word.text)
    if ending and (stem := words.lexicon.profile(name)).is_surname:
        return stem.capital_share > 0.4
    if not profile.is_ordinary:
        return len(word.key) > 2 and (profile.count < 20 or profile.capital_share > 0.7 * is_first)
    is_closed = words.at(index + 1).roles & (HONORIFIC | NAMED) or index + 1 in people.taken
    is_usual = profile.count < RARE or profile.capital_share > 0.2 or bool(is_closed)
    return is_first and (word.has_suffix or (profile.is_root and is_usual))


def _leads(people: People, index: int) -> bool:
    words = people.words
    word, after = words.at(index), words.words[index + 1]
    if not word.text or word.has_suffix or not _is_free(people, index):
        return False
    gap = words.gaps[index + 1]
    if len(word.key) == 1:
        is_alone = not words.gaps[index].endswith(".")
        return is_alone and (gap == "." or (gap == ". " and word.case == UPPER))
    if gap not in (" ", "-") or (word.case == LOWER) != (after.case == LOWER):
        return False
    if gap == "-" and word.key in ("al", "el"):
        return True
    profile = words.profile(index)
    if word.given == word.key:
        return profile.capital_share > 0.1 or profile.is_mainly_name or word.case != LOWER
    if index in people.entity_at or word.given:
        return False
    is_unknown = not profile.is_ordinary and not profile.is_other_name and not profile.is_district
    if word.case == CAPITALIZED:
        return is_unknown or (profile.is_surname and people.stands_out(index))
    is_listed = profile.is_given or profile.is_surname
    return is_listed and (is_unknown or profile.capital_share > 0.6)
