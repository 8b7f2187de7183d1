"""How likely the letters of an unknown name are, and the suffixes after a name."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from turkner.morphology.sounds import spelled_sound
from turkner.store import Array, Tables, pack_json, unpack_json
from turkner.text.casing import fold

_ORDER = 4
_EDGE, _OTHER, _SYMBOLS = 0, 27, 28
_TO_SYMBOLS = bytes(code - 96 if 97 <= code <= 122 else _OTHER for code in range(256))
_STEPS_PER_NAT = 16
_LETTER_SMOOTHING = 8.0
_MIN_COUNT = 3
_OTHER_SOUNDS_SHARE = 0.01
_UNSEEN_ENDING = -14.0
_SPELLING_HEAD_START = 5.0

_Endings = dict[str, dict[str, float]]  # log probabilities, by folded ending and then by sound


def _symbols(key: str) -> bytes:
    return key.encode("ascii", "replace").translate(_TO_SYMBOLS)


def _letter_costs(keys: Iterable[str]) -> Array:
    """An interpolated model of each letter after the three before it."""
    edge = bytes([_EDGE] * (_ORDER - 1))
    text = np.frombuffer(edge + edge.join(map(_symbols, keys)) + edge[:1], np.uint8)
    grams = np.lib.stride_tricks.sliding_window_view(text, _ORDER)
    grams = grams[grams[:, -2:].any(axis=1)]
    chances = np.full(_SYMBOLS, 1 / _SYMBOLS)
    for order in range(1, _ORDER + 1):
        seen = np.zeros((_SYMBOLS,) * order)
        np.add.at(seen, tuple(grams[:, -order:].T), 1)
        total = seen.sum(axis=-1, keepdims=True)
        chances = (seen + _LETTER_SMOOTHING * chances) / (total + _LETTER_SMOOTHING)
    costs: Array = np.minimum(np.rint(-np.log(chances) * _STEPS_PER_NAT), 255)
    return costs.astype(np.uint8).ravel()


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


def _heard_sound(name: str, seen: Counter[str], endings: _Endings) -> str:
    """The sound that best explains a name's endings: `AB'de` shows that `AB` ends like `be`."""
    fits: dict[str, float] = defaultdict(float, {spelled_sound(name): _SPELLING_HEAD_START})
    for ending, count in seen.items():
        for sound, chance in endings.get(ending, {}).items():
            fits[sound] += count * chance
    return max(fits, key=fits.__getitem__)


class NameShapes:
    """Both methods give a probability."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @classmethod
    def build(cls, keys: Iterable[str], suffixed: Mapping[tuple[str, str], int]) -> "NameShapes":
        """`keys` are folded names. `suffixed` counts lower-case names with their suffixes."""
        by_name: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, ending), count in sorted(suffixed.items()):
            # The square root keeps a few very frequent names from deciding for all.
            by_name[name][fold(ending)] += math.isqrt(count)
        endings = _ending_chances(by_name)
        sounds = {
            name: _heard_sound(name, seen, endings)
            for name, seen in by_name.items()
            if seen.total() >= _MIN_COUNT
        }
        odd = {name: sound for name, sound in sounds.items() if sound != spelled_sound(name)}
        tables = {"endings": pack_json(endings), "sounds": pack_json(odd)}
        return cls({"letters": _letter_costs(keys), **tables})

    @cached_property
    def _costs(self) -> bytes:
        return self.tables["letters"].tobytes()

    @cached_property
    def endings(self) -> _Endings:
        endings: _Endings = unpack_json(self.tables["endings"])
        return endings

    @cached_property
    def _odd_sounds(self) -> dict[str, str]:
        sounds: dict[str, str] = unpack_json(self.tables["sounds"])
        return sounds

    def of_name(self, key: str) -> float:
        costs, contexts = self._costs, _SYMBOLS ** (_ORDER - 1)
        gram = total = 0
        for symbol in (*_symbols(key), _EDGE):
            gram = gram % contexts * _SYMBOLS + symbol
            total += costs[gram]
        return math.exp(-total / _STEPS_PER_NAT)

    def of_ending(self, ending: str, name: str) -> float:
        """Of a folded ending after a lower-case name."""
        sound = self._odd_sounds.get(name) or spelled_sound(name)
        return math.exp(self.endings.get(ending, {}).get(sound, _UNSEEN_ENDING))
