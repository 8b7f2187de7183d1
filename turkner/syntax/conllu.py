"""Trees to and from CoNLL-U."""

from collections.abc import Iterator
from itertools import pairwise

from turkner.files import StrPath
from turkner.formats.conllu import read_sentences
from turkner.formats.lines import LineError
from turkner.syntax.tree import Tree, Word, with_one_root


def format_conllu(tree: Tree, identifier: str) -> str:
    """One sentence with its closing blank line. `TokenRange` holds each word's offsets."""
    rows, text = [], []
    spaced = [any(map(str.isspace, tree.text[a.end : b.start])) for a, b in pairwise(tree.words)]
    for number, (word, space) in enumerate(zip(tree.words, [*spaced, True], strict=False), 1):
        text.append(word.text + " " * space)
        rows.append(
            f"{number}\t{word.text}\t{word.lemma}\t{word.upos}\t_\t{word.features or '_'}\t"
            f"{word.head + 1}\t{word.deprel}\t_\t{'' if space else 'SpaceAfter=No|'}"
            f"TokenRange={word.start}:{word.end}\n"
        )
    return f"# sent_id = {identifier}\n# text = {''.join(text).rstrip()}\n{''.join(rows)}\n"


def read_conllu(path: StrPath) -> Iterator[Tree]:
    for text, rows in read_sentences(path):
        words = []
        for line, start, end, _, form, lemma, upos, features, head, deprel in rows:
            if head is None:
                raise LineError(path, line, "has no head in column 7; run a dependency parser")
            words.append(Word(start, end, form, lemma, upos, features, head - 1, deprel))
        if any(w.head >= len(words) for w in words) or len(Tree("", words).depths) < len(words):
            reason = "starts a sentence whose heads do not form a tree; parse it again"
            raise LineError(path, rows[0].line, reason)
        yield Tree(text, with_one_root(words))
