"""Spoken endings, rewritten as they are spelled. The morphology then checks each guess.

A guess writes `i`, `u` and `g` also for `ı`, `ü` and `ğ`: restoring letters is a later step.
"""

import re
from collections.abc import Iterator

from turkner.morphology.sounds import last_vowel
from turkner.text.casing import fold

_PROGRESSIVE = re.compile(
    r"(.+?)([iu]?)(?:y?or?|yr)"
    r"(|u?[mnz]|n?n[ui]?z|s[ui]?n.*|la?r.*|d[ui]?[mnk]?|d[ui].*|m[ui]s.*|sa.*|ken|ru[mz])"
)
_PERSONS = {
    "m": "um",
    "rum": "um",
    "z": "uz",
    "ruz": "uz",
    "n": "sun",
    "un": "sun",
    "sn": "sun",
    "nuz": "sunuz",
    "nz": "sunuz",
    "snz": "sunuz",
    "lr": "lar",
    "dm": "dum",
    "dn": "dun",
}
_FUTURE = re.compile(r"(.+?)([aeiu]?)(y?)[aeiu]?c([ae]?)[ae]?(|[mnz]|n[iu]z|s[iu]n.*|k.*|g[iu].*)")
_FUTURE_PERSONS = {"m": "gim", "z": "giz", "n": "ksin", "niz": "ksiniz", "": "k"}
_OPTATIVE = re.compile(r"(.{2,}?)[iu](y[iu]|y|i)?m")
_NARROWED = re.compile(r"(?<=..)[iu](?=y(?:[ae]|[iu]p|[iu]nc))")
_SOFT_G = re.compile(r"(?<=[dtcl][aeiu])(?=[iu])")
_DIMINUTIVE = re.compile(r"(.{3,}c)([iu])m")
_EVIDENTIAL = re.compile(r"(.{2,}m[iu]s)([iu]n(?:[iu]z)?)")


def _open_vowels(stem: str) -> str:
    """The vowels, of `a` and `e`, that a suffix may have after a loosely typed stem."""
    for letter in reversed(stem):
        if letter in "eöü":
            return "e"
        if letter == "a":
            return "a"
    return "ae"


def _softened(stem: str) -> list[str]:
    """`git` and `et` turn their `t` into `d` before a vowel."""
    return [stem, stem[:-1] + "d"] if stem.endswith(("git", "et")) else [stem]


def progressive(word: str, plain: str) -> Iterator[str]:
    """`geliyom` → `geliyorum`, `aramion` → `aramiyorsun`."""
    if ("o" in plain or "yr" in plain) and (match := _PROGRESSIVE.fullmatch(plain)):
        stem = word[: match.end(1)]
        vowel = match[2] or ("u" if last_vowel(match[1]) in "ou" else "i")
        yield f"{stem}{vowel}yor{_PERSONS.get(match[3], match[3])}"


def future(word: str, plain: str) -> Iterator[str]:
    """`gelicem` → `gelecegim`, `izlicez` → `izleyecegiz`, `uyucam` → `uyuyacagim`."""
    if "c" not in plain or not (match := _FUTURE.fullmatch(plain)):
        return
    stem, link, glide, last, tail = word[: match.end(1)], *match.groups()[1:]
    if not last and not tail:
        return
    tail = _FUTURE_PERSONS.get(tail, "k" + tail if tail.startswith("s") else tail)
    for vowel in "a" if _open_vowels(stem) == "a" and link != "i" else last or _open_vowels(stem):
        ending = f"{vowel}c{vowel}{tail}"
        if not glide:
            yield from (softened + ending for softened in _softened(stem))
        if link or glide:
            yield f"{stem}{vowel}y{ending}"
            yield f"{stem}{link}y{ending}"


def optative(word: str, plain: str) -> Iterator[str]:
    """`gidiyim` → `gideyim`, `yemiyim` → `yemeyeyim`."""
    if plain[-1] == "m" and (match := _OPTATIVE.fullmatch(plain)):
        stem = word[: match.end(1)]
        for vowel in _open_vowels(stem):
            yield f"{stem}{vowel}yim"
            if match[2]:
                yield f"{stem}{vowel}y{vowel}yim"


def narrowed(word: str, plain: str) -> Iterator[str]:
    """`anlıyan` → `anlayan`: a `y` narrows the vowel before it."""
    if "y" in plain and (match := _NARROWED.search(plain)):
        at = match.start()
        yield from (word[:at] + vowel + word[at + 1 :] for vowel in _open_vowels(word[:at]))


def soft_g(word: str, plain: str) -> Iterator[str]:
    """`verdiin` → `verdiğin`."""
    if match := _SOFT_G.search(plain, 3):
        yield f"{word[: match.start()]}ğ{word[match.start() :]}"


def diminutive(word: str, plain: str) -> Iterator[str]:
    """`ablacım` → `ablacigim`."""
    if plain[-1] == "m" and (match := _DIMINUTIVE.fullmatch(plain)):
        yield f"{word[: match.end(1)]}{match[2]}g{match[2]}m"


def evidential(word: str, plain: str) -> Iterator[str]:
    """`yapmışın` → `yapmışsin`."""
    if plain[-1] in "nz" and (match := _EVIDENTIAL.fullmatch(plain)):
        yield f"{word[: match.end(1)]}s{match[2]}"


_FORMS = [
    (form, f"spoken:{form.__name__}")
    for form in (progressive, future, optative, narrowed, soft_g, diminutive, evidential)
]


def spoken_guesses(word: str) -> dict[str, str]:
    """Each way to write a spoken form out, with the edit that it takes."""
    plain = fold(word)
    return {
        guess: edit for form, edit in _FORMS for guess in form(word, plain) if fold(guess) != plain
    }
