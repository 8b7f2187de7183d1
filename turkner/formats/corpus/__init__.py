"""Labelled corpora: a module for each format, behind `read_corpus` and `write_corpus`."""

from turkner.formats.corpus.reading import read_corpus
from turkner.formats.corpus.writing import FORMATS, write_corpus

__all__ = ["FORMATS", "read_corpus", "write_corpus"]
