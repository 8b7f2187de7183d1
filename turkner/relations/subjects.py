"""Turkish drops a subject that the reader knows: `1952'de İstanbul'da doğdu.`

Such a sentence is read again with the document's person written before it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from turkner.doc import VALUE_LABELS, Doc, Entity, Relation
from turkner.names.linking import text_names
from turkner.relations.candidates import entity_groups
from turkner.relations.default.lexicon import Lexicon
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind, tokenize

_RELATIVES = frozenset({"kin", "spouse"})
_OBLIQUE = frozenset({"Acc", "Dat", "Loc", "Abl", "Gen", "Ins", "Equ"})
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
# Nouns that stand bare without being a subject.
_ADVERBIAL = frozenset(
    "yıl sene ay hafta gün sezon süre dönem zaman kez defa sonra önce dün bugün sabah akşam gece "
    "yaz kış tekrar sonuç dolayı beri boyunca".split()
)
_HONORIFICS = frozenset({"bey", "hanım", "efendi", "paşa", "hoca", "hatun", "sultan", "han", "ağa"})
_PEOPLE = frozenset({"kişi", "kadın", "adam", "çocuk", "bebek", "asker", "herkes", "insan"})
_MANY = frozenset({"birçok", "onlarca", "yüzlerce", "binlerce", "kadar", "yakın"})
_SURE = 0.5  # a guessed subject is one more doubt, so weaker relations are left out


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


class _Word(NamedTuple):
    text: str
    stem: str
    tags: list[str]
    entity: int | None  # an entity with its suffix is one word

    @property
    def is_bare_noun(self) -> bool:
        return self.tags[1:2] == ["Noun"] and _OBLIQUE.isdisjoint(self.tags)

    @property
    def is_possessed(self) -> bool:
        return "P3sg" in self.tags or "P3pl" in self.tags


_END = _Word("", "", [], None)


def _words(doc: Doc, start: int, end: int, members: list[int], lexicon: Lexicon) -> list[_Word]:
    words: list[_Word] = []
    waiting = members[::-1]
    for token in tokenize(doc.text[start:end]):
        at, text = start + token.start, lower(token.text)
        while waiting and doc.entities[waiting[-1]].end <= at:
            waiting.pop()
        if waiting and doc.entities[waiting[-1]].start <= at:
            if not words or words[-1].entity != waiting[-1]:
                words.append(_Word(text, "", ["Noun", "Noun"], waiting[-1]))
        elif token.kind is Kind.SUFFIX and words:
            words[-1] = words[-1]._replace(tags=lexicon.look_up("'" + text[1:])[1].split("+"))
        elif text in _HONORIFICS and words and words[-1].entity is not None:
            continue  # the suffix or postposition after `Aliye Hanım` is the name's
        elif token.kind is Kind.WORD:
            stem, tags, _ = lexicon.look_up(text)
            words.append(_Word(text, stem, tags.split("+"), None))
        else:
            words.append(_Word(text, "", [], None))
    return words


def _windows(words: list[_Word]) -> Iterator[tuple[_Word, _Word, _Word]]:
    return zip([_END, *words], words, [*words[1:], _END], strict=False)


def _is_relative(word: _Word, lexicon: Lexicon) -> bool:
    return word.is_possessed and lexicon.cue(word.text, word.stem) in _RELATIVES


def _named_subject(words: list[_Word], people: set[int], lexicon: Lexicon) -> int | None:
    """The person whom a sentence is about, unless it brings them in as another's: `Hocası Ali`."""
    for place, (before, word, after) in enumerate(_windows(words)):
        if _is_relative(word, lexicon) or (
            place == 0 and word.is_possessed and after.entity in people
        ):
            return None
        is_subject = word.is_bare_noun and after.text not in _NO_SUBJECT_BEFORE
        if word.entity in people and is_subject and before.text not in ("ve", "ile"):
            return word.entity
    return None


def _could_be_subject(before: _Word, word: _Word, after: _Word) -> bool:
    """Whether a noun without a case ending is neither part of a compound nor of the predicate."""
    if after.text in _NO_SUBJECT_BEFORE or after.stem == "ol" or after.text in (".", ""):
        return False
    is_counted = before.text[:1].isdecimal() or before.tags[1:2] == ["Num"] or before.text in _MANY
    if word.entity is None and (
        "A3pl" in word.tags or word.stem in _PEOPLE or (is_counted and not after.is_possessed)
    ):
        return True
    if word.entity is not None:
        return after.entity is None and after.tags[1:2] != ["Noun"] and after.text not in ("(", ")")
    is_object = after.tags[:1] == ["Verb"] and "Gen" not in before.tags
    return not is_object and (
        after.text == ","
        or after.entity is not None
        or (word.is_possessed and not after.is_possessed)
    )


def _overt_subject(doc: Doc, words: list[_Word], surname: str) -> _Word | None:
    """A noun that could be the subject, other than a way of speaking of the person."""
    is_counting = any(word.text in _MANY for word in words)
    for before, word, after in _windows(words):
        is_date = word.entity is not None and doc.entities[word.entity].label in VALUE_LABELS
        if is_counting and word.is_bare_noun and word.stem in _PERSON_NOUNS:
            return word
        is_described = before.tags[1:2] in ([], ["Adj"])
        is_person = word.text == surname or (word.stem in _PERSON_NOUNS and is_described)
        if (
            word.is_bare_noun
            and not (is_date or is_person or word.stem in _ADVERBIAL)
            and _could_be_subject(before, word, after)
        ):
            return word
    return None


def _is_third_person(words: list[_Word]) -> bool:
    """The sentence ends as in `doğdu`, not as in `doğdum` or `doğduğu söyleniyor`."""
    *rest, last = [_END, *(word for word in words if word.tags)]
    is_report = "Pass" in last.tags and any("PastPart" in word.tags for word in rest[-2:])
    return last.tags[1:2] == ["Verb"] and _SPEAKERS.isdisjoint(last.tags[-2:]) and not is_report


def _restored(doc: Doc, person: int, joint: str, span: range, members: list[int]) -> Doc:
    name, sentence = doc.entities[person].text, doc.text[span.start : span.stop]
    shift = len(name + joint) - span.start
    entities = [doc.entities[member] for member in members]
    moved = [replace(e, start=e.start + shift, end=e.end + shift) for e in entities]
    text = name + joint + lower(sentence[0]) + sentence[1:]
    return Doc(text, [Entity(0, len(name), "PERSON", name), *moved])


def link_document(doc: Doc, lexicon: Lexicon) -> tuple[list[str], list[Restored]]:
    """Each entity's name, with surnames in full, and the sentences that lack a subject.

    The document's person is the latest one who was a sentence's subject.
    """
    names = text_names(doc)
    people = {index for index, entity in enumerate(doc.entities) if entity.label == "PERSON"}
    person: int | None = None
    restored = []
    for start, end, members in entity_groups(doc) if people else ():
        words = _words(doc, start, end, members, lexicon) if members else []
        if not words:
            continue
        named = [member for member in members if member in people]
        if person is not None:
            # Where relatives share a surname, the bare one means the document's person.
            full = names[person]
            for member in named:
                if fold(full).endswith(" " + fold(names[member])):
                    names[member] = full
        if _is_relative(words[0], lexicon):
            # `Babası Ali 1980'de öldü` tells of the person only who the father was.
            if person is not None:
                again = _restored(doc, person, "'in ", range(start, end), members)
                restored.append(Restored(again, [person, *members], named))
        elif (subject := _named_subject(words, people, lexicon)) is not None:
            person = subject
        elif words[0].entity in people and "Gen" in words[0].tags:
            person = words[0].entity
        elif person is not None:
            overt = _overt_subject(doc, words, lower(names[person].rpartition(" ")[2]))
            if overt is not None and overt is words[0] and overt.entity is not None:
                person = None  # the text has turned to a place or an organization
            elif (
                overt is None
                and _is_third_person(words)
                and all(names[m] != names[person] for m in named)
            ):
                again = _restored(doc, person, ", ", range(start, end), members)
                restored.append(Restored(again, [person, *members], members))
    return names, restored
