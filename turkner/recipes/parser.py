"""Builds the bundled dependency parser from the treebanks."""

from collections.abc import Callable
from pathlib import Path

from turkner.errors import require
from turkner.lexicon.vectors import load_vectors
from turkner.morphology.analyzer import Morphology
from turkner.syntax.conllu import read_conllu
from turkner.syntax.parser import Parser
from turkner.syntax.scoring import score_given_words
from turkner.syntax.tree import Tree
from turkner.syntax.words import Lexicon

EPOCHS = 10
_OTHER_TREEBANKS = ("kenet", "penn", "framenet")


def read_treebank(data: Path, name: str, split: str) -> list[Tree]:
    return list(read_conllu(data / f"treebanks/tr_{name}-ud-{split}.conllu"))


def build_parser(
    morphology: Morphology, data: Path, epochs: int, log: Callable[[str], None]
) -> Parser:
    """BOUN's dev file is only scored, and its test file is never read."""
    require("spacy", "parse")
    from turkner.syntax.training import train_parser

    train, dev = read_treebank(data, "boun", "train"), read_treebank(data, "boun", "dev")
    others = [
        [
            tree
            for path in sorted(data.glob(f"treebanks/tr_{name}-*.conllu"))
            for tree in read_conllu(path)
        ]
        for name in _OTHER_TREEBANKS
    ]

    def report(epoch: int, parser: Parser) -> None:
        log(f"epoch {epoch} of {epochs}: BOUN dev {score_given_words(parser, dev)}")

    lexicon = Lexicon.build(morphology, load_vectors())
    return train_parser(lexicon, train, others, epochs=epochs, after_epoch=report)
