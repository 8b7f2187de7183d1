"""The dictionary form of a mention that is made of ordinary words: `kredi kartımla`."""

import re

from turkner.lexicon.resources import Resources
from turkner.morphology.analysis import CASES, Analysis
from turkner.morphology.analyzer import Morphology
from turkner.morphology.sounds import SOFTENED
from turkner.text.casing import lower

_POSSESSIVE = re.compile(r"P[123](sg|pl)")
_INFLECTION = re.compile(rf"(\+?([AP][123](sg|pl)|{'|'.join(sorted(CASES))}))*$")
_MOSTLY = 0.5


def _derivation(analysis: Analysis) -> tuple[str, str]:
    """What makes the word, without number, possessor and case."""
    return analysis.stem, _INFLECTION.sub("", analysis.features)


def _uninflected(word: str, analysis: Analysis, morphology: Morphology) -> str:
    """`ödemesini` → `ödeme`."""
    derivation = _derivation(analysis)
    if not derivation[1]:
        return analysis.stem
    bare = [
        cut.name
        for cut in morphology.suffixes.cuts(word)
        if derivation in map(_derivation, morphology.analyses(cut.name))
    ]
    return bare[-1] if bare else word


def _with_marker(noun: str, resources: Resources) -> str:
    """As the head of a compound: `kart` → `kartı`, `kağıt` → `kağıdı`."""
    ending = resources.morphology.suffixes.harmonize("si", noun)
    spellings = [noun + ending, noun[:-1] + SOFTENED.get(noun[-1], noun[-1]) + ending]
    rows = resources.counts.rows  # the more frequent a word, the lower its row
    words = list(filter(resources.morphology.is_word, spellings)) or spellings
    return min(words, key=lambda word: rows.get(word, len(rows)))


def without_marker(name: str, morphology: Morphology) -> str:
    """`kredi kartı` → `kredi kart`, which is what `kredi kartlarım` starts with."""
    before, space, last = name.rpartition(" ")
    for analysis in morphology.analyses(lower(last))[:3] if before else ():
        if not analysis.proper and analysis.features.endswith("A3sg+P3sg"):
            return before + space + _uninflected(lower(last), analysis, morphology)
    return name


def _is_usually_a_name(word: str, resources: Resources) -> bool:
    counts = resources.counts
    row = counts.rows.get(word, 0)
    return bool(counts.capitalized[row] > _MOSTLY * counts.inside[row] + 1)


def common_form(text: str, resources: Resources) -> str | None:
    """In lower case and without inflection. None for what looks like a name."""
    morphology = resources.morphology
    typed = text.split()
    if not typed or (not text.isupper() and any(word[0].isupper() for word in typed[1:])):
        return None
    *others, word = (resources.normalizer.standard(lower(word)) for word in typed)
    analyses = [analysis for analysis in morphology.analyses(word) if not analysis.proper]
    if not analyses or (not others and _is_usually_a_name(analyses[0].stem, resources)):
        return None
    best = analyses[0]
    if "Loc+Rel" in best.features:  # `odasındaki` is `odasında`, made an adjective
        return common_form(" ".join([*others, word[: word.rfind("k")]]), resources)
    if best.pos != "Noun":
        return " ".join([*others, word])
    noun = _uninflected(word, best, morphology)
    # `kredi kartı` keeps the marker of a compound, which a possessor hides in `kredi kartım`.
    if others and noun != word:
        same_noun = [
            other.features for other in analyses if _derivation(other) == _derivation(best)
        ]
        modifier = morphology.best(others[-1])
        if modifier.pos == "Noun" and any(map(_POSSESSIVE.search, same_noun)):
            noun = _with_marker(noun, resources)
    return " ".join([*others, noun])
