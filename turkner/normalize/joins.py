"""Words that a stray space has broken."""

from turkner.morphology.suffixes import apostrophe_for
from turkner.normalize.vocabulary import NAME, VALID, Vocabulary
from turkner.text.casing import fold, lower

# Words that are written as one. A closing hyphen stands for any suffixes.
_COMPOUNDS = """
    hiç+bir hiç+biri- bir+kaç bir+kaçı- bir+çok bir+çoğu- bir+az bir+azdan bir+azcık bir+biri-
    bir+birleri- her+hangi her+kes her+kesin her+kesi her+kesten uluslar+arası-
    milletler+arası- şehirler+arası- kıtalar+arası- vaz+geç- var+sayım- ön+görü- baş+vur- ön+yargı-
    olağan+üstü- gayri+menkul- cumhur+başkan- millet+vekil- genel+kurmay- bilgi+sayar-
    buz+dolab- ayak+kabı- hanım+efendi- bey+efendi- kayın+valide- kayın+peder- kayın+birader-
    anne+anne- baba+anne- hava+liman- hava+alan- gök+yüzü- yer+yüzü- gök+kuşağ-
    akar+yakıt- kamu+oyu- sağ+duyu- öz+geçmiş- öz+güven- öz+eleştiri- gece+kondu-
    bil+umum maa+lesef maal+esef halbu+ki madem+ki meğer+se san+ki çün+kü bel+ki oysa+ki
    ilk+okul- orta+okul- ana+okul- ana+yasa- ilk+bahar- son+bahar- cumar+tesi- pazar+tesi-
    yarın+ki dün+kü bugün+kü sabah+ki akşam+ki şimdi+ki önce+ki sonra+ki illa+ki
    yurt+taş- vurdum+duymaz- ala+bildiğine gelişi+güzel rast+gele kendi+liğinden başlı+ca
"""
_FIRST_HALVES: dict[str, list[tuple[str, str, bool]]] = {}  # by the second half's first letters
for _entry in _COMPOUNDS.split():
    _first, _second = _entry.removesuffix("-").split("+")
    _FIRST_HALVES.setdefault(_second[:3], []).append((_first, _second, _entry.endswith("-")))

# Suffixes that are no words. `de` and `ne` are, so they stay apart.
SUFFIXES = frozenset(
    """a e ı i u ü yı yi yu yü ye ın in un ün nın nin nun nün dan den tan ten te ta daki deki taki
    teki yla yle na nda nde ndan nden ndaki ndeki nı ni nu nü lı li lu lü
    lar ler ları leri ların lerin lara lere larda lerde lardan lerden""".split()
)
_ALSO_WORDS = frozenset("tan ten ün un in ye".split())
_LOCATIVES = ("de", "da", "te", "ta")
ORDINALS = frozenset("ıncı inci uncu üncü ncı nci ncu ncü".split())
_OTHERS = SUFFIXES | ORDINALS | {"ki", "ya", "de", "da"}


def _compounds(second: str) -> list[str]:
    """The first halves that make a compound with this word."""
    return [
        first
        for first, start, is_open in _FIRST_HALVES.get(second[:3], ())
        if second == start or (is_open and second.startswith(start))
    ]


def is_second_half(word: str) -> bool:
    return word in _OTHERS or (word[:3] in _FIRST_HALVES and bool(_compounds(word)))


def joined(first: str, second: str, following: str, vocabulary: Vocabulary) -> str | None:
    """`hiç bir` → `hiçbir`, `sokakta ki` → `sokaktaki`, `Ankara nın` → `Ankara'nın`."""
    word = lower(first)
    if word in _compounds(second) and not first.isupper():
        whole = word + second
        return first + second if vocabulary.flags_of(whole) & VALID else None
    if second == "ki" and word.endswith(_LOCATIVES):
        lead = vocabulary.frequency(word + second) - vocabulary.pair_frequency(word, second)
        return first + second if lead > 2 else None
    if second == "ya" and (not following.isalpha() or following in ("da", "ya")):
        return None  # an exclamation, or half of `ya da`
    if second not in SUFFIXES and second != "ya":
        return None
    is_acronym = word in vocabulary.counts.spellings and len(second) > 1
    is_name = is_acronym or (word in vocabulary.rows and vocabulary.flags_of(word) & NAME)
    if is_name or (word.isdecimal() and len(word) < 10 and second != "ya"):
        ending = vocabulary.suffixes.harmonize(second, first)
        apostrophe = "'" if is_acronym else apostrophe_for(first, ending)
        return first + apostrophe + ending if second in (ending, fold(ending)) else None
    if len(second) > 2 and second not in _ALSO_WORDS and len(word) > 2:
        lead = vocabulary.frequency(word + second) - vocabulary.pair_frequency(word, second)
        return first + second if lead > 2 and vocabulary.flags_of(word + second) & VALID else None
    return None
