"""Sentences as one array of tokens, in which an entity with its suffix is a single token."""

import re
import struct
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from turkner.lexicon.keys import word_key
from turkner.relations import verbs
from turkner.relations.candidates import Sentence
from turkner.relations.default.lexicon import Lexicon
from turkner.store import Array
from turkner.text.casing import APOSTROPHES, lower
from turkner.text.cleaning import clean, is_clean
from turkner.text.tokens import Kind, split_chunk

MARGIN = 3  # edge tokens around each sentence, so that no window reaches into the next
_CACHED = 2**17
_SUFFIX = re.compile(rf"(?:[{APOSTROPHES}]{{1,2}}| ?[\"”{APOSTROPHES}] ?(?=n[ıiuü]n\b))([^\W\d_]+)")
_SUFFIX_INSIDE = re.compile(rf"[{APOSTROPHES}]([a-zçğıöşü]{{1,12}})$")


class Role(IntEnum):
    EDGE = 0
    ENTITY = 1
    VERB = 2  # finite, or a noun with a copula
    CLAUSE = 3  # a participle, converb or verbal noun
    COMMA = 4
    AND = 5
    OPEN = 6
    CLOSE = 7
    MARK = 8
    POSSESSED = 9  # `başkanı`, `ilçesinde`: the head of a compound
    WORD = 10


class Mood(IntEnum):
    """Bits that tell a fact from what is denied, planned or wished."""

    UNREAL = 1
    LIGHT = 2  # takes its meaning from the word before it: `mezun olmadı`
    INFINITIVE = 4
    INTENDS = 8  # makes an infinitive before it unreal: `kurmayı planlıyor`


class Tokens(NamedTuple):
    """Each field but `role` and `mood` is a hash."""

    role: Array
    mood: Array
    form: Array  # of an entity: its type and suffix tags
    stem: Array  # of an entity: its type
    tag: Array
    case: Array
    coarse: Array  # this and the next four describe an entity by its last word
    middle: Array
    fine: Array
    cue: Array  # 0 for a word that signals nothing
    head: Array
    opening: Array  # an entity's first word
    name: Array
    shape: Array


_ROW = struct.Struct(f"={len(Tokens._fields)}I")
_GRAMMAR, _NAME = struct.Struct("=6I"), struct.Struct("=8I")  # its two halves
_EDGES = bytes(_ROW.size * MARGIN)
_PUNCTUATION = {",": Role.COMMA, "(": Role.OPEN, ")": Role.CLOSE, "[": Role.OPEN, "]": Role.CLOSE}
_CONJUNCTIONS = frozenset({"ve", "ile", "veya", "and", "or"})
_CASES = ("Loc", "Abl", "Dat", "Acc", "Gen", "Ins", "With", "Equ")
_TOLD = frozenset(
    "Loc Abl Dat Acc Gen Ins With Rel Ness P3sg P3pl P1sg P1pl A3pl Cop PastPart PresPart".split()
)
_UNREAL = frozenset("Neg Unable Fut FutPart Neces Opt Desr Cond".split())
_MOODS = {
    **dict.fromkeys(verbs.DENYING_BACKWARDS, Mood.LIGHT.value),
    **dict.fromkeys(verbs.INTENDING, Mood.INTENDS.value),
    "değil": Mood.UNREAL | Mood.LIGHT,
}


def text_hash(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


class _Grammar(NamedTuple):
    role: int
    mood: int
    tag: int
    case: int


@cache
def _told(tags: str) -> tuple[str, str]:
    """The suffixes that matter to a relation, and the case."""
    suffixes = tags.split("+")[2:]
    if "Inf1" in suffixes and "Loc" in suffixes:  # `yaşamaktadır` is a plain present tense
        return "", ""
    case = next((suffix for suffix in reversed(suffixes) if suffix in _CASES), "")
    return "+".join(filter(_TOLD.__contains__, suffixes)), case


@cache
def _grammar(tags: str) -> _Grammar:
    root, pos, *suffixes = tags.split("+")
    told, case = _told(tags)
    role = Role.POSSESSED if "P3" in told else Role.WORD
    mood = 0
    if root == "Verb" and "Agt" not in suffixes:
        role = Role.VERB if pos == "Verb" else Role.CLAUSE
        if not _UNREAL.isdisjoint(suffixes) or ("Able" in suffixes and "Aor" in suffixes):
            mood = Mood.UNREAL
        if pos != "Verb" and ("Inf1" in suffixes or "Inf2" in suffixes):
            mood |= Mood.INFINITIVE
    elif pos == "Verb":
        role = Role.VERB
    return _Grammar(int(role), int(mood), text_hash(f"{root}+{pos}+{told}"), text_hash(case))


@lru_cache(_CACHED)
def _entity_grammar(label: str, tags: str) -> bytes:
    told, case = _told(tags)
    return _GRAMMAR.pack(Role.ENTITY, 0, *map(text_hash, (label + told, label, label + case, case)))


class Reader:
    """Nearly all that is known of a token depends on its chunk alone, and is cached as bytes."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # Emptied when full: keeping the order of use would slow every hit.
        self._chunk = cache(self._read_chunk)
        self._symbol = cache(self._read_symbol)
        self._entity = cache(self._read_entity)
        self._name = cache(self._read_name)
        self._suffix = cache(lambda ending: lexicon.look_up("'" + lower(ending))[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return Reader, (self.lexicon,)

    def _read_word(self, text: str) -> bytes:
        word = lower(text)
        stem, tags, clusters = self.lexicon.look_up(word)
        role, mood, tag, case = _grammar(tags)
        form, root, is_title = crc32(word.encode()), crc32(stem.encode()), text.istitle()
        if word in _CONJUNCTIONS:
            role, tag = Role.AND, form
        # `Yılmaz` and `Gelecek` are names more often than verbs.
        mood = (0 if is_title else mood) | _MOODS.get(stem, 0)
        cue = crc32(self.lexicon.cue(word, stem).encode())
        return _ROW.pack(role, mood, form, root, tag, case, *clusters, cue, root, 0, 0, is_title)

    def _read_symbol(self, text: str, kind: Kind) -> bytes:
        role, mood, tag, case = _grammar(
            self._suffix(text[1:]) if kind is Kind.SUFFIX else f"{kind.value}+"
        )
        key = text_hash(word_key(text, kind))
        if kind is Kind.PUNCTUATION:
            role, tag = _PUNCTUATION.get(text, Role.MARK), key
        return _ROW.pack(role, mood, key, key, tag, case, 0, 0, 0, 0, key, 0, 0, 0)

    def _read_chunk(self, chunk: str) -> bytes:
        if chunk.isalpha():
            return self._read_word(chunk)
        if chunk[-1] in ",." and len(chunk) > 6 and chunk[:-1].isalpha():  # too long to be `Prof.`
            return self._chunk(chunk[:-1]) + self._chunk(chunk[-1])
        return b"".join(
            [
                (self._chunk if text.isalpha() else self._read_word)(text)
                if kind is Kind.WORD
                else self._symbol(text, kind)
                for part in (chunk if is_clean(chunk) else clean(chunk).text).split()
                for _, text, kind in split_chunk(part)
            ]
        )

    def _read_name(self, text: str) -> tuple[bytes, str]:
        """The second half of an entity's row, and the tags of a suffix typed without apostrophe."""
        written = (text if is_clean(text) else clean(text).text).split() or [""]
        name = lower(" ".join(written))
        last = name.rpartition(" ")[2]
        stem, tags, clusters = self.lexicon.look_up(last if last.isalpha() else word_key(last))
        shape = (
            f"{min(len(written), 4)}{text.isupper()}{',' in text}{sum(map(str.isdecimal, written))}"
        )
        names = (self.lexicon.cue(last, stem), stem, word_key(written[0]), name, shape)
        # A capitalized name takes its suffixes after an apostrophe.
        return _NAME.pack(*clusters, *map(text_hash, names)), tags if written[-1].islower() else ""

    def _read_entity(self, label: str, text: str, ending: str | None) -> bytes:
        if not ending and (inner := _SUFFIX_INSIDE.search(text)):
            text, ending = text[: inner.start()], inner[1]
        name, tags = self._name(text)
        return _entity_grammar(label, self._suffix(ending) if ending else tags) + name

    def read(self, sentences: Sequence[Sentence]) -> Tokens:
        rows = [_EDGES]
        for cached in (self._chunk, self._symbol, self._entity, self._name, self._suffix):
            if cached.cache_info().currsize > _CACHED:
                cached.cache_clear()
        chunk = self._chunk
        for doc, position, end, _, entities, _ in sentences:
            text = doc.text
            for entity in entities:
                rows += map(chunk, text[position : entity.start].split())
                suffix = _SUFFIX.match(text, entity.end, end)
                rows.append(self._entity(entity.label, entity.text, suffix and suffix[1]))
                position = max(position, suffix.end() if suffix else entity.end)
            rows += map(chunk, text[position:end].split())
            rows.append(_EDGES)
        table = np.frombuffer(b"".join(rows), np.uint32).reshape(-1, len(Tokens._fields))
        return _hide_unreal(Tokens(*table.T.astype(np.uint64, order="C")))


def _hide_unreal(tokens: Tokens) -> Tokens:
    """Blank the words of what is denied or planned, so that `doğmadı` is no evidence of a birth."""
    unreal, light, infinitive, intends = (tokens.mood & np.uint64(bit) > 0 for bit in Mood)
    unreal[:-1] |= infinitive[:-1] & (intends | unreal)[1:]
    is_word = np.isin(tokens.role, (Role.WORD, Role.POSSESSED, Role.CLAUSE))
    for _ in range(2):
        unreal[:-1] |= is_word[:-1] & (unreal & light)[1:]
    for column in (
        tokens.form,
        tokens.stem,
        tokens.head,
        tokens.coarse,
        tokens.middle,
        tokens.fine,
        tokens.cue,
    ):
        column[unreal] = text_hash("<unreal>")
    tokens.mood[:] = unreal
    return tokens
