"""Corpora of relations: our JSONL, or SemEval's format."""

from functools import partial
from itertools import islice
from pathlib import Path

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus import read_corpus
from turkner.formats.lines import STDIN, read_lines, source_name
from turkner.relations.semeval import is_record, read_semeval

_SNIFFED_LINES = 10
_READ = partial(read_corpus)


def read_relations(path: StrPath, read: partial[list[Doc]] = _READ) -> list[Doc]:
    """A record without `relations` has none, if some record of the file has the field.

    `read` is `read_corpus` with any of its options filled in.
    """
    encoding = read.keywords.get("encoding", "utf-8")
    # It is read twice, and a pipe would lose its first records to the first reading.
    if path == STDIN or Path(path).is_fifo():
        raise InputError("a relation corpus cannot come from stdin or a pipe; name its file")
    if any(is_record(line) for _, line in islice(read_lines(path, encoding), _SNIFFED_LINES)):
        return read_semeval(path, encoding)
    docs = read(path)
    if all(doc.relations is None for doc in docs):
        raise InputError(
            f'{source_name(path)}: no record has "relations"; give JSONL with '
            '"relations": [{"head", "tail", "label"}], or a file in SemEval\'s format'
        )
    return docs
