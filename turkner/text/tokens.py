"""Tokens with exact offsets.

A sentence is cut at spaces into chunks, and a chunk's tokens depend on that chunk alone, which
lets the tagger cache them. A sentence's last chunk carries `SENTENCE_END`, the only context needed.
"""

import re
from enum import StrEnum
from typing import NamedTuple

import regex

from turkner.text.abbreviations import ABBREVIATIONS, LONGEST_ABBREVIATION
from turkner.text.casing import APOSTROPHES, fold
from turkner.text.cleaning import clean
from turkner.text.sentences import split_clean

SENTENCE_END = "\t"
MAX_CHUNK_TOKENS = 2000  # what follows so many tokens without a space is junk, and one token


class Kind(StrEnum):
    WORD = "word"  # may hold digits (`s3n`, `50tl`), or end in its own full stop (`Dr.`)
    NUMBER = "number"  # also `3.`, `14:00`, `12.03.2021`
    SUFFIX = "suffix"  # with its apostrophe: `'de`
    PUNCTUATION = "punctuation"
    HANDLE = "handle"
    HASHTAG = "hashtag"
    URL = "url"
    EMAIL = "email"
    EMOTICON = "emoticon"
    EMOJI = "emoji"


class Token(NamedTuple):
    start: int
    end: int
    text: str  # as a reader sees it: letters composed, invisible characters dropped
    kind: Kind


Piece = tuple[int, str, Kind]

# Some apostrophes are letters to Unicode.
_LETTER = rf"[\p{{L}}--[{APOSTROPHES}]]"
_INNER = rf"[\p{{L}}\p{{M}}\p{{Nd}}--[{APOSTROPHES}\ufe0f\u20e3]]"
_APOSTROPHE = f"[{APOSTROPHES}]"
_BODY = rf"[{_INNER}_]"
# Without a path, a host is the name of a site: `sahibinden.com`. Endings are listed, and in lower
# case, since a full stop often lacks its space: `geldi.Ali/Veli`, `mah.no/5`.
_ENDINGS = (
    "com|net|org|edu|gov|info|biz|int|io|co|me|tv|fm|ly|gl|be|it|to|st|am|cc|gg|ai|eu|uk|us|ru|fr|"
    "de|nl|az|tr|gd|app|dev|xyz|link|site|online|blog|news|shop|store|page|istanbul"
)
_HOST = rf"""
    (?<![\w@-]) (?!\d{{1,3}}\.) (?:[\w-]{{1,63}}+\.){{1,5}}
    (?:{_ENDINGS}|COM|NET|ORG|TR) (?::\d{{2,5}})?
"""
_TOKEN = regex.compile(
    rf"""
      (?P<url> (?: (?i:https?://|www\.) | {_HOST} / ) [^\s<>"“”{APOSTROPHES}]* [\w/=\#] | <URL> )
    | (?P<email> (?<![\w.+-]) [\w.+-]{{1,64}}+ @ [\w-]{{1,63}}+ (?:\.[a-zA-Z]{{2,24}}+){{1,4}} )
    | (?P<handle> (?<!{_INNER}) @ {_BODY}++ )
    | (?P<hashtag> \# (?=\d{{0,8}}+{_LETTER}) {_BODY}++ )
    | (?P<suffix> (?<=[{_INNER}.)"”®™%$€₺+!]) {_APOSTROPHE}{{1,2}} {_LETTER} {_INNER}*+ )
    | (?P<emoticon>
          (?: [:;=] ['-]? (?: \)++ | \(++ | [DdPp]++ | [Oo|*/Ss3] )
            | <3++ | \^_*+\^ | -_++- | [xX]D++ )
          (?!{_INNER}) )
    | (?P<number>
          \d{{1,3}} \. (?![\d.{SENTENCE_END}])
        | \d++ (?:[.,:/]\d++)*+ (?!{_LETTER}) )
    | (?P<word>
          (?: {_LETTER} \. (?!\.) ){{2,8}} (?: {_LETTER} (?!{_INNER}) )?
        | (?: \p{{Lu}} | [IVX]{{2,5}} ) \. (?![.{SENTENCE_END}]) (?: \p{{Lu}} (?!{_INNER}) )?
        | (?: \d++ (?:[.,:]\d++)*+ | \$(?={_LETTER})
            | [ODLNMdl] {_APOSTROPHE} (?=\p{{Lu}}\p{{Ll}})
            | [Oo] {_APOSTROPHE} (?![Nn][UuDdAa]|[Yy]|[Dd][Uu]) (?={_LETTER}{{4}}) )?
          {_LETTER} (?: {_INNER}++ | [$&](?={_LETTER}) )*+
          (?: {_APOSTROPHE} (?: s | (?<=[Kk]ur.)[aâ]n ) (?!{_INNER}) )? )
    | (?P<emoji> \p{{Regional_Indicator}}{{1,2}}
        | [\p{{ExtPict}}--[®™©]] (?: [\p{{EMod}}\p{{M}}] | \u200d \p{{ExtPict}}? )*+ )
    | (?P<punctuation> \.{{2,}}+ | [!?]++ | \S [\p{{M}}]*+ )
    """,
    regex.VERBOSE | regex.V1,
)
_KINDS = {kind.value: kind for kind in Kind}
# Nine chunks in ten are a Turkish word, perhaps with a suffix and a mark on each side.
_PLAIN = re.compile(
    rf"""(["“‘'(]?)(?![xX]|\w{{2,{LONGEST_ABBREVIATION}}}\.)([a-zA-ZçğıöşüÇĞİÖŞÜ]{{2,}}+)"""
    rf"""(['’](?!s|an)[a-zçğıöşü]++)?([,.;:?!"”’')])?{SENTENCE_END}?"""
)
_WORD, _SUFFIX, _PUNCTUATION = Kind.WORD, Kind.SUFFIX, Kind.PUNCTUATION


def split_chunks(chunks: list[str]) -> tuple[list[int], list[int], list[str], list[Kind]]:
    """Where each chunk's tokens end in the three lists of their offsets, texts and kinds."""
    ends, offsets, texts, kinds = [], [], [], []
    for chunk, plain in zip(chunks, map(_PLAIN.fullmatch, chunks), strict=True):
        if plain is None:
            for offset, text, kind in split_any_chunk(chunk):
                offsets.append(offset)
                texts.append(text)
                kinds.append(kind)
        else:
            opening, word, suffix, mark = plain.groups()
            if opening:
                offsets.append(0)
                texts.append(opening)
                kinds.append(_PUNCTUATION)
            offsets.append(len(opening))
            texts.append(word)
            kinds.append(_WORD)
            if suffix:
                offsets.append(plain.start(3))
                texts.append(suffix)
                kinds.append(_SUFFIX)
            if mark:
                offsets.append(plain.start(4))
                texts.append(mark)
                kinds.append(_PUNCTUATION)
        ends.append(len(texts))
    return ends, offsets, texts, kinds


def split_chunk(chunk: str) -> list[Piece]:
    """The offset, text and kind of each token in a run of clean text without spaces."""
    _, offsets, texts, kinds = split_chunks([chunk])
    return list(zip(offsets, texts, kinds, strict=True))


def split_any_chunk(chunk: str) -> list[Piece]:
    """What `split_chunk` gives, without its short cut."""
    pieces: list[Piece] = []
    for match in _TOKEN.finditer(chunk):
        start, text = match.start(), match[0]
        if len(pieces) == MAX_CHUNK_TOKENS:
            return [*pieces, (start, chunk[start:].removesuffix(SENTENCE_END), _PUNCTUATION)]
        if text == "." and pieces and fold(pieces[-1][1]) in ABBREVIATIONS:
            word_start, word, _ = pieces[-1]
            if word_start + len(word) == start:
                pieces[-1] = (word_start, word + ".", _WORD)
                continue
        pieces.append((start, text, _KINDS[match.lastgroup or ""]))
    return pieces


def split_at_spaces(text: str) -> list[str]:
    """The chunks of clean text, empty ones too, so that their lengths give their offsets."""
    return text.replace("\n", " ").split(" ")


def tokenize_sentences(text: str) -> list[list[Token]]:
    """The tokens of each sentence."""
    cleaned = clean(text)
    sentences = []
    for position, end in split_clean(cleaned.text):
        tokens = []
        for chunk in split_at_spaces(cleaned.text[position:end] + SENTENCE_END):
            for offset, piece, kind in split_chunk(chunk):
                start = position + offset
                tokens.append(Token(start, start + len(piece), piece, kind))
            position += len(chunk) + 1
        if cleaned.edit_ends:
            tokens = [Token(*cleaned.original_span(t.start, t.end), t.text, t.kind) for t in tokens]
        sentences.append(tokens)
    return sentences


def tokenize(text: str) -> list[Token]:
    return [token for sentence in tokenize_sentences(text) for token in sentence]
