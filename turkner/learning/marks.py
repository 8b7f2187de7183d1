"""Decides what a corpus marks, so that what it leaves out is not learned as "no entity".

The evidence is what a trained tagger is sure of, and the mentions that other texts label.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from turkner.doc import Doc, Entity
from turkner.pipeline import Tagger
from turkner.text.casing import fold

_SURE = 0.95
_MOST_JUDGED = 3000  # texts of a corpus
_ENOUGH = 4  # missed mentions; fewer may be chance
_WORD = re.compile(r"\w+")
_LONGEST_MENTION = 4

# From the folded words of a labelled mention to its label.
Mentions = Mapping[tuple[str, ...], str]


class Marks(NamedTuple):
    labels: frozenset[str]  # those of which every mention is given
    stray: dict[str, int]  # labels that it has here and there, with the mentions that it misses
    unfinished: frozenset[int]  # the texts that nobody has labelled yet


class _Expected(NamedTuple):
    """A mention that something other than the text's own labels speaks for."""

    text_number: int
    words: tuple[str, ...]
    label: str
    given: str | None  # the label of a given span that overlaps it


def states_marks(doc: Doc) -> bool:
    return "marks" in doc.meta or "complete" in doc.meta or bool(doc.meta.get("not_entities"))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


def labelled_mentions(docs: Sequence[Doc]) -> Mentions:
    return {_words(entity.text): entity.label for doc in docs for entity in doc.entities}


def _given(doc: Doc, start: int, end: int) -> str | None:
    return next((e.label for e in doc.entities if e.start < end and start < e.end), None)


def _repeats(docs: Mapping[int, Doc], mentions: Mentions) -> Iterator[_Expected]:
    firsts = {words[0] for words in mentions if words}
    for number, doc in docs.items():
        found = list(_WORD.finditer(fold(doc.text)))
        words = tuple(match[0] for match in found)
        for first in (place for place, word in enumerate(words) if word in firsts):
            for stop in range(first + 1, min(first + _LONGEST_MENTION, len(words)) + 1):
                if label := mentions.get(words[first:stop]):
                    given = _given(doc, found[first].start(), found[stop - 1].end())
                    yield _Expected(number, words[first:stop], label, given)


def _spans(entities: Sequence[Entity]) -> set[tuple[int, int, str]]:
    return {(entity.start, entity.end, entity.label) for entity in entities}


def _labelled_share(docs: Mapping[int, Doc]) -> float:
    """Of the letters, in texts that have a label."""
    labelled = sum(len(doc.text) for doc in docs.values() if doc.entities)
    return labelled / max(1, sum(len(doc.text) for doc in docs.values()))


def _empty_texts_have_names(docs: Mapping[int, Doc], sure: Sequence[_Expected]) -> bool:
    share = _labelled_share(docs)
    in_empty = sum(not docs[mention.text_number].entities for mention in sure)
    return in_empty >= _ENOUGH and in_empty * share > 0.2 * (len(sure) - in_empty) * (1 - share)


def _missed(repeats: Sequence[_Expected], texts: Collection[int]) -> int:
    """The distinct ones that these texts leave unlabelled; one ambiguous word can be everywhere."""
    return len({m.words for m in repeats if not m.given and m.text_number in texts})


def _unfinished(
    docs: Mapping[int, Doc],
    sure: Sequence[_Expected],
    repeats: Sequence[_Expected],
    empty: frozenset[int],
    end: frozenset[int],
) -> frozenset[int]:
    """The `empty` texts if they hold what the others label, or only those at the `end`."""
    if _empty_texts_have_names(docs, sure):
        return end if 2 * len(end) > len(empty) else empty
    repeated = sum(count > 1 for count in Counter(m.words for m in repeats).values())
    enough = max(_ENOUGH, repeated / 3)
    if _missed(repeats, end) >= max(enough, _missed(repeats, empty - end)):
        return end
    # Words that are only sometimes a mention are left unlabelled in the other texts too.
    share = min(_labelled_share(docs), 0.5)
    in_empty, in_labelled = _missed(repeats, empty), _missed(repeats, docs.keys() - empty)
    by_chance = in_empty * share / (1 - share)
    return empty if in_empty >= enough and by_chance > 2.5 * (in_labelled + 2) else frozenset()


def _empty_end(docs: Sequence[Doc], empty: frozenset[int]) -> frozenset[int]:
    """The `empty` texts after the last label, if they are too many to be there by chance."""
    last = max(number for number, doc in enumerate(docs) if doc.entities)
    after = frozenset(number for number in empty if number > last)
    by_chance = ((len(empty) - len(after) + 1) / (last + 2)) ** len(after)
    return after if by_chance < 1e-4 else frozenset()


def _stray(expected: Sequence[_Expected], labels: Collection[str]) -> dict[str, int]:
    distinct = {(mention.words, mention.label, mention.given) for mention in expected}
    missed = Counter(label for _, label, given in distinct if not given)
    kept = Counter(label for _, label, given in distinct if given == label)
    return {
        label: missed[label]
        for label in sorted(labels)
        if missed[label] >= _ENOUGH and missed[label] > 2 * kept[label]
    }


def infer_marks(
    docs: Sequence[Doc], judge: Tagger, elsewhere: Mentions, stated: Collection[str] | None = None
) -> Marks:
    """`elsewhere` are the mentions of the other corpora. `stated` labels are taken as marked."""
    labels = frozenset(entity.label for doc in docs for entity in doc.entities)
    numbers = [number for number, doc in enumerate(docs) if not states_marks(doc)]
    judged = {number: docs[number] for number in numbers[:: len(numbers) // _MOST_JUDGED + 1]}
    found = dict(zip(judged, judge.pipe(doc.text for doc in judged.values()), strict=True))
    if not labels:
        # A few texts, each with a find or two and no label, are false alarms that were removed.
        counts = [len(doc.entities) for doc in found.values()]
        are_removals = all(counts) and sum(counts) <= 2 * len(counts)
        return Marks(frozenset(stated or (judge.labels if are_removals else ())), {}, frozenset())
    sure = [
        _Expected(number, _words(e.text), e.label, _given(docs[number], e.start, e.end))
        for number, doc in found.items()
        for e in doc.entities
        if e.label in labels and (e.score or 0) >= _SURE
    ]
    # For the labels that it knows, the tagger is the better judge: `umut` is not always a name.
    repeats, from_elsewhere = (
        [mention for mention in _repeats(judged, mentions) if mention.label not in judge.labels]
        for mentions in (labelled_mentions(list(judged.values())), elsewhere)
    )
    expected = [*sure, *from_elsewhere]
    in_labelled = [mention for mention in expected if docs[mention.text_number].entities]
    stray = {} if stated else _stray(in_labelled, labels)
    # In a file of corrections, a text is there because the tagger was wrong about it.
    differing = sum(
        _spans([e for e in doc.entities if e.label in labels]) != _spans(docs[number].entities)
        for number, doc in found.items()
    )
    are_corrections = labels <= set(judge.labels) and differing == len(found)
    sure = [mention for mention in sure if mention.label not in stray]
    empty = frozenset(
        number for number in numbers if not docs[number].entities and not are_corrections
    )
    unfinished = _unfinished(judged, sure, repeats, empty, _empty_end(docs, empty))
    return Marks(frozenset(stated or labels - stray.keys()), stray, unfinished)
