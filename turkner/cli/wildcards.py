"""`*.txt` and `~` in arguments, which the shells of Windows leave to the program.

click's own expansion cannot be told what is no path: it turns `--column *` into the folder's files,
and `%%` or `%PATH%` in a text into something else.
"""

import glob
import os
from collections.abc import Sequence
from itertools import pairwise

_TAKE_NO_PATH = frozenset(["--text", "--column", "--field", "--exempt", "explain", "search"])


def expanded(arguments: Sequence[str]) -> list[str]:
    result = []
    for before, argument in pairwise(["", *arguments]):
        # `rapor [1].txt` is a name, although it is also a pattern for `rapor 1.txt`.
        if before in _TAKE_NO_PATH or os.path.exists(argument):
            result.append(argument)
            continue
        path = os.path.expanduser(argument) if argument[:2] in ("~", "~/", "~\\") else argument
        result += sorted(glob.glob(path, recursive=True)) or [path]
    return result
