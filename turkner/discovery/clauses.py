"""Which predicate governs each entity, without a parser.

Turkish puts a predicate after its arguments and marks every clause on its verb, so an entity
belongs to the next verb. The exceptions are the subject, which the verbs of a chain share, and the
head of a relative clause, which follows its verb: `Selanik'te doğan Cahit Arf`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turkner.doc import Entity
from turkner.relations import verbs
from turkner.relations.words import AnalyzedWord

# Nouns that only close an entity's phrase, `Soma ilçesinde`, and leave it an argument.
_CLOSERS = frozenset(
    "il ilçe kent şehir köy kasaba belde semt bölge eyalet ada yakın civar ön sınır taraf ara "
    "yan yer tarih yıl".split()
)
_NOT_PASSIVE = {"kat": "katıl", "ayır": "ayrıl", "boşa": "boşan", "yay": "yayıl", "çek": "çekil"}
_CAUSATIVE = re.compile(r"[dt][ıiuü]rt?|[aeıiuü]rt?|[ıiuü]?t")
_RELATIVE = frozenset({"PresPart", "PastPart", "FutPart", "NarrPart"})
_NEGATIVE = frozenset({"Neg", "Unable", "WithoutHavingDoneSo"})
_COORDINATORS = frozenset(", ve veya ile ya da - – /".split())
_LONGEST_CHAIN = 8


class Clause(NamedTuple):
    words: list[int]  # the predicate's, with a light verb's noun first
    name: str  # such as `doğ` or `transfer ol`; empty where the verb is light and stands alone
    arguments: list[int]  # the entities that take part in it
    modifiers: list[int]  # the entities that only describe one of its nouns


def _is_verb(word: AnalyzedWord) -> bool:
    if word.entity is not None or word.text in verbs.PARTICLES:
        return False
    analysis, tags = word.analysis, word.tags
    if analysis.pos == "Verb":
        return tags[-2:] != ["Imp", "A2sg"]  # nearly always a noun or a foreign word
    is_noun = "Inf2" in tags and ("A3pl" in tags or analysis.case == "Nom" and "P3sg" not in tags)
    is_derived = not {"Inf3", "Agt", "Ness"}.isdisjoint(tags)
    return analysis.root_pos == "Verb" and not is_noun and not is_derived


def _is_relative(word: AnalyzedWord) -> bool:
    is_participle = word.analysis.pos != "Verb" and not _RELATIVE.isdisjoint(word.tags)
    return is_participle and word.analysis.case in ("", "Nom")


def closes_entity(word: AnalyzedWord) -> bool:
    return word.stem in _CLOSERS and word.is_possessed


def _verb_stem(verb: AnalyzedWord) -> str:
    """The root, unless its voice gives it a meaning of its own: `öldür`, `katıl`."""
    tags = verb.tags
    if tags[0] == "Caus" and (suffix := _CAUSATIVE.match(verb.analysis.ending)):
        return verb.text.removesuffix(verb.analysis.ending) + suffix[0]
    return _NOT_PASSIVE.get(verb.stem, verb.stem) if tags[0] == "Pass" else verb.stem


def _predicate(words: Sequence[AnalyzedWord], place: int) -> tuple[list[int], str]:
    verb, before = words[place], words[max(place - 1, 0)]
    stem, noun = _verb_stem(verb), before.analysis
    name = stem + " (not)" * (not _NEGATIVE.isdisjoint(verb.tags))
    if verb.analysis.root_pos != "Verb":
        return [place], name
    if place and before.entity is None and before.text.isalpha():
        is_bare = noun.pos in ("Noun", "Adj") and noun.case in ("", "Nom")
        is_adjunct = before.is_possessed and noun.case in ("Loc", "Dat", "Abl", "Ins")
        is_object = noun.pos == noun.root_pos == "Noun" and not is_adjunct
        if stem in verbs.LIGHT and (is_bare or is_object) or stem in verbs.IDIOMATIC and is_object:
            # `başkanı oldu` and `başkan oldu` are one predicate.
            is_plain = stem in ("ol", "yap") and before.is_possessed
            return [place - 1, place], f"{before.stem if is_plain else before.text} {name}"
    return [place], "" if stem in verbs.LIGHT else name


def _is_modifier(words: Sequence[AnalyzedWord], place: int, label: str) -> bool:
    """Whether an entity only describes another noun: `Mısır valisi`, `Ali'nin kitabı`."""
    analysis, following = words[place].analysis, words[place + 1 : place + 3]
    if analysis.pos == "Adj":
        return True
    if analysis.case not in ("Nom", "Gen") or label not in ("PERSON", "LOCATION"):
        return False
    if following and following[0].is_possessed:
        return not closes_entity(following[0])
    return analysis.case == "Gen" and (
        label == "LOCATION" or any(w.is_possessed for w in following)
    )


def outside_brackets(words: Sequence[AnalyzedWord]) -> list[int]:
    closes = sum(word.text == ")" for word in words)
    places, depth = [], 0
    for place, word in enumerate(words):
        depth += word.text == "(" and closes > depth
        if not depth:
            places.append(place)
        if word.text == ")":
            depth, closes = max(depth - 1, 0), closes - 1
    return places


def find_clauses(words: Sequence[AnalyzedWord], entities: Sequence[Entity]) -> list[Clause]:
    """The clauses from left to right. An entity in brackets or before a semicolon may have none."""
    places = outside_brackets(words)
    last = next((place for place in reversed(places) if not words[place].is_punctuation), None)
    clauses: list[Clause] = []
    arguments: list[int] = []
    modifiers: list[int] = []
    subject: list[int] = []
    shared = 0  # the clauses that the subject has had
    for place, following in zip(places, [*places[1:], 0], strict=False):
        word = words[place]
        if word.entity is not None:
            label = entities[word.entity].label
            if _is_modifier(words, place, label):
                modifiers.append(word.entity)
                continue
            is_head = (
                bool(clauses)
                and clauses[-1].words[-1] == place - 1
                and _is_relative(words[place - 1])
            )
            if is_head:
                clauses[-1].arguments.append(word.entity)
            stands_apart = is_head or words[following].text in (",", "ise") and not arguments
            can_act = label in ("PERSON", "ORGANIZATION") and word.analysis.case == "Nom"
            if can_act and stands_apart and (shared or not subject):
                subject, shared = [word.entity], 0
            else:
                arguments.append(word.entity)
        elif _is_verb(word) or place == last and word.analysis.pos in ("Noun", "Adj"):
            if (word.analysis.pos in ("Verb", "Adv") or place == last) and shared < _LONGEST_CHAIN:
                arguments[:0] = subject
                shared += 1
            predicate, name = _predicate(words, place)
            if words[predicate[0]].is_possessed and modifiers:
                arguments.append(modifiers.pop())  # `Manisa'nın ilçesidir`, `İzmir valisi oldu`
            clauses.append(Clause(predicate, name, arguments, modifiers))
            arguments, modifiers = [], []
        elif word.text in (";", ":"):
            arguments, modifiers = [], []
    return clauses


def are_listed(words: Sequence[AnalyzedWord], entities: Sequence[Entity]) -> bool:
    """Whether the words are nothing but a list of one kind of entity: `Ankara, İzmir ve Bursa`."""
    labels = {entities[word.entity].label for word in words if word.entity is not None}
    joints = [word.text for word in words if word.entity is None]
    return len(labels) == 1 and bool(joints) and _COORDINATORS.issuperset(joints)
