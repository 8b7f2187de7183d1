"""The columns of a word type, by the names that templates use: a number each, 0 for "absent".

Stored models name these columns, so a released column never changes its meaning.
"""

from functools import partial

import numpy as np

from turkner.lexicon.clusters import SIZES
from turkner.lexicon.codes import codes
from turkner.lexicon.gazetteers import PLACE_KINDS
from turkner.lexicon.knowledge import EDITED, INFORMAL, ROLE
from turkner.lexicon.readings import FIELDS
from turkner.ner.features.surroundings import links
from turkner.ner.features.words import Column, Words
from turkner.store import Array

_GENERATORS = ("person-generators", "location-generators", "organization-generators")


def _surface(words: Words) -> Array:
    """The token in lower case, or its key where it holds digits or an address."""
    pairs = zip(words.lowered, words.keys, strict=True)
    return codes(lowered if lowered.isalpha() else key for lowered, key in pairs)


def _head(words: Words) -> Array:
    """The stem of a word that says what kind of name it ends or follows, such as `Kanunu`."""
    kinds = [name for name in words.resources.gazetteers.names if name.endswith("-generators")]
    heads: Array = words["stem"] * (words.listed("stem_lists", *kinds) > 0)
    return heads


def _of(table: str, index: int) -> Column:
    return lambda words: getattr(words, table)[:, index]


def _zeyrek(field: str) -> Column:
    return lambda words: codes(str(getattr(analysis, field) or "") for analysis in words.analyses)


def _paper_list(*kinds: str) -> Column:
    return lambda words: words.listed("paper_lists", *kinds) > 0


WORD_COLUMNS: dict[str, Column] = {
    "bias": lambda words: np.ones(len(words.texts)),
    "surface": _surface,
    "letter_case": Words.letter_case,
    "shape": Words.shape,
    "hints": Words.hints,
    "hashtag_end": _of("hashtags", 0),
    "hashtag_name": _of("hashtags", 1),
    **{f"prefix{n}": partial(Words.affix, length=n, at_end=False) for n in (3, 4, 5)},
    **{f"suffix{n}": partial(Words.affix, length=n, at_end=True) for n in (2, 3, 4)},
    **{name: _of("readings", index) for index, name in enumerate(FIELDS)},
    **{f"cluster{level}": _of("clusters", level) for level in range(len(SIZES))},
    **{f"name_cluster{level}": _of("name_clusters", level) for level in range(len(SIZES))},
    "in_edited": _of("knowledge", EDITED),
    "in_informal": _of("knowledge", INFORMAL),
    "role": _of("knowledge", ROLE),
    "base_in_edited": _of("base_knowledge", EDITED),
    "base_in_informal": _of("base_knowledge", INFORMAL),
    "begins_known": lambda words: words.resources.knowledge.phrases.begins(words["word"]),
    "begins_listed": lambda words: words.resources.gazetteers.phrases.begins(words["word"]),
    "lists": lambda words: words.lists_of("word"),
    "main_list": lambda words: words.resources.gazetteers.main_kind(words["lists"]),
    "base_list": lambda words: (
        words.resources.gazetteers.main_kind(words.lists_of("base")) * (words["ending"] > 0)
    ),
    "stem_lists": lambda words: words.lists_of("stem") | words.lists_of("base"),
    "generator": lambda words: words.listed(
        "stem_lists", *_GENERATORS, "months", "weekdays", "number-words", "currencies"
    ),
    "head": _head,
    "link": links,
    "foreign": lambda words: words.listed("lists", "foreign-words") > 0,
    "given_name": lambda words: words.listed("lists", "first-names"),
    # Models A, B and C
    "zeyrek_stem": _zeyrek("stem"),
    "zeyrek_pos": _zeyrek("pos"),
    "zeyrek_case": _zeyrek("case"),
    "zeyrek_proper": _zeyrek("proper"),
    "zeyrek_inflection": _zeyrek("features"),
    "paper_lists": Words.paper_lists,
    "first_name": _paper_list("first-names"),
    "surname": _paper_list("surnames"),
    "place": _paper_list(*PLACE_KINDS),
    "person_generator": _paper_list("person-generators"),
    "location_generator": _paper_list("location-generators"),
    "organization_generator": _paper_list("organization-generators"),
}
