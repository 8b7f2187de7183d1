"""Fuzzes every reader of ours, with the step that follows it.

python tests/fuzz/readers.py --minutes 10
"""

import gzip
import io
import os
import tempfile
import zipfile
from functools import cache, partial
from pathlib import Path

import samples
from fuzzer import Target, main

import turkner
from turkner.discovery.bootstrap.seeds import read_seeds
from turkner.doc import Doc
from turkner.evaluation.checking import check_corpus
from turkner.formats.corpus import FORMATS, read_corpus, write_corpus
from turkner.formats.entity_table import EntityTable
from turkner.formats.lines import MAX_PDF_CHARACTERS, LineError
from turkner.formats.pdf.pages import page_lines
from turkner.formats.pdf.pdfium import pages_here
from turkner.formats.rows import json_lines
from turkner.formats.table_writer import table_bytes, workbook_bytes
from turkner.formats.texts import Batch, TextInput, read_upload
from turkner.lexicon.vectors import load_vectors
from turkner.morphology.compile.treebank import read_gold_words
from turkner.names.joins import read_joins
from turkner.ner.own_names import OwnNames, read_names
from turkner.normalize.pairs import read_pairs
from turkner.normalize.slang import SlangList, read_slang
from turkner.recipes.recipe import Recipe
from turkner.redact.key import Key
from turkner.redact.reading import Original
from turkner.redact.restoring import Restorer
from turkner.redact.writing import copy_format, open_copy
from turkner.relations.corpus import read_relations
from turkner.relations.papers.distant.table import FactTable, read_facts
from turkner.syntax.stored import StoredParses
from turkner.text.reflow import join_lines, mend_line_ends, paragraph_spans
from turkner.values.patterns import read_patterns

TAG_NAMES = ["O", "B-PER", "I-PER"]


def texts(path, rng, encoding="utf-8"):
    others = [("documents", None), ("csv", "2"), ("jsonl", "id"), (None, "*")]
    format, field = rng.choice(others) if rng.random() < 0.2 else (None, None)
    given = TextInput(path, format, field, encoding, keep_going=rng.random() < 0.5)
    for batch in given.batches():
        if isinstance(batch, Batch):
            docs = list(map(Doc, batch.texts))
            json_lines(batch.records(map(Doc.to_dict, docs)))
            table = EntityTable(other_fields=True, place_names=given.place_names)
            format = "xlsx" if rng.random() < 0.02 else "excel"
            table_bytes(format, table.header(), table.rows(batch, docs))


def flows(path, rng):
    read_upload(path.read_bytes(), path.name)


def copy(path, rng):
    """As `redact` reads and writes a file, without the finding."""
    given = TextInput(path, keep_going=rng.random() < 0.5)
    for file in given.files:
        source, output = Original(given, file), path.with_name("copy")
        with open_copy(output, copy_format([source], output, None), []) as writer:
            for item in source.batches():
                if isinstance(item, LineError):
                    writer.unread(item)
                else:
                    writer.write([(row, [field.text for field in row.fields]) for row in item])


def key(path, rng):
    Restorer(Key.load(path), suffixes())("[KİŞİ-1]'e, Can Er'in ve [TELEFON-1]")


@cache
def suffixes():
    return turkner.load().resources.morphology.suffixes


def wrapped(path, rng):
    text = path.read_bytes().decode(errors="replace")
    assert len(mend_line_ends(text)) == len(text)
    assert (
        "".join(text[start:end] for start, end in paragraph_spans(text)).split() or not text.split()
    )


def zipped_with(members, name, content):
    """An Office file with one part replaced, so that mutations get past the zip's checksums."""
    memory = io.BytesIO()
    with zipfile.ZipFile(memory, "w") as archive:
        for member, data in (members | {name: content}).items():
            archive.writestr(member, data)
    return memory.getvalue()


def office_targets():
    part = "word/document.xml"
    yield Target("body.docx", samples.DOCX.encode(), texts, partial(zipped_with, {}, part))
    yield Target("archive.docx", zipped_with({}, part, samples.DOCX), texts)
    workbook = workbook_bytes(samples.SHEETS)
    yield Target("archive.xlsx", workbook, texts)
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for name, part, read in [
        ("sheet.xlsx", "xl/worksheets/sheet1.xml", texts),
        ("redact-sheet.xlsx", "xl/worksheets/sheet1.xml", copy),
        ("names.xlsx", "xl/worksheets/sheet1.xml", plain(read_names)),
        ("workbook.xlsx", "xl/workbook.xml", texts),
    ]:
        yield Target(name, members[part], read, partial(zipped_with, members, part))


def corpus(path, rng):
    if rng.random() < 0.2:
        check = check_corpus(path, tag_names=TAG_NAMES)
        return check.to_text(), json_lines([check.to_dict()])
    docs = read_corpus(
        path,
        format=rng.choice(list(FORMATS)) if rng.random() < 0.1 else None,
        tag_names=TAG_NAMES,
        standardize=rng.random() < 0.5,
        skip_bad=rng.random() < 0.5,
    )
    assert all(e.text == doc.text[e.start : e.end] != "" for doc in docs for e in doc.entities)
    write_corpus(docs, os.devnull, rng.choice(list(FORMATS)), notify=len)


def pdf(path, rng):
    """In this process: a new one for each input would take all the time."""
    with path.open("rb") as stream:
        pages = [
            page for page in pages_here(stream, MAX_PDF_CHARACTERS) if not isinstance(page, str)
        ]
    list(join_lines(page_lines(pages), 100))


def recipe(path, rng):
    path.with_name("base.toml").write_text(samples.RECIPE, "utf-8")
    Recipe.read(path)


def plain(read):
    return lambda path, rng: read(path)


def written_corpora():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus")
        path.write_text(samples.CORPUS, "utf-8")
        docs = read_corpus(path, standardize=False)
        for format in FORMATS:
            write_corpus(docs, path, format)
            yield f"corpus.{format}", path.read_text("utf-8")


def targets():
    corpora = {**samples.CORPORA, **dict(written_corpora())}
    readers = [
        *((file, sample, texts) for file, sample in samples.TEXTS.items()),
        *((f"search-{file}", sample, flows) for file, sample in samples.TEXTS.items()),
        *((file, sample, corpus) for file, sample in corpora.items()),
        ("names.csv", samples.NAMES, plain(lambda path: OwnNames(read_names(path)))),
        ("slang.tsv", samples.SLANG, plain(lambda path: SlangList(read_slang(path)))),
        ("seeds.csv", samples.SEEDS, plain(read_seeds)),
        ("facts.tsv", samples.FACTS, plain(lambda path: FactTable(read_facts(path)))),
        ("pairs.tsv", samples.PAIRS, plain(read_pairs)),
        ("pairs.norm", samples.PAIRS, plain(read_pairs)),
        ("vectors.vec", samples.VECTORS, plain(lambda path: load_vectors(path).embed(["ve"]))),
        ("semeval.txt", samples.SEMEVAL, plain(read_relations)),
        ("answers.txt", samples.ANSWERS, plain(read_relations)),
        ("relations.jsonl", samples.CORPUS, plain(read_relations)),
        ("parses.conllu", samples.CONLLU, plain(lambda p: StoredParses(p).sentences(["Ece evde"]))),
        ("treebank.conllu", samples.CONLLU, plain(lambda path: list(read_gold_words(path)))),
        ("recipe.toml", samples.RECIPE, recipe),
        ("extending.toml", samples.EXTENDING_RECIPE, recipe),
        ("book.pdf", samples.PDF, pdf),
        ("joins.csv", samples.JOINS, plain(read_joins)),
        ("patterns.txt", samples.PATTERNS, plain(read_patterns)),
        ("calls.key", samples.KEY, key),
        *((f"redact-{file}", sample, copy) for file, sample in samples.TEXTS.items()),
        ("wrapped.txt", samples.WRAPPED, wrapped),
        ("untitled-names.csv", samples.UNTITLED_NAMES, plain(read_names)),
    ]
    lines, table = samples.TEXTS["lines.txt"], samples.TEXTS["table.csv"]
    zipped = partial(gzip.compress, mtime=0)
    return [
        *(Target(file, sample.encode(), read) for file, sample, read in readers),
        *office_targets(),
        Target("wide.csv", table.encode("utf-16"), partial(texts, encoding="utf-16")),
        Target("windows.txt", lines.encode("cp1254", "ignore"), partial(texts, encoding="cp1254")),
        Target("broken.txt.gz", zipped(lines.encode()), texts),
        Target("broken.jsonl.gz", zipped(samples.CORPUS.encode()), corpus),
        Target("whole.jsonl.gz", samples.CORPUS.encode(), corpus, zipped),
    ]


if __name__ == "__main__":
    main(targets())
