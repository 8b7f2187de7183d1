"""A user's list of names to hide or to keep, matched in any case, spelling and inflection."""

from collections.abc import Iterable, Iterator

from turkner.errors import InputError
from turkner.redact.finding.people import People
from turkner.redact.finding.words import TextWords, WordReader
from turkner.text.cleaning import clean


class ListedNames:
    def __init__(self, names: Iterable[str], lexicon: WordReader) -> None:
        self._lexicon = lexicon
        self._names = set(
            filter(None, map(self._keys, [names] if isinstance(names, str) else names))
        )
        self._lasts = {name[-1] for name in self._names}
        self._lengths = sorted({len(name) for name in self._names}, reverse=True)

    def _keys(self, name: str) -> tuple[str, ...]:
        if not isinstance(name, str):
            raise InputError(f"a listed name must be a str, not {type(name).__name__}")
        return tuple(word.key for word in TextWords(clean(name).text, self._lexicon).words)

    def __bool__(self) -> bool:
        return bool(self._names)

    def has(self, text: str) -> bool:
        return self._keys(text) in self._names

    def _matches(self, words: TextWords) -> Iterator[range]:
        for index, word in enumerate(words.words if self._names else ()):
            stems = self._lexicon.suffixes.names_in(word.key, self._lasts, word.key)
            for last in [word.key] if word.key in self._lasts else stems:
                for length in self._lengths:
                    name = range(index + 1 - length, index + 1)
                    if (*(words.at(n).key for n in name[:-1]), last) in self._names:
                        yield name
                        break

    def hide(self, people: People) -> None:
        for name in self._matches(people.words):
            people.add(name, 1.0)

    def keep(self, people: People) -> None:
        """Only a whole mention is kept: with `Kemal` on the list, `Kemal Aksu` is still hidden."""
        mentions = {index: name for name in people.names() for index in name}
        for name in self._matches(people.words):
            touched = {n for index in name for n in mentions.get(index, ())}
            if touched.issubset(name):
                people.taken.update(name)
                for index in name:
                    people.scores.pop(index, None)
