"""What a user can choose about normalizing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from turkner.errors import InputError
from turkner.normalize.rules import RULES
from turkner.normalize.slang import SlangList, check_entry, words_of

CAPITALIZATIONS = ("context", "naive", "off")


@dataclass(frozen=True)
class NormalizerSettings:
    without: frozenset[str] = frozenset()
    slang: Mapping[str, str] = field(default_factory=dict)
    capitalization: str = "context"
    markup: bool = False
    numbers: bool = False

    def __post_init__(self) -> None:
        if unknown := sorted(self.without - RULES.keys()):
            raise InputError(f"there is no rule {unknown[0]!r}; choose from {', '.join(RULES)}")
        if self.capitalization not in CAPITALIZATIONS:
            raise InputError(
                f"there is no capitalization {self.capitalization!r}; "
                f"choose from {', '.join(CAPITALIZATIONS)}"
            )
        for slang, standard in self.slang.items():
            check_entry(slang, standard)

    @cached_property
    def slang_list(self) -> SlangList:
        return SlangList(self.slang)

    @cached_property
    def slang_phrases(self) -> dict[tuple[str, str], str]:
        """The entries of two words."""
        split = ((slang.partition(" "), standard) for slang, standard in self.slang.items())
        return {(first, second): standard for (first, _, second), standard in split if second}

    @cached_property
    def slang_results(self) -> frozenset[str]:
        """The words that the user's list writes, which no other rule may then correct."""
        words = {word for standard in self.slang.values() for word in words_of(standard)}
        return frozenset(words - self.slang.keys())
