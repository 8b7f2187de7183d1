"""The normalizer: rules propose, and morphology, counts and neighbouring words choose."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.changes import Change, Normalized, apply_changes
from turkner.normalize.choices import GUESSING, RULE_BITS, Chooser
from turkner.normalize.context import Line, signal_weights
from turkner.normalize.hashtags import split_hashtag
from turkner.normalize.joins import joined
from turkner.normalize.markup import is_marked
from turkner.normalize.rules import Rules
from turkner.normalize.settings import NormalizerSettings
from turkner.normalize.slang import SlangList
from turkner.normalize.spelling import loose_key
from turkner.normalize.vocabulary import NAME, VALID, Vocabulary
from turkner.normalize.words import LONGEST_TOKEN, Reading, Words, in_case, is_spellable
from turkner.store import Tables, section, unpack_json, unpack_zipped
from turkner.text.casing import capitalize, fold, lower
from turkner.text.cleaning import clean

_MOST_PASSES = 6
# What lower-casing `İ` leaves in a program that knows no Turkish.
_DOTTED_I = "i\u0307"
# With such a lead over the next reading, the neighbours are not asked.
_DECISIVE = 3.5
# What a change must score to be made without context; a guessed letter must score more.
_STANDARD_SCORE = 1.0
_GUESSED_SCORE = 3.0
# An uncounted word that shows none of these signs is not worth the rules' time.
_SUSPECT = re.compile(
    r"""  ([aeıioöuü])\1 | (.)\2(?:\2|$) | [$\d]             # repeats and emo signs
        | [iıuüy]y?o(?!r) | [iıu]or | yr | c[ae](?:[mnz]|k.{0,6})$(?<![ae]c[ae]k)  # spoken endings
        | m[iıuü](?:s[iıuü]n..?|s[iıuü]n|y.{2,4})?$(?<![iıuü]m[iıuü])     # questions
        | ^[a-z]*(?:[aou][^aeiou]*i(?![a-z]*[ae])|[aeiu]g[iu]|[ou][^aeiou]+e[rnc])[a-z]*$
        | ı[^aeiou]*e | e[^aeiou]*ı                           # vowels out of harmony
    """,
    re.VERBOSE,
)


class Normalizer:
    """Tables are unpacked when first needed. Picklable, and safe to share between threads."""

    def __init__(
        self,
        tables: Tables,
        counts: WordCounts,
        morphology: Morphology,
        settings: NormalizerSettings,
    ) -> None:
        self._tables = tables
        self._counts = counts
        self._morphology = morphology
        self._settings = settings
        self._weights: dict[str, float] = unpack_json(tables["weights"])
        self._biases: dict[tuple[str, tuple[str, ...]], float] = {}

    @classmethod
    def from_tables(
        cls, tables: Tables, counts: WordCounts, morphology: Morphology
    ) -> "Normalizer":
        return cls(tables, counts, morphology, NormalizerSettings())

    def to_tables(self) -> Tables:
        return self._tables

    def __reduce__(self) -> tuple[Any, ...]:
        return Normalizer, (self._tables, self._counts, self._morphology, self._settings)

    def configured(
        self,
        without: Iterable[str] = (),
        slang: Mapping[str, str] | None = None,
        capitalization: str = "context",
        markup: bool = False,
    ) -> "Normalizer":
        """The same normalizer with other settings.

        `without` names rules to switch off. `slang` maps words to what they always become.
        `capitalization` is "context", "naive" (every word of the name lists) or "off".
        """
        rules = frozenset([without] if isinstance(without, str) else without)
        entries = {lower(word): standard for word, standard in (slang or {}).items()}
        capitalization = "off" if "names" in rules else capitalization
        settings = NormalizerSettings(rules, entries, capitalization, markup)
        return Normalizer(self._tables, self._counts, self._morphology, settings)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._tables, self._counts, self._morphology)

    @cached_property
    def chooser(self) -> Chooser:
        rules = Rules(self.vocabulary, SlangList(unpack_json(self._tables["slang"])))
        return Chooser(self.vocabulary, rules, self._weights, section("table", self._tables))

    @cached_property
    def _words(self) -> Words:
        return Words(self.vocabulary, self.chooser, self._settings)

    @cached_property
    def _listed_names(self) -> frozenset[str]:
        return frozenset(unpack_zipped(self._tables["listed_names"]).decode().split())

    def standard(self, word: str) -> str:
        """The standard spelling of a lower-case word as far as it is clear without context."""
        vocabulary = self.vocabulary
        if len(word) > LONGEST_TOKEN or not is_spellable(word):
            return word
        is_suspect = word in vocabulary.rows or _SUSPECT.search(word)
        if not is_suspect and not vocabulary.index.rows(fold(word)):
            return word
        choices = self.chooser.choices(word, safe=True)
        if not choices:
            return word
        text, score, bits = choices[0]
        text = lower(text).replace("'", "")
        if bits & RULE_BITS["names"] and loose_key(text) != loose_key(word):
            return word
        return text if score > (_GUESSED_SCORE if bits & GUESSING else _STANDARD_SCORE) else word

    def split_hashtag(self, body: str) -> list[str]:
        """`MilyonerOlsam` or `milyonerolsam` as two words, spelled as they were typed."""
        return split_hashtag(body, self.vocabulary)

    def line(self, text: str) -> Line:
        return Line(text, self._words, self.vocabulary)

    def normalize(self, text: str) -> Normalized:
        """Standard spelling, line by line. All else stays, and a second run changes nothing."""
        if "\n" not in text:
            return self._normalize_line(text)
        changes = []
        position = 0
        for line in text.split("\n"):
            for start, end, replacement, rule in self._normalize_line(line).changes:
                changes.append(Change(start + position, end + position, replacement, rule))
            position += len(line) + 1
        return Normalized(text, apply_changes(text, changes), changes)

    def _normalize_line(self, text: str) -> Normalized:
        changes = self._changes(text)
        result = Normalized(text, apply_changes(text, changes), changes)
        # A corrected word is new context for its neighbours.
        for _ in range(_MOST_PASSES):
            if not changes or not (changes := self._changes(result.text)):
                return result
            result = result.followed_by(changes)
        return Normalized(text, text, [])

    def _changes(self, text: str) -> list[Change]:
        cleaned = clean(text)
        line = self.line(cleaned.text)
        has_stray_dots = _DOTTED_I in text and "letters" not in self._settings.without
        changes: list[Change] = []
        covered = 0
        for place, word in enumerate(line.words):
            if not (word.is_open or word.may_join or has_stray_dots):
                continue
            start = line.starts[place]
            if start < covered or (self._settings.markup and is_marked(cleaned.text, start)):
                continue
            covered = end = start + len(word.written)
            if word.may_join and (pair := self._pair(line, place, cleaned.text)):
                start, (spelled, rule) = line.starts[place - 1], pair
            else:
                spelled, rule = self._spell(line, place)
            if cleaned.edit_ends:
                start, end = cleaned.original_span(start, end)
            if spelled == word.written:
                if not (has_stray_dots and word.case and _DOTTED_I in text[start:end]):
                    continue
                rule = "letters"
            if changes and changes[-1].end > start:
                changes.pop()
            changes.append(Change(start, end, spelled, rule))
        return changes

    def _pair(self, line: Line, place: int, text: str) -> tuple[str, str] | None:
        """What a word and the one before it become together, and by which rule."""
        first, second = line.words[place - 1 : place + 1]
        if text[line.starts[place - 1] + len(first.written) : line.starts[place]] != " ":
            return None
        settings = self._settings
        meaning = settings.slang_phrases.get((lower(first.written), lower(second.written)))
        if meaning and "slang" not in settings.without:
            spelled = in_case(meaning, first.case)
            return (spelled, "slang") if spelled != f"{first.written} {second.written}" else None
        if "spaces" in settings.without or first.suffix or second.case != "lower":
            return None
        whole = joined(first.written, second.written, self.vocabulary)
        return (whole, "spaces") if whole else None

    def _spell(self, line: Line, place: int) -> tuple[str, str]:
        word = line.words[place]
        if word.markup:
            return word.markup, "markup"
        reading = self._choose(line, place) if len(word.readings) > 1 else word.readings[0]
        spelled = self._capitalized(line, place, reading) if word.case == "lower" else reading.text
        return spelled, reading.rule or "names"

    def _choose(self, line: Line, place: int) -> Reading:
        signals = line.signals(place)
        readings = line.words[place].readings
        scores = [r.score + self._bias(r.rule, signals) if r.rule else 0.0 for r in readings]
        best = max(scores)
        close = [i for i, score in enumerate(scores) if score > best - _DECISIVE]
        if len(close) == 1 and not any(reading.rule == "names" for reading in readings):
            return readings[close[0]]
        for i, reading in enumerate(readings):
            for name, value in line.evidence(place, reading):
                scores[i] += self._weights.get(name, 0.0) * value
        return readings[scores.index(max(scores))]

    def _bias(self, rule: str, signals: tuple[str, ...]) -> float:
        bias = self._biases.get((rule, signals))
        if bias is None:
            bias = sum(self._weights.get(name, 0.0) for name in signal_weights(rule, signals))
            self._biases[rule, signals] = bias
        return bias

    def _capitalized(self, line: Line, place: int, reading: Reading) -> str:
        capitalization = self._settings.capitalization
        if capitalization == "naive":
            words = reading.text.split(" ")
            return " ".join(capitalize(w) if w in self._listed_names else w for w in words)
        if capitalization == "off" or not line.is_name(place, reading):
            return reading.text
        name = self.vocabulary.words[reading.first]
        if not reading.text.startswith(name):
            return reading.text
        is_common = self.vocabulary.flags[reading.first] & (VALID | NAME) == VALID
        spelled = capitalize(name) if is_common else self.vocabulary.as_name(name)
        return spelled + reading.text[len(name) :]
