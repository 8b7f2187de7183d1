"""Turkish drops a subject that the reader knows: `1952'de İstanbul'da doğdu.`

Such a sentence is read again with the document's person written before it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from turkner.doc import VALUE_LABELS, Doc, Entity, Relation
from turkner.morphology.analysis import Analysis
from turkner.names.linking import text_names
from turkner.relations.candidates import entity_groups
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.words import AnalyzedWord, read_words
from turkner.text.casing import fold, lower

_RELATIVES = frozenset({"kin", "spouse"})
_SPEAKERS = frozenset({"A1sg", "A2sg", "A1pl", "A2pl", "A3pl"})
_NO_SUBJECT_BEFORE = frozenset(
    "ile ve veya tarafından için gibi kadar hakkında adlı adında isimli isminde olarak "
    "dönemi döneminde yerine yönetiminde başkanlığında".split()
)
# Nouns by which a text goes on about its person: `Ünlü yazar 2010'da öldü.`
_PERSON_NOUNS = frozenset(
    "yazar şair sanatçı oyuncu şarkıcı müzisyen ressam besteci yönetmen futbolcu sporcu "
    "basketbolcu siyasetçi politikacı gazeteci düşünür bilgin alim âlim filozof romancı usta "
    "aktör aktris işadamı akademisyen".split()
)
# Nouns by which a text turns to someone or something else: `Şirket 1987'de kuruldu.`
_OTHERS = frozenset(
    "şirket firma banka holding kurum kuruluş parti kulüp takım dernek vakıf örgüt grup mahkeme "
    "bakanlık belediye sanık mağdur şüpheli zanlı maktul davacı davalı tanık".split()
)
# Nouns that stand bare without being a subject.
_ADVERBIAL = frozenset(
    "yıl sene ay hafta gün sezon süre dönem zaman kez defa sonra önce dün bugün sabah akşam gece "
    "yaz kış tekrar sonuç dolayı beri boyunca".split()
)
_HONORIFICS = frozenset({"bey", "hanım", "efendi", "paşa", "hoca", "hatun", "sultan", "han", "ağa"})
_PEOPLE = frozenset({"kişi", "kadın", "adam", "çocuk", "bebek", "asker", "herkes", "insan"})
_MANY = frozenset({"birçok", "onlarca", "yüzlerce", "binlerce", "kadar", "yakın"})
_AS_WORDS = ("TITLE", "NORP", "EVENT", "LAW")  # so that asking for them changes no link
_QUOTATION = re.compile(r'"[^"\n]*"?|“[^“”\n]*”?')  # an open one ends with its paragraph
_OURS = frozenset({"P1sg", "P1pl", "A1sg", "A1pl"})
_SURE = 0.55  # a guessed subject is one more doubt, so weaker relations are left out
_END = AnalyzedWord(0, 0, "", Analysis("", "", "", False, "", "", False, ""))


class Restored(NamedTuple):
    doc: Doc  # one sentence; its first entity is the person
    indexes: list[int]  # of its entities, among the document's
    partners: list[int]  # those whose relations to the person count

    def own(self, found: list[Relation]) -> Iterator[Relation]:
        """The person's relations in this sentence, by the document's indexes."""
        for relation in (relation for relation in found if (relation.score or 0) >= _SURE):
            head, tail = self.indexes[relation.head], self.indexes[relation.tail]
            if 0 in (relation.head, relation.tail) and (
                head in self.partners or tail in self.partners
            ):
                role = None if relation.role is None else self.indexes[relation.role]
                yield replace(relation, head=head, tail=tail, role=role)


def _words(doc: Doc, span: range, members: list[int], lexicon: Lexicon) -> list[AnalyzedWord]:
    """A word's `entity` is its index in the document."""
    members = [member for member in members if doc.entities[member].label not in _AS_WORDS]
    sentence = Doc(doc.text[span.start : span.stop], _moved(doc, members, -span.start))
    words: list[AnalyzedWord] = []
    for word in read_words(sentence, lexicon.analyze)[0]:
        if word.entity is not None:
            words.append(word._replace(entity=members[word.entity]))
        elif word.text in _HONORIFICS and words and words[-1].entity is not None:
            if word.end - word.start > len(word.text):  # the suffix of `Aliye Hanım'la`
                words[-1] = words[-1]._replace(analysis=word.analysis)
        else:
            words.append(word)
    return words


def _moved(doc: Doc, members: list[int], shift: int) -> list[Entity]:
    entities = (doc.entities[member] for member in members)
    return [
        Entity(e.start + shift, e.end + shift, e.label, e.text, e.score, e.name) for e in entities
    ]


def _windows(words: list[AnalyzedWord]) -> Iterator[tuple[AnalyzedWord, ...]]:
    return zip([_END, *words], words, [*words[1:], _END], strict=False)


def _is_bare_noun(word: AnalyzedWord) -> bool:
    return word.analysis.pos == "Noun" and word.analysis.case in ("", "Nom")


def _is_relative(word: AnalyzedWord, lexicon: Lexicon) -> bool:
    return word.is_possessed and lexicon.cue(word.text, word.stem) in _RELATIVES


def _named_subject(words: list[AnalyzedWord], people: set[int], lexicon: Lexicon) -> int | None:
    """The person whom a sentence is about, unless it brings them in as another's: `Hocası Ali`."""
    for place, (before, word, after) in enumerate(_windows(words)):
        if _is_relative(word, lexicon) or (
            place == 0 and word.is_possessed and after.entity in people
        ):
            return None
        is_subject = _is_bare_noun(word) and after.text not in _NO_SUBJECT_BEFORE
        if word.entity in people and is_subject and before.text not in ("ve", "ile"):
            return word.entity
    return None


def _could_be_subject(before: AnalyzedWord, word: AnalyzedWord, after: AnalyzedWord) -> bool:
    """Whether a noun without a case ending is neither part of a compound nor of the predicate."""
    if after.text in _NO_SUBJECT_BEFORE or after.stem == "ol" or after.text in (".", ""):
        return False
    if word.entity is not None:
        is_modifier = after.analysis.pos == "Noun" or after.text in ("genel", "teknik")
        return after.entity is None and not is_modifier and after.text not in ("(", ")")
    is_counted = before.text[:1].isdecimal() or before.analysis.pos == "Num" or before.text in _MANY
    is_counted = is_counted and before.entity is None and not after.is_possessed
    if "A3pl" in word.tags or word.stem in _PEOPLE or is_counted:
        return True
    is_object = after.analysis.root_pos == "Verb" and before.analysis.case != "Gen"
    return not is_object and (
        after.text == ","
        or after.entity is not None
        or (word.is_possessed and not after.is_possessed)
    )


def _overt_subject(doc: Doc, words: list[AnalyzedWord], surname: str) -> AnalyzedWord | None:
    """A noun that could be the subject, other than a way of speaking of the person."""
    is_counting = any(word.text in _MANY for word in words)
    for before, word, after in _windows(words):
        if not _is_bare_noun(word):
            continue
        if is_counting and not _PERSON_NOUNS.isdisjoint((word.text, word.stem)):
            return word
        is_date = word.entity is not None and doc.entities[word.entity].label in VALUE_LABELS
        is_described = before.analysis.pos in ("", "Adj")
        is_person = word.text == surname or (word.stem in _PERSON_NOUNS and is_described)
        if is_date or is_person or word.stem in _ADVERBIAL:
            continue
        if _could_be_subject(before, word, after):
            return word
    return None


def _tells_of_its_subject(words: list[AnalyzedWord], lexicon: Lexicon) -> bool:
    """The sentence ends as in `doğdu`, not as in `doğdum`, `doğduğu söyleniyor` or `söyledi`."""
    *rest, last = [_END, *(word for word in words if word.analysis.pos)]
    if lexicon.cue(last.text, last.stem) == "say" or any(
        word.analysis.root_pos == "Verb" and not _OURS.isdisjoint(word.tags) for word in rest
    ):
        return False
    is_report = "Pass" in last.tags and any("PastPart" in word.tags for word in rest[-2:])
    return last.analysis.pos == "Verb" and _SPEAKERS.isdisjoint(last.tags[-2:]) and not is_report


def _restored(doc: Doc, person: int, joint: str, span: range, members: list[int]) -> Doc:
    name, sentence = doc.entities[person].text, doc.text[span.start : span.stop]
    moved = _moved(doc, members, len(name + joint) - span.start)
    text = name + joint + lower(sentence[0]) + sentence[1:]
    return Doc(text, [Entity(0, len(name), "PERSON", name, doc.entities[person].score), *moved])


def link_document(doc: Doc, lexicon: Lexicon) -> tuple[list[str], list[Restored]]:
    """Each entity's name, with surnames in full, and the sentences that lack a subject.

    The document's person is the latest one who was a sentence's subject.
    """
    names = text_names(doc)
    people = {index for index, entity in enumerate(doc.entities) if entity.label == "PERSON"}
    person: int | None = None
    restored = []
    quote_edges = [edge for found in _QUOTATION.finditer(doc.text) for edge in found.span()]
    for start, end, members in entity_groups(doc) if people else ():
        if _is_speech(doc.text, start, end, quote_edges):
            continue
        span, named = range(start, end), [member for member in members if member in people]
        if person is not None and not named and _turns_away(doc.text[start:end]):
            person = None
            continue
        is_needed = named or (person is not None and members)
        words = _words(doc, span, members, lexicon) if is_needed else []
        if not words:
            continue
        if _is_relative(words[0], lexicon):
            # `Babası Ali 1980'de öldü` tells of the person only who the father was.
            if person is not None:
                again = _restored(doc, person, "'in ", span, members)
                restored.append(Restored(again, [person, *members], named))
        elif (subject := _named_subject(words, people, lexicon)) is not None:
            person = subject
        elif words[0].entity in people and words[0].analysis.case == "Gen":
            person = words[0].entity
        elif person is not None:
            overt = _overt_subject(doc, words, lower(names[person].rpartition(" ")[2]))
            is_named = any(_may_be(names[member], names[person]) for member in named)
            if overt is words[0] and overt.entity is not None:
                person = None  # the text has turned to a place or an organization
            elif overt is None and not is_named and _tells_of_its_subject(words, lexicon):
                again = _restored(doc, person, ", ", span, members)
                restored.append(Restored(again, [person, *members], members))
    return names, restored


def _turns_away(sentence: str) -> bool:
    return lower(sentence.partition(" ")[0]).rstrip(",") in _OTHERS


def _is_speech(text: str, start: int, end: int, quote_edges: list[int]) -> bool:
    """A sentence that starts in a quotation is another's words, unless that is a work's title."""
    passed = bisect_right(quote_edges, start)
    if passed % 2 == 0:
        return False
    opened, closed = quote_edges[passed - 1], quote_edges[passed]
    return opened < start or closed >= end or text[closed - 2] in ".!?,"


def _may_be(name: str, full_name: str) -> bool:
    return f" {fold(full_name)}".endswith(f" {fold(name)}")
