"""The dictionary form of a common noun, which may end a compound: `kartımla` → `kart`, `kartı`."""

import re
from collections.abc import Iterator

from turkner.morphology.analysis import CASES, Analysis
from turkner.morphology.analyzer import Morphology
from turkner.morphology.sounds import HARDENED, SOFTENED

# A noun's own inflection comes last, or before `-ki` or a copula.
_INFLECTED = re.compile(
    rf"""(?P<derivation> (?: .*? \+ )?? ) (?P<number> A3sg | A3pl )
    (?: \+ (?P<owner> P[123]\w\w ) )?
    (?: \+ (?P<case> {"|".join(sorted(CASES))} ) )? (?P<more> \+ (?: Rel | Zero\+Verb ) .* )?""",
    re.VERBOSE,
)
_POSSESSIVES = ("ı", "i", "u", "ü", "sı", "si", "su", "sü")


def is_only_a_noun(word: str, morphology: Morphology) -> bool:
    """Whether a word before a noun makes a compound with it, as an adjective would not."""
    parts = {analysis.pos for analysis in morphology.analyses(word) if not analysis.proper}
    return not parts & {"Adj", "Num", "Det"} and not word.isdecimal()


def uninflected(
    word: str,
    morphology: Morphology,
    *,
    keeps_third_person: bool = False,
    ends_compound: bool = False,
    keeps_plural: bool = False,
) -> str | None:
    """A lower-case word without its inflection, or None if the dictionary lacks it.

    `keeps_third_person` keeps the ending of `bakanı`. With `ends_compound`, it also takes the place
    of any other owner's.
    """
    analyses = morphology.analyses(word)
    if not analyses:
        return None
    if any(not a.ending and not a.proper and a.pos != "Verb" for a in analyses[:2]):
        return word
    nouns = [(a, match) for a in analyses if (match := _INFLECTED.fullmatch(a.features))]
    nouns = [(a, match) for a, match in nouns if a.pos != "Verb" or match["more"]]
    if not nouns or (analyses[0].pos != "Noun" and nouns[0][0] != analyses[0]):
        return word
    analysis, match = nouns[0]
    if keeps_third_person or ends_compound:  # `kartını` is rather `its card` than `your card`
        owned = (n for n in nouns if n[1]["owner"] == "P3sg" and n[0].stem == analysis.stem)
        analysis, match = next(owned, nouns[0])
    owner = match["owner"] or ""
    if match["case"] == "Equ" and not owner:
        return word  # `Türkçe`
    is_possessed = (keeps_third_person and owner.startswith("P3")) or (ends_compound and owner)
    number = match["number"] if keeps_plural else "A3sg"
    wanted = {match["derivation"] + number + ("+P3sg" if is_possessed else "")}
    if not is_possessed and number == "A3sg":  # an adjective that was used as a noun
        wanted.add(match["derivation"].removesuffix("Zero+Noun+").removesuffix("+"))
    for form in _shorter_forms(word, analysis):
        if any(a.stem == analysis.stem and a.features in wanted for a in morphology.analyses(form)):
            return form
    return word


def _shorter_forms(word: str, analysis: Analysis) -> Iterator[str]:
    starts = [word[:size] for size in range(len(word) - len(analysis.ending), len(word) + 1)]
    yield analysis.stem
    for start in starts:
        yield start
        if start[-1] in HARDENED:
            yield start[:-1] + HARDENED[start[-1]]
    for start in starts:
        softened = start[:-1] + SOFTENED.get(start[-1], start[-1])
        yield from (stem + ending for stem in (softened, start) for ending in _POSSESSIVES)
