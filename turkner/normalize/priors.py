"""Where fitting starts, and what a weight stays near if the data say little about it."""

from turkner.normalize.choices import FREQUENCY
from turkner.normalize.context import (
    APOSTROPHE_SHARE,
    AS_LOCATIVE,
    AS_NAME,
    CAPITAL_SHARE,
    HARMONY,
    HOMOGRAPH,
    IN_NAME,
    NEIGHBOURS,
    SMALL_SHARE,
)
from turkner.normalize.line import DROPPING

# These also stand in for the weights that an older model lacks.
LINE_PRIORS = {
    CAPITAL_SHARE: 0.3,
    SMALL_SHARE: 0.3,
    AS_LOCATIVE: 3.0,
    APOSTROPHE_SHARE: 0.3,
    **{
        f"valid, added letters@{signal}": weight
        for signal, weight in zip(DROPPING, (-3.0, -2.0, -1.0, -0.5, 0.0, 0.5), strict=True)
    },
}

PRIORS = {
    **LINE_PRIORS,
    HOMOGRAPH: 1.0,
    FREQUENCY: 0.7,
    NEIGHBOURS: 0.6,
    IN_NAME: 4.0,
    HARMONY: 3.0,
    AS_NAME: 1.0,
    "keep:odd": -2.0,
    "keep:foreign0": 1.5,
    "keep:foreign1": 3.0,
    "keep:foreign2": 4.0,
    "names:brand": 2.0,
    "names:as spelled": -1.0,
    "to:close second": -0.5,
    "to:second": -2.0,
    "particles:mi or a word": -2.0,
    "particles:pronoun": 1.5,
    "particles:after a name": -3.0,
    "letters:needless": -6.0,
    "letters:partial": -2.0,
    "letters:dotless": -1.0,
    "repeats:long": 1.0,
    "repeats:vowel": -2.0,
    "repeats:consonant": -2.0,
    "slang:entry": 3.0,
    "emo:sign": 3.0,
    "spoken:future": 3.0,
    "spoken:progressive": 2.0,
    "names:common": -4.0,
    "names:disharmony": -3.0,
    "to:odd": -1.0,
    "any@title": -2.0,
    "any@title, stripped": -2.0,
    "added letters@title, stripped": 2.0,
    "any@upper": -1.0,
    "any@apostrophe": -2.0,
    **dict.fromkeys(("vowels:1", "vowels:2", "vowels:3"), -2.0),
    **dict.fromkeys(("particles:de", "particles:te", "particles:ki"), -1.0),
    **dict.fromkeys(("typos:first", "typos:inside", "typos:last", "typos:undoubled"), -3.5),
    **dict.fromkeys((f"spaces:length{length}" for length in range(1, 5)), -3.0),
}
