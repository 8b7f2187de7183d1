"""Builds the namer from word counts, the gazetteers and raw text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from turkner.formats.lines import read_lines
from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.morphology.pronunciations import count_suffixed
from turkner.names.lexicon import (
    FIRST_NAME,
    LABEL_BITS,
    LOCATION,
    ORGANIZATION,
    OTHER,
    PERSON,
    WRITTEN,
    NameLexicon,
)
from turkner.names.namer import Namer
from turkner.names.shapes import NameShapes
from turkner.store import nest, pack_json, pack_lines
from turkner.text.casing import asciify, capitalize, fold, lower

_KINDS = {
    "first-names": PERSON | FIRST_NAME,
    **dict.fromkeys(("surnames", "foreign-names", "people"), PERSON),
    **dict.fromkeys(("countries", "provinces", "districts", "places"), LOCATION),
    **dict.fromkeys(("organizations", "parties", "clubs", "brands"), ORGANIZATION),
    **dict.fromkeys(("products", "bands"), ORGANIZATION),
    **dict.fromkeys(("works", "events", "laws"), OTHER),
}
_ANY_LABEL = PERSON | LOCATION | ORGANIZATION
_MIN_SETTLED_CAPITALS = 3


def _entries(path: Path) -> Iterator[str]:
    return (line.strip() for _, line in read_lines(path) if line.strip() and line[0] != "#")


def written_names(gazetteers: Path, kinds: Iterable[str]) -> list[str]:
    """The names of the lists that were written, and not generated."""
    paths = (gazetteers / f"{kind}.txt" for kind in kinds)
    return [name for path in paths if path.exists() for name in _entries(path)]


def _listed_names(paths: Iterable[Path]) -> dict[str, int]:
    """Each listed name and each of its words, with the bits of its lists."""
    lists: dict[str, int] = defaultdict(int)
    for path in paths:
        kind, _, source = path.stem.partition(".")
        if kind in _KINDS:
            bits = _KINDS[kind] | (0 if source else WRITTEN)
            for name in _entries(path):
                lists[" ".join(name.split())] |= bits
                if bits & OTHER:
                    continue  # its words are no names on their own
                *others, last = name.split()
                lists[last] |= bits if bits & PERSON else bits & _ANY_LABEL
                for word in others:
                    lists[word] |= bits & _ANY_LABEL
    return {name: bits for name, bits in lists.items() if bits & WRITTEN or not name.islower()}


def _main_names(path: Path, written: dict[str, int]) -> dict[str, dict[str, str]]:
    """An alias holds under the labels that it shares with its name: `Fener` only for the club."""
    names: dict[str, dict[str, str]] = {label: {} for label in LABEL_BITS}
    for line in _entries(path) if path.exists() else ():
        main, *aliases = line.split("\t")
        for alias in (main, *aliases):
            of_main, of_alias = (written.get(name, 0) & _ANY_LABEL for name in (main, alias))
            labels = of_main & of_alias or of_main or of_alias or _ANY_LABEL
            for label, bit in LABEL_BITS.items():
                if labels & bit:
                    names[label][alias] = main
    return names


def _seen_names(counts: WordCounts, lists: dict[str, int]) -> Iterator[str]:
    """The usual spelling of each word seen as a name, unless a written list knows better."""
    written = {lower(name) for name, bits in lists.items() if bits & WRITTEN}
    columns = (counts.capitalized, counts.inside, counts.apostrophe)
    for word, capitalized, inside, apostrophe in zip(
        counts.words, *map(list, columns), strict=True
    ):
        is_ordinary = 2 * capitalized < inside
        is_name = apostrophe or capitalized > 1 or (capitalized and not is_ordinary)
        # Unlisted words with foreign letters are mostly text in a broken encoding.
        if is_name and (is_ordinary or word not in written) and asciify(word).isascii():
            yield counts.spellings.get(word) or capitalize(word)


def _settled_words(namer: Namer, counts: WordCounts, lists: dict[str, int]) -> set[str]:
    """Words that the namer would leave as they are, so that it need not weigh them again."""
    settled = {
        word
        for word, bits in lists.items()
        if (bits or counts.capitalized[counts.rows.get(lower(word), 0)] >= _MIN_SETTLED_CAPITALS)
        and word.isalpha()
        and all(namer.name(word, label) == word for label in LABEL_BITS)
        and namer.name(f"Yeni {word}", "ORGANIZATION").endswith(word)  # `Yüksek Mahkemeye`
    }
    settled |= {"ve", "-", "&"}
    # `Ak` is right alone, but not in `AK Parti`.
    phrases = (name.split() for name, bits in lists.items() if bits & WRITTEN and " " in name)
    return settled - {
        capitalize(lower(word)) for words in phrases for word in words if word.isupper()
    }


def build_namer(
    counts: WordCounts, morphology: Morphology, gazetteers: Path, lines: Iterable[tuple[str, bool]]
) -> Namer:
    """`lines` are raw text, each with whether it is edited."""
    paths = sorted(gazetteers.glob("*.txt"))
    lists = _listed_names(paths)
    written = _listed_names(path for path in paths if "." not in path.stem)
    main_names = _main_names(gazetteers / "aliases.tsv", written)
    for label, aliases in main_names.items():
        lists |= {alias: lists.get(alias, 0) | LABEL_BITS[label] | WRITTEN for alias in aliases}
    suffixed = count_suffixed(lines)
    whole = {name for name, _ in suffixed} | {name for name, bits in lists.items() if bits & PERSON}
    lists = dict.fromkeys(_seen_names(counts, lists), 0) | lists
    keys = filter(str.isalpha, set(map(fold, whole)))
    shapes = NameShapes.build(keys, suffixed, morphology.suffixes.pronunciations)
    tables = {
        **nest("lexicon", NameLexicon.build(lists, counts).tables),
        **nest("shapes", shapes.tables),
        "aliases": pack_json(main_names),
    }
    namer = Namer({**tables, "settled": pack_lines([])}, counts, morphology)
    settled = sorted(_settled_words(namer, counts, lists))
    return Namer({**tables, "settled": pack_lines(settled)}, counts, morphology)
