"""Gives Turkish letters to a word that no table knows, by the letters around each."""

from turkner.store import Array
from turkner.text.letters import EDGE, STEPS_PER_NAT, LetterModel, letter_costs

_ALPHABET = "abcçdefgğhıijklmnoöprsştuüvyzqwx"
_ORDER = 4
_COULD_BE = {"c": "cç", "g": "gğ", "i": "iı", "ı": "ıi", "o": "oö", "s": "sş", "u": "uü"}
_CHANGE_COST = 0.4 * STEPS_PER_NAT
_LEAST_GAIN = 1.0 * STEPS_PER_NAT  # more costly to spoil a foreign name than to miss a Turkish one


def guesser_table(words: list[str]) -> Array:
    return letter_costs(words, _ALPHABET, _ORDER)


class LetterGuesser:
    def __init__(self, table: Array) -> None:
        self._model = LetterModel(_ALPHABET, _ORDER, table)
        self._symbols = dict(zip(_ALPHABET, self._model.symbols(_ALPHABET), strict=True))

    def restore(self, word: str) -> str:
        """`anbarcioglu` → `anbarcıoğlu`. An `ı` stands for a capital `I`, which may be either."""
        model = self._model
        costs, contexts, size = model.costs, model.contexts, model.size
        paths = {0: (0.0, "")}  # the cheapest spelling so far, by its last letters
        for typed in word:
            longer: dict[int, tuple[float, str]] = {}
            for letter in _COULD_BE.get(typed, typed):
                symbol = self._symbols.get(letter, size - 1)
                change = _CHANGE_COST * (letter != typed)
                for context, (cost, spelled) in paths.items():
                    gram = context * size + symbol
                    path = cost + costs[gram] + change, spelled + letter
                    longer[gram % contexts] = min(path, longer.get(gram % contexts, path))
            paths = longer
        cost, spelled = min((c + costs[at * size + EDGE], text) for at, (c, text) in paths.items())
        as_typed = -model.log_probability(word) * STEPS_PER_NAT
        return spelled if as_typed - cost > _LEAST_GAIN else word
