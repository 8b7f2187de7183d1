from hypothesis import given
from hypothesis import strategies as st

from turkner.syntax.tree import ROOT, Path, Tree, Word, with_one_root


def tree_of(heads):
    words = [
        Word(3 * i, 3 * i + 2, "ab", "ab", "X", "", head, "dep") for i, head in enumerate(heads)
    ]
    return Tree("ab " * len(heads), words)


# Orhan Pamuk 1952'de büyük şehirde doğdu
BORN = tree_of([5, 0, 5, 4, 5, ROOT])


def test_a_span_is_headed_by_its_highest_word():
    assert BORN.head_of(0, 5) == 0
    assert BORN.head_of(9, 14) == 4
    assert BORN.head_of(7, 8) == 2
    assert BORN.head_of(6, 14) == 4
    assert BORN.head_of(2, 3) is None


def test_a_path_climbs_to_the_common_ancestor_and_descends():
    assert BORN.path(1, 3) == Path([1, 0], 5, [4, 3])
    assert BORN.path(5, 1) == Path([], 5, [0, 1])
    assert BORN.path(2, 2).words == [2]
    assert (BORN.root, BORN.children(5)) == (5, [0, 2, 4])


def test_case_is_read_from_the_features():
    word = BORN.words[0]
    assert word._replace(features="Aspect=Perf|Case=Loc|Number=Sing").case == "Loc"
    assert word.case == ""


@given(st.lists(st.integers(0, 99), min_size=1, max_size=30), st.data())
def test_every_path_of_a_joined_forest_follows_arcs(choices, data):
    forest = tree_of([choice % (index + 1) - 1 for index, choice in enumerate(choices)])
    tree = Tree(forest.text, with_one_root(forest.words))
    assert [word.deprel for word in tree.words if word.head == ROOT] == ["root"]
    first, second = (data.draw(st.integers(0, len(choices) - 1)) for _ in "12")
    steps = tree.path(first, second).words
    assert (steps[0], steps[-1], len(set(steps))) == (first, second, len(steps))
    for a, b in zip(steps, steps[1:], strict=False):
        assert tree.words[a].head == b or tree.words[b].head == a
