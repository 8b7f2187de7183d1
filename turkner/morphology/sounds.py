"""How a name's last syllable sounds, which decides the letters of its suffixes.

A sound is two letters: the vowel that harmony asks for (ı, i, u, ü), then how the name ends.
"""

import re

from turkner.text.casing import lower
from turkner.text.numbers import last_number_word

VOWELS = "aeıioöuü"

VOWEL, VOICED, VOICELESS, POSSESSIVE = ENDS = "vdtp"
SOUNDS = [vowel + end for vowel in "ıiuü" for end in ENDS]

# A suffix that starts with a vowel softens a last consonant: Zeynep, zeynebe.
SOFTENED = {"p": "b", "ç": "c", "t": "d", "k": "ğ"}
HARDENED = {soft: hard for hard, soft in SOFTENED.items()} | {"g": "k"}

_HARMONY = dict(zip("aıeiouöüâîûáéèäó", "ııiiuuüüıiuıiiiu", strict=True))
_LOOSE_HARMONY = {"a": "ı", "e": "i", "i": "iı", "o": "uü", "u": "uüı"}
_LAST_SYLLABLE = re.compile("([{0}])([^{0}]*)$".format("".join(_HARMONY)))


# How English endings are spoken, in Turkish letters. No Turkish name ends in these ways.
_ENGLISH = [
    (re.compile(f"(?:{spelled})$"), spoken)
    for spelled, spoken in [
        ("[bgp]le|[ts]ion", "ıl"),
        ("phone|stone|store", "on"),
        ("ight", "ayt"),
        ("line|ware", "ayn"),
        ("[^aeiou]ew|oo|ue", "u"),
        ("ow", "ov"),
        ("ee", "i"),
    ]
]
_LETTER_NAMES = {"x": "iks", "q": "ku", "w": "ve"}  # the other consonants end in `e`
_SPELLED_OUT = re.compile(rf"[{VOWELS}]?[^{VOWELS}]{{2,}}|[{VOWELS}][^{VOWELS}]")
_INVARIABLE = re.compile(r"(ki|ken|yor)")


def last_vowel(word: str) -> str:
    return next((letter for letter in reversed(word) if letter in VOWELS), "e")


def in_harmony(start: str, rest: str) -> str:
    """`start` followed by suffixes whose vowels are made to agree with it."""
    for place, piece in enumerate(_INVARIABLE.split(rest)):
        for letter in piece:
            if letter in VOWELS and place % 2 == 0:
                high = _HARMONY[last_vowel(start)]
                letter = high if letter not in "ae" else "a" if high in "ıu" else "e"
            start += letter
    return start


def spelled_sound(word: str) -> str:
    """The sound of a word that is read as it is spelled, or letter by letter if it has no vowel."""
    word = word[-20:]
    if word[-1:].isdecimal():
        word = last_number_word(word)
    syllable = _LAST_SYLLABLE.search(word)
    if not syllable or (syllable[2][-1:] == "y" and len(syllable[2]) > 1):  # chp, sony
        return "i" + VOWEL
    vowel, tail = syllable.groups()
    return _HARMONY[vowel] + (
        VOWEL if not tail else VOICELESS if tail[-1] in "çfhkpsştxq" else VOICED
    )


def looks_english(word: str) -> bool:
    return word[-1] in "qwx" or any(ending.search(word) for ending, _ in _ENGLISH)


def foreign_sound(written: str) -> str:
    """The likeliest sound of a name that no table has, going by its capitals and its spelling."""
    word = lower(written)
    if word.isalpha() and written.isupper() and len(word) <= 4 and _SPELLED_OUT.fullmatch(word):
        return spelled_sound(_LETTER_NAMES.get(word[-1], "e"))
    if len(word) == 1 and word not in VOWELS and word.isalpha():
        return spelled_sound(_LETTER_NAMES.get(word, "e"))
    for ending, spoken in _ENGLISH:
        if ending.search(word):
            return spelled_sound(spoken)
    return spelled_sound(word)


def possible_sounds(word: str) -> set[str]:
    """How a name may sound if it lacks its Turkish letters, is foreign, or is an abbreviation."""
    spelled = spelled_sound(word)
    syllable = _LAST_SYLLABLE.search(word[-20:])
    if not syllable or word[-1].isdecimal():
        return {spelled, "ı" + VOWEL} if word[-1] == "k" else {spelled}  # spk'ya
    vowel, tail = syllable.groups()
    if not tail and vowel == "e" and word.isascii():  # may be silent: google'ın
        return {"i" + VOWEL} | {v + end for v in "ıiu" for end in (VOICED, VOICELESS)}
    vowels, ends = _LOOSE_HARMONY.get(vowel, _HARMONY[vowel]), spelled[1]
    if vowel == "a" and tail:  # kemal'e, manchester united'ın, black'in
        vowels += "i" * (tail[0] in "lty" or len(tail) > 1)
    if vowel in "eo" and tail[:1] in tuple("rnlsd") and word.isascii():  # twitter'da, clinton'ın
        vowels += "ı"
    if not tail and vowel in "ıiuü":
        ends += POSSESSIVE
    elif tail[-1:] in ("b", "c", "d", "g", "h"):
        ends = VOICED + VOICELESS
    elif tail == "w":
        ends += VOWEL
    sounds = {spelled} | {v + end for v in vowels for end in ends}
    if tail and len(word) <= 4:  # akp'nin, atv'de
        sounds |= {"i" + VOWEL, "ı" + VOWEL} if tail[-1] == "k" else {"i" + VOWEL}
    return sounds
