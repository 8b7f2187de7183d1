"""The words that join the two entities of a pair: by a parse, or by Turkish word order."""

from collections import defaultdict
from typing import NamedTuple

from turkner.discovery.clauses import (
    are_listed,
    closes_entity,
    find_clauses,
    outside_brackets,
)
from turkner.discovery.sentences import Pair
from turkner.doc import Doc
from turkner.lexicon.resources import Resources
from turkner.relations.words import AnalyzedWord, read_words
from turkner.syntax.tree import Tree

_PHRASE = 3  # words from an entity to the noun that it describes
_LONGEST_PATH = 12


class Path(NamedTuple):
    governors: list[AnalyzedWord]  # what the pair's second entity depends on
    others: list[AnalyzedWord]


class PathFinder:
    """For the pairs of one sentence."""

    def __init__(self, sentence: Doc, resources: Resources, tree: Tree | None = None) -> None:
        self.words, self._places = read_words(sentence, resources.analyze)
        self._tree = tree
        self._by_start = {word.start: word for word in self.words}
        self._outside = set(outside_brackets(self.words))
        self._entities = sentence.entities
        self._predicates: dict[int, list[AnalyzedWord]] = {}
        self._clauses: dict[int, set[int]] = defaultdict(set)
        for number, clause in enumerate(find_clauses(self.words, sentence.entities)):
            for entity in (*clause.arguments, *clause.modifiers):
                self._predicates.setdefault(entity, [self.words[place] for place in clause.words])
            for entity in clause.arguments:
                self._clauses[entity].add(number)

    def are_linked(self, pair: Pair) -> bool:
        """Whether the two share a clause or a phrase, as more than items of a list."""
        left, right = sorted((self._places[pair.first], self._places[pair.second]))
        if not self._clauses[pair.first].isdisjoint(self._clauses[pair.second]):
            return right - left > _LONGEST_PATH or not are_listed(
                self.words[left : right + 1], self._entities
            )
        span = self.words[left : min(right, left + _LONGEST_PATH) + 1]
        if span[1].text == "(" and right not in self._outside:  # `Cahit Arf (d. 1910, Selanik)`
            return right - left <= _LONGEST_PATH and all(word.text != ")" for word in span)
        return right - left <= _PHRASE and not any(w.is_punctuation or w.text == "ve" for w in span)

    def path(self, pair: Pair) -> Path:
        left, right = sorted((self._places[pair.first], self._places[pair.second]))
        between = self.words[max(left + 1, right - _LONGEST_PATH) : right]
        others = self._parsed(self._tree, pair) if self._tree else between
        governors = [word for word in self._governors(pair) if word.entity is None]
        return Path(governors, [w for w in others if w.entity is None and not w.is_punctuation])

    def _parsed(self, tree: Tree, pair: Pair) -> list[AnalyzedWord]:
        first, second = (tree.head_of(entity.start, entity.end) for entity in pair.entities)
        steps = [] if first is None or second is None else tree.path(first, second).words
        starts = (tree.words[step].start for step in steps[-_LONGEST_PATH:])
        return [self._by_start[start] for start in starts if start in self._by_start]

    def _governors(self, pair: Pair) -> list[AnalyzedWord]:
        words, other, place = self.words, self._places[pair.first], self._places[pair.second]
        before = words[max(place - _LONGEST_PATH, 0) : place]
        if place not in self._outside:  # `(d. 1910, Selanik)`
            labels = (w for w in before if w.entity is None and w.text not in ",.:")
            return [word for word in labels if not word.text[0].isdigit()][-1:]
        if words[place].analysis.case in ("Nom", "Gen"):
            following = words[place + 1 : place + 1 + _PHRASE]
            stop = next((w for w in following if _ends_phrase(w)), None)
            if stop and stop.is_possessed and not closes_entity(stop):  # `Mısır valisi`
                return [stop]
            if stop and stop.entity == pair.first:
                return words[place + 1 : other]
        if before and before[-1].is_possessed and before[-1].analysis.case == "Nom":
            return before[-1:]  # `babası Ali`
        return self._predicates.get(pair.second, [])


def _ends_phrase(word: AnalyzedWord) -> bool:
    return word.entity is not None or word.is_punctuation or word.is_possessed
