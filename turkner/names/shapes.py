"""How likely the letters of an unknown name are, and the suffixes after a name."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from string import ascii_lowercase

from turkner.morphology.sounds import spelled_sound
from turkner.store import Tables, pack_json, unpack_json
from turkner.text.casing import fold
from turkner.text.letters import LetterModel, letter_costs

_ORDER = 4
_MIN_COUNT = 3
_OTHER_SOUNDS_SHARE = 0.01
_UNSEEN_ENDING = -14.0

_Endings = dict[str, dict[str, float]]  # log probabilities, by folded ending and then by sound


def _ending_chances(by_name: Mapping[str, Counter[str]]) -> _Endings:
    by_sound: dict[str, Counter[str]] = defaultdict(Counter)
    for name, seen in by_name.items():
        by_sound[spelled_sound(name)].update(seen)
    overall = sum(by_sound.values(), Counter[str]())
    floor = {
        ending: _OTHER_SOUNDS_SHARE * count / overall.total()
        for ending, count in overall.items()
        if count >= _MIN_COUNT
    }
    totals = {sound: seen.total() for sound, seen in by_sound.items()}
    return {
        ending: {
            sound: round(math.log(seen[ending] / totals[sound] + share), 1)
            for sound, seen in by_sound.items()
        }
        for ending, share in floor.items()
    }


class NameShapes:
    """Both methods give a probability."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @classmethod
    def build(
        cls, keys: Iterable[str], suffixed: Mapping[tuple[str, str], int], sounds: Mapping[str, str]
    ) -> "NameShapes":
        """`keys` are folded names. `suffixed` counts lower-case names with their suffixes."""
        by_name: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, ending), count in sorted(suffixed.items()):
            # The square root keeps a few very frequent names from deciding for all.
            by_name[name][fold(ending)] += math.isqrt(count)
        return cls(
            {
                "letters": letter_costs(keys, ascii_lowercase, _ORDER),
                "endings": pack_json(_ending_chances(by_name)),
                "sounds": pack_json({n: s for n, s in sounds.items() if s != spelled_sound(n)}),
            }
        )

    @cached_property
    def _letters(self) -> LetterModel:
        return LetterModel(ascii_lowercase, _ORDER, self.tables["letters"])

    @cached_property
    def endings(self) -> _Endings:
        endings: _Endings = unpack_json(self.tables["endings"])
        return endings

    @cached_property
    def _odd_sounds(self) -> dict[str, str]:
        sounds: dict[str, str] = unpack_json(self.tables["sounds"])
        return sounds

    def of_name(self, key: str) -> float:
        return math.exp(self._letters.log_probability(key))

    def of_ending(self, ending: str, name: str) -> float:
        """Of a folded ending after a lower-case name."""
        sound = self._odd_sounds.get(name) or spelled_sound(name)
        return math.exp(self.endings.get(ending, {}).get(sound, _UNSEEN_ENDING))
