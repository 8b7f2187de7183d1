import pytest

from turkner.discovery import clustering
from turkner.discovery.bcubed import b_cubed, score_clusters
from turkner.discovery.clustering import cluster_pairs
from turkner.discovery.naming import read_labels, training_docs
from turkner.errors import InputError
from turkner.relations.corpus import read_relations


def members(clusters):
    return [(c.words, [(p.names, p.sentence.text) for p in c.pairs]) for c in clusters]


@pytest.mark.parametrize("agglomerated", [6000, 12])
def test_clusters_follow_the_predicate_and_are_named_by_it(
    lives, resources, monkeypatch, agglomerated
):
    monkeypatch.setattr(clustering, "AGGLOMERATED", agglomerated)
    clusters = cluster_pairs(lives, resources, 3)
    assert {(c.types, frozenset(c.words), len(c.pairs)) for c in clusters} == {
        (("PERSON", "LOCATION"), frozenset({"doğdu"}), 7),
        (("PERSON", "LOCATION"), frozenset({"vefat", "etti"}), 7),
        (("PERSON", "ORGANIZATION"), frozenset({"transfer", "oldu"}), 7),
    }
    assert members(cluster_pairs(lives[::-1], resources, 3)) == members(clusters)


def test_two_pairs_of_one_sentence_differ_only_when_mended(doc, resources):
    docs = [doc("[P Ali], [L Van]'da doğdu ve [L Muş]'ta öldü.")]

    def apart(**options):
        clusters = cluster_pairs(docs, resources, 3, **options)
        numbers = {pair.names: c.number for c in clusters for pair in c.pairs}
        return numbers["Ali", "Van"] != numbers["Ali", "Muş"]

    assert apart() and not apart(paper=True)


def test_a_single_pair_is_a_single_cluster(lives, resources):
    assert [len(cluster.pairs) for cluster in cluster_pairs(lives[:1], resources)] == [1]


def test_b_cubed():
    score = b_cubed(zip("aaab", [1, 1, 2, 2], strict=True))
    assert score == pytest.approx((3 / 4, (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4))


def test_named_clusters_become_relations(lives, resources, tmp_path):
    clusters = cluster_pairs(lives, resources, 3)
    number = {word: cluster.number for cluster in clusters for word in cluster.words}
    path = tmp_path / "labels.csv"
    path.write_text(f"küme;etiket\n{number['doğdu']};~home_of\n{number['vefat']};?\n", "utf-8")
    docs = {doc.text: doc for doc in training_docs(clusters, read_labels(path, clusters))}
    born, died, moved = (docs[lives[place].text] for place in (0, 7, 14))
    assert [(r.head, r.tail, r.label) for r in born.relations] == [(1, 0, "home_of")]
    assert (died.relations, died.meta) == ([], {"labelled_pairs": []})
    assert (moved.relations, moved.meta) == ([], {})


@pytest.mark.parametrize(
    "content, message",
    [
        ("9,born_in", "line 1: names no cluster"),
        ("cluster,label,pairs\n1,born_in,8", "now has 7 pairs, not 8"),
        ("1,a\n1,b", "a second label"),
        ("cluster,label\n1,", "labels no cluster"),
    ],
)
def test_labels_that_do_not_fit_are_refused(lives, resources, tmp_path, content, message):
    (tmp_path / "labels.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        read_labels(tmp_path / "labels.csv", cluster_pairs(lives, resources, 3))


def test_clusters_beat_ordered_types_on_the_dev_set(shared_data, resources):
    docs = read_relations(shared_data / "relations/turkish/dev.jsonl")
    scores = score_clusters(cluster_pairs(docs, resources, 15, choice="related"))
    assert scores["clusters"].f1 > scores["types in text order"].f1 + 0.04
