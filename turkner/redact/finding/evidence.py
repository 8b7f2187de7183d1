"""Names that the tagger missed.

Each doubtful word gets log odds of being a name: a prior from the lexicon, plus each piece of
evidence. The weights were set on benchmarks/personal-data/dev.txt.
"""

import re
from math import exp, log

from turkner.redact.finding.extents import extend
from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.people import AFTER, BEFORE, MOST_WORDS, RARE, People
from turkner.redact.finding.vocabulary import (
    FAMILIAR,
    FILLER,
    FORM_LABEL,
    GIVEN_NAME,
    HONORIFIC,
    NAMED,
    NAMING,
    RELATION,
    TITLE,
)
from turkner.redact.finding.words import CAPITALIZED, LOWER, UPPER

_LIGHT_GAP = re.compile(r"[ \t]*+[.,:]?[ \t]*+")


def add_likely_names(people: People) -> None:
    for index in _candidates(people):
        if index not in people.scores and (odds := _odds(people, index)) > 0:
            people.add([index], round(1 / (1 + exp(-odds)), 2))
            extend(people, index)


def _candidates(people: People) -> list[int]:
    words = people.words
    found = set(people.chances)
    for index in words.having(GIVEN_NAME | BEFORE | AFTER):
        roles = words.words[index].roles
        if roles & GIVEN_NAME:
            found.add(index)
        if roles & BEFORE:
            found.add(index + 1)
        if roles & NAMING:
            found.add(_past_fillers(people, index + 1))
        if roles & AFTER:
            found.add(index - 1)
    for index in people.scores:  # the next of a list
        if words.gaps[index + 1] == ", ":
            found.add(index + 1)
        elif words.at(index + 1).key in ("ve", "ile"):
            found.add(index + 2)
    for index in people.taken:
        found.update((index - 2, index + 1))
    if people.heading.label == PERSON:
        found.add(0)
    return sorted(n for n in found - people.taken if 0 <= n < len(words.words))


def _past_fillers(people: People, index: int) -> int:
    """`isminiz neydi, eee …`."""
    after = range(index, index + MOST_WORDS + 2)
    answer = next((n for n in after if not people.words.at(n).roles & FILLER), index)
    if answer > index:
        people.answers.add(answer)
    return answer


def _odds(people: People, index: int) -> float:
    word = people.words.words[index]
    if people.is_no_name(word) or len(word.key) < 2 or people.is_idiom(index):
        return -1
    context = _case_odds(people, index) + _odds_before(people, index) + _odds_after(people, index)
    if chance := people.chances.get(index):
        context += min(max(0, 0.75 * (log(chance / (1.02 - chance)) + 6)), 5)
    if context <= 1.2 and not word.given:  # too little for any prior
        return -1
    if people.names_institution(index) or people.is_acronym(index):
        return -1
    follows_name = index - 1 in people.scores and people.words.gaps[index] in (" ", ". ")
    if follows_name and not word.given and people.is_after_name(index, 2):
        return -1
    profile = people.words.profile(index)
    if context <= 3 and not (word.given or profile.is_given or profile.is_surname):
        return -1  # without the cost of its morphology
    if entity := people.entity_at.get(index):
        context -= _doubt(people, index, entity)
    return context + _prior(people, index)


def _doubt(people: People, index: int, entity: PersonalSpan) -> float:
    """What it costs that the tagger read the word as part of another kind of name."""
    words = people.words
    word, profile = words.words[index], words.profile(index)
    inside = words.within(entity.start, entity.end)
    is_known = profile.is_district or profile.is_other_name
    if index == inside[0] and len(inside) <= 2 and word.given == word.key and not is_known:
        return 0.3 + entity.score
    return (1 + 2.5 * entity.score) * (1 if index == inside[0] else 1.5)


def _prior(people: People, index: int) -> float:
    word, profile = people.words.words[index], people.words.profile(index)
    if word.given and word.given != word.key:
        name = people.words.lexicon.profile_of_given(word)
        is_town = profile.is_place and profile.count > RARE / 30
        if profile.is_verb and (name.is_ordinary or profile.capital_share < 0.1):  # `ulaşın`
            return -4.5
        if not profile.is_ordinary and profile.count < RARE and not is_town:
            return 1 if name.is_mainly_name and not name.is_district else -1.5
        if name.is_mainly_name and profile.count < RARE and not is_town:
            return 0.5 if profile.capital_share > 0.5 or profile.count < 60 else -2
        return -4.5
    if word.given:
        if profile.is_mainly_name and not profile.is_district:
            return 0.5 if profile.is_other_name else 2
        return -1.8 if profile.capital_share > 0.15 else -2.4 - (profile.count > 2 * RARE)
    if profile.is_other_name or profile.is_district:
        return -4 if profile.is_surname or profile.is_given else -6
    if not profile.is_ordinary:
        if profile.is_given or profile.is_surname:
            return -1 if profile.is_mainly_name else -4
        return -3 if profile.count < 100 and len(word.key) > 2 else -6
    if profile.is_surname or (profile.is_given and profile.capital_share > 0.1):
        return -3.2 if profile.capital_share > 0.15 else -4.4
    if profile.count < 30 and len(word.key) <= 8 and not profile.is_verb:
        return -3.8  # many a rare name can be read as a word with a suffix
    return -5.2 if profile.is_root else -7.5


def _case_odds(people: People, index: int) -> float:
    words = people.words
    word, gaps = words.words[index], words.gaps
    odds = 2.5 * people.stands_out(index) + 2 * word.has_suffix
    if not odds and word.case == CAPITALIZED and word.given == word.key:
        odds = 0.8 * (words.profile(index).capital_share > 0.25)
    starts_line = index == 0 or "\n" in gaps[index]
    ends_line = index == len(words.words) - 1 or "\n" in gaps[index + 1]
    is_speaker = word.case == CAPITALIZED and gaps[index + 1][:2] == ": "
    is_speaker = is_speaker and not words.profile(index).is_ordinary
    if (
        (word.given or is_speaker)
        and starts_line
        and (ends_line or gaps[index + 1][:1] in (":", ","))
    ):
        odds += 2.5 if word.case != LOWER or gaps[index + 1][:1] == ":" else 1.5
    return odds


def _odds_before(people: People, index: int) -> float:
    words = people.words
    word, before, gap = words.words[index], words.at(index - 1), words.gaps[index]
    if index == 0:
        return 4.2 * (people.heading.label == PERSON)
    if index in people.answers:
        return 3.3
    is_listed = index - 1 in people.scores and gap == ", "
    if is_listed or (before.key in ("ve", "ile") and index - 2 in people.scores):
        return 2.2 if word.given or word.case != LOWER else 0
    if index - 1 in people.taken:
        return 1
    if not before.roles & BEFORE or before.has_suffix:
        return 0
    if people.label_before(index).label == PERSON:
        return 2.7
    if before.roles & BEFORE == FORM_LABEL:
        return 1.2 * (gap == " ")
    if not _LIGHT_GAP.fullmatch(gap) and not (before.roles & RELATION and word.case != LOWER):
        return 0
    if before.roles & TITLE:
        return 3.3 if "," not in gap else 0
    if before.roles & NAMING:
        is_own = before.key.startswith("soy") or before.key in ("ismim", "lakabi")
        is_listing = words.gaps[index - 1] == ", " and before.key == "soyadi"
        return 0 if "." in gap or is_listing else 5.5 if is_own else 3.3
    if word.case == LOWER and (gap != " " or not word.given):
        return 1.2 * (gap == " ")
    return 2.5 if word.given else 1.2


def _odds_after(people: People, index: int) -> float:
    words = people.words
    word, after = words.words[index], words.at(index + 1)
    if word.has_suffix or not after.text:
        return 0
    if index + 1 in people.taken:
        return 1
    if words.gaps[index + 1] != " ":
        return 0
    if after.roles & HONORIFIC:
        is_brain = after.key.startswith("beyin") and after.case == LOWER and not word.given
        return 0 if is_brain else 5.4 if word.case != LOWER else 4.6
    if after.roles & FAMILIAR:
        return 3.3 if word.given == word.key else 1.5 + 2 * (after.case == CAPITALIZED)
    if after.roles & NAMED:
        return 2.5 if word.given == word.key else 1.2 * after.key.startswith(("ai", "so", "is"))
    if after.key in ("ve", "ile"):
        return 2.2 * (index + 2 in people.scores and word.given == word.key)
    if people.is_no_name(after) or (after.case == LOWER) != (word.case == LOWER):
        return 0
    is_capitals = after.case == CAPITALIZED or (after.case == UPPER and word.case == CAPITALIZED)
    odds = 1.2 * (index + 2 in people.taken) + (word.given == word.key) * is_capitals
    if words.at(index + 2).roles & (HONORIFIC | NAMED) and word.given == word.key:
        odds += 1
    if not word.given and not (is_capitals and word.case != LOWER):
        return odds
    profile = words.profile(index + 1)
    if word.given == word.key and after.given == after.key and not profile.is_mainly_name:
        odds += 2.2
    elif profile.is_surname or after.given == after.key:
        odds += 3 if profile.is_mainly_name else 2.2 if profile.capital_share > 0.25 else 1.2
    return odds * (word.given in ("", word.key))
