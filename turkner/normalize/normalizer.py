"""The normalizer: rules propose, and morphology, counts and neighbouring words choose."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.changes import Change, Normalized, joined_lines
from turkner.normalize.choices import GUESSING, RULE_BITS, Chooser
from turkner.normalize.context import Context
from turkner.normalize.correcting import Corrector
from turkner.normalize.guessing import LetterGuesser
from turkner.normalize.hashtags import split_hashtag
from turkner.normalize.homographs import Homographs
from turkner.normalize.line import Line
from turkner.normalize.names import NameFinder, NameWriter
from turkner.normalize.priors import LINE_PRIORS
from turkner.normalize.rules import Rules
from turkner.normalize.settings import NormalizerSettings
from turkner.normalize.slang import SlangList
from turkner.normalize.spelling import loose_key
from turkner.normalize.vocabulary import Vocabulary
from turkner.normalize.words import LONGEST_TOKEN, Words, is_spellable
from turkner.store import Tables, section, unpack_json
from turkner.text.batches import checked_texts
from turkner.text.casing import fold, lower
from turkner.text.cleaning import clean

_MOST_PASSES = 6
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
        tagger: NameFinder | None = None,
    ) -> None:
        self._tables = tables
        self._counts = counts
        self._morphology = morphology
        self._settings = settings
        self._weights: dict[str, float] = unpack_json(tables["weights"])
        self._tagger = tagger

    @classmethod
    def from_tables(
        cls, tables: Tables, counts: WordCounts, morphology: Morphology
    ) -> "Normalizer":
        return cls(tables, counts, morphology, NormalizerSettings())

    def to_tables(self) -> Tables:
        return self._tables

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._tables, self._counts, self._morphology
        return Normalizer, (*parts, self._settings, self._tagger)

    def with_tagger(self, tagger: NameFinder) -> "Normalizer":
        """The same normalizer, which also writes out the names that a tagger finds."""
        return Normalizer(self._tables, self._counts, self._morphology, self._settings, tagger)

    def configured(
        self,
        without: Iterable[str] = (),
        slang: Mapping[str, str] | None = None,
        capitalization: str = "context",
        markup: bool = False,
        numbers: bool = False,
    ) -> "Normalizer":
        """The same normalizer with other settings.

        `without` names rules to switch off. `slang` maps words to what they always become.
        `capitalization` is "context", "naive" (every word of the name lists) or "off".
        `numbers` writes spoken numbers in digits.
        """
        rules = frozenset([without] if isinstance(without, str) else without)
        entries = {lower(word): standard for word, standard in (slang or {}).items()}
        capitalization = "off" if "names" in rules else capitalization
        settings = NormalizerSettings(rules, entries, capitalization, markup, numbers)
        return Normalizer(self._tables, self._counts, self._morphology, settings, self._tagger)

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
    def context(self) -> Context:
        table = self._tables.get("homographs")  # older models have none
        words, morphology = self._counts.words, self._morphology
        homographs = None if table is None else Homographs(table, words, morphology)
        return Context(self.vocabulary, homographs, LINE_PRIORS | self._weights)

    @cached_property
    def _corrector(self) -> Corrector:
        guesser = LetterGuesser(self._tables["letters"]) if "letters" in self._tables else None
        return Corrector(self.vocabulary, self.context, guesser, self._settings)

    @cached_property
    def _name_writer(self) -> NameWriter | None:
        settings = self._settings
        if self._tagger is None or settings.capitalization != "context":
            return None
        return NameWriter(self._tagger, self.vocabulary)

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
        return Line(text, self._words)

    def normalize(self, text: str) -> Normalized:
        """Standard spelling, line by line. All else stays."""
        return self.batch([text])[0]

    def batch(self, texts: Sequence[str]) -> list[Normalized]:
        """`normalize` for each text, which is faster for many. No result depends on the others."""
        by_text = [text.split("\n") for text in checked_texts(texts, "normalize")]
        results = iter(self._normalize_lines([line for lines in by_text for line in lines]))
        return [joined_lines([next(results) for _ in lines]) for lines in by_text]

    def _normalize_lines(self, texts: list[str], passes: int = _MOST_PASSES) -> list[Normalized]:
        corrected = [self._corrected(text) for text in texts]
        results = [result for result, _ in corrected]
        further: list[list[Change]] = [[] for _ in texts]
        if self._name_writer:
            further = self._name_writer.changes([lines for _, lines in corrected])
        if self._settings.numbers:
            pairs = zip(further, results, strict=True)
            further = [names or _numbers(result.text) for names, result in pairs]
        # Names and numbers are new context too, so their lines go round again.
        again = [index for index, changes in enumerate(further) if changes]
        for index in again:
            results[index] = _followed_by(results[index], further[index])
        if again and passes:
            later = self._normalize_lines([results[index].text for index in again], passes - 1)
            for index, step in zip(again, later, strict=True):
                if step.changes:
                    results[index] = results[index].followed_by(step.changes)
        return results

    def _corrected(self, text: str) -> tuple[Normalized, tuple[Line, Line]]:
        """A line after the rules, and its words before and after them."""
        result, typed = Normalized(text, text, []), None
        # A corrected word is new context for its neighbours.
        for _ in range(_MOST_PASSES):
            cleaned = clean(result.text)
            line = self.line(cleaned.text)
            typed = typed or line
            if not (changes := self._corrector.changes(result.text, cleaned, line)):
                return result, (typed, line)
            result = result.followed_by(changes)
        assert typed is not None
        return Normalized(text, text, []), (typed, typed)  # the rules undo each other


def _numbers(text: str) -> list[Change]:
    from turkner.values.spoken import in_digits

    return [Change(*found, "numbers") for found in in_digits(clean(text).text)]


def _followed_by(result: Normalized, changes: list[Change]) -> Normalized:
    """`changes` point into the result's text as it is after cleaning."""
    span = clean(result.text).original_span
    return result.followed_by([Change(*span(c.start, c.end), *c[2:]) for c in changes])
