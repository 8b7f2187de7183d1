"""What the model's dictionary, lists and counts say of a word, out of context."""

import re
from functools import cached_property, lru_cache

from turkner.lexicon.codes import codes
from turkner.lexicon.gazetteers import Gazetteers
from turkner.lexicon.resources import Resources
from turkner.morphology.analysis import Analysis
from turkner.text.casing import fold, lower

_INFLECTED = re.compile("P[123]|A3pl|Part|Inf|Rel")
_DISTRICTS = ("provinces", "districts")
_PLACES = ("places", "countries", *_DISTRICTS)
_OTHER_NAMES = ("brands", "months", "weekdays", "countries", "demonyms", "clubs")
_STANDARD_COUNT = 20  # uses in edited text, past which a spelling is taken as it is


@lru_cache(5000)
def _kinds(gazetteers: Gazetteers, mask: int) -> frozenset[str]:
    """As `Gazetteers.kinds`, which takes ten times as long for one word."""
    return frozenset(kind for bit, kind in enumerate(gazetteers.names) if mask >> bit & 1)


class Profile:
    """The lists are asked at once. Spelling and morphology cost more, and wait for a use."""

    def __init__(self, text: str, is_given: bool, resources: Resources) -> None:
        self._text, self._resources = text, resources
        key = fold(text)
        kinds = _kinds(
            resources.gazetteers, resources.gazetteers.phrases.single(codes([key])).item()
        )
        self.is_given = is_given or "first-names" in kinds
        self.is_surname = "surnames" in kinds or (key.endswith("oglu") and len(key) > 6)
        self.is_district = not kinds.isdisjoint(_DISTRICTS)  # or a province
        self.is_place = not kinds.isdisjoint(_PLACES)
        self.is_other_name = not kinds.isdisjoint(_OTHER_NAMES)

    @cached_property
    def _standard(self) -> str:
        """In lower case, with the Turkish letters that it was typed without."""
        word, counts = lower(self._text), self._resources.counts
        if (
            not self._text.isascii()
            or counts.edited.item(counts.rows.get(word, 0)) > _STANDARD_COUNT
        ):
            return word
        return self._resources.normalizer.standard(fold(word)).partition(" ")[0] or word

    @cached_property
    def _analysis(self) -> Analysis | None:
        morphology, word = self._resources.morphology, self._standard
        return morphology.best(word) if morphology.is_word(word, common=True) else None

    @cached_property
    def count(self) -> int:
        counts = self._resources.counts
        row = counts.rows.get(self._standard, 0)
        return int(counts.edited.item(row) + counts.informal.item(row))

    @cached_property
    def capital_share(self) -> float:
        counts = self._resources.counts
        row = counts.rows.get(self._standard, 0)
        return float(counts.capitalized.item(row) / (counts.inside.item(row) + 1))

    @property
    def is_ordinary(self) -> bool:
        """Whether it is a common word, in any form."""
        return self._analysis is not None

    @property
    def is_verb(self) -> bool:
        return self._analysis is not None and self._analysis.root_pos == "Verb"

    @property
    def is_root(self) -> bool:
        """Whether it is an ordinary noun or adjective without a suffix, as most surnames are."""
        best = self._analysis
        if best is None or best.pos not in ("Noun", "Adj"):
            return False
        return best.case in ("", "Nom") and not _INFLECTED.search(best.features)

    @property
    def is_mainly_name(self) -> bool:
        if self.capital_share > 0.95:
            return True
        return not self.is_ordinary and (self.capital_share > 0.5 or self.count < 100)
