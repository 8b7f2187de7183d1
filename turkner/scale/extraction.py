"""`turkner relations extract` as Python calls."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath, check_output
from turkner.formats.lines import LineError
from turkner.formats.output import open_output
from turkner.formats.rendering import JsonRenderer, Renderer
from turkner.formats.rows import DELIMITERS, encode, json_lines, table_header, table_rows
from turkner.formats.sources import suffix
from turkner.formats.terminal import one_line
from turkner.formats.texts import Batch, Fields, TextInput
from turkner.relations.extractor import Extractor, load_extractor
from turkner.relations.facts import SENTENCES, Statement, count_facts, statements
from turkner.scale.entities import batch_docs, without_faults
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches, write_stream
from turkner.scale.tagging import named_format

FORMATS = ("triples", "jsonl", *DELIMITERS, "graphml")
_COLUMNS = ("head", "relation", "tail", "head_type", "tail_type", "count", "score", "sentences")


@dataclass(frozen=True)
class ExtractorSettings:
    """The arguments of `load_extractor`, and the tagger for texts that come without entities."""

    model: StrPath | None = None
    documents: bool = False
    min_score: float | None = None
    parses: StrPath | None = None
    tagger: TaggerSettings = field(default_factory=TaggerSettings)

    @property
    def paths(self) -> list[StrPath]:
        return [*filter(None, (self.model, self.parses)), *self.tagger.paths]


@lru_cache(maxsize=1)
def _extractor(settings: ExtractorSettings) -> Extractor:
    return load_extractor(
        settings.model,
        documents=settings.documents,
        min_score=settings.min_score,
        parses=settings.parses,
    )


@dataclass(frozen=True)
class _Extraction:
    settings: ExtractorSettings
    tags: bool  # whether the tagger is sure to be needed
    keep_going: bool

    def prepare(self) -> None:
        _extractor.cache_clear()  # the file may have been trained again
        _extractor(self.settings)
        if self.tags:
            self.settings.tagger.load()

    def statements(self, batch: Batch) -> list[Statement]:
        tagger = self.settings.tagger
        docs = _extractor(self.settings).batch(without_faults(batch_docs(batch, tagger)))
        namer = tagger.load().resources.namer
        return [statement for doc in docs for statement in statements(doc, namer)]


class _Records(_Extraction, JsonRenderer):
    def render(self, batch: Batch) -> bytes:
        items = batch_docs(batch, self.settings.tagger)
        docs = (
            [item for item in items if isinstance(item, Doc)]
            if self.keep_going
            else without_faults(items)
        )
        found = map(self._result, _extractor(self.settings).batch(docs))
        records = batch.records(next(found) if isinstance(item, Doc) else {} for item in items)
        if len(docs) == len(items):
            return json_lines(records)
        return b"".join(
            self.bad_line(item) if isinstance(item, LineError) else json_lines([record])
            for item, record in zip(items, records, strict=True)
        )

    def _result(self, doc: Doc) -> Fields:
        if not doc.meta:
            return doc.to_dict()
        # The record's own entities stay as they came, but for the names of a document.
        for given, entity in zip(doc.meta["entities"], doc.entities, strict=True):
            if entity.name and isinstance(given, dict):
                given["name"] = entity.name
        return {"text": doc.text, "relations": [found.to_dict() for found in doc.relations or ()]}


class _Triples(_Extraction, Renderer):
    def render(self, batch: Batch) -> bytes:
        lines = (
            "\t".join(map(one_line, found.triple[:3])) + "\n" for found in self.statements(batch)
        )
        return encode("".join(lines))

    def bad_line(self, error: LineError) -> bytes:
        return b""


def _default_format(texts: TextInput, output: StrPath | None) -> str:
    if output is not None and suffix(output) == ".graphml":
        return "graphml"
    return named_format(output) or ("jsonl" if texts.has_fields else "triples")


def extract_files(
    texts: TextInput,
    output: StrPath | None = None,
    format: str | None = None,
    settings: ExtractorSettings | None = None,
    jobs: int = 1,
    progress: bool = False,
    sentences: int = SENTENCES,
) -> None:
    """Write the relations of every text. Triples and JSONL stream; the rest count facts."""
    settings = settings or ExtractorSettings()
    if "documents" in texts.formats:
        settings = replace(settings, documents=True)
    format = format or _default_format(texts, output)
    if format not in FORMATS:
        raise InputError(f"relations cannot be written as {format}; use {', '.join(FORMATS)}")
    if output is not None:
        check_output(output, settings.paths)
    job = settings, "jsonl" not in texts.formats or bool(settings.tagger.paths), texts.keep_going
    if format in ("triples", "jsonl"):
        renderer = (_Triples if format == "triples" else _Records)(*job)
        write_stream(texts, renderer, output, jobs, progress)
        return
    with open_output(output, texts.paths) as write:
        extraction = _Extraction(*job)
        extraction.prepare()
        batches = map_batches(extraction.statements, texts, jobs, progress)
        stated = (found for batch in batches if isinstance(batch, list) for found in batch)
        facts = count_facts(stated, sentences)
        if format == "graphml":
            from turkner.relations.graphml import graphml

            write(graphml(facts))
        else:
            rows = (
                (
                    f.head,
                    f.label,
                    f.tail,
                    f.head_type,
                    f.tail_type,
                    f.count,
                    f.score,
                    "\n".join(f.sentences),
                )
                for f in facts
            )
            write(table_header(_COLUMNS, format) + table_rows(rows, format))
