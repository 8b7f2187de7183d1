"""Words that a stray space has broken."""

from turkner.normalize.vocabulary import NAME, Vocabulary
from turkner.text.casing import lower

_COMPOUNDS = {
    **dict.fromkeys("bir biri birini birine birinde birinin biriniz birimiz".split(), "hiç"),
    **dict.fromkeys("kaç kaçı çoğu çok".split(), "bir"),
    "hangi": "her",
}
# Suffixes that are no words. `de`, `ya` and `ne` are, so they stay apart.
_SUFFIXES = frozenset(
    "a e ı i u ü yı yi yu yü ye ın in un nın nin nun nün dan den ten daki deki taki teki".split()
)
_LOCATIVES = ("de", "da", "te", "ta")

SECOND_HALVES = _SUFFIXES | _COMPOUNDS.keys() | {"ki"}


def joined(first: str, second: str, vocabulary: Vocabulary) -> str | None:
    """`hiç bir` → `hiçbir`, `sokakta ki` → `sokaktaki`, `Ankara nın` → `Ankara'nın`."""
    word = lower(first)
    if second in _SUFFIXES:
        is_acronym = word in vocabulary.counts.spellings and len(second) > 1
        is_name = is_acronym or (word in vocabulary.rows and vocabulary.flags_of(word) & NAME)
        takes_suffix = is_name or (word.isdecimal() and len(word) < 10)
        fits = takes_suffix and vocabulary.morphology.harmonize(second, word) == second
        return f"{first}'{second}" if fits else None
    if second == "ki":
        lead = vocabulary.frequency(word + second) - vocabulary.pair_frequency(word, second)
        return first + second if word.endswith(_LOCATIVES) and lead > 2 else None
    return first + second if _COMPOUNDS.get(second) == word and not first.isupper() else None
