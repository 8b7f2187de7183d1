"""Our morphology's tags in the terms of Universal Dependencies."""

import re

from turkner.morphology.analysis import Analysis

_AGREEMENT = re.compile(r"([AP])([123])(sg|pl)")
_TAGS = {
    "Neg": "Polarity=Neg",
    "Unable": "Mood=Pot|Polarity=Neg",
    "Able": "Mood=Pot",
    "Cond": "Mood=Cnd",
    "Desr": "Mood=Des",
    "Imp": "Mood=Imp",
    "Neces": "Mood=Nec",
    "Opt": "Mood=Opt",
    "Past": "Tense=Past",
    "Narr": "Evident=Nfh|Tense=Past",
    "Fut": "Tense=Fut",
    "Aor": "Aspect=Hab|Tense=Pres",
    "Prog1": "Aspect=Prog|Tense=Pres",
    "Prog2": "Aspect=Prog|Tense=Pres",
    "PastPart": "Tense=Past|VerbForm=Part",
    "NarrPart": "Tense=Past|VerbForm=Part",
    "FutPart": "Tense=Fut|VerbForm=Part",
    "PresPart": "Tense=Pres|VerbForm=Part",
    "AorPart": "Aspect=Hab|VerbForm=Part",
    "Inf1": "VerbForm=Vnoun",
    "Inf2": "VerbForm=Vnoun",
    "Inf3": "VerbForm=Vnoun",
    "Caus": "Voice=Cau",
    "Pass": "Voice=Pass",
}


def universal_features(analysis: Analysis) -> str:
    """Where two suffixes set one feature, the later wins."""
    tags = analysis.features.split("+")
    pairs = [f"Case={analysis.case}"] if analysis.case else []
    if analysis.root_pos == "Verb":
        pairs += ["Polarity=Pos"] + ["VerbForm=Conv"] * (analysis.pos == "Adv")
    for tag in tags:
        if agreement := _AGREEMENT.fullmatch(tag):
            whose = "[psor]" * (agreement[1] == "P")
            number = "Sing" if agreement[3] == "sg" else "Plur"
            pairs += [f"Number{whose}={number}", f"Person{whose}={agreement[2]}"]
        elif tag in _TAGS:
            pairs += _TAGS[tag].split("|")
    last = {pair.partition("=")[0]: pair for pair in pairs}
    return "|".join(last[name] for name in sorted(last))
