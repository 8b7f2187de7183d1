"""Counting which predicates join which kinds of entity (Buldu 2019, section 3.2)."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from turkner.discovery.association import log_likelihood_ratio
from turkner.discovery.clauses import are_listed, find_clauses
from turkner.discovery.sentences import Pair, entity_pairs, pair_sentences, with_trees
from turkner.doc import Doc
from turkner.errors import InputError
from turkner.lexicon.resources import Resources
from turkner.relations.candidates import REACH
from turkner.relations.words import read_words
from turkner.syntax.tree import SentenceParser, Tree

THRESHOLD = 4
EXAMPLES = 3
TYPES, DEPENDENCIES = "types", "dependencies"
KIND_TITLES = {TYPES: "By entity type", DEPENDENCIES: "By dependency relation"}

Ranking = Literal["both", "association", "count"]


class Triple(NamedTuple):
    kind: str  # TYPES or DEPENDENCIES
    first: str
    second: str
    predicate: str


@dataclass(slots=True)
class Counted:
    triple: Triple
    count: int = 0
    association: float = 0.0  # the log-likelihood ratio; negative below chance
    examples: list[Pair] = field(default_factory=list)


def _deprels(tree: Tree, pair: Pair) -> tuple[str, str]:
    heads = (tree.head_of(entity.start, entity.end) for entity in pair.entities)
    first, second = ("dep" if head is None else tree.words[head].deprel for head in heads)
    return first, second


def _paper_triples(sentence: Doc, tree: Tree) -> Iterator[tuple[Triple, Pair]]:
    """Every pair, with the root of the sentence's main predicate."""
    root = tree.words[tree.root].lemma
    for pair in entity_pairs(sentence):
        yield Triple(TYPES, *pair.labels, root), pair
        yield Triple(DEPENDENCIES, *_deprels(tree, pair), root), pair


def _mended_triples(
    sentence: Doc, tree: Tree | None, resources: Resources
) -> Iterator[tuple[Triple, Pair]]:
    """The pairs that share a clause, with its whole predicate. A sentence counts once."""
    words, places = read_words(sentence, resources.analyze)
    found: dict[Triple, Pair] = {}
    for clause in find_clauses(words, sentence.entities):
        arguments = sorted(clause.arguments[-REACH:]) if clause.name else []
        for left, right in combinations(arguments, 2):
            pair = Pair(sentence, left, right)
            is_list = are_listed(words[places[left] : places[right] + 1], sentence.entities)
            if is_list or not pair.could_relate:
                continue
            typed = pair.by_type()
            found.setdefault(Triple(TYPES, *typed.labels, clause.name), typed)
            if tree:
                first, second = (name.partition(":")[0] for name in _deprels(tree, pair))
                ordered = pair if first <= second else pair.reversed()
                triple = Triple(DEPENDENCIES, min(first, second), max(first, second), clause.name)
                found.setdefault(triple, ordered)
    yield from found.items()


def _associate(counts: Collection[Counted]) -> None:
    """Of each triple's two roles with its predicate, among the triples of its kind."""
    margins = [(c.triple[:3], (c.triple.kind, c.triple.predicate), c.triple.kind) for c in counts]
    totals: Counter[object] = Counter()
    for counted, keys in zip(counts, margins, strict=True):
        totals.update(dict.fromkeys(keys, counted.count))
    sums = ([totals[keys[place]] for keys in margins] for place in range(3))
    ratios = log_likelihood_ratio([counted.count for counted in counts], *sums)
    for counted, ratio in zip(counts, ratios.round(2).tolist(), strict=True):
        counted.association = ratio


def count_triples(
    docs: Iterable[Doc],
    resources: Resources,
    parser: SentenceParser | None = None,
    *,
    paper: bool = False,
    rank: Ranking | None = None,
    examples: int = EXAMPLES,
) -> list[Counted]:
    """Every triple, best first: those of entity types, and with a parser those of dependencies.

    The paper's version needs the parser, and ranks by count. Ours ranks by the product of count
    and association.
    """
    if paper and parser is None:
        raise InputError("the paper's version takes its predicate from a parse; give a parser")
    counts: dict[Triple, Counted] = {}
    sentences = pair_sentences(docs, resources, distinct=not paper)
    for sentence, tree in with_trees(sentences, parser):
        found = (
            _paper_triples(sentence, tree)
            if paper and tree
            else _mended_triples(sentence, tree, resources)
        )
        for triple, pair in found:
            counted = counts.setdefault(triple, Counted(triple))
            counted.count += 1
            shown = counted.examples
            if len(shown) < examples and all(p.sentence.text != sentence.text for p in shown[-10:]):
                shown.append(pair)
    _associate(counts.values())
    rank = rank or ("count" if paper else "both")

    def place(counted: Counted) -> tuple[bool, float, Triple]:
        count, association = counted.count, counted.association
        merit = {"count": count, "association": association, "both": count * association}[rank]
        return counted.triple.kind != TYPES, -merit, counted.triple

    return sorted(counts.values(), key=place)
