"""Scores and times the bundled parser, or trains spaCy and UDPipe on a short budget.

python benchmarks/parsers.py ../shared/data
python benchmarks/parsers.py ../shared/data --libraries
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import common

import turkner
from turkner.lexicon.keys import word_key
from turkner.lexicon.vectors import load_vectors
from turkner.recipes.parser import read_treebank
from turkner.syntax.conllu import format_conllu, read_conllu
from turkner.syntax.parser import load_parser
from turkner.syntax.scoring import score_given_words, score_trees
from turkner.syntax.training import train_parser
from turkner.syntax.tree import Tree
from turkner.syntax.words import Lexicon

# UDPipe trains in whole iterations, and gets the larger share of CPU time.
SPACY_EPOCHS = 4
UDPIPE_ITERATIONS = 2


def speed(trees: Sequence[Tree], started: float) -> str:
    words = sum(len(tree.words) for tree in trees)
    return f"{words / (time.process_time() - started):,.0f} words a CPU second"


def measure_bundled(data: Path) -> None:
    parser = load_parser()
    test = read_treebank(data, "boun", "test")
    for cache in ("cold", "warm"):
        started = time.process_time()
        parsed = parser.batch([tree.text for tree in test])
        print(f"{cache} word cache: {speed(test, started)}")
    print("BOUN test from each sentence's text:", score_trees(test, parsed))
    print("BOUN test given its words:", score_given_words(parser, test))
    dev = read_treebank(data, "boun", "dev")
    print("BOUN dev given its words:", score_given_words(parser, dev))


def measure_spacy(lexicon: Lexicon, train: list[Tree], dev: list[Tree]) -> None:
    started = time.process_time()
    parser = train_parser(lexicon, train, epochs=SPACY_EPOCHS)
    print(f"spaCy: trained in {time.process_time() - started:.0f} CPU seconds")
    print("  BOUN dev:", score_given_words(parser, dev))
    started = time.process_time()
    parser.parse_words([tree.words for tree in dev])
    print(" ", speed(dev, started))


def for_udpipe(lexicon: Lexicon, trees: list[Tree]) -> str:
    """CoNLL-U in which our morphology stands in for a tagger, as it does for spaCy."""
    blocks = []
    for tree in trees:
        words = []
        for word in tree.words:
            form = lexicon.form(word.text)
            tags = "".join(cue for cue in form.cues if cue.startswith(("pos=", "root=")))
            key = word_key(word.text)
            words.append(
                word._replace(text=key, lemma=form.stem, upos=tags, features=form.features)
            )
        blocks.append(format_conllu(Tree(tree.text, words), "0"))
    return "".join(blocks)


def measure_udpipe(lexicon: Lexicon, train: list[Tree], dev: list[Tree], folder: Path) -> None:
    from ufal import udpipe

    keys = sorted({word_key(word.text) for tree in train + dev for word in tree.words})
    vectors = lexicon.vectors([lexicon.form(key) for key in keys])[:, : lexicon.width // 2]
    rows = [f"{key} {' '.join(map(str, row))}\n" for key, row in zip(keys, vectors, strict=True)]
    (folder / "vectors").write_text(f"{len(keys)} {vectors.shape[1]}\n{''.join(rows)}", "utf-8")
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(for_udpipe(lexicon, train))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    options = (
        f"iterations={UDPIPE_ITERATIONS};embedding_form={vectors.shape[1]};embedding_lemma=32;"
        f"embedding_form_file={folder / 'vectors'};structured_interval=0;hidden_layer=100"
    )
    started = time.process_time()
    trained = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", "none", options
    )
    print(f"UDPipe: trained in {time.process_time() - started:.0f} CPU seconds")
    (folder / "model").write_bytes(trained)
    model = udpipe.Model.load(str(folder / "model"))
    pipeline = udpipe.Pipeline(model, "conllu", "none", udpipe.Pipeline.DEFAULT, "conllu")
    started = time.process_time()
    (folder / "parsed").write_text(pipeline.process(for_udpipe(lexicon, dev)), "utf-8")
    rate = speed(dev, started)
    parsed = [
        [
            Tree(
                "",
                [
                    w._replace(start=g.start, end=g.end)
                    for w, g in zip(tree.words, gold.words, strict=True)
                ],
            )
        ]
        for tree, gold in zip(read_conllu(folder / "parsed"), dev, strict=True)
    ]
    scores = score_trees(dev, parsed)
    print(f"  BOUN dev: UAS {100 * scores.uas:.1f}, LAS {100 * scores.las:.1f}\n  {rate}")


def compare_libraries(data: Path) -> None:
    lexicon = Lexicon.build(turkner.load().resources.morphology, load_vectors())
    train, dev = read_treebank(data, "boun", "train"), read_treebank(data, "boun", "dev")
    with tempfile.TemporaryDirectory() as folder:
        measure_udpipe(lexicon, train, dev, Path(folder))
    measure_spacy(lexicon, train, dev)


if __name__ == "__main__":
    arguments = common.parser(__doc__)
    arguments.add_argument("--libraries", action="store_true", help="needs ufal.udpipe")
    options = arguments.parse_args()
    (compare_libraries if options.libraries else measure_bundled)(options.data)
