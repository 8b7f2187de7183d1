"""The features of entity pairs, as hashes, computed for a whole batch at once.

A stored model's weights belong to these hashes. A template's name is part of its hash: a new
meaning needs a new name, and a template that a released model reads stays as it is.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from turkner.lexicon.keys import word_key
from turkner.relations.candidates import Sentence, pair_places
from turkner.relations.default.reading import Role, Tokens, text_hash
from turkner.relations.default.sequence import Windows
from turkner.store import Array
from turkner.text.tokens import Kind

VERSION = 2  # a model reads the templates of its own version and the earlier ones
ABSENT = np.uint32(0)

_MIX = np.uint64(0x9E3779B97F4A7C15)
_UNMIX = np.uint64(pow(int(_MIX), -1, 2**64))
_DISTANCES = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 30])
_QUOTES = [text_hash(word_key(mark, Kind.PUNCTUATION)) for mark in '"“”«»']
_COLONS = [text_hash(word_key(mark, Kind.PUNCTUATION)) for mark in ":;"]


class Features(NamedTuple):
    of_pairs: Array  # a column for each pair
    of_words: Array  # a column for each token
    word_of: Array  # for each token, one token that stands for all with the same column
    windows: Windows


def _wide_key(name: str, *parts: Array) -> Array:
    mixed: Array = np.full(len(parts[0]), text_hash(name), np.uint64)
    for part in parts:
        mixed += part if part.dtype == np.uint64 else part.astype(np.uint64)
        mixed *= _MIX
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _key(name: str, *parts: Array) -> Array:
    return _wide_key(name, *parts).astype(np.uint32)


def _next(marked: Array) -> Array:
    """For each token, the nearest marked one after it."""
    places = np.where(marked, np.arange(len(marked)), len(marked) - 1)
    return np.append(np.minimum.accumulate(places[::-1])[::-1][1:], len(marked) - 1)


def _previous(marked: Array) -> Array:
    places = np.where(marked, np.arange(len(marked)), 0)
    return np.append(0, np.maximum.accumulate(places)[:-1])


def _count(marked: Array, after: Array, before: Array, most: int = 2) -> Array:
    """How many marked tokens lie strictly between two places."""
    total = np.cumsum(marked)
    counts: Array = np.clip(total[before - 1] - total[after], 0, most)
    return counts


def _sequence(values: Array, kept: Array, after: Array, before: Array) -> Array:
    """A hash of the kept values between two places, in order."""
    steps = np.cumsum(kept)
    size = int(steps[-1]) + 1
    powers, inverses = (np.cumprod(np.full(size, base)) for base in (_MIX, _UNMIX))
    total = np.cumsum(values * kept * powers[steps])
    hashes: Array = (total[np.maximum(before - 1, after)] - total[after]) * inverses[steps[after]]
    return hashes


class _Layout:
    """The structure of a batch: clauses, lists and brackets, and where each pair stands in them."""

    def __init__(self, tokens: Tokens, pairs: Array) -> None:
        role = tokens.role
        edge = role == Role.EDGE
        self.is_entity = role == Role.ENTITY
        self.is_verb = role == Role.VERB
        self.is_clause = role == Role.CLAUSE
        self.is_comma = role == Role.COMMA
        self.is_word = self.is_verb | self.is_clause | (role >= Role.POSSESSED)
        entities = np.flatnonzero(self.is_entity)
        self.left, self.right = entities[pairs]
        self.start, self.end = _previous(edge)[self.left], _next(edge)[self.left]
        self.verb = _next(edge | self.is_verb | self.is_clause)
        self.finite = _next(edge | self.is_verb)
        self.noun = _next(edge | self.is_verb | (role == Role.POSSESSED))
        self.next_entity = _next(edge | self.is_entity)
        self.previous_entity = _previous(edge | self.is_entity)
        self.previous_word = _previous(edge | self.is_word)
        self.is_cue = (tokens.cue > 0) & ~self.is_entity
        self.next_cue = _next(edge | self.is_cue)
        self.previous_cue = _previous(edge | self.is_cue)
        self.bracket = role[_previous(edge | (role == Role.OPEN) | (role == Role.CLOSE))]
        # In `A, B ve C'de` every member has the suffix and the words that follow the last one.
        joiner = self.is_comma | (role == Role.AND)
        continued = np.zeros(len(role), bool)
        continued[entities] = (
            joiner[entities + 1]
            & (tokens.stem[entities + 2] == tokens.stem[entities])
            & self.is_entity[entities + 2]
        )
        self.list_end = _next(self.is_entity & ~continued)[np.arange(len(role)) - 1]
        self.list_start = _previous(self.is_entity & ~np.roll(continued, 2))
        self.list_start = np.roll(self.list_start, -1)

    def pass_over_aliases(self, tokens: Tokens) -> None:
        """In `Türk Dil Kurumu (TDK) Başkanı`, the name ends at the bracket, which gets its case."""
        role, names = tokens.role, np.flatnonzero(self.is_entity)
        names = names[
            (role[names + 1] == Role.OPEN)
            & (tokens.stem[names + 2] == tokens.stem[names])
            & (role[names + 3] == Role.CLOSE)
        ]
        for column in (tokens.tag, tokens.case):
            column[names + 3] = column[names]
        moved = np.arange(len(role))
        moved[names] += 3
        self.list_end = moved[self.list_end]


def _argument(side: str, at: Array, t: Tokens, layout: _Layout, types: Array) -> Iterator[Array]:
    first, last = layout.list_start[at], layout.list_end[at]
    verb, noun = layout.verb[last], layout.noun[last]
    case = t.case[last]
    yield _key(f"{side} form", t.form[at], types)
    yield _key(f"{side} head", t.head[at], t.stem[at])
    yield _key(f"{side} opening", t.opening[at], t.stem[at])
    yield _key(f"{side} shape", t.shape[at], t.stem[at])
    yield _key(f"{side} coarse", t.coarse[at], t.stem[at])
    yield _key(f"{side} middle", t.middle[at], t.stem[at])
    yield _key(f"{side} list", first < at, last > at, t.form[last], t.form[at + 1])
    yield _key(f"{side} bracket", layout.bracket[at], t.role[at - 1], t.role[at + 1], types)
    for name, place in (("before", first - 1), ("after", last + 1)):
        yield _key(f"{side} {name} form", t.form[place])
        yield _key(f"{side} {name} stem", t.stem[place], t.stem[at])
        yield _key(f"{side} {name} tag", t.tag[place], t.tag[last])
        yield _key(f"{side} {name} coarse", t.coarse[place])
        yield _key(f"{side} {name} middle", t.middle[place])
        yield _key(f"{side} {name} fine", t.fine[place])
    yield _key(f"{side} before 2", t.stem[first - 2])
    yield _key(f"{side} after 2", t.stem[last + 2])
    yield _key(f"{side} tags before", t.tag[first - 2], t.tag[first - 1], t.stem[at])
    yield _key(f"{side} tags after", t.tag[last], t.tag[last + 1], t.tag[last + 2])
    yield _key(f"{side} verb", t.stem[verb], t.stem[at])
    yield _key(f"{side} verb form", t.form[verb])
    yield _key(f"{side} verb case", t.stem[verb], case)
    yield _key(f"{side} verb middle", t.middle[verb])
    yield _key(f"{side} verb tag", t.tag[verb], t.mood[verb], np.minimum(verb - last, 4), case)
    yield _key(f"{side} verb phrase", t.stem[verb - 1], t.stem[verb])
    yield _key(f"{side} noun", t.stem[noun])
    yield _key(f"{side} noun middle", t.middle[noun])
    yield _key(f"{side} noun tag", t.tag[noun], np.minimum(noun - last, 4), case)
    ahead, behind = layout.next_cue[last], layout.previous_cue[first]
    yield _key(f"{side} cue", t.cue[at], t.stem[at])
    yield _key(f"{side} cue ahead", t.cue[ahead], ahead < layout.next_entity[last])
    yield _key(f"{side} cue and case", t.cue[ahead], ahead < layout.next_entity[last], case)
    yield _key(f"{side} cue tag", t.cue[ahead], t.tag[ahead], ahead - last < 4)
    yield _key(f"{side} cues ahead", t.cue[ahead], t.cue[layout.next_cue[ahead]])
    yield _key(f"{side} cue behind", t.cue[behind], first - behind < 3)
    yield _key(f"{side} verb cue", t.cue[verb], t.cue[verb - 1])
    yield _key(f"{side} next entity", t.form[layout.next_entity[last]], t.tag[last], types)
    yield _key(f"{side} previous entity", t.form[layout.previous_entity[first]], t.tag[at], types)


def _fixed(t: Tokens, layout: _Layout) -> Iterator[Array]:
    left, right, start, end = layout.left, layout.right, layout.start, layout.end
    types = _key("types", t.stem[left], t.stem[right])
    yield types
    yield from _argument("left", left, t, layout, types)
    yield from _argument("right", right, t, layout, types)

    listed = layout.list_end[left] >= right
    after = np.where(listed, left, layout.list_end[left])
    before = np.where(listed, right, layout.list_start[right])
    right_end = layout.list_end[right]
    cases = _key("cases", t.tag[after], t.tag[right_end])
    distance = np.searchsorted(_DISTANCES, before - after)
    entities = _count(layout.is_entity, after, before, 3)
    commas = _count(layout.is_comma, after, before)
    verbs = _count(layout.is_verb, after, before)
    clauses = _count(layout.is_clause, after, before)
    opens = np.minimum(layout.list_start[left] - start, 3)
    is_first = layout.previous_entity[layout.list_start[left]] == start
    is_last = layout.next_entity[right_end] == end
    yield cases
    yield _key("forms", t.form[left], t.form[right], entities > 0)
    yield _key("distance", distance, types)
    yield _key("distance and cases", np.minimum(distance, 5), cases)
    yield _key("entities", entities, types)
    yield _key("listed", listed, types, np.minimum(right - left, 4), t.form[right - 1])
    yield _key("breaks", commas, verbs, clauses > 0, types)
    yield _key("verbs", verbs, clauses)
    yield _key("opens", opens, is_first, t.tag[after], t.role[after + 1], types)
    yield _key("ends", is_first, is_last, cases)
    yield _key("brackets", layout.bracket[left], layout.bracket[right], entities, types)
    yield _key("same name", t.name[left] == t.name[right], t.head[left] == t.head[right], types)
    yield _key("same opening", t.opening[left] == t.opening[right], types)
    yield _key("heads", t.coarse[left], t.coarse[right], types)

    # Rivals: entities of an argument's own type that stand nearer to the other argument.
    places = np.flatnonzero(layout.is_entity)
    by_type = places[np.argsort(t.stem[places], kind="stable")]
    rank = np.zeros(len(t.role), np.int64)
    rank[by_type] = np.arange(len(by_type))
    same_type = t.stem[by_type[1:]] == t.stem[by_type[:-1]]
    later = np.append(by_type[1:] * same_type, 0)[rank]
    earlier = np.append(0, by_type[:-1] * same_type)[rank]
    left_rival = (later[after] > after) & (later[after] < before)
    right_rival = (earlier[before] > after) & (earlier[before] < before)
    left_earlier = (earlier[left] > start) & (earlier[left] < left)
    right_later = (later[right] > right) & (later[right] < end)
    yield _key("rivals", left_rival, right_rival, left_earlier, right_later, types)
    yield _key("left rival", left_rival * t.form[later[after]], cases)
    yield _key("right rival", right_rival * t.form[earlier[before]], cases)

    everything = np.ones(len(t.role), bool)
    frame = ~layout.is_word | layout.is_verb | layout.is_clause
    yield _key("stems between", _sequence(t.stem, everything, after, before), types)
    yield _key("tags between", _sequence(t.tag, everything, after, before), cases)
    yield _key("roles between", _sequence(t.role, everything, after, before), types)
    yield _key("frame between", _sequence(t.role, frame, after, before), types)
    yield _key("marks between", _sequence(t.stem, ~layout.is_word, left, right), types)
    yield _key("entities between", _sequence(t.tag, layout.is_entity, after, before), cases)
    yield _key("inner tags", t.tag[after], t.tag[after + 1], t.tag[before - 1], t.stem[right])
    yield _key("outer tags", t.tag[after + 1], t.tag[right_end], t.tag[right_end + 1], types)

    left_verb, right_verb = layout.verb[after], layout.verb[right_end]
    left_noun = layout.noun[after]
    predicate = layout.previous_word[end]
    finite = layout.finite[right_end]
    near = entities == 0
    yield _key("shared verb", t.stem[right_verb], left_verb == right_verb, left_rival)
    yield _key("verb and cases", t.stem[right_verb], cases)
    yield _key("verb tag and cases", t.tag[right_verb], left_verb == right_verb, cases)
    yield _key("left verb", t.stem[left_verb], np.clip(before - left_verb, 0, 3))
    yield _key("left verb tag", t.tag[left_verb], np.clip(before - left_verb, 0, 3), cases)
    yield _key("left noun", t.stem[left_noun], np.clip(before - left_noun, 0, 3))
    yield _key("left noun coarse", t.coarse[left_noun], np.clip(before - left_noun, 0, 3), types)
    yield _key("title", t.stem[layout.previous_word[before]], near, distance < 5)
    yield _key("finite", t.stem[finite], t.case[after])
    yield _key("predicate", t.stem[predicate], opens == 1)
    yield _key("predicate before", t.stem[predicate - 1], opens == 1)
    yield _key("predicate middle", t.middle[predicate], opens == 1)
    yield _key("predicate tag", t.tag[predicate], opens == 1, is_last, cases)
    ahead, inner = layout.next_cue[right_end], layout.previous_cue[before]
    inner_cue = t.cue[inner] * (inner > after)
    yield _key("cues between", _sequence(t.cue, layout.is_cue, after, before), near)
    yield _key("inner cue", inner_cue, near, t.case[after])
    yield _key("inner cue tag", inner_cue, t.tag[inner], before - inner < 3, near)
    yield _key("cue ahead", t.cue[ahead], t.case[after], t.case[right_end])
    yield _key("cue ahead and rivals", t.cue[ahead], left_rival, right_rival)
    yield _key("shared verb cue", t.cue[right_verb], left_verb == right_verb, t.case[after])
    yield _key("predicate cue", t.cue[predicate], t.cue[predicate - 1], opens == 1)
    yield _key("stop", t.form[end - 1])


def _in_clause(side: str, at: Array, t: Tokens, layout: _Layout, types: Array) -> Iterator[Array]:
    """What an entity is to its clause: its subject, the head of a relative clause, a title."""
    first, last = layout.list_start[at], layout.list_end[at]
    is_predicate = layout.is_verb | layout.is_clause
    before = _previous(is_predicate | (t.role == Role.EDGE))[first]
    is_near = first - before < 5
    marker = _key("marker", t.case[last], t.form[last + 1] * ~layout.is_word[last + 1])
    verb, noun = layout.verb[last], layout.noun[last]
    yield _key(f"{side} verb before", t.stem[before], is_near, t.stem[at])
    yield _key(f"{side} verb before cue", t.cue[before], t.tag[before], is_near, types)
    yield _key(f"{side} marker", marker, types)
    yield _key(f"{side} marker and verb", marker, t.stem[verb], types)
    yield _key(f"{side} marker and verb cue", marker, t.cue[verb], t.cue[verb - 1], types)
    yield _key(f"{side} noun cue", t.cue[noun], t.case[noun], noun - last < 4, t.case[last], types)
    yield _key(f"{side} cues after", t.cue[last + 1], t.cue[last + 2], t.case[last], types)
    yield _key(f"{side} cue before", t.cue[first - 1], t.role[first - 1], types)
    yield _key(f"{side} roles around", *(t.role[at + step] for step in (-2, -1, 1, 2)), types)
    yield _key(f"{side} fine", t.fine[at], t.stem[at])


def _second_version(t: Tokens, layout: _Layout) -> Iterator[Array]:
    """Conjunctions that long sentences need, and what events, works and aliases need."""
    left, right, start, end = layout.left, layout.right, layout.start, layout.end
    types = _key("types", t.stem[left], t.stem[right])
    yield from _in_clause("left", left, t, layout, types)
    yield from _in_clause("right", right, t, layout, types)

    listed = layout.list_end[left] >= right
    after = np.where(listed, left, layout.list_end[left])
    before = np.where(listed, right, layout.list_start[right])
    right_end = layout.list_end[right]
    cases = _key("cases", t.tag[after], t.tag[right_end])
    is_person = layout.is_entity & (t.stem == text_hash("PERSON"))
    people = _count(is_person, after, before)
    entities = _count(layout.is_entity, after, before)
    verbs = _count(layout.is_verb | layout.is_clause, after, before)
    commas = _count(layout.is_comma, after, before)
    distance = np.minimum(np.searchsorted(_DISTANCES, before - after), 6)
    # A subject is usually the first person of its sentence, without a case, before a comma.
    is_subject = (_count(is_person, start, layout.list_start[left]) == 0) & (
        t.case[after] == text_hash("")
    )
    subject = _key("subject", is_subject, layout.is_comma[after + 1], types)
    marker = _key("marker", t.case[right_end], t.role[right_end + 1] == Role.AND)
    verb, ahead = layout.verb[right_end], layout.next_cue[right_end]
    inner, outer = layout.previous_cue[before], layout.next_cue[after]
    inner_cue, outer_cue = t.cue[inner] * (inner > after), t.cue[outer] * (outer < before)
    yield _key("obstacles", people, entities > 0, verbs > 0, commas > 0, cases)
    yield _key("subject and verb", subject, marker, t.stem[verb])
    yield _key("subject and cue", subject, marker, t.cue[ahead])
    yield _key("subject and verb cue", subject, marker, t.cue[verb], t.cue[verb - 1])
    yield _key("subject and obstacles", subject, people, verbs, t.tag[verb])
    yield _key("verb cue and obstacles", t.cue[verb], people > 0, verbs > 0, cases)
    yield _key("cue ahead and obstacles", t.cue[ahead], ahead <= verb, verbs > 0, people > 0, types)
    yield _key("both inner cues", outer_cue, inner_cue, entities > 0, commas > 0, types)
    yield _key("inner cue and distance", inner_cue, distance, people > 0, types)
    yield _key("outer cue and distance", outer_cue, distance, t.case[after], people > 0, types)
    yield _key("cues and types", _sequence(t.cue, layout.is_cue, after, before), entities, types)
    yield _key("entity types between", _sequence(t.stem, layout.is_entity, after, before), types)
    yield _key("heads and distance", t.head[left], distance < 2, t.case[after], types)
    yield _key("name cues", t.cue[left], t.cue[right], np.minimum(distance, 2), cases)
    yield _key("shapes", t.shape[left], t.shape[right], t.form[right - 1] * (right - left < 3))
    is_bracketed = (t.role[right - 1] == Role.OPEN) & (t.role[right + 1] == Role.CLOSE)
    yield _key("bracketed", is_bracketed, np.minimum(right - left, 5), entities, types)
    is_quote = np.isin(t.form, _QUOTES)
    quotes = _count(is_quote, start, left, 99) % 2, _count(is_quote, left, right, 3)
    yield _key("quotes", *quotes, is_quote[left + 1], is_quote[right - 1], types)
    yield _key("colons", _count(np.isin(t.form, _COLONS), after, before), entities, types)
    # The office: the words after the left entity, and those before the right one.
    is_break = ~layout.is_word | layout.is_verb | layout.is_clause
    office_end, title_start = _next(is_break)[after], _previous(is_break)[before]
    office = _sequence(t.stem, layout.is_word, after, office_end)
    is_later = right > before  # in its list
    yield _key("office", office, people > 0, verbs > 0, types)
    yield _key("office end", t.stem[office_end - 1], np.minimum(office_end - after, 4), people > 0)
    yield _key("office cue", t.cue[office_end - 1], t.role[office_end], people, verbs > 0, types)
    yield _key("office tag", t.cue[office_end - 1], t.tag[office_end - 1], people, verbs > 0, types)
    yield _key("office and verb", t.cue[office_end - 1], t.cue[verb], t.case[right_end], types)
    yield _key("office and cue", t.tag[office_end - 1], t.cue[layout.finite[after]], verbs, types)
    yield _key("title words", _sequence(t.stem, layout.is_word, title_start, before), types)
    yield _key("title of a list", is_later, t.tag[before - 1], t.cue[before - 1], types)
    yield _key("title after", t.role[title_start], t.cue[before - 1], people, entities, types)
    owners = _count(layout.is_entity & (t.case == text_hash("Gen")), after, before, 1)
    first_cue = t.cue[layout.next_cue[title_start]] * (layout.next_cue[title_start] < before)
    yield _key("owner", first_cue, t.case[after], owners, people, types)
    yield _key("owner and inner cue", inner_cue, before - inner < 4, t.case[after], owners, types)
    last_cue = t.cue[layout.previous_cue[layout.finite[right_end] + 1]]
    yield _key("last cue", last_cue, verbs > 0, people > 0, cases)
    yield _key("first of its type", _count(is_person, start, end, 3), distance, types)


def _bags(t: Tokens, layout: _Layout) -> Iterator[Array]:
    """The words in three stretches, wherever they stand in them."""
    left, right = layout.left, layout.right
    beyond = layout.list_end[right] + 1
    for name, first, stop, most in (
        ("between", np.maximum(left + 1, right - 10), right, 10),
        ("following", beyond, layout.end, 6),
        ("preceding", np.maximum(left - 3, layout.start), left, 3),
    ):
        places = first + np.arange(most)[:, None]
        places[places >= stop] = 0
        yield np.where(layout.is_word, _key(f"{name} stem", t.stem), ABSENT)[places]
        yield np.where(layout.is_cue, _key(f"{name} cue", t.cue), ABSENT)[places]
        if name != "preceding":
            yield np.where(layout.is_word, _key(f"{name} middle", t.middle), ABSENT)[places]


def _of_words(t: Tokens, layout: _Layout, version: int) -> Iterator[Array]:
    yield _key("role", t.role, t.shape)
    yield _key("kind", np.where(layout.is_entity, t.form, t.cue), t.role)
    yield _key("cue", t.cue, layout.is_entity)
    for name in ("stem", "tag", "case", "coarse", "middle"):
        yield _key(name, getattr(t, name))
    if version > 1:
        yield _key("fine", t.fine, layout.is_entity)
        yield _key("cue and case", t.cue, t.case, layout.is_entity)


def describe(tokens: Tokens, sentences: Sequence[Sentence], version: int = VERSION) -> Features:
    pairs = pair_places(sentences)
    layout = _Layout(tokens, pairs)
    if version > 1:
        layout.pass_over_aliases(tokens)
    of_words = np.vstack(list(_of_words(tokens, layout, version)))
    distinct, numbers = np.unique(_wide_key("word", *of_words), return_inverse=True)
    chosen = np.empty(len(distinct), np.intp)
    chosen[numbers] = np.arange(len(numbers))
    of_pairs = [*_fixed(tokens, layout), *_bags(tokens, layout)]
    if version > 1:
        of_pairs += _second_version(tokens, layout)
    return Features(
        np.vstack(of_pairs),
        of_words,
        chosen[numbers],
        Windows.of(layout.start, layout.left, layout.right, layout.end),
    )
