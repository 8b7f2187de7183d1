"""`turkner tag` as Python calls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from turkner.doc import Doc
from turkner.files import StrPath, check_output
from turkner.formats.batches import Batch
from turkner.formats.lines import LineError
from turkner.formats.output import output_format
from turkner.formats.tagged import SUFFIXES, default_format, tag_renderer
from turkner.formats.texts import TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches, write_stream


def tag_files(
    texts: TextInput,
    output: StrPath | None = None,
    format: str | None = None,
    settings: TaggerSettings | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> None:
    """Tag every text into a file, or to standard output."""
    settings = settings or TaggerSettings()
    if output is not None:
        check_output(output, settings.paths)
    format = output_format(output, format, SUFFIXES) or default_format(texts)
    write_stream(texts, tag_renderer(format, texts, _Tagger(settings)), output, jobs, progress)


def tagged_docs(
    texts: TextInput, settings: TaggerSettings, jobs: int = 1, progress: bool = False
) -> Iterator[Doc]:
    """Each text's `Doc`, in order. `meta` has a record's fields, or a document's file and place."""
    settings.load()
    for docs in map_batches(partial(_with_meta, settings), texts, jobs, progress):
        if not isinstance(docs, LineError):
            yield from docs


def tag_batch(settings: TaggerSettings, batch: Batch) -> list[Doc]:
    return settings.load().batch(batch.texts, today=batch.dates)


def _with_meta(settings: TaggerSettings, batch: Batch) -> list[Doc]:
    docs = tag_batch(settings, batch)
    for index, doc in enumerate(docs):
        if batch.fields is not None:
            doc.meta = batch.fields[index]
        elif batch.passages is not None:
            doc.meta = {"file": batch.source, **batch.place(index)}
    return docs


@dataclass(frozen=True)
class _Tagger:
    settings: TaggerSettings

    def load(self) -> object:
        return self.settings.load()

    def __call__(self, batch: Batch) -> list[Doc]:
        return tag_batch(self.settings, batch)
