"""The only module that imports zeyrek. Importing it repairs zeyrek for the whole process."""

import contextlib
import functools
import io
import logging
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from turkner.errors import require
from turkner.morphology.analysis import Analysis, describe, drop_circumflex
from turkner.text.casing import capitalize

_zeyrek = require("zeyrek", "build")
_attributes, _lexicon = _zeyrek.attributes, _zeyrek.lexicon
_graph, _search = _zeyrek.morphotactics, _zeyrek.rulebasedanalyzer
_Sound, _Root = _attributes.PhoneticAttribute, _attributes.RootAttribute
_Pos, _Subtype = _attributes.PrimaryPos, _attributes.SecondaryPos
_sounds_of = _attributes.calculate_phonetic_attributes.__wrapped__
_generate_surface = _graph.generate_surface

# Dictionary lines in zeyrek's format, which come before its own and so replace them.
_ADDED_WORDS = [
    *"kurucu web metrobüs selfie hashtag otogaz tiroid rock drone".split(),
    *(f"{word} [A:NoVoicing]" for word in "internet tweet twit retweet".split()),
    *(f"{word} [P:Adj]" for word in "online vizyoner psikiyatrik şehirlerarası emperyal".split()),
    *(
        f"{name} [A:InverseHarmony]"
        for name in "Kemal Cemal Celal Bilal Hilal Nihal Zuhal İkbal".split()
    ),
]

# zeyrek has no type annotations.
Path = Any  # a SearchPath: a stem, and the suffixes read so far
Transition = Any  # a SuffixTransition


class Root(NamedTuple):
    """One spelling of a dictionary word: `kitap` has the roots `kitap` and `kitab`."""

    surface: str
    stem: str
    pos: str
    subtype: str  # such as Prop, Abbrv, Time or Pers; often ""
    proper: bool
    path: Path


def _repair_shared_state() -> None:
    """Stop answers from depending on earlier calls, by never sharing a set of sounds."""
    _graph.calculate_phonetic_attributes = _search.calculate_phonetic_attributes = _sounds_of
    _graph.SearchPath.phonetic_attributes = property(
        lambda path: set(path.sounds), lambda path, sounds: setattr(path, "sounds", set(sounds))
    )
    _search.RuleBasedAnalyzer.prune_cyclic_paths = lambda _, paths: paths
    logging.getLogger("zeyrek").setLevel(logging.ERROR)


def _infer_attributes(word: str, pos: Any, given: set[Any] | None = None) -> set[Any]:
    takes_ir = _Root.Aorist_I in (given or ())
    if pos.primary_pos in (_Pos.Adjective, _Pos.Duplicator):  # küçük, küçüğü
        pos = pos._replace(primary_pos=_Pos.Noun)
    inferred: set[Any] = _attributes.infer_morphemic_attributes(word, pos, given)
    return inferred - {_Root.Aorist_A} if takes_ir else inferred  # gelir, not geler


def _require_first_sound(transition: Transition) -> None:
    """After a consonant, the buffer letter of `+ylA` drops: kitapla, not kitabla."""
    template = transition.surface_template
    if template:
        first = template[2] if template[0] == "+" else template[0]
        vowel = first in "AIaeıioöuü"
        fits = _graph.not_have(_Sound.ExpectsConsonant if vowel else _Sound.ExpectsVowel)
        transition.condition = fits.and_(transition.condition) if transition.condition else fits


def _spell_suffix(transition: Transition, sounds: set[Any]) -> str:
    """An I follows the A of its own suffix: olmalı and okulları, not olmalu and okullaru."""
    if re.fullmatch("[^I]*A.*I.*", transition.surface_template):
        sounds = sounds | {_Sound.LastVowelUnrounded}
    return str(_generate_surface(transition, sounds))


def _add_missing_suffixes(lexicon: Any) -> None:
    def on(*ids: str) -> Any:
        return _graph.DictionaryItemIsAny(*(lexicon.id_dict[id_] for id_ in ids))

    _graph.vDeYeRoot_S.add(_graph.vAfterDoing_S, "yip", _graph.RootSurfaceIs("de"))
    _graph.vDeYeRoot_S.add(_graph.vWhen_S, "yince", _graph.RootSurfaceIsAny("de", "yi"))
    _graph.pP3sg_S.add(_graph.pDat_ST, "nA", on("ne_Pron_Ques", "nere_Pron_Ques"))
    _graph.pP3sg_S.add(_graph.pAcc_ST, "nI", on("ne_Pron_Ques", "nere_Pron_Ques"))
    _graph.pPnon_S.add(
        _graph.pEqu_ST, "cA", on("ben_Pron_Pers", "sen_Pron_Pers", "biz_Pron_Pers", "siz_Pron_Pers")
    )
    _graph.pReflexA2sg_S.remove_transitions_to(_graph.p3sg)  # `kendi` is a third person
    _graph.pReflexA3sg_S.add_empty(_graph.pP3sg_S)


@functools.cache
def _analyzer() -> Any:
    _repair_shared_state()
    _lexicon.infer_morphemic_attributes = _infer_attributes
    _graph.SuffixTransition.parse_conditions_from_template = _require_first_sound
    _graph.generate_surface = _search.generate_surface = _spell_suffix
    lines = list(_ADDED_WORDS)
    for name in _lexicon.RootLexicon.DEFAULT_DICTIONARY_RESOURCES:
        lines += (_lexicon.RootLexicon.RESOURCES_DIR / name).read_text("utf-8").split("\n")
    with contextlib.redirect_stdout(io.StringIO()):  # it prints each duplicate entry
        lexicon = _lexicon.RootLexicon.from_lines(lines)
    for item in lexicon.items:  # voice before doubling, whatever the hash seed: ret, reddi
        item.attributes = sorted(item.attributes, key=lambda attribute: attribute.value)
    morphotactics = _graph.TurkishMorphotactics(lexicon)
    _add_missing_suffixes(lexicon)
    return _search.RuleBasedAnalyzer(morphotactics)


def _root(stem_transition: Any) -> Root:
    item = stem_transition.dict_item
    return Root(
        stem_transition.surface,
        getattr(item, "reference_item", item).root,  # zeytinyağ stands for zeytinyağı
        item.primary_pos.value,
        item.secondary_pos.value or "",
        item.secondary_pos in (_Subtype.ProperNoun, _Subtype.Abbreviation),
        _graph.SearchPath.initial(stem_transition, ""),
    )


def dictionary_roots() -> Iterator[Root]:
    stems = _analyzer().stem_transitions
    for item in sorted(stems.lexicon.items, key=lambda item: item.id_):
        if item.primary_pos != _Pos.Punctuation:
            yield from map(_root, stems.generate_transitions(item))


def name_root(name: str, possessive: bool = False) -> Root:
    """A proper noun that is read as it is spelled. A possessive one takes -n-: Beyoğlu'na."""
    _analyzer()
    attributes = [_Root.CompoundP3sg] if possessive else []
    item = _lexicon.DictionaryItem(
        capitalize(name), name, _Pos.Noun, _Subtype.ProperNoun, attributes, name, 0
    )
    return _root(_graph.StemTransition(item, _graph.nounProper_S))


def with_number_suffixes(root: Root) -> Root:
    """A name that also takes the suffixes of digits, which zeyrek lacks: 3'üncü, 2'şer."""
    stem = root.path.stem_transition
    return _root(_graph.StemTransition(stem.dict_item, _name_or_number_state()))


@functools.cache
def _name_or_number_state() -> Any:
    start = _graph.MorphemeState("nameOrNumber", _graph.noun, pos_root=True)
    start.copy_outgoing_transitions_from(_graph.nounProper_S)
    for tag, template in (("Ord", "IncI"), ("Dist", "+şAr")):
        suffix = _graph.MorphemeState(tag, _graph.Morpheme(tag, tag, None), derivative=True)
        start.add(suffix.add_empty(_graph.numeralRoot_ST), template)
    return start


def follow(path: Path, transition: Transition) -> tuple[str, Path]:
    """The letters of a suffix after a path, and the longer path. Conditions are not checked."""
    sounds = path.phonetic_attributes
    surface = _spell_suffix(transition, sounds)
    if surface:
        sounds = _sounds_of(surface, tuple(sounds)) - {_Sound.CannotTerminate}
        if transition.last_template_token.type_ == "LAST_VOICED":
            sounds.add(_Sound.ExpectsConsonant)
        elif transition.last_template_token.type_ == "LAST_NOT_VOICED":
            sounds |= {_Sound.ExpectsVowel, _Sound.CannotTerminate}
    return surface, path.copy(_graph.SurfaceTransition(surface, transition), sounds)


def can_end(path: Path) -> bool:
    return bool(path.terminal) and _Sound.CannotTerminate not in path.sounds


def graph_transitions() -> list[Transition]:
    _analyzer()
    states = [value for value in vars(_graph).values() if isinstance(value, _graph.MorphemeState)]
    return [transition for state in states for transition in state.outgoing]


def reference_analyses(word: str) -> list[Analysis]:
    """What the repaired zeyrek's own search finds. It is slow, and is there to be compared with."""
    analyzer = _analyzer()
    plain = drop_circumflex(word)
    starts = [
        _graph.SearchPath.initial(stem, plain[len(stem.surface) :])
        for stem in analyzer.stem_transitions.prefix_matches(plain)
        if stem.dict_item.primary_pos != _Pos.Punctuation
    ]
    found = []
    for path in analyzer.search(starts):
        root = _root(path.stem_transition)
        pos, case, tags = describe(root.pos, [step.morpheme.id_ for step in path.transitions[1:]])
        ending = word[len(root.surface) :]
        found.append(Analysis(root.stem, pos, case, root.proper, tags, ending, True, root.pos))
    return list(dict.fromkeys(found))
