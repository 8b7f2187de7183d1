"""The models that tabs have trained, held in memory under keys that only those tabs know."""

import asyncio
import hashlib
import pickle
import secrets
from collections.abc import Sequence
from types import SimpleNamespace

from fastapi import HTTPException

from turkner.doc import Doc
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor

MAX_MODELS = 4
IDLE_SECONDS = 1800  # an open tab asks after its model far more often


def fingerprint(tagger: Tagger, extractor: Extractor) -> str:
    """The same after a restart, unless a model, a list or an option has changed."""
    digest = hashlib.blake2b(digest_size=8)
    pickler = pickle.Pickler(SimpleNamespace(write=digest.update), 5)
    pickler.fast = True  # no memo, whose entries depend on which objects happen to be shared
    # A tagger pickles as its tables and options, but an extractor would bring its caches.
    pickler.dump((tagger, extractor.model.threshold, extractor.model.classifier.to_tables()))
    return digest.hexdigest()


def with_more_labels(tagger: Tagger, labels: Sequence[str]) -> Tagger:
    more = [label for label in tagger.all_labels if label in labels and label not in tagger.labels]
    return tagger.with_labels([*tagger.labels, *more]) if more else tagger


def count_learned(tagger: Tagger, docs: Sequence[Doc]) -> tuple[int, int]:
    """How many corrections the tagger gets right by itself, and how many there are."""
    labels = [entity.label for doc in docs for entity in doc.entities]
    outcomes = []
    found = with_more_labels(tagger, labels).pipe(doc.text for doc in docs)
    for doc, tagged in zip(docs, found, strict=True):
        spans = {(entity.start, entity.end, entity.label) for entity in tagged.entities}
        outcomes += [(e.start, e.end, e.label) in spans for e in doc.entities]
        outcomes += [
            not any(start < removed["end"] and removed["start"] < end for start, end, _ in spans)
            for removed in doc.meta["not_entities"]
        ]
    return sum(outcomes), len(outcomes)


class TabModels:
    """When there are too many, the one that was used least recently is dropped."""

    def __init__(self, served: Tagger) -> None:
        self._served = served
        self._held: dict[str, tuple[Tagger, asyncio.TimerHandle]] = {}

    def add(self, tagger: Tagger) -> str:
        if len(self._held) >= MAX_MODELS:
            self.drop(next(iter(self._held)))
        key = secrets.token_urlsafe(16)
        self._hold(key, tagger)
        return key

    def drop(self, key: str | None) -> None:
        if key in self._held:
            self._held.pop(key)[1].cancel()

    def renew(self, key: str | None) -> bool:
        """Whether the model is still held. If so, its time starts again."""
        if key is None or key not in self._held:
            return False
        self._hold(key, self._held[key][0])
        return True

    def __getitem__(self, key: str | None) -> Tagger:
        """With no key, the served tagger."""
        if key is None:
            return self._served
        if not self.renew(key):
            raise HTTPException(410, "the trained model is no longer held; train it again")
        return self._held[key][0]

    def _hold(self, key: str, tagger: Tagger) -> None:
        self.drop(key)
        expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.drop, key)
        self._held[key] = tagger, expiry
