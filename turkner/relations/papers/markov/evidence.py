"""What is observed about a pair: the ground atoms on the left of the formulas."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turkner.doc import Entity
from turkner.lexicon.gazetteers import Gazetteers
from turkner.relations.candidates import Sentence
from turkner.syntax.tree import ROOT, SentenceParser, Tree, Word
from turkner.text.casing import lower

TYPE, MODIFIER, PATH, CONTEXT = FEATURE_TYPES = ("type", "modifier", "path", "context")

# From a gazetteer to a finer type, for each entity type; the first that lists a name wins.
_FINER = {
    "ORGANIZATION": {"clubs": "club", "parties": "party", "brands": "brand"},
    "LOCATION": {"countries": "country", "provinces": "province", "districts": "district"},
}
_NEAR = 3
_FARTHEST = 12  # words that count as context, from each end of the stretch between the entities
_LONGEST_PATH = 4


class Atom(NamedTuple):
    """`a` stands for the pair's left entity and `b` for its right one."""

    feature_type: str
    text: str


def _lemma(word: Word) -> str:
    """What is denied or yet to come is another lemma: `doğ` and `doğ+not`."""
    if word.text[0].isdecimal():
        return "<number>"
    unreal = "+not" * ("Polarity=Neg" in word.features) + "+will" * ("Tense=Fut" in word.features)
    return lower(word.lemma) + unreal


class _Parsed:
    def __init__(self, sentence: Sentence, tree: Tree, gazetteers: Gazetteers) -> None:
        self.tree, self.entities = tree, sentence.entities
        offsets = [(e.start - sentence.start, e.end - sentence.start) for e in sentence.entities]
        self.spans = [tree.covering(*span) for span in offsets]
        self.heads = [tree.head_of(*span) for span in offsets]
        self.lemmas = list(map(_lemma, tree.words))
        self.types = [self._finer(entity, gazetteers) for entity in sentence.entities]
        self.last = [self.lemmas[span[-1]] if span else "" for span in self.spans]
        self.cases = [tree.words[span[-1]].case or "none" if span else "" for span in self.spans]
        for entity, span in zip(sentence.entities, self.spans, strict=True):
            for index in span:
                self.lemmas[index] = f"<{entity.label}>"

    @staticmethod
    def _finer(entity: Entity, gazetteers: Gazetteers) -> str:
        finer = _FINER.get(entity.label, {})
        kinds = gazetteers.kinds(entity.name or entity.text) if finer else frozenset()
        return next((name for kind, name in finer.items() if kind in kinds), entity.label)

    def _argument(self, x: str, place: int) -> Iterator[Atom]:
        words, span, head = self.tree.words, self.spans[place], self.heads[place]
        yield Atom(TYPE, f"Type({x}, {self.types[place]})")
        if head is None:
            return
        yield Atom(TYPE, f"LastWord({x}, {self.last[place]})")
        for child in (child for index in span for child in self.tree.children(index)):
            if child not in span and words[child].upos != "PUNCT":
                yield Atom(MODIFIER, f"Modifier({x}, {self.lemmas[child]})")
        if (governor := words[head].head) != ROOT:
            yield Atom(MODIFIER, f"Modifies({x}, {self.lemmas[governor]})")
            yield Atom(
                MODIFIER, f"Modifies({x}, {self.lemmas[governor]}) ∧ Case({x}, {self.cases[place]})"
            )
        yield Atom(PATH, f"Role({x}, {words[head].deprel}) ∧ Case({x}, {self.cases[place]})")
        for name, index in (("WordBefore", span[0] - 1), ("WordAfter", span[-1] + 1)):
            lemma = self.lemmas[index] if 0 <= index < len(words) else "<none>"
            yield Atom(CONTEXT, f"{name}({x}, {lemma})")

    def atoms(self, left: int, right: int) -> Iterator[Atom]:
        types = f"Type(a, {self.entities[left].label}) ∧ Type(b, {self.entities[right].label})"
        yield Atom(TYPE, types)
        yield Atom(TYPE, f"Type(a, {self.types[left]}) ∧ Type(b, {self.types[right]})")
        yield Atom(TYPE, f"{types} ∧ Case(a, {self.cases[left]}) ∧ Case(b, {self.cases[right]})")
        yield Atom(CONTEXT, f"EntitiesBetween(a, b, {min(right - left - 1, _NEAR)})")
        yield from self._argument("a", left)
        yield from self._argument("b", right)
        first, second = self.heads[left], self.heads[right]
        if first is None or second is None:
            return
        words, path = self.tree.words, self.tree.path(first, second)
        on_path = [
            index
            for index in path.words
            if index not in self.spans[left] and index not in self.spans[right]
        ]
        yield from (Atom(PATH, f"OnPath(a, b, {self.lemmas[index]})") for index in on_path)
        yield Atom(PATH, f"PathLength(a, b, {min(len(on_path), _LONGEST_PATH)})")
        if path.top in on_path:
            yield Atom(PATH, f"PathTop(a, b, {self.lemmas[path.top]})")
        if len(on_path) < _LONGEST_PATH:
            steps = [words[i].deprel + "↑" for i in path.up] + [
                words[i].deprel + "↓" for i in path.down
            ]
            yield Atom(PATH, f"Path(a, b, {' '.join(steps)})")
        between = range(self.spans[left][-1] + 1, self.spans[right][0])
        beyond = range(self.spans[right][-1] + 1, len(words))
        yield Atom(
            CONTEXT, f"WordsBetween(a, b, <{2 ** min(len(between), _FARTHEST).bit_length()})"
        )
        for name, stretch in (
            ("Between", [*between[:_FARTHEST], *between[-_FARTHEST:]]),
            ("After", beyond[:_FARTHEST]),
        ):
            for index in stretch:
                if index not in on_path:
                    yield Atom(CONTEXT, f"{name}(a, b, {self.lemmas[index]})")


def observe(
    sentences: Sequence[Sentence], parser: SentenceParser, gazetteers: Gazetteers
) -> Iterator[list[Atom]]:
    """The distinct atoms of each pair."""
    trees = parser.sentences([s.doc.text[s.start : s.end] for s in sentences])
    for sentence, tree in zip(sentences, trees, strict=True):
        parsed = _Parsed(sentence, tree, gazetteers)
        yield from (list(dict.fromkeys(parsed.atoms(*pair))) for pair in sentence.pairs)
