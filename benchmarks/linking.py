"""CPU time of joining invented mentions, at two sizes: python benchmarks/linking.py [MENTIONS]"""

import gc
import random
import sys
import time
from collections.abc import Iterator
from itertools import islice

import turkner
from turkner.doc import Doc, Entity

SYLLABLES = [consonant + vowel for consonant in "bcdgklmnprstyz" for vowel in "aeiou"]
Piece = tuple[str, str, str]  # a name, its label, and the words after it


def word(rng: random.Random, choices: int) -> str:
    number, size = rng.randrange(choices), len(SYLLABLES)
    return "".join(SYLLABLES[number // size**power % size] for power in range(3)).title()


def pieces(surnames: int) -> Iterator[Piece]:
    """Nearly every full name is new, which is the worst case."""
    rng = random.Random(0)
    while True:
        surname, firm = word(rng, surnames), word(rng, 100_000)
        yield f"{firm} Enerji A.Ş.", "ORGANIZATION", " Genel Müdürü "
        yield f"{word(rng, 100_000)} {surname}", "PERSON", " konuştu. Müdür "
        yield surname, "PERSON", ", "
        yield f"{firm} Enerji", "ORGANIZATION", " için "
        yield "Rize", "LOCATION", " dedi. "


def texts(source: Iterator[Piece], mentions: int, size: int) -> Iterator[Doc]:
    for _ in range(mentions // size):
        parts, entities, start = [], [], 0
        for name, label, after in islice(source, size):
            entities.append(Entity(start, start + len(name), label, name, 1.0, name))
            parts.append(name + after)
            start += len(parts[-1])
        yield Doc("".join(parts), entities)


def main(most: int) -> None:
    gc.set_threshold(500_000, 50, 100)  # as the commands do
    tagger = turkner.load()
    turkner.summarize(texts(pieces(10), 100, 10), tagger)
    for kind, surnames, size, share in [
        ("many texts", 20_000, 20, 1),
        ("one surname", 1, 20, 10),
        ("one text", 20_000, 0, 10),
    ]:
        for mentions in (most // share // 10, most // share):
            docs = list(texts(pieces(surnames), mentions, size or mentions))
            start = time.process_time()
            rows = turkner.summarize(docs, tagger)
            seconds = time.process_time() - start
            print(f"{kind:12}{mentions:>10,} mentions{len(rows):>9,} rows{seconds:7.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
