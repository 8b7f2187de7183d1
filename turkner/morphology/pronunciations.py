"""Learns how names are spoken from the suffixes that writers give them: `AB'ye`, `Apple'ın`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from turkner.morphology.analyzer import Morphology
from turkner.morphology.sounds import SOUNDS, VOWELS, spelled_sound
from turkner.store import pack_json
from turkner.text.casing import APOSTROPHES, lower

_ENDING = re.compile(rf"[{APOSTROPHES}]([a-zçğıöşü]{{1,16}})\b")
_LONGEST_WORD = 32
_FEWEST_VOTES = 2
_SURE_VOTES = 4  # from so many on, a name that is spoken as it is spelled is stored too


def count_suffixed(lines: Iterable[tuple[str, bool]]) -> Counter[tuple[str, str]]:
    """Each lower-case word before an apostrophe, with the ending after it."""
    suffixed: Counter[tuple[str, str]] = Counter()
    for line, _ in lines:
        for match in _ENDING.finditer(line):
            word = line[max(0, match.start() - _LONGEST_WORD) : match.start()].rpartition(" ")[2]
            if word.isalpha() and set(VOWELS).intersection(match[1]):
                suffixed[lower(word), match[1]] += 1
    return suffixed


def with_pronunciations(morphology: Morphology, lines: Iterable[tuple[str, bool]]) -> Morphology:
    """Each ending votes for the sounds that take it. `lines` say whether they are edited."""
    suffixes = morphology.suffixes
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    sounds_before = cache(suffixes.sounds_before)
    for (name, ending), count in sorted(count_suffixed(lines).items()):
        votes[name].update(dict.fromkeys(sounds_before(ending), count))
    heard = {}
    for name, for_sound in votes.items():
        assumed, spelled = suffixes.sound(name), spelled_sound(name)
        # The endings seen often leave part of the sound open, and then the spelling decides.
        sound = max(
            SOUNDS, key=lambda s: (for_sound[s], s == assumed, *map(str.__eq__, s, spelled))
        )
        if for_sound[sound] >= max(_FEWEST_VOTES, 1.5 * for_sound[assumed]):
            heard[name] = sound
        elif for_sound[assumed] >= _SURE_VOTES:
            heard[name] = assumed
    return Morphology(morphology.to_tables() | {"pronunciations": pack_json(heard)})
