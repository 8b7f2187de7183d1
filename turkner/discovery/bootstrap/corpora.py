"""The two settings: two entities in a sentence, and an article about one entity."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tqdm import tqdm

from turkner.discovery.bootstrap.contexts import Context, Contexts, PairMention, context_features
from turkner.discovery.bootstrap.seeds import Names, seeds_by_keys
from turkner.discovery.sentences import entity_pairs, pair_sentences, split_doc
from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.lexicon.resources import Resources
from turkner.relations.papers.distant.table import name_key
from turkner.relations.words import read_words
from turkner.text.casing import APOSTROPHES, capitalize

MOST_BETWEEN = 6  # words between the two entities of a pair
TITLE_FIELDS = ("title", "başlık", "baslik")

_TITLE = ""  # stands for an entity type
_OPENING = 150  # characters, within which an article names its subject

Keys = Container[str] | None


class Corpus(ABC):
    """A text, and the seeds that occur in it. Their entity types choose the candidates."""

    def __init__(self, seeds: Sequence[Names], resources: Resources) -> None:
        self.resources = resources
        self._by_keys = seeds_by_keys(seeds, resources.namer)
        hits = Counter(hit for hit in self._pairs() if hit[0] in self._by_keys)
        if not hits:
            shown = "; ".join(" and ".join(seed) for seed in seeds[:3])
            raise InputError(f"no seed occurs in the text ({shown[:200]}); {self._advice}")
        votes = Counter(types for _, types in hits)
        mentions = Counter(types for _, types in hits.elements())
        self.types = max(sorted(votes), key=lambda types: (votes[types], mentions[types]))
        self.seeds = sorted(keys for keys, types in hits if types == self.types)  # as name keys
        occurring = {self._by_keys[keys] for keys in self.seeds}
        self.occurring = [seed for seed in seeds if seed in occurring]
        self.missing = [seed for seed in seeds if seed not in occurring]

    _advice: str

    @abstractmethod
    def _pairs(self) -> Iterator[tuple[Names, Names]]:
        """The name keys and the types of every pair that could be a seed."""

    @abstractmethod
    def _contexts(self, window: int, paper: bool, firsts: Keys) -> Iterator[Context]: ...

    def contexts(
        self, window: int, paper: bool, firsts: Keys = None, progress: bool = False
    ) -> Contexts:
        """Of all candidates, or of those whose first name has one of these keys."""
        found = self._contexts(window, paper, firsts)
        return Contexts.of(tqdm(found, "candidates", leave=False, disable=not progress, delay=1))


def _bare(entity: Entity) -> Entity:
    """Leaves `İlçesi` of `Soma İlçesi` to the context, where `Soma ilçesi` has it too."""
    name = entity.text.rpartition(" ")[0]
    if not name or name_key(name) != name_key(entity.text):
        return entity
    return Entity(entity.start, entity.start + len(name), entity.label, name)


class SentenceCorpus(Corpus):
    _advice = (
        "both names of a seed must be entities of one sentence: check their spelling, "
        "give better-known pairs, or use --articles"
    )

    def __init__(self, docs: Iterable[Doc], seeds: Sequence[Names], resources: Resources) -> None:
        self._sentences = list(pair_sentences(docs, resources, distinct=True))
        super().__init__(seeds, resources)

    def _pairs(self) -> Iterator[tuple[Names, Names]]:
        wanted = {key for keys in self._by_keys for key in keys}
        for sentence in self._sentences:
            named = {
                (key, e.label)
                for e in sentence.entities
                if (key := name_key(e.name or "")) in wanted
            }
            yield from (
                ((a, b), (first, second)) for a, first in named for b, second in named if a != b
            )

    def _contexts(self, window: int, paper: bool, firsts: Keys) -> Iterator[Context]:
        for sentence in self._sentences:
            if sum(entity.label in self.types for entity in sentence.entities) < 2:
                continue
            pairs = [
                pair
                for ordered in entity_pairs(sentence)
                if ordered.second - ordered.first <= MOST_BETWEEN + 1
                for pair in (ordered, ordered.reversed())
                if pair.labels == self.types and pair.could_relate
                if firsts is None or name_key(pair.names[0]) in firsts
            ]
            if not pairs:
                continue
            read = sentence if paper else Doc(sentence.text, list(map(_bare, sentence.entities)))
            words, places = read_words(read, self.resources.analyze)
            for pair in pairs:
                left, right = sorted((places[pair.first], places[pair.second]))
                if right - left <= MOST_BETWEEN + 1:
                    features = context_features(
                        words, sentence.entities, left, right, window, paper
                    )
                    furthest = 1 if paper else 2
                    layout = max(-furthest, min(pair.second - pair.first, furthest))
                    yield PairMention(pair.names, sentence, pair.entities), layout, features


class _Article(NamedTuple):
    subjects: dict[str, str]  # its title, or else the first name of each type in its opening
    sentences: list[Doc]


def join_paragraphs(docs: Iterable[Doc]) -> Doc:
    texts, entities, offset = [], [], 0
    for doc in docs:
        texts.append(doc.text)
        entities += [replace(e, start=e.start + offset, end=e.end + offset) for e in doc.entities]
        offset += len(doc.text) + 1
    return Doc("\n".join(texts), entities)


def split_articles(paragraphs: Iterable[Doc]) -> Iterator[Doc]:
    """An empty paragraph ends an article."""
    for is_empty, run in groupby(paragraphs, lambda doc: not doc.text.strip()):
        if not is_empty:
            yield join_paragraphs(run)


def _read_article(doc: Doc, resources: Resources) -> _Article:
    sentences = list(split_doc(doc, resources, least=1))
    title = next((v for k, v in doc.meta.items() if k.lower() in TITLE_FIELDS and v), None)
    if isinstance(title, str):
        return _Article({_TITLE: title.strip()}, sentences)
    opening = sum(entity.start < _OPENING for entity in doc.entities)
    names = sentences[0].entities[:opening] if sentences else []
    # The subject has no suffix: `Timur'un torunu Uluğ Bey`.
    names.sort(key=lambda name: sentences[0].text.startswith(tuple(APOSTROPHES), name.end))
    return _Article({e.label: e.name or e.text for e in reversed(names)}, sentences)


class ArticleCorpus(Corpus):
    _advice = (
        "a seed's first name must be an article's title or stand in its first sentence, "
        "and its second must be an entity of that article"
    )

    def __init__(self, docs: Iterable[Doc], seeds: Sequence[Names], resources: Resources) -> None:
        """Each document is a whole article."""
        self._articles = [_read_article(doc, resources) for doc in docs]
        super().__init__(seeds, resources)

    def _pairs(self) -> Iterator[tuple[Names, Names]]:
        for subjects, sentences in self._articles:
            named = {(name_key(e.name or ""), e.label) for s in sentences for e in s.entities}
            for label, subject in subjects.items():
                yield from (((name_key(subject), key), (label, other)) for key, other in named)

    def _contexts(self, window: int, paper: bool, firsts: Keys) -> Iterator[Context]:
        for subjects, sentences in self._articles:
            subject = subjects.get(self.types[0], subjects.get(_TITLE))
            if subject is None or firsts is not None and name_key(subject) not in firsts:
                continue
            for sentence in sentences:
                words, _ = read_words(sentence, self.resources.analyze)
                for place, word in enumerate(words):
                    written = sentence.text[word.start : word.end]
                    entity = Entity(
                        word.start, word.end, "WORD", written, name=capitalize(word.text)
                    )
                    entity = entity if word.entity is None else sentence.entities[word.entity]
                    name = entity.name or entity.text
                    # The paper knows no types: any word with a capital is a candidate.
                    if (
                        written[0].isupper() if paper else entity.label == self.types[1]
                    ) and name != subject:
                        features = context_features(
                            words, sentence.entities, place, place, window, paper
                        )
                        yield PairMention((subject, name), sentence, (entity,)), 0, features
