import pytest

from turkner.errors import InputError
from turkner.syntax.conllu import format_conllu, read_conllu
from turkner.syntax.scoring import score_trees
from turkner.syntax.stored import StoredParses
from turkner.syntax.tree import ROOT, Tree

SAMPLE = """\
# text = Ali İzmir'deki evdeydi.
1	Ali	Ali	PROPN	_	Case=Nom	3	nsubj	_	_
2	İzmir'deki	İzmir	PROPN	_	Case=Loc	3	nmod	_	_
3-4	evdeydi	_	_	_	_	_	_	_	SpaceAfter=No
3	evde	ev	NOUN	_	Case=Loc	0	root	_	_
4	ydi	i	AUX	_	_	3	cop	_	_
4.1	_	_	_	_	_	_	_	3:dep	_
5	.	.	PUNCT	_	_	3	punct	_	_

1	Sonra	sonra	ADV	_	_	2	advmod	_	_
2	çıktı	çık	VERB	_	_	0	root	_	_
"""


@pytest.fixture
def saved(tmp_path):
    def save(text=SAMPLE):
        path = tmp_path / "parses.conllu"
        path.write_bytes(text.encode())
        return path

    return save


def spelled(tree):
    return [tree.text[word.start : word.end] for word in tree.words]


def test_words_point_into_the_text_that_the_file_spells(saved):
    first, second = read_conllu(saved())
    assert first.text == "Ali İzmir'deki evdeydi."
    assert spelled(first) == ["Ali", "İzmir'deki", "evde", "ydi", "."]
    assert [word.head for word in second.words] == [1, ROOT]


def test_parts_spelled_otherwise_stay_inside_their_token(saved):
    first, _ = read_conllu(saved(SAMPLE.replace("\tydi\t", "\tidi\t")))
    assert spelled(first)[2:] == ["evde", "ydi", "."]


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        "\n\n" + SAMPLE.replace("\n\n", "\n \n\n") + "\n\n",
        SAMPLE.rstrip(),
        "# newdoc\n\n" + SAMPLE.replace("\n", "\t\n"),
    ],
)
def test_other_ways_of_saving_give_the_same_trees(saved, variant):
    assert list(read_conllu(saved(variant))) == list(read_conllu(saved()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no sentences"),
        (SAMPLE.replace("\t", " "), "line 2: is not an index and nine tabbed columns"),
        (SAMPLE.replace("\n\n", "\n"), "line 9: should be word 6"),
        (SAMPLE.replace("2\tadvmod", "_\tadvmod"), "line 10: has no head"),
        (SAMPLE.replace("2\tadvmod", "7\tadvmod"), "line 10: starts a sentence whose heads"),
        (SAMPLE.replace("2\tadvmod", "1\tadvmod"), "line 10: starts a sentence whose heads"),
        (SAMPLE.replace("\tSonra\t", "\t\t"), "line 10: is not an index"),
    ],
)
def test_a_bad_file_is_named_with_its_line(saved, text, message):
    with pytest.raises(InputError, match=message):
        list(read_conllu(saved(text)))


def test_what_is_written_reads_back(saved):
    trees = list(read_conllu(saved()))
    assert list(read_conllu(saved("".join(format_conllu(tree, "1") for tree in trees)))) == trees


def test_stored_trees_are_found_whatever_the_spacing(saved):
    (tree,) = StoredParses(saved()).sentences(["  Ali\u200b  I\u0307zmir'deki\nevdeydi ."])
    assert spelled(tree) == ["Ali", "I\u0307zmir'deki", "evde", "ydi", "."]


def test_stored_sentences_may_be_cut_elsewhere(saved):
    texts = ["Ali İzmir'deki evdeydi. Sonra çıktı", "İzmir'deki evdeydi", "Ali İzmir", " "]
    joined, end, start, blank = StoredParses(saved()).sentences(texts)
    assert [word.head for word in joined.words] == [2, 2, 6, 2, 2, 6, ROOT]
    assert [word.head for word in end.words] == [1, ROOT, 1]
    assert spelled(start) == ["Ali", "İzmir"]
    assert blank.words == []


def test_a_text_without_a_stored_tree_is_an_error(saved):
    with pytest.raises(InputError, match="has no tree for 'Veli geldi'"):
        StoredParses(saved()).sentences(["Veli geldi"])


def test_scores_count_heads_then_labels_without_subtypes(saved):
    gold, _ = read_conllu(saved())
    words = list(gold.words)
    words[0] = words[0]._replace(head=1)
    words[1] = words[1]._replace(deprel="nmod:poss")
    words[3] = words[3]._replace(deprel="aux")
    assert score_trees([gold], [[Tree(gold.text, words)]]) == (0.8, 0.6, 1.0)
