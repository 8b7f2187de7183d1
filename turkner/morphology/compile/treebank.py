"""Words of a Universal Dependencies treebank, and how well an analysis agrees with one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from turkner.files import StrPath
from turkner.formats.conllu import read_sentences
from turkner.morphology.analysis import Analysis, drop_circumflex
from turkner.text.casing import APOSTROPHES, lower

_UNIVERSAL = {
    "Noun": "NOUN", "Adj": "ADJ", "Verb": "VERB", "Adv": "ADV", "Pron": "PRON", "Num": "NUM",
    "Det": "DET", "Postp": "ADP", "Conj": "CCONJ", "Interj": "INTJ", "Ques": "AUX", "Dup": "ADV",
}  # fmt: skip
# The treebanks keep the stem's part of speech through other derivations: a participle is a VERB.
_NEW_WORD = frozenset("Ness Agt Dim With Without Related JustLike Ly Become Acquire".split())
_ONE_APOSTROPHE = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES))


class GoldWord(NamedTuple):
    word: str  # in lower case, up to any apostrophe
    capitalized: bool
    lemma: str
    pos: str
    features: frozenset[str]  # empty if an apostrophe suffix was cut off


def read_gold_words(path: StrPath) -> Iterator[GoldWord]:
    """The words of letters in a CoNLL-U file. A word in parts has its first part's labels."""
    for row in (row for _, rows in read_sentences(path) for row in rows):
        word, apostrophe, _ = row.token.translate(_ONE_APOSTROPHE).partition("'")
        if word.isalpha():
            tags = frozenset(() if apostrophe else row.features.split("|"))
            lemma = drop_circumflex(lower(row.lemma))
            yield GoldWord(lower(word), word[0].isupper(), lemma, row.upos, tags)


def universal_pos(analysis: Analysis) -> str:
    pos = "PROPN" if analysis.proper else _UNIVERSAL.get(analysis.root_pos, "X")
    for tag, following in pairwise(analysis.features.split("+")):
        if tag in _NEW_WORD:
            pos = _UNIVERSAL[following]
    return pos


def agreement(analysis: Analysis, gold: GoldWord) -> int:
    """Higher is closer: the stem counts most, then the part of speech, then each feature."""
    if analysis.proper and not gold.capitalized and gold.pos != "PROPN":
        return 0  # a lemma such as `üzer` happens to be a name too
    tags = analysis.features.split("+")
    owner = next((tag for tag in tags if tag[:1] == "P" and tag[1:2].isdecimal()), "")
    shared = [
        f"Case={analysis.case}" in gold.features,
        f"Person[psor]={owner[1:2]}" in gold.features,
        bool(owner) == any("psor" in feature for feature in gold.features),
        owner.endswith("pl") == ("Number[psor]=Plur" in gold.features),
        any(tag[:1] == "A" and tag[2:] == "pl" for tag in tags) == ("Number=Plur" in gold.features),
        ("Neg" in tags or "Unable" in tags) == ("Polarity=Neg" in gold.features),
        any(tag.endswith("Part") for tag in tags) == ("VerbForm=Part" in gold.features),
        ("Imp" in tags) == ("Mood=Imp" in gold.features),
    ]
    return (
        20 * (analysis.stem == gold.lemma)
        + 10 * (universal_pos(analysis) == gold.pos)
        + sum(shared)
    )
