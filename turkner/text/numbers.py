"""The Turkish words for numbers."""

UNITS = "sıfır bir iki üç dört beş altı yedi sekiz dokuz".split()
TENS = ["", *"on yirmi otuz kırk elli altmış yetmiş seksen doksan".split()]
HUNDRED = "yüz"
SCALES = {"bin": 10**3, "milyon": 10**6, "milyar": 10**9, "trilyon": 10**12, "katrilyon": 10**15}


def number_words(number: int) -> list[str]:
    """1250 → `bin`, `iki`, `yüz`, `elli`. The number must not be negative."""
    if number < 10:
        return [UNITS[number]]
    if number < 100:
        head, rest = [TENS[number // 10]], number % 10
    else:
        sizes = [*reversed(SCALES.items()), (HUNDRED, 100)]
        word, size = next((word, size) for word, size in sizes if size <= number)
        count, rest = divmod(number, size)
        head = [word] if count == 1 and size <= 1000 else [*number_words(count), word]
    return head + number_words(rest) if rest else head


def last_number_word(text: str) -> str:
    """The word that a text ending in digits ends with when read aloud: `1.250` → `elli`."""
    significant = text.rstrip("0.")
    if not significant[-1:].isdecimal():
        return UNITS[0]
    zeros = text[len(significant) :].count("0")
    return number_words(int(significant[-1]) * 10 ** min(zeros, 15))[-1]
