import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError, MissingExtraError, ModelError
from turkner.store import BUNDLED, read_tables, section
from turkner.syntax.conllu import read_conllu
from turkner.syntax.parser import BUNDLED_PARSER, MAX_WORDS, load_parser
from turkner.syntax.scoring import score_given_words
from turkner.syntax.stored import StoredParses
from turkner.syntax.tree import ROOT
from turkner.syntax.words import Lexicon

pytest.importorskip("spacy")

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."
TEXTS = [BORN, "", "yarin sivasa gidiyorum :) @ali", "Faiz %5'e indi. Banka bunu açıklamadı!"]


@pytest.fixture(scope="module")
def parser():
    return load_parser()


def test_a_plain_sentence(parser):
    (tree,) = parser(BORN)
    assert [
        (w.lemma, w.upos, w.case, w.head, w.deprel) for w in tree.words[:2] + tree.words[3:]
    ] == [
        ("Orhan", "PROPN", "Nom", 4, "nsubj"),
        ("Pamuk", "PROPN", "Nom", 0, "flat"),
        ("İstanbul", "PROPN", "Loc", 4, "obl"),
        ("doğ", "VERB", "", ROOT, "root"),
        (".", "PUNCT", "", 4, "punct"),
    ]


def test_words_are_cut_and_described_as_in_the_treebanks(parser):
    _, _, (tweet,), (first, second) = parser.batch(TEXTS)
    assert [word.upos for word in tweet.words[-2:]] == ["SYM", "PROPN"]
    assert (first.words[1].text, first.words[1].case) == ("%5'e", "Dat")
    assert "Polarity=Neg" in second.words[second.root].features


@given(st.text() | st.text("aİ'’%5.,!:) \n\u200b\u0307\ud83d"))
def test_any_text_gives_whole_trees(parser, text):
    for tree in [*parser(text), *parser.sentences([text])]:
        assert len(tree.depths) == len(tree.words)
        assert len(tree.children(ROOT)) == bool(tree.words)
        edges = [edge for word in tree.words for edge in (word.start, word.end)]
        assert edges == sorted(edges)
        assert all(word.lemma and word.start < word.end <= len(text) for word in tree.words)


def test_an_endless_sentence_is_still_one_tree(parser):
    (tree,) = parser.sentences(["elma," * 2 * MAX_WORDS])
    assert len(tree.depths) == len(tree.words) == 4 * MAX_WORDS
    assert len(tree.children(ROOT)) == 1


def test_results_depend_on_no_batch_thread_or_copy(parser):
    expected = [parser(text) for text in TEXTS]
    assert list(parser.pipe(reversed(TEXTS))) == expected[::-1]
    assert pickle.loads(pickle.dumps(parser)).batch(TEXTS) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser, TEXTS * 5)) == expected * 5


@pytest.mark.parametrize("texts", [BORN, [None]])
def test_anything_but_a_list_of_texts_is_refused(parser, texts):
    with pytest.raises(InputError):
        parser.batch(texts)


def test_another_kind_of_model_is_refused():
    with pytest.raises(ModelError, match="give a 'parser' model"):
        load_parser(BUNDLED / "vectors.model")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match=r'pip install ".\[parse\]"'):
        load_parser()


def test_the_command_writes_what_the_reader_aligns(run, parser, tmp_path):
    output = tmp_path / "trees.conllu"
    result = run(
        "parse", "--keep-going", "-o", output, stdin="\n".join(TEXTS).encode() + b"\n\xff\n"
    )
    assert "skipped 1 bad line" in result.stderr
    assert output.read_text("utf-8").startswith(f"# sent_id = stdin:1:1\n# text = {BORN}\n1\tOrhan")
    assert StoredParses(output).sentences(TEXTS[:3]) == parser.sentences(TEXTS[:3])


def test_training_learns_a_small_treebank(parser, written):
    from turkner.syntax.training import train_parser

    lexicon = read_tables(BUNDLED_PARSER, "parser", lambda t: Lexicon(section("lexicon", t)))
    trees = parser.sentences([doc.text for doc in written[:12]])
    trained = train_parser(lexicon, trees, [trees], epochs=40)
    assert score_given_words(trained, trees).uas > 0.8


def test_accuracy_on_the_treebank(parser, shared_data):
    dev = list(read_conllu(shared_data / "treebanks/tr_boun-ud-dev.conllu"))
    assert score_given_words(parser, dev).uas > 0.75
