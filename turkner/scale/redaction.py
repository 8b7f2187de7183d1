"""`turkner redact` and `turkner restore` as Python calls."""

import os
import re
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from turkner.errors import InputError, OutputError
from turkner.files import StrPath, check_output
from turkner.formats.headers import title_key
from turkner.formats.lines import FileError, LineError
from turkner.formats.output import is_stdout
from turkner.formats.sources import InputFile, suffix
from turkner.formats.texts import TextInput
from turkner.redact.finding.finder import Field
from turkner.redact.finding.findings import PersonalSpan
from turkner.redact.key import Key
from turkner.redact.reading import TABLES, TEXT, Original, Record
from turkner.redact.redactor import Redactor
from turkner.redact.replacing import Redacted
from turkner.redact.restoring import Restorer
from turkner.redact.review import Review
from turkner.redact.writing import CopyWriter, copy_format, open_copy
from turkner.scale.settings import TaggerSettings

Found = list[list[list[PersonalSpan]]]  # by record and field


@dataclass(frozen=True)
class RedactorSettings:
    """Small enough to send to any process. `exempt` are columns and fields to leave as they are."""

    tagger: TaggerSettings = TaggerSettings()
    style: str = "placeholder"
    hide: str | None = None
    keep: str | None = None
    hide_names: tuple[str, ...] = ()
    keep_names: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()

    def __call__(self, records: list[list[Field]]) -> Found:
        return _load(self).finder.find(records)


@lru_cache(maxsize=1)
def _load(settings: RedactorSettings) -> Redactor:
    names: dict[str, Any] = {"hide_names": settings.hide_names, "keep_names": settings.keep_names}
    tagger = settings.tagger.load()
    return Redactor(tagger, settings.style, hide=settings.hide, keep=settings.keep, **names)


def _pass_over(error: LineError, texts: TextInput) -> None:
    if not texts.keep_going:
        raise error
    texts.skipped += 1
    texts.skipped_files += isinstance(error, FileError)
    texts.first_skipped = texts.first_skipped or error


class FileRedactor:
    """One run. `review` counts what it has hidden."""

    def __init__(
        self,
        texts: TextInput,
        settings: RedactorSettings,
        key: StrPath | None = None,
        review: StrPath | None = None,
        jobs: int = 1,
    ) -> None:
        self._texts, self._settings, self._jobs = texts, settings, jobs
        self._key_path, self._review_path = key, review
        self._exempt = set(map(title_key, settings.exempt))
        self._inputs: list[StrPath] = [*texts.paths, *settings.tagger.paths]
        self._key = None
        if key is not None:
            if settings.style == "mask":
                raise InputError("a mask cannot be undone, so it has no key; drop one of the two")
            if is_stdout(key):
                raise OutputError("a key holds the originals, and is never printed; name a file")
            check_output(key, self._inputs)
            self._key = Key.load(key) if os.path.exists(key) else Key()
            self._key.use_for(settings.style)
        if review is not None:
            _check_apart(review, key)
            check_output(review, self._inputs)
        self.review = Review(keeps_places=review is not None)
        self._redactor = _load(settings)

    def to_file(self, output: StrPath | None = None, format: str | None = None) -> None:
        """One copy of all the inputs, in a file or on standard output."""
        _check_apart(output, self._key_path, self._review_path)
        sources = deque(Original(self._texts, file, self._exempt) for file in self._texts.files)
        format = copy_format(sources, output, format)
        # The key is saved before the copy appears.
        with open_copy(output, format, self._inputs, self._exempt) as writer, self._saving_key():
            while sources:  # each is let go, with its buffers, once it is done
                self._copy(sources.popleft(), writer, format, is_alone=False)
        self._save_review()

    def to_folder(self, folder: StrPath, format: str | None = None) -> int:
        """A copy of each input, under its name without the personal data. Returns how many."""
        root, taken = Path(folder), set[str]()
        for inside in {file.folder for file in self._texts.sources if file.folder}:
            if root.resolve().is_relative_to(Path(inside).resolve()):
                raise OutputError(f"{folder}: is inside an input folder; choose another")
        others = filter(None, (*self._inputs, self._key_path, self._review_path))
        in_use = set(map(os.path.realpath, others))
        with self._saving_key():
            for file in self._texts.files:
                output = root / self._copy_name(file, format, taken)
                if os.path.realpath(output) in in_use:
                    raise OutputError(f"{output}: is also an input; choose another folder")
                output.parent.mkdir(parents=True, exist_ok=True)
                source = Original(self._texts, file, self._exempt)
                try:
                    own = copy_format([source], output, format)
                    with open_copy(output, own, (), self._exempt) as writer:
                        self._copy(source, writer, own, is_alone=True)
                except FileError as error:
                    _pass_over(error, self._texts)
        self._save_review()
        return len(taken) - self._texts.skipped_files

    @contextmanager
    def _saving_key(self) -> Iterator[None]:
        """Also after a failure, for what the run has already printed or written."""
        try:
            yield
        finally:
            if self._key is not None and self._key_path is not None:
                self._key.save(self._key_path)

    def _copy_name(self, file: InputFile, format: str | None, taken: set[str]) -> str:
        path = Path(file.path)
        parts = path.relative_to(file.folder).parts if file.folder else (path.name,)
        ending = suffix(path)
        parts = (*parts[:-1], re.sub(rf"(?i){re.escape(ending)}(\.gz)?$", "", parts[-1]))
        spaced = [re.sub(r"[_.+-]|(?<=[a-zçğıöşü])(?=[A-ZÇĞİÖŞÜ])", " ", part) for part in parts]
        (found,) = self._redactor.finder.find([[Field(part) for part in spaced]])
        names = []
        for part, text, findings in zip(parts, spaced, found, strict=True):
            for finding in reversed(findings):
                text = f"{text[: finding.start]}x{text[finding.end :]}"
            names.append("_".join(text.split()) if findings else part)
        kind = self._texts.format_of(file)
        ending = ending if kind == "jsonl" else f".{kind}" if kind in TABLES else ".txt"
        ending = {None: ending, "text": ".txt", "excel": ".csv"}.get(format, f".{format}")
        stem = name = "/".join(names)
        number = 1
        while (name + ending).lower() in taken:
            number += 1
            name = f"{stem}_{number}"
        taken.add((name + ending).lower())
        return name + ending

    def _copy(self, source: Original, writer: CopyWriter, format: str, is_alone: bool) -> None:
        with closing(self._found(source)) as items:
            for item in items:
                if isinstance(item, FileError) and is_alone:
                    raise item
                if isinstance(item, LineError):
                    _pass_over(item, self._texts)
                    writer.unread(item)
                    continue
                copies = [(record, self._replace(source, record, found)) for record, found in item]
                if format == "jsonl" and source.format != "jsonl":
                    writer.values([own[0].to_dict() for _, own in copies])
                else:
                    writer.write([(record, [one.text for one in own]) for record, own in copies])

    def _replace(
        self, source: Original, record: Record, found: list[list[PersonalSpan]]
    ) -> list[Redacted]:
        texts = [field.text for field in record.fields]
        if record.is_unnamed_sheet:
            found = [[]]
        key = Key() if self._key is None else self._key
        copies = self._redactor.replacer.replace(texts, found, key, key is self._key)
        for text, copy in zip(texts, copies, strict=True):
            if copy.hidden:
                self.review.add(text, copy, source.name, record.line, record.kind != TEXT)
        return copies

    def _found(
        self, source: Original
    ) -> Generator[Iterator[tuple[Record, list[list[PersonalSpan]]]] | LineError, None, None]:
        """Workers only find. Replacing stays here, where the one key is."""
        waiting: deque[list[Record]] = deque()

        def tasks() -> Iterator[list[list[Field]] | LineError]:
            for item in source.batches():
                if not isinstance(item, LineError):
                    waiting.append(item)
                yield item if isinstance(item, LineError) else [record.fields for record in item]

        results: Generator[Found | LineError, None, None]
        if self._jobs > 1 and not source.is_small:
            from turkner.scale.workers import map_in_workers

            results = map_in_workers(self._settings, tasks(), self._jobs, lambda: source.paused)
        else:
            results = (t if isinstance(t, LineError) else self._settings(t) for t in tasks())
        with closing(results):
            for found in results:
                yield (
                    found
                    if isinstance(found, LineError)
                    else zip(waiting.popleft(), found, strict=True)
                )

    def _save_review(self) -> None:
        if self._review_path is not None:
            self.review.save(self._review_path, self._inputs)


def _check_apart(path: StrPath | None, *others: StrPath | None) -> None:
    places = [os.path.realpath(other) for other in others if other is not None]
    if path is not None and os.path.realpath(path) in places:
        raise OutputError(
            f"{path}: is named for two things; give the copy, key and page a file each"
        )


def restore_files(
    texts: TextInput,
    key: StrPath,
    output: StrPath | None = None,
    format: str | None = None,
    settings: TaggerSettings | None = None,
) -> Restorer:
    """Put the originals back. The result counts them."""
    suffixes = (settings or TaggerSettings()).load().resources.morphology.suffixes
    restorer = Restorer(Key.load(key), suffixes)
    if texts.format is None and texts.formats == {"lines"}:
        texts.format = "lines"  # whether they are one document makes no difference here
    sources = [Original(texts, file) for file in texts.files]
    format = copy_format(sources, output, format)
    with open_copy(output, format, [*texts.paths, key]) as writer:
        for source in sources:
            for item in source.batches():
                if isinstance(item, LineError):
                    _pass_over(item, texts)
                    writer.unread(item)
                    continue
                copies = [
                    (record, [restorer(one.text) for one in record.fields]) for record in item
                ]
                if format == "jsonl" and source.format != "jsonl":
                    writer.values([{"text": own[0]} for _, own in copies])
                else:
                    writer.write(copies)
    return restorer
