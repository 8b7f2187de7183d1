"""Sentences as one array of tokens, in which an entity with its suffix is a single token."""

import re
import struct
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from turkner.lexicon.keys import word_key
from turkner.relations.candidates import Sentence
from turkner.relations.default.lexicon import Entry, Lexicon
from turkner.store import Array
from turkner.text.casing import APOSTROPHES, lower
from turkner.text.cleaning import clean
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
_EDGES = bytes(_ROW.size * MARGIN)
_PUNCTUATION = {",": Role.COMMA, "(": Role.OPEN, ")": Role.CLOSE, "[": Role.OPEN, "]": Role.CLOSE}
_CONJUNCTIONS = frozenset({"ve", "ile", "veya", "and", "or"})
_CASES = ("Loc", "Abl", "Dat", "Acc", "Gen", "Ins", "With", "Equ")
_TOLD = frozenset(
    "Loc Abl Dat Acc Gen Ins With Rel Ness P3sg P3pl P1sg P1pl A3pl Cop PastPart PresPart".split()
)
_UNREAL = frozenset("Neg Unable Fut FutPart Neces Opt Desr Cond".split())
_LIGHT = frozenset("ol et yap değil gel getir seç ata al ver gör giy bulun".split())
_INTENDS = frozenset(
    "iste planla hedef hedefle amaçla düşün bekle hazırla um öngör reddet ret vazgeç tasarla "
    "için üzere gerek niyet plan hayal teklif öner".split()
)


def text_hash(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


class _Grammar(NamedTuple):
    role: Role
    mood: int
    tag: str
    case: str


@lru_cache(maxsize=_CACHED)
def _grammar(tags: str) -> _Grammar:
    root, pos, *suffixes = tags.split("+")
    role = Role.POSSESSED if "P3sg" in suffixes or "P3pl" in suffixes else Role.WORD
    mood = 0
    if root == "Verb" and "Agt" not in suffixes:
        role = Role.VERB if pos == "Verb" else Role.CLAUSE
        if "Inf1" in suffixes and "Loc" in suffixes:  # `yaşamaktadır` is a plain present tense
            suffixes = [suffix for suffix in suffixes if suffix in _UNREAL]
        if not _UNREAL.isdisjoint(suffixes) or ("Able" in suffixes and "Aor" in suffixes):
            mood = Mood.UNREAL
        if "Inf1" in suffixes or "Inf2" in suffixes:
            mood |= Mood.INFINITIVE
    elif pos == "Verb":
        role = Role.VERB
    case = next((suffix for suffix in reversed(suffixes) if suffix in _CASES), "")
    return _Grammar(role, mood, "+".join([root, pos, *filter(_TOLD.__contains__, suffixes)]), case)


class Reader:
    """Nearly all that is known of a token depends on its chunk alone, and is cached as bytes."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._chunk = lru_cache(_CACHED)(self._read_chunk)
        self._entity = lru_cache(_CACHED)(self._read_entity)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reader, (self.lexicon,)

    def _entry(self, text: str, kind: Kind) -> Entry:
        if kind is Kind.SUFFIX:
            return self.lexicon.look_up("'" + lower(text.lstrip(APOSTROPHES)))
        if kind is Kind.WORD:
            return self.lexicon.look_up(lower(text))
        return Entry(word_key(text, kind), f"{kind.value}+", (0, 0, 0))

    def _read_word(self, text: str, kind: Kind) -> bytes:
        stem, tags, clusters = self._entry(text, kind)
        role, mood, tag, case = _grammar(tags)
        form = lower(text) if kind is Kind.WORD else word_key(text, kind)
        if kind is Kind.PUNCTUATION:
            role, tag = _PUNCTUATION.get(text, Role.MARK), stem
        elif form in _CONJUNCTIONS:
            role, tag = Role.AND, form
        if text.istitle():  # `Yılmaz` and `Gelecek` are names more often than verbs
            mood = 0
        mood |= Mood.LIGHT * (stem in _LIGHT) | Mood.INTENDS * (stem in _INTENDS)
        if form.startswith("değil"):
            role, mood = Role.VERB, Mood.UNREAL | Mood.LIGHT
        hashes = map(text_hash, (form, stem, tag, case))
        cue = text_hash(self.lexicon.cue(form, stem))
        return _ROW.pack(role, mood, *hashes, *clusters, cue, text_hash(stem), 0, 0, text.istitle())

    def _read_chunk(self, chunk: str) -> bytes:
        parts = (chunk,) if chunk.isalpha() else clean(chunk).text.split()
        return b"".join(
            [self._read_word(text, kind) for part in parts for _, text, kind in split_chunk(part)]
        )

    def _read_entity(self, label: str, text: str, suffix: str) -> bytes:
        if not suffix and (inner := _SUFFIX_INSIDE.search(text)):
            text, suffix = text[: inner.start()], inner[1]
        name = lower(clean(text).text)
        words = name.split() or [""]
        last = words[-1]
        if last.isalpha():
            stem, tags, clusters = self.lexicon.look_up(last)
        else:
            stem, tags, clusters = word_key(last), "Unk+Unk", (0, 0, 0)
        if suffix:
            tags = self._entry(suffix, Kind.SUFFIX).tags
        elif text.rpartition(" ")[2][:1].isupper():
            tags = "Unk+Unk"  # a capitalized name takes its suffixes after an apostrophe
        _, _, tag, case = _grammar(tags)
        shape = f"{min(len(words), 4)}{text.isupper()}{',' in text}{sum(map(str.isdecimal, words))}"
        texts = (label + "".join(tag.split("+")[2:]), label, label + case, case)
        names = (self.lexicon.cue(last, stem), stem, word_key(words[0]), name, shape)
        return _ROW.pack(Role.ENTITY, 0, *map(text_hash, texts), *clusters, *map(text_hash, names))

    def read(self, sentences: Sequence[Sentence]) -> Tokens:
        rows = [_EDGES]
        chunk = self._chunk
        for doc, position, end, _, entities, _ in sentences:
            text = doc.text
            for entity in entities:
                rows += map(chunk, text[position : entity.start].split())
                suffix = _SUFFIX.match(text, entity.end, end)
                rows.append(self._entity(entity.label, entity.text, suffix[1] if suffix else ""))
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
