"""Attachment scores, as the CoNLL 2018 shared task defines them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turkner.reports.table import percent
from turkner.syntax.parser import Parser
from turkner.syntax.tree import ROOT, Tree, Word


class Attachment(NamedTuple):
    """F1 from 0 to 1, which on the treebank's own words is accuracy. Punctuation counts."""

    uas: float
    las: float  # without subtypes: `nmod:poss` is `nmod`
    upos: float

    def __str__(self) -> str:
        return "UAS {}, LAS {}, UPOS {}".format(*map(percent, self))


def score_trees(gold: Iterable[Tree], predicted: Iterable[Iterable[Tree]]) -> Attachment:
    """`predicted` holds the trees of each gold tree's text. Words are matched by their offsets."""
    correct, total = [0, 0, 0], 0
    for truth, trees in zip(gold, predicted, strict=True):
        expected = {(word.start, word.end): _facts(truth, word) for word in truth.words}
        total += len(truth.words)
        for tree in trees:
            total += len(tree.words)
            for word in tree.words:
                if facts := expected.get((word.start, word.end)):
                    for place, fact in enumerate(_facts(tree, word)):
                        correct[place] += fact == facts[place]
    return Attachment(*(2 * count / max(total, 1) for count in correct))


def score_given_words(parser: Parser, gold: Sequence[Tree]) -> Attachment:
    parsed = parser.parse_words([tree.words for tree in gold])
    return score_trees(gold, ([Tree("", words)] for words in parsed))


def _facts(tree: Tree, word: Word) -> tuple[object, ...]:
    head = None if word.head == ROOT else tree.words[word.head][:2]
    return head, (head, word.deprel.partition(":")[0]), word.upos
