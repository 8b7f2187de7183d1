"""How a written word differs from a standard one, told as named edits.

An edit is `rule:detail`. Its rule can be switched off, and its cost is a fitted weight.
"""

import re
from itertools import zip_longest
from os.path import commonprefix

from turkner.morphology.sounds import VOWELS
from turkner.text.casing import fold

Edits = tuple[str, ...]

_REPEAT = re.compile(r"(.)(?=\1)")
_RUN = re.compile(r"(.)\1*")
_WITHOUT_VOWELS = str.maketrans("", "", VOWELS)
_TURKISH = dict(zip("cgiosu", "çğıöşü", strict=True))
_PLAIN = {turkish: plain for plain, turkish in _TURKISH.items()}
_TURKISH_KEYS = frozenset("çğöşü")
_KEY_ROWS = ("qwertyuiop", "asdfghjkls", "zxcvbnmoc")
_NEIGHBOURS = frozenset(row[i : i + 2] for row in _KEY_ROWS for i in range(len(row) - 1))
_ALIKE = frozenset("dt bp gk gy sz ae ei iu ou mn lr fv gv gh cj".split())


def loose_key(word: str) -> str:
    """What stays of a word without Turkish letters and repeats: `çoook` → `cok`."""
    return _REPEAT.sub("", fold(word))


def skeleton(key: str) -> str:
    return key.translate(_WITHOUT_VOWELS)


def deletions(key: str) -> list[str]:
    """The key and what one lost letter leaves of it: two words a typo apart share one of them."""
    return [key, *[key[:i] + key[i + 1 :] for i in range(len(key))]]


def letter_edits(written: str, word: str) -> Edits | None:
    """For spellings of one length that fold alike. None if an accent of the word's would change."""
    edits: Edits = ()
    for typed, meant in zip(written, word, strict=True):
        if typed == meant:
            continue
        if _TURKISH.get(typed) == meant:
            # Someone who typed Turkish letters elsewhere in the word has them on their keyboard.
            has_keys = not _TURKISH_KEYS.isdisjoint(written)
            edit = "letters:partial" if has_keys else "letters:missing"
        elif typed == "ı" and meant == "i":
            edit = "letters:dotless"
        elif _PLAIN.get(typed) == meant:
            edit = "letters:needless"
        elif typed not in "âîû" and (meant.isascii() or meant in _PLAIN):
            edit = "emo:accent"
        else:
            return None
        if edit not in edits:
            edits += (edit,)
    return edits


def spelling_edits(written: str, word: str) -> Edits | None:
    """The edits if only Turkish letters and repeats lie between the two."""
    if written == word:
        return ()
    plain_written, plain_word = fold(written), fold(word)
    if plain_written == plain_word:
        return letter_edits(written, word)
    repeats: list[str] = []
    typed = ""
    for run, meant in zip_longest(_RUN.finditer(plain_written), _RUN.finditer(plain_word)):
        if run is None or meant is None or run[1] != meant[1]:
            return None
        extra = len(run[0]) - len(meant[0])
        letters = written[run.start() : run.end()]
        typed += letters[: len(meant[0])].ljust(len(meant[0]), letters[0])
        if extra < 0:
            repeats.append("typos:undoubled")
        elif extra:
            repeats.append(repeat_edit(letters, run.end() == len(written)))
    edits = letter_edits(typed, word)
    return None if edits is None else (*dict.fromkeys(repeats), *edits)


def repeat_edit(run: str, is_last: bool) -> str:
    if len(run) > 2:
        return "repeats:long"
    if is_last:
        return "repeats:last"
    return "repeats:vowel" if run[0] in VOWELS else "repeats:consonant"


def vowel_edits(written: str, word: str) -> Edits | None:
    """The edits if `written` is `word` with some vowels dropped: `bni` and `beni`."""
    position = 0
    for letter in word:
        typed = written[position : position + 1]
        if typed == letter or _TURKISH.get(typed) == letter or (typed, letter) == ("ı", "i"):
            position += 1
        elif letter not in VOWELS:
            return None
    if position < len(written) or position == len(word):
        return None
    edits: Edits = (f"vowels:{min(len(word) - position, 3)}",)
    if word[-1] in VOWELS and written[-1] not in VOWELS:
        edits += ("vowels:last",)
    if word[0] in VOWELS and written[0] not in VOWELS:
        edits += ("vowels:first",)
    return edits


def typo_edits(written: str, word: str) -> Edits | None:
    """The edits if one slip of the finger, and perhaps Turkish letters, lie between the two."""
    typed, meant = fold(written), fold(word)
    at = len(commonprefix((typed, meant)))
    if typed == meant:
        return None
    if typed[at + 1 :] == meant[at:]:
        slip, skipped, lost = "extra", 1, 0
    elif typed[at:] == meant[at + 1 :]:
        slip, skipped, lost = "missing", 0, 1
    elif typed[at + 1 :] == meant[at + 1 :]:
        pair = typed[at] + meant[at]
        if pair in _ALIKE or pair[::-1] in _ALIKE:
            slip = "sound"
        else:
            slip = "neighbour" if pair in _NEIGHBOURS or pair[::-1] in _NEIGHBOURS else "other"
        skipped = lost = 1
    elif typed[at + 2 :] == meant[at + 2 :] and typed[at : at + 2] == meant[at : at + 2][::-1]:
        slip, skipped, lost = "swap", 2, 2
    else:
        return None
    edits = letter_edits(written[:at] + written[at + skipped :], word[:at] + word[at + lost :])
    if edits is None:
        return None
    place = "first" if at == 0 else "last" if at + skipped >= len(typed) else "inside"
    return (f"typos:{slip}", f"typos:{place}", f"typos:length{min(len(word) // 2, 5)}", *edits)
