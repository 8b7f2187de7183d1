"""What a tagger made of each word and phrase in a large raw text, kept as classes.

This is how a name that edited news makes plain becomes known in lower case, too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from turkner.doc import FURTHER_LABELS, NAME_LABELS, Doc
from turkner.lexicon.codes import CodeMap, codes
from turkner.lexicon.keys import phrase_key
from turkner.lexicon.phrases import MAX_PHRASE_TOKENS, Phrase, Phrases
from turkner.store import Array, Tables, nest, section

_LABELS = NAME_LABELS + FURTHER_LABELS
_SHARE_STEPS = (0.02, 0.15, 0.5, 0.85)
_ROLES = 4  # alone, first, inner, last
_SURE = 0.6
_MIN_COUNT = 2
EDITED, INFORMAL, ROLE = range(3)


def _share_classes(tagged: Array, seen: Array) -> Array:
    """The likeliest label, how often the word has it, and whether it is ever a name otherwise."""
    shares = tagged / np.maximum(seen, tagged.sum(axis=1)).clip(1)[:, None]
    top = shares.max(axis=1)
    step = np.digitize(top, _SHARE_STEPS)
    rival = (shares.sum(axis=1) - top > 0.15) * (step > 0)
    classes: Array = 1 + (seen > 5) + 2 * rival + 4 * step + 20 * shares.argmax(axis=1) * (step > 0)
    return classes * (seen > 0)


class NameKnowledge:
    def __init__(self, by_word: CodeMap, phrases: Phrases) -> None:
        self.by_word = by_word  # columns EDITED, INFORMAL and ROLE
        self.phrases = phrases

    @classmethod
    def build(cls, docs: Iterable[tuple[Doc, bool]]) -> "NameKnowledge":
        """Learn from tagged texts, each given with whether it is edited."""
        chunks: tuple[Counter[str], ...] = (Counter(), Counter())
        mentions: Counter[tuple[str, int, int]] = Counter()
        for doc, edited in docs:
            style = EDITED if edited else INFORMAL
            chunks[style].update(doc.text.split())
            mentions.update(
                (entity.text, _LABELS.index(entity.label), style)
                for entity in doc.entities
                if entity.label in _LABELS and (entity.score or 1) >= _SURE
            )
        seen: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for style, counts in enumerate(chunks):
            for chunk, count in counts.items():
                for word in phrase_key(chunk):
                    seen[word][style] += count
        words = {
            word: row for row, word in enumerate(w for w, n in seen.items() if sum(n) >= _MIN_COUNT)
        }
        tagged = np.zeros((len(words), 2, len(_LABELS), _ROLES))
        by_phrase: dict[Phrase, list[int]] = defaultdict(lambda: [0] * len(_LABELS))
        for (text, label, style), count in mentions.items():
            phrase = phrase_key(text)
            for index, word in enumerate(phrase):
                role = 0 if len(phrase) == 1 else 1 + (index > 0) + (index == len(phrase) - 1)
                if word in words:
                    tagged[words[word], style, label, role] += count
            if 1 < len(phrase) <= MAX_PHRASE_TOKENS and not any(w[0] == "<" for w in phrase):
                by_phrase[phrase][label] += count
        totals = np.array([seen[word] for word in words]).reshape(-1, 2)
        roles = tagged.sum(axis=1).reshape(-1, len(_LABELS) * _ROLES)
        mainly = roles.max(axis=1) > 0.7 * roles.sum(axis=1)
        columns = [
            *(_share_classes(tagged[:, s].sum(axis=2), totals[:, s]) for s in (EDITED, INFORMAL)),
            (1 + 2 * roles.argmax(axis=1) + mainly) * (roles.sum(axis=1) >= _MIN_COUNT),
        ]
        phrases = {
            phrase: 1 + counts.index(max(counts)) + len(counts) * (max(counts) >= 5)
            for phrase, counts in by_phrase.items()
            if max(counts) >= _MIN_COUNT
        }
        by_word = CodeMap.build(codes(words), np.array(columns, np.uint8).T)
        return cls(by_word, Phrases.build(phrases))

    def to_tables(self) -> Tables:
        return nest("words", self.by_word.to_tables()) | nest("phrases", self.phrases.to_tables())

    @classmethod
    def from_tables(cls, tables: Tables) -> "NameKnowledge":
        by_word = CodeMap.from_tables(section("words", tables))
        return cls(by_word, Phrases.from_tables(section("phrases", tables)))
