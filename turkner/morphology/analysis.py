"""One reading of a word, and the tags that it is made from."""

from typing import NamedTuple

CASES = frozenset("Nom Acc Dat Loc Abl Gen Ins Equ".split())
PARTS_OF_SPEECH = frozenset("Noun Adj Verb Adv Pron Num Det Postp Conj Interj Ques Dup".split())


class Analysis(NamedTuple):
    stem: str  # the dictionary root in lower case; a verb has no -mak
    pos: str  # of the whole word: `kurduğu` is an Adj
    case: str  # the word's last case, or ""
    proper: bool  # the stem is a proper noun or an abbreviation
    features: str  # the tags after the root, such as "A3sg+P3sg+Loc"
    ending: str  # the letters after the root
    known: bool  # False for a guess
    root_pos: str  # of the stem: `kur` is a Verb


Inflection = tuple[str, str, str]  # pos, case, features


def describe(root_pos: str, tags: list[str]) -> Inflection:
    """Sum up the tags that follow a root."""
    pos, case, shown = root_pos, "", []
    for tag in tags:
        if tag in PARTS_OF_SPEECH:
            pos = tag
        elif tag in CASES:
            case = tag
        if tag != "Nom" and tag != "Pnon":
            shown.append(tag)
    return pos, case, "+".join(shown)


def drop_circumflex(word: str) -> str:
    return word.replace("â", "a").replace("î", "i").replace("û", "u")
