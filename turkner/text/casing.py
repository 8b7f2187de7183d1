"""Turkish letter case. Every function keeps the length, so offsets stay valid."""

import re

APOSTROPHES = "'’‘´`ʼʹ′ʻ＇‛"

_TO_ASCII = str.maketrans(
    "çğıöşüâîûêôáàäãåéèëíìïóòõøúùñýćčšžłșþð" + APOSTROPHES,
    "cgiosuaiueoaaaaaeeeiiioooouunyccszlssg" + "'" * len(APOSTROPHES),
)
_RARE_LETTER = re.compile(f"[{''.join(map(chr, _TO_ASCII))}]")


def lower(text: str) -> str:
    """`IĞDIR` → `ığdır`, `İZMİR` → `izmir`."""
    return text.replace("I", "ı").replace("İ", "i").lower()


def upper(text: str) -> str:
    """`izmir` → `İZMİR`. A letter whose capital is two letters, such as `ß`, stays."""
    text = text.replace("i", "İ")
    capitals = text.upper()
    if len(capitals) == len(text):
        return capitals
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def capitalize(word: str) -> str:
    """Raise the first letter and leave the others."""
    return upper(word[:1]) + word[1:]


def fold(text: str) -> str:
    """Lower case without Turkish letters, accents or fancy apostrophes: `Muğla’ya` → `mugla'ya`."""
    lowered = text.replace("İ", "i").lower()
    if lowered.isascii():
        return lowered
    # For the usual six letters, this is several times as fast as `translate`.
    lowered = lowered.replace("ı", "i").replace("ü", "u").replace("ş", "s")
    lowered = lowered.replace("ç", "c").replace("ğ", "g").replace("ö", "o")
    return lowered if lowered.isascii() else _RARE_LETTER.sub(_to_ascii, lowered)


def _to_ascii(letter: re.Match[str]) -> str:
    return letter[0].translate(_TO_ASCII)


def asciify(text: str) -> str:
    """Drop Turkish letters as a foreign keyboard does, keeping the case."""
    return text.translate(_FOREIGN_KEYBOARD)


_FOREIGN_KEYBOARD = str.maketrans("çğıöşüâîûÇĞİÖŞÜÂÎÛ", "cgiosuaiuCGIOSUAIU")
