"""What every `pipe` and `batch` method does with its argument before any work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from turkner.errors import InputError

Item = TypeVar("Item")

_BATCH_CHARACTERS = 200_000
_CHARACTERS_PER_ITEM = 30  # so that empty texts fill a batch, too


def checked_texts(texts: Iterable[str], caller: str) -> Iterator[str]:
    """`caller` is what takes a single text, such as "tagger"."""
    if isinstance(texts, str):
        raise InputError(
            f"got one string where a list of texts belongs; call {caller}(text) instead"
        )
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"a text must be a str, not {type(text).__name__}; convert or skip it")
        yield text


def in_batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Items are read a batch ahead, and no further."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += _CHARACTERS_PER_ITEM + length(item)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
