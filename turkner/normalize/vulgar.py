"""The words that a correction must not put in a writer's mouth."""

import re

_VULGAR = re.compile(
    r"""(?:^|\ )(?:
        göt(?!ür|ebor) | sik(?!ke|let|lon|lam|h) | sıç(?!ra|an) | piç | bok(?!s) | çük | kıç
      | am(?:ı|ın[aı]?|cı[kğ]\w*)?(?!\w) | yarr?a[kğ] | taşş?a[kğ]
      | or[ou]s[pb]u | i[bp]ne | pezeven[kg]
      | yavşa[kğ] | kalta[kğ] | kahpe | gavat | puşt | sürtü[kğ] | döl(?!len) | hassiktir
    )""",
    re.VERBOSE,
)


def is_vulgar(text: str) -> bool:
    return _VULGAR.search(text) is not None
