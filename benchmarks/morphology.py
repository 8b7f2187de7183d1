"""Measures the default model's analyzer: speed, agreement with zeyrek, and accuracy.

python benchmarks/morphology.py ../shared/data
"""

import gc
import random
import time
import tracemalloc
from collections.abc import Container, Iterable
from itertools import pairwise
from pathlib import Path

from common import parser

import turkner
from turkner.morphology.analyzer import Morphology
from turkner.morphology.compile.treebank import read_gold_words, universal_pos
from turkner.morphology.compile.zeyrek_adapter import reference_analyses
from turkner.recipes.standoff import text_lines
from turkner.store import Tables
from turkner.text.casing import asciify, lower
from turkner.text.tokens import Kind, Token, tokenize_sentences

SAMPLE = 20_000


def report(name: str, outcomes: Iterable[bool]) -> None:
    results = list(outcomes)
    print(f"{name}: {sum(results) / len(results):.2%} of {len(results):,}")


def read_tokens(data: Path) -> list[Token]:
    lines = text_lines(data / "text/news-other.txt.xz")
    return [token for line in lines for tokens in tokenize_sentences(line) for token in tokens]


def measure_loading(tables: Tables) -> None:
    started = time.process_time()
    Morphology.from_tables(tables)
    seconds = time.process_time() - started
    tracemalloc.start()
    Morphology.from_tables(tables)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = sum(array.nbytes for array in tables.values())
    print(f"tables: {size / 1e6:.1f} MB; loading: {seconds * 1e3:.0f} ms, {memory / 1e6:.0f} MB")


def measure_speed(name: str, tables: Tables, words: list[str]) -> None:
    """Each word is new, and the caches start empty."""
    for method in (Morphology.best, Morphology.analyses, Morphology.is_word, Morphology.restore):
        morphology = Morphology.from_tables(tables)
        started = time.process_time()
        for word in words:
            method(morphology, word)
        speed = len(words) / (time.process_time() - started)
        print(f"{method.__name__}, {len(words):,} {name}: {speed:,.0f} words a CPU second")


def measure_agreement(morphology: Morphology, words: list[str]) -> None:
    pairs = [(set(morphology.analyses(word)), set(reference_analyses(word))) for word in words]
    report("same analyses as zeyrek", (ours == theirs for ours, theirs in pairs))
    report("  where either has one", (ours == theirs for ours, theirs in pairs if ours or theirs))


def measure_accuracy(morphology: Morphology, treebank: Path) -> None:
    pairs = [(morphology.best(w.word, w.capitalized), w) for w in read_gold_words(treebank)]
    report("in the dictionary", (best.known for best, _ in pairs))
    report("stem", (best.stem == gold.lemma for best, gold in pairs))
    report("  some reading has it", (
        any(a.stem == gold.lemma for a in [best, *morphology.analyses(gold.word)])
        for best, gold in pairs
    ))  # fmt: skip
    report("POS", (universal_pos(best) == gold.pos for best, gold in pairs))
    report("  some reading has it", (
        any(universal_pos(a) == gold.pos for a in [best, *morphology.analyses(gold.word)])
        for best, gold in pairs
    ))  # fmt: skip


def measure_names(morphology: Morphology, tokens: list[Token]) -> None:
    """Names that the text writes with an apostrophe show where the cut belongs."""
    names = [
        (lower(name.text), lower(suffix.text[1:]))
        for name, suffix in pairwise(tokens)
        if suffix.kind is Kind.SUFFIX and name.text.isalpha() and name.text[0].isupper()
    ]
    report("apostrophe suffix known", (morphology.suffix(end).known for _, end in names))
    report("cut offered", (pair in morphology.name_splits("".join(pair)) for pair in names))
    typed = [(asciify(name), asciify(end)) for name, end in names]
    report("  in ASCII", (pair in morphology.name_splits("".join(pair)) for pair in typed))
    names = [(name, end) for name, end in names if not morphology.is_word(name, common=True)]
    chosen = (morphology.best(name + end).stem == name for name, end in names)
    report("cut chosen, for names that are not common words too", chosen)


def rare_words(words: list[str], counted: Container[str], data: Path) -> list[str]:
    """A sample of the words that neither the word counts nor a training treebank holds."""
    treebanks = (data / "treebanks").glob("*-train.conllu")
    trained = {gold.word for path in treebanks for gold in read_gold_words(path)}
    more = filter(str.isalpha, lower(" ".join(text_lines(data / "text/columns.txt.xz"))).split())
    unused = {word for word in {*words, *more} if word not in counted and word not in trained}
    return random.Random(0).sample(sorted(unused), SAMPLE)


def main(data: Path) -> None:
    resources = turkner.load().resources
    morphology, tables = resources.morphology, resources.morphology.to_tables()
    tokens = read_tokens(data)
    words = list(dict.fromkeys(lower(token.text) for token in tokens if token.text.isalpha()))
    rare = rare_words(words, resources.counts.rows, data)
    gc.freeze()  # so that the timings do not pay for scanning this script's own data
    measure_loading(tables)
    measure_speed("distinct words of news", tables, words)
    measure_speed("rare words", tables, rare)
    measure_accuracy(morphology, data / "treebanks" / "tr_boun-ud-test.conllu")
    measure_names(morphology, tokens)
    measure_agreement(morphology, rare)


if __name__ == "__main__":
    main(parser(__doc__).parse_args().data)
