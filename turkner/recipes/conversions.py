"""From each data set's files as its authors publish them to those of the data folder."""

import json
import lzma
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import PurePosixPath

from turkner.doc import Doc
from turkner.formats.corpus import FORMATS, brackets, conll
from turkner.formats.corpus.records import Reading
from turkner.formats.corpus.spans import relabelled
from turkner.formats.corpus.suffixes import without_gaps

Files = dict[str, bytes]  # by path

_SPACE_AT_PUNCTUATION = re.compile(r" (?=[,.;:!?)\]])|(?<=[(\[]) ")
_QUOTATION = re.compile(r'"( )[^"]+( )"')
_BLANK_LINE = re.compile(r"\n\s*\n")
_TWEET_SEED = 3  # gives the split on which the bundled normalizer was fitted and scored
_TWEET_SPLITS = {"train": (0.0, 0.6), "dev": (0.6, 0.75), "test": (0.75, 1.0)}
_SHORTEST_PARAGRAPH = 8  # words; a statute's shorter ones are headings and tables
_PARAGRAPHS_OF_A_STATUTE = 40  # so that law does not outweigh all other text


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _corpus(docs: Iterable[Doc]) -> bytes:
    bare = (Doc(doc.text, doc.entities) for doc in docs)
    return "".join(map(FORMATS["jsonl"].write, bare)).encode()


def _raw_text(name: str, paragraphs: Iterable[str]) -> Files:
    distinct = dict.fromkeys(filter(None, map(_one_line, paragraphs)))
    content = "".join(f"{paragraph}\n" for paragraph in distinct).encode()
    return {f"text/{name}.txt.xz": lzma.compress(content, preset=1)}


def _column_docs(content: bytes) -> list[Doc]:
    return [parse() for _, parse in conll.read(_text(content).split("\n"), Reading())]


def _as_typed(doc: Doc) -> Doc:
    """Without the spaces that tokenizing put around punctuation, or suffixes inside spans."""
    gaps = [match.span() for match in _SPACE_AT_PUNCTUATION.finditer(doc.text)]
    gaps += [match.span(side) for match in _QUOTATION.finditer(doc.text) for side in (1, 2)]
    return relabelled(without_gaps(doc, sorted(set(gaps))), str, trim=True)


def tagged_columns(files: Files, name: str) -> Files:
    """`train.conll`, or `tr.valid.conll`: the split stands before the ending."""
    corpora = {}
    for path, content in files.items():
        split = PurePosixPath(path).name.split(".")[-2].replace("valid", "dev")
        corpora[f"ner/{name}/{split}.jsonl"] = _corpus(map(_as_typed, _column_docs(content)))
    return corpora


def massive(files: Files, name: str) -> Files:
    """A command marks its slots as in `[time : beşte] uyandır`."""
    splits: dict[str, list[Doc]] = defaultdict(list)
    for content in files.values():
        for record in map(json.loads, content.splitlines()):
            commands = brackets.read([record["annot_utt"]])
            splits[record["partition"]] += [parse() for _, parse in commands]
    return {f"ner/{name}/{split}.jsonl": _corpus(docs) for split, docs in splits.items()}


def corrected_tweets(files: Files, name: str) -> Files:
    """The columns are raw, preprocessed and corrected text, in which `|` stands for a space."""
    (content,) = files.values()
    lines = _text(content).replace("|", " ").strip().split("\n")
    rows = [line.split("\t") for line in lines[1:]]
    random.Random(_TWEET_SEED).shuffle(rows)
    pairs = [f"{_one_line(row[1])}\t{_one_line(row[2])}\n" for row in rows]
    splits = {}
    for split, (start, end) in _TWEET_SPLITS.items():
        part = pairs[round(start * len(pairs)) : round(end * len(pairs))]
        splits[f"normalize/{name}/{split}.tsv"] = "".join(part).encode()
    return splits


def treebank(files: Files, _name: str) -> Files:
    return {f"treebanks/{path}": content for path, content in files.items()}


def squad_paragraphs(files: Files, name: str) -> Files:
    """The paragraphs of a question answering set, without the questions."""
    articles = [a for content in files.values() for a in json.loads(_text(content))["data"]]
    paragraphs = (p["context"].lstrip("\ufeff") for a in articles for p in a["paragraphs"])
    return _raw_text(name, paragraphs)


def statutes(files: Files, name: str) -> Files:
    """Markdown with wrapped lines, under a heading that a rule ends."""
    paragraphs: list[str] = []
    for content in files.values():
        blocks = _BLANK_LINE.split(_text(content).partition("\n---\n")[2])
        prose = (block for block in blocks if len(block.split()) >= _SHORTEST_PARAGRAPH)
        paragraphs += islice(prose, _PARAGRAPHS_OF_A_STATUTE)
    return _raw_text(name, paragraphs)


def column_texts(files: Files, name: str) -> Files:
    """The texts of tagged columns, without their tags."""
    blocks = (block for content in files.values() for block in _BLANK_LINE.split(_text(content)))
    texts = (" ".join(row.partition("\t")[0] for row in block.split("\n")) for block in blocks)
    return _raw_text(name, (_SPACE_AT_PUNCTUATION.sub("", text) for text in texts))


CONVERSIONS: dict[str, Callable[[Files, str], Files]] = {
    "tagged columns": tagged_columns,
    "massive": massive,
    "corrected tweets": corrected_tweets,
    "treebank": treebank,
    "squad paragraphs": squad_paragraphs,
    "statutes": statutes,
    "column texts": column_texts,
}
