"""`load_redactor()` gives a Redactor, which turns texts into copies without personal data."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.headers import title_key
from turkner.pipeline import Tagger, load
from turkner.redact.finding.finder import Field, Finder
from turkner.redact.finding.findings import PERSONAL_LABELS
from turkner.redact.key import Key
from turkner.redact.records import json_fields, with_json_texts
from turkner.redact.replacing import STYLES as STYLES
from turkner.redact.replacing import Hidden as Hidden
from turkner.redact.replacing import Redacted as Redacted
from turkner.redact.replacing import Replacer
from turkner.redact.restoring import Restorer
from turkner.redact.review import DOUBTFUL as DOUBTFUL
from turkner.text.batches import checked_texts, in_batches
from turkner.values.labels import Labels, split_labels


def _named_labels(tagger: Tagger, labels: Labels) -> list[str]:
    names = split_labels(labels) if labels else ()
    own = [name.upper() for name in names if name.upper() in PERSONAL_LABELS]
    others = [name for name in names if name.upper() not in PERSONAL_LABELS]
    return own + list(tagger.with_labels(others).labels if others else ())


class Redactor:
    """Cheap to make, since it shares the tagger's model and caches. Threads can share one.

    `hide` and `keep` are labels to hide as well, and to leave. `hide_names` are always hidden, and
    `keep_names` are not.
    """

    def __init__(
        self,
        tagger: Tagger,
        style: str = "placeholder",
        *,
        hide: Labels = None,
        keep: Labels = None,
        hide_names: Iterable[str] = (),
        keep_names: Iterable[str] = (),
    ) -> None:
        if style not in STYLES:
            raise InputError(f"{style!r} is no style; use {', '.join(STYLES)}")
        self.style = style
        kept = _named_labels(tagger, keep)
        hidden = [*PERSONAL_LABELS, *tagger.own_labels, *_named_labels(tagger, hide)]
        self.labels = tuple(label for label in dict.fromkeys(hidden) if label not in kept)
        self.finder = Finder(tagger, self.labels, hide_names, keep_names)
        self.replacer = Replacer(style, self.finder.lexicon)

    def __call__(self, text: str, key: Key | None = None) -> Redacted:
        return self.batch([text], key)[0]

    def pipe(self, texts: Iterable[str], key: Key | None = None) -> Iterator[Redacted]:
        """Texts are read a batch ahead, and no further."""
        for batch in in_batches(checked_texts(texts, "redactor"), len):
            yield from self.batch(batch, key)

    def batch(self, texts: Sequence[str], key: Key | None = None) -> list[Redacted]:
        """Each text is numbered on its own, unless they are given one `key`, which then grows."""
        records = [[Field(text)] for text in checked_texts(texts, "redactor")]
        return [copies[0] for copies in self._redact(records, key)]

    def record(
        self, record: Any, key: Key | None = None, exempt: Iterable[str] = ()
    ) -> tuple[Any, list[Redacted]]:
        """A copy of a JSON value, and the result for each string and number in it.

        Each key is the heading of its value. The values of the `exempt` keys stay as they are.
        """
        titles = set(map(title_key, [exempt] if isinstance(exempt, str) else exempt))
        (copies,) = self._redact([json_fields(record, titles)], key)
        return with_json_texts(record, titles, [copy.text for copy in copies]), copies

    def _redact(self, records: list[list[Field]], key: Key | None) -> Iterator[list[Redacted]]:
        for record, found in zip(records, self.finder.find(records), strict=True):
            texts = [field.text for field in record]
            yield self.replacer.replace(texts, found, Key() if key is None else key, True)

    def restore(self, text: str, key: Key) -> str:
        """A copy, or a text that was written from it, with the originals back."""
        (text,) = checked_texts([text], "restore")
        return Restorer(key, self.finder.lexicon.suffixes)(text)


def load_redactor(
    model: StrPath | None = None,
    *,
    style: str = "placeholder",
    hide: Labels = None,
    keep: Labels = None,
    hide_names: Iterable[str] = (),
    keep_names: Iterable[str] = (),
    patterns: StrPath | None = None,
    encoding: str = "utf-8",
) -> Redactor:
    """Open the bundled model, or a model file. Whatever `patterns` matches is hidden too."""
    tagger = load(model, patterns=patterns, encoding=encoding)
    return Redactor(
        tagger, style, hide=hide, keep=keep, hide_names=hide_names, keep_names=keep_names
    )
