"""Words of a Universal Dependencies treebank, and how well an analysis agrees with one."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import read_lines
from turkner.morphology.analysis import Analysis, drop_circumflex
from turkner.text.casing import APOSTROPHES, lower

_UNIVERSAL = {
    "Noun": "NOUN", "Adj": "ADJ", "Verb": "VERB", "Adv": "ADV", "Pron": "PRON", "Num": "NUM",
    "Det": "DET", "Postp": "ADP", "Conj": "CCONJ", "Interj": "INTJ", "Ques": "AUX", "Dup": "ADV",
}  # fmt: skip
# The treebanks keep the stem's part of speech through other derivations: a participle is a VERB.
_NEW_WORD = frozenset("Ness Agt Dim With Without Related JustLike Ly Become Acquire".split())
_INDEX = re.compile(r"[0-9]{1,6}([-.][0-9]{1,6})?")
_ONE_APOSTROPHE = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES))


class GoldWord(NamedTuple):
    word: str  # in lower case, up to any apostrophe
    capitalized: bool
    lemma: str
    pos: str
    features: frozenset[str]  # empty if an apostrophe suffix was cut off


def read_gold_words(path: StrPath) -> Iterator[GoldWord]:
    """The words of letters in a CoNLL-U file. A word in parts has its first part's labels."""
    whole, last_part = "", 0
    for number, line in read_lines(path):
        if not line.strip() or line.startswith("#"):
            whole, last_part = "", 0
            continue
        fields = line.split("\t")
        if len(fields) != 10 or not _INDEX.fullmatch(fields[0]):
            raise InputError(f"{path}:{number}: is not an index and nine columns; give CoNLL-U")
        index, form, lemma, pos, _, features = fields[:6]
        if "-" in index:
            whole, last_part = form, int(index.partition("-")[2])
        elif index.isdecimal() and (whole or int(index) > last_part):
            word, apostrophe, _ = (whole or form).translate(_ONE_APOSTROPHE).partition("'")
            whole = ""
            if word.isalpha():
                tags = frozenset(() if apostrophe else features.split("|"))
                yield GoldWord(
                    lower(word), word[0].isupper(), drop_circumflex(lower(lemma)), pos, tags
                )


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
