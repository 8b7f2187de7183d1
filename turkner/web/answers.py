"""What each endpoint of the API computes: a record for each text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from turkner.errors import InputError
from turkner.formats.rows import json_lines
from turkner.pipeline import Tagger
from turkner.redact.key import Key
from turkner.redact.redactor import Redactor
from turkner.relations.extractor import Extractor
from turkner.web.bodies import Texts, TextsToRedact, TextsToRestore, TextsToTag

Options = TypeVar("Options", bound=Texts)
Records = Iterable[dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Answers:
    tagger: Tagger
    extractor: Extractor

    def _tagger_for(self, options: TextsToTag) -> Tagger:
        return self.tagger if options.labels is None else self.tagger.with_labels(options.labels)

    def tag(self, texts: list[str], options: TextsToTag) -> Records:
        return (doc.to_dict() for doc in self._tagger_for(options).batch(texts, options.today))

    def relations(self, texts: list[str], options: TextsToTag) -> Records:
        docs = self.extractor.tag(self._tagger_for(options), texts, options.today)
        return (doc.to_dict() for doc in docs)

    def normalize(self, texts: list[str], options: Texts) -> Records:
        return (self.tagger.normalize(text).to_dict() for text in texts)

    def redact(self, texts: list[str], options: TextsToRedact) -> Records:
        """Each text has a key of its own, since a batch may hold several callers' texts."""
        redactor = Redactor(self.tagger, **options.model_dump(exclude={"text", "texts", "key"}))
        if options.key is False:
            yield from (copy.to_dict() for copy in redactor.batch(texts))
            return
        if options.style == "mask":
            raise InputError("a mask cannot be restored, so it has no key; choose another style")
        for text in texts:
            key = Key() if options.key is True else Key.from_dict(options.key)
            yield redactor(text, key).to_dict() | {"key": key.to_dict()}

    def restore(self, texts: list[str], options: TextsToRestore) -> Records:
        redactor, key = Redactor(self.tagger), Key.from_dict(options.key)
        return ({"text": redactor.restore(text, key)} for text in texts)


@dataclass(frozen=True)
class Question(Generic[Options]):
    """An endpoint with a request's options. Equal questions are answered in one batch."""

    answer: Callable[[list[str], Options], Records]
    options: Options = field(hash=False)

    @classmethod
    def of(
        cls, answer: Callable[[list[str], Options], Records], request: Options
    ) -> "Question[Options]":
        return cls(answer, request.model_copy(update={"text": None, "texts": None}))

    def __call__(self, texts: list[str]) -> list[bytes]:
        return [json_lines([record]) for record in self.answer(texts, self.options)]
