"""How a name's last syllable sounds, which decides the letters of its suffixes.

A sound is two letters: the vowel that harmony asks for (ı, i, u, ü), then how the name ends.
"""

import re

VOWEL, VOICED, VOICELESS, POSSESSIVE = ENDS = "vdtp"
SOUNDS = [vowel + end for vowel in "ıiuü" for end in ENDS]

# A suffix that starts with a vowel softens a last consonant: Zeynep, zeynebe. This undoes it.
HARDENED = {"b": "p", "c": "ç", "d": "t", "ğ": "k", "g": "k"}

_HARMONY = dict(zip("aıeiouöüâîûáéèäó", "ııiiuuüüıiuıiiiu", strict=True))
_LOOSE_HARMONY = {"a": "ı", "e": "i", "i": "iı", "o": "uü", "u": "uüı"}
_LAST_SYLLABLE = re.compile("([{0}])([^{0}]*)$".format("".join(_HARMONY)))
_UNITS = ["", *"bir iki üç dört beş altı yedi sekiz dokuz".split()]
_TENS = ["", *"on yirmi otuz kırk elli altmış yetmiş seksen doksan".split()]
_ROUND = ["yüz", *["bin"] * 3, *["milyon"] * 3, "milyar"]


def _last_number_word(text: str) -> str:
    significant = text.rstrip("0.")
    zeros = text[len(significant) :].count("0")
    if not significant[-1:].isdecimal():
        return "sıfır"
    if zeros < 2:
        return (_TENS if zeros else _UNITS)[int(significant[-1])]
    return _ROUND[min(zeros - 2, len(_ROUND) - 1)]


def spelled_sound(word: str) -> str:
    """The sound of a word that is read as it is spelled, or letter by letter if it has no vowel."""
    word = word[-20:]
    if word[-1:].isdecimal():
        word = _last_number_word(word)
    syllable = _LAST_SYLLABLE.search(word)
    if not syllable or (syllable[2][-1:] == "y" and len(syllable[2]) > 1):  # chp, sony
        return "i" + VOWEL
    vowel, tail = syllable.groups()
    return _HARMONY[vowel] + (
        VOWEL if not tail else VOICELESS if tail[-1] in "çfhkpsştxq" else VOICED
    )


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
