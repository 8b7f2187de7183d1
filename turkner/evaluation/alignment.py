"""Another tool's predictions, whose tokens, spacing, sentence breaks and order may not be ours."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from os.path import commonprefix

import regex

from turkner.doc import Doc
from turkner.errors import InputError

_INK = regex.compile(r"[^\p{Z}\p{Cc}\p{Cf}]+")
_SHOWN = 30


def _ink(text: str) -> str:
    return "".join(_INK.findall(text))


def _ink_offsets(text: str) -> list[int]:
    return [offset for run in _INK.finditer(text) for offset in range(*run.span())]


def _in_order(predicted: Sequence[Doc], inks: list[str], name: str) -> Sequence[Doc]:
    predicted_inks = [_ink(doc.text) for doc in predicted]
    wanted, given = "".join(inks), "".join(predicted_inks)
    if wanted == given:
        return predicted
    by_ink = dict(zip(predicted_inks, predicted, strict=True))
    if all(ink in by_ink for ink in inks if ink):
        return [by_ink[ink] for ink in inks if ink]
    same = len(commonprefix([wanted, given]))
    number = min(bisect_right(list(accumulate(map(len, inks))), same) + 1, len(inks))
    raise InputError(
        f"{name}: has {given[same : same + _SHOWN]!r} where labelled text {number} has "
        f"{wanted[same : same + _SHOWN]!r}; give predictions for the same texts"
    )


def align(predicted: Sequence[Doc], texts: Sequence[str], name: str = "predictions") -> list[Doc]:
    """The predictions as spans of `texts`. Only the visible characters have to agree."""
    if [doc.text for doc in predicted] == list(texts):
        return list(predicted)
    inks = [_ink(text) for text in texts]
    starts = [0, *accumulate(map(len, inks))]
    docs = [Doc(text) for text in texts]
    passed, current, target = 0, -1, []
    for doc in _in_order(predicted, inks, name):
        source = _ink_offsets(doc.text)
        for entity in doc.entities:
            first, stop = (passed + bisect_left(source, e) for e in (entity.start, entity.end))
            if first == stop:
                continue
            index = bisect_right(starts, first) - 1
            if index != current:
                current, target = index, _ink_offsets(texts[index])
            # An entity that runs on into the next text is cut at the end of this one.
            start = target[first - starts[index]]
            end = target[min(stop - starts[index], len(target)) - 1] + 1
            moved = replace(entity, start=start, end=end, text=texts[index][start:end])
            docs[index].entities.append(moved)
        passed += len(source)
    return docs
