"""Turkish drops a subject that the reader knows: `1952'de İstanbul'da doğdu.`

Such a sentence is read again with the document's person written before it.
"""

from dataclasses import replace
from typing import NamedTuple

from turkner.doc import Doc, Entity
from turkner.names.linking import link_surnames
from turkner.relations.candidates import entity_groups
from turkner.relations.default.lexicon import Lexicon
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind, tokenize

_RELATIVES = frozenset({"kin", "spouse"})
_OBLIQUE = frozenset({"Acc", "Dat", "Loc", "Abl", "Gen", "Ins", "Equ"})
_SPEAKERS = frozenset({"A1sg", "A2sg", "A1pl", "A2pl", "A3pl"})
_AFTER_NO_SUBJECT = frozenset(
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
_SUBJECT_WITHIN = 6  # words from the start, unless a comma marks it


class Restored(NamedTuple):
    doc: Doc  # one sentence; its first entity is the person
    indexes: list[int]  # of its entities, among the document's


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
            words[-1] = words[-1]._replace(tags=lexicon.look_up("'" + text[1:]).tags.split("+"))
        elif token.kind is Kind.WORD:
            stem, tags, _ = lexicon.look_up(text)
            words.append(_Word(text, stem, tags.split("+"), None))
        else:
            words.append(_Word(text, "", [], None))
    return words


def _is_relative(word: _Word, lexicon: Lexicon) -> bool:
    return word.is_possessed and lexicon.cue(word.text, word.stem) in _RELATIVES


def _named_subject(doc: Doc, words: list[_Word], lexicon: Lexicon) -> int | None:
    """The person whom a sentence is about, unless it brings them in as another's: `Hocası Ali`."""
    for place, word in enumerate(words):
        if word.entity is None or doc.entities[word.entity].label != "PERSON":
            continue
        before = words[place - 1] if place else _END
        after = words[place + 1] if place + 1 < len(words) else _END
        belongs = _is_relative(before, lexicon) or (place == 1 and before.is_possessed)
        stands_out = place < _SUBJECT_WITHIN or after.text in (",", "(", "ise")
        is_marked = after.text in _AFTER_NO_SUBJECT or not word.is_bare_noun
        if stands_out and not belongs and not is_marked:
            return word.entity
    return None


def _lacks_subject(doc: Doc, words: list[_Word]) -> bool:
    """No noun could be the subject, and the verb is in the third person singular."""
    verbs = [word for word in words if word.tags[1:2] == ["Verb"]]
    if verbs and not _SPEAKERS.isdisjoint(verbs[-1].tags[-2:]):
        return False
    for place, (word, after) in enumerate(zip(words, words[1:], strict=False)):
        if not word.is_bare_noun or word.stem in _PERSON_NOUNS or word.stem in _ADVERBIAL:
            continue
        if word.entity is not None:
            if doc.entities[word.entity].label != "DATE" and place == 0 and after.text == ",":
                return False
        elif word.stem == "kişi" or word.tags[-1] == "A3pl" or (after.entity is not None and place < _SUBJECT_WITHIN) or (place, after.text) == (
            0,
            ",",
        ):
            return False
    return True


def _restored(
    doc: Doc, person: int, joint: str, start: int, end: int, members: list[int]
) -> Restored:
    name = doc.entities[person].text
    shift = len(name + joint) - start
    text = name + joint + lower(doc.text[start]) + doc.text[start + 1 : end]
    entities = [doc.entities[member] for member in members]
    moved = [replace(e, start=e.start + shift, end=e.end + shift) for e in entities]
    return Restored(Doc(text, [Entity(0, len(name), "PERSON", name), *moved]), [person, *members])


def link_document(doc: Doc, lexicon: Lexicon) -> tuple[list[Entity], list[Restored]]:
    """The entities with surnames linked to full names, and the sentences that lack a subject.

    The document's person is the latest one who was a sentence's subject.
    """
    names = link_surnames(doc.entities)
    person = None
    restored = []
    for start, end, members in (
        entity_groups(doc) if any(e.label == "PERSON" for e in doc.entities) else ()
    ):
        words = _words(doc, start, end, members, lexicon)
        if not words:
            continue
        for member in members if person is not None else ():
            # Where relatives share a surname, the bare one means the document's person.
            if fold(names[person]).endswith(" " + fold(names[member])):
                names[member] = (
                    names[person] if doc.entities[member].label == "PERSON" else names[member]
                )
        subject = _named_subject(doc, words, lexicon)
        if person is not None and members and _is_relative(words[0], lexicon):
            restored.append(
                _restored(doc, person, "'in " if subject is None else ", ", start, end, members)
            )
        elif subject is not None:
            person = subject
        elif person is not None and members and _lacks_subject(doc, words):
            restored.append(_restored(doc, person, ", ", start, end, members))
        elif (first := words[0].entity) is not None and doc.entities[first].label == "PERSON":
            person = first
    linked = zip(doc.entities, names, strict=True)
    return [
        e if name == (e.name or e.text) else replace(e, name=name) for e, name in linked
    ], restored
