"""Scoring a normalizer against corrected text, by word edit distance."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass

from rapidfuzz.distance import Levenshtein

from turkner.errors import InputError
from turkner.normalize.pairs import Pair, comparable_words
from turkner.reports.table import Table, percent

MAX_LINE_WORDS = 20_000


@dataclass(frozen=True)
class NormalizationScore:
    """Errors ignore case and punctuation, but not apostrophes. Changed words ignore nothing."""

    lines: int
    words: int
    errors_before: int
    errors_after: int
    words_changed: int

    @property
    def errors_removed(self) -> float:
        """The share of errors removed, less those added. Zero for text that had none."""
        return 1 - self.errors_after / self.errors_before if self.errors_before else 0.0

    @property
    def changed_share(self) -> float:
        return self.words_changed / max(self.words, 1)

    def to_dict(self) -> dict[str, float]:
        shares = {"errors_removed": self.errors_removed, "changed_share": self.changed_share}
        return asdict(self) | shares

    def to_text(self) -> str:
        rows: list[list[str | int]] = [
            ["lines", self.lines],
            ["words", self.words],
            ["word errors before", self.errors_before],
            ["word errors after", self.errors_after],
            ["errors removed, %", percent(self.errors_removed)],
            ["words changed, %", f"{100 * self.changed_share:.2f}"],
        ]
        return Table(["normalizer", "value"], rows).to_text()


def word_distance(words: list[str], others: list[str]) -> int:
    """The fewest words to add, drop or replace."""
    if words != others and max(len(words), len(others)) > MAX_LINE_WORDS:
        raise InputError(f"a line has over {MAX_LINE_WORDS:,} words; score shorter lines")
    return Levenshtein.distance(words, others)


def score_normalizer(normalize: Callable[[str], str], pairs: Iterable[Pair]) -> NormalizationScore:
    """For text that should stay as it is, pair each line with itself and read `changed_share`."""
    lines = words = before = after = changed = 0
    for raw, corrected in pairs:
        output = normalize(raw)
        gold = comparable_words(corrected)
        lines += 1
        words += len(raw.split())
        before += word_distance(comparable_words(raw), gold)
        after += word_distance(comparable_words(output), gold)
        changed += word_distance(raw.split(), output.split())
    return NormalizationScore(lines, words, before, after, changed)
