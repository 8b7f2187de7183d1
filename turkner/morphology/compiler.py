"""Compiles zeyrek's dictionary and suffix graph into the tables of a Morphology."""

from collections.abc import Iterator, Mapping, Sequence

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.morphology.analysis import drop_circumflex
from turkner.morphology.analyzer import Morphology, Paradigm
from turkner.morphology.automaton import Start
from turkner.morphology.compile.graph import GraphWalker
from turkner.morphology.compile.treebank import read_gold_words
from turkner.morphology.compile.weights import Usage, Weights
from turkner.morphology.compile.zeyrek_adapter import (
    Root,
    dictionary_roots,
    name_root,
    with_number_suffixes,
)
from turkner.morphology.endings import NameEndings
from turkner.morphology.lookahead import Lookahead
from turkner.morphology.sounds import POSSESSIVE, SOUNDS, VOICED, VOICELESS, spelled_sound
from turkner.morphology.stems import Entry, StemTable
from turkner.store import nest, pack_json

_SEEN_NAME = "Seen"


def _paradigm(root: Root, start: Start) -> Paradigm:
    return Paradigm(
        start, root.pos, root.pos + root.subtype, root.proper, root.subtype != _SEEN_NAME
    )


def _sample_name(sound: str) -> Root:
    vowel, end = sound[0], sound[1]
    return name_root(vowel + {VOICED: "n", VOICELESS: "t"}.get(end, ""), end == POSSESSIVE)


def _seen_names(usage: Mapping[str, Usage], roots: list[Root]) -> Iterator[Root]:
    """Names of the raw text that the dictionary lacks: words that take an apostrophe suffix."""
    listed = {root.surface for root in roots if root.proper}
    common = {root.stem for root in roots}
    samples = {sound: _sample_name(sound) for sound in SOUNDS}
    for word, used in usage.items():
        name = drop_circumflex(word)
        mostly_capitalized = used.capitalized > 0.9 * used.inside
        often_suffixed = used.apostrophe >= max(2, 0.05 * used.total)
        written_as_name = mostly_capitalized or not (used.inside or name in common)
        if 2 < len(name) <= 24 and name not in listed and often_suffixed and written_as_name:
            sample = samples[spelled_sound(name)]
            yield sample._replace(surface=name, stem=name, subtype=_SEEN_NAME)


def compile_morphology(treebanks: Sequence[StrPath], usage: Mapping[str, Usage]) -> Morphology:
    """`treebanks` are CoNLL-U files to learn from; `usage` counts lower-case words of raw text."""
    gold = [word for path in treebanks for word in read_gold_words(path)]
    if not gold:
        raise InputError("the treebanks hold no words; give Turkish CoNLL-U training files")
    roots = list(dictionary_roots())
    roots += list(_seen_names(usage, roots))
    samples = [with_number_suffixes(_sample_name(sound)) for sound in SOUNDS]
    walker = GraphWalker()
    automaton, starts = walker.automaton([walker.start(root.path) for root in samples + roots])
    names = {root.stem for root in roots if root.proper}
    endings = NameEndings.from_automaton(automaton, starts[: len(samples)], names)
    lookahead = Lookahead.from_automaton(automaton)
    numbers: dict[Paradigm, int] = {}
    entries = [
        Entry(
            root.surface,
            root.stem,
            numbers.setdefault(_paradigm(root, start), len(numbers)),
        )
        for root, start in zip(roots, starts[len(samples) :], strict=True)
    ]
    paradigms = list(numbers)

    def assemble(entries: list[Entry], pair_weights: dict[str, int]) -> Morphology:
        return Morphology(
            {
                **nest("automaton", automaton.tables),
                **nest("endings", endings.tables),
                **nest("lookahead", lookahead.tables),
                **nest("stems", StemTable.from_entries(entries).tables),
                "paradigms": pack_json(paradigms),
                "pair_weights": pack_json(pair_weights),
            }
        )

    weights = Weights(usage)
    weights.learn(assemble(entries, {}), gold)
    weighted = [
        entry._replace(weights=weights.root_weights(entry.stem, paradigms[entry.paradigm]))
        for entry in entries
    ]
    return assemble(weighted, weights.pair_weights())
