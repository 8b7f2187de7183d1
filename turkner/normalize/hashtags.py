"""The words of a hashtag."""

import regex

from turkner.normalize.vocabulary import Vocabulary
from turkner.text.casing import lower

_PIECE = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+|\p{L}+")
_LONGEST_WORD = 20
_LONGEST_BODY = 140
# About the logarithm of the number of words counted: each further word must earn it.
_WORD_COST = 16.5
_UNKNOWN_LETTER_COST = 1.6


def split_hashtag(body: str, vocabulary: Vocabulary) -> list[str]:
    """Cut at capitals, digits and underscores; without those, into the likeliest words."""
    pieces = _PIECE.findall(body)
    if len(body) > _LONGEST_BODY or any(piece.istitle() for piece in pieces[1:]):
        return pieces
    return [word for piece in pieces for word in _segment(piece, vocabulary)]


def _segment(piece: str, vocabulary: Vocabulary) -> list[str]:
    if len(piece) < 5 or not piece.isalpha():
        return [piece]
    text = lower(piece)
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(text) + 1):
        best.append(
            max(
                (best[start][0] + _score(text[start:end], vocabulary), [*best[start][1], word])
                for start in range(max(0, end - _LONGEST_WORD), end)
                for word in (piece[start:end],)
            )
        )
    return best[-1][1]


def _score(word: str, vocabulary: Vocabulary) -> float:
    frequencies = [
        vocabulary.frequency(standard)
        for standard, _ in vocabulary.listed_spellings(word)
        if len(standard) == len(word) and (len(word) > 1 or word == "o")
    ]
    if len(word) > 3 and word in vocabulary.rows:
        frequencies.append(vocabulary.frequency(word))
    return max(frequencies, default=-_UNKNOWN_LETTER_COST * len(word) - 2) - _WORD_COST
