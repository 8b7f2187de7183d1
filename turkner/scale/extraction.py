"""`turkner relations extract` as Python calls."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath, check_output
from turkner.formats.fact_table import FACT_COLUMNS, fact_rows
from turkner.formats.lines import LineError, source_name
from turkner.formats.output import open_output, output_format
from turkner.formats.places import describe
from turkner.formats.related import RelationRecords, TripleLines
from turkner.formats.table_writer import TABLE_FORMATS, open_table
from turkner.formats.texts import Batch, TextInput
from turkner.names.joins import Joins, read_joins
from turkner.names.linking import Mention, link_mentions, read_mentions
from turkner.relations.extractor import Extractor, load_extractor, narrow
from turkner.relations.facts import (
    SENTENCES,
    Fact,
    FactCounts,
    NamedTriple,
    Statement,
    statements,
    triples,
)
from turkner.scale.articles import TextReading, in_articles
from turkner.scale.entities import batch_docs, without_faults
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches, write_stream

FORMATS = ("triples", "jsonl", *TABLE_FORMATS, "graphml")
DOCUMENT_FORMATS = ("pdf", "docx", "html")


@dataclass(frozen=True)
class ExtractorSettings:
    """The arguments of `load_extractor`, and the tagger for texts that come without entities.

    Where `documents` is None, PDF, Word and HTML files are documents, and so is a given string.
    `joins` is a file of forced and forbidden joins.
    """

    model: StrPath | None = None
    documents: bool | None = None
    min_score: float | None = None
    parses: StrPath | None = None
    tagger: TaggerSettings = field(default_factory=TaggerSettings)
    joins: StrPath | None = None

    @property
    def paths(self) -> list[StrPath]:
        return [*filter(None, (self.model, self.parses, self.joins)), *self.tagger.paths]


@lru_cache(maxsize=2)
def _extractor(settings: ExtractorSettings, documents: bool) -> Extractor:
    if documents:
        return _extractor(settings, False).for_documents()
    return load_extractor(settings.model, min_score=settings.min_score, parses=settings.parses)


@dataclass(frozen=True)
class _Extraction:
    """What a job does with a batch."""

    settings: ExtractorSettings
    joins: Joins | None
    documents: frozenset[str]  # the sources that are documents, if not all are
    tags: bool  # whether the tagger is sure to be needed
    keep_going: bool

    def prepare(self) -> None:
        _extractor.cache_clear()  # the file may have been trained again
        _extractor(self.settings, bool(self.settings.documents))
        if self.tags:
            self.settings.tagger.load()

    def _extractor_for(self, batch: Batch) -> Extractor:
        is_document = bool(self.settings.documents) or batch.source in self.documents
        return _extractor(self.settings, is_document)

    def docs(self, batch: Batch) -> list[Doc | LineError]:
        extractor, tagger = self._extractor_for(batch), self.settings.tagger
        items = batch_docs(batch, tagger, widen=extractor.widen)
        good = [item for item in items if isinstance(item, Doc)]
        related = extractor.batch(good if self.keep_going else without_faults(items))
        found = (doc if doc.meta else narrow(doc, tagger.load()) for doc in related)
        return [next(found) if isinstance(item, Doc) else item for item in items]

    def _docs_to_name(self, batch: Batch) -> list[Doc]:
        extractor = self._extractor_for(batch)
        items = batch_docs(batch, self.settings.tagger, widen=extractor.widen)
        return extractor.batch(without_faults(items))

    def triples(self, batch: Batch) -> list[NamedTriple]:
        docs, tagger = self._docs_to_name(batch), self.settings.tagger.load()
        return [found for doc in docs for found in triples(doc, tagger, self.joins)]

    def read(self, batch: Batch) -> list[TextReading]:
        docs, tagger = self._docs_to_name(batch), self.settings.tagger.load()
        texts = []
        for index, doc in enumerate(docs):
            mentions = read_mentions(doc, tagger)
            stated = list(statements(doc, mentions, tagger)) if doc.relations else []
            if batch.located:
                stated = [_with_source(found, batch, index, doc) for found in stated]
            texts.append(TextReading.of(batch, index, mentions, stated))
        return texts


def _with_source(statement: Statement, batch: Batch, index: int, doc: Doc) -> Statement:
    relation = (doc.relations or [])[statement.evidence.relation]
    offset = max(doc.entities[relation.head].start, doc.entities[relation.tail].start)
    source = f"{batch.source}, {describe(batch.place(index, offset))}"
    return statement._replace(evidence=statement.evidence._replace(source=source))


def _document_sources(texts: TextInput) -> frozenset[str]:
    """Has each document among the files read as one text, and gives their names."""
    texts.whole_formats = DOCUMENT_FORMATS
    files = (file for file in texts.sources if texts.format_of(file) in DOCUMENT_FORMATS)
    return frozenset(source_name(file.path) for file in files)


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
    if "documents" in texts.formats or (settings.documents is None and texts.strings):
        settings = replace(settings, documents=True)
    format = output_format(output, format, FORMATS) or ("jsonl" if texts.has_fields else "triples")
    if format not in FORMATS:
        raise InputError(f"relations cannot be written as {format}; use {', '.join(FORMATS)}")
    if output is not None:
        check_output(output, settings.paths)
    if settings.joins and format == "jsonl":
        raise InputError("JSONL lists mentions, and joins none; drop --joins, or use --format csv")
    extraction = _Extraction(
        settings,
        read_joins(settings.joins, texts.encoding) if settings.joins else None,
        _document_sources(texts) if settings.documents is None else frozenset(),
        "jsonl" not in texts.formats or bool(settings.tagger.paths),
        texts.keep_going,
    )

    def count() -> list[Fact]:
        extraction.prepare()
        mentions: Counter[Mention] = Counter()
        counts = FactCounts(sentences)
        tagger = settings.tagger.load()
        for text in in_articles(map_batches(extraction.read, texts, jobs, progress), tagger):
            mentions.update(text.mentions)
            for statement in text.statements:
                counts.add(statement)
        links = link_mentions(mentions, tagger, extraction.joins)
        return counts.facts(mentions, links)

    if format in ("triples", "jsonl"):
        renderer = TripleLines(extraction) if format == "triples" else RelationRecords(extraction)
        write_stream(texts, renderer, output, jobs, progress)
    elif format == "graphml":
        from turkner.formats.graphml import graphml

        with open_output(output, texts.paths) as write:
            write(graphml(count()))
    else:
        with open_table(output, format, texts.paths) as table:
            facts = count()
            table.header(FACT_COLUMNS)
            table.rows(fact_rows(facts, typed=format == "xlsx"))
