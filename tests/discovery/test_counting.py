import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from turkner.discovery.association import log_likelihood_ratio
from turkner.discovery.counting import count_triples
from turkner.discovery.paths import PathFinder
from turkner.discovery.sentences import entity_pairs, split_doc
from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.syntax.stored import StoredParses


@pytest.mark.parametrize(
    "marked, expected",
    [
        ("[P Ali] [O Altay]'a transfer oldu.", ["Ali|Altay|transfer ol"]),
        ("[L Bursa]'da [P Ali] dünyaya geldi.", ["Ali|Bursa|dünyaya gel"]),
        ("[P Ali], [L Van]'da doğdu ve [L Muş]'ta öldü.", ["Ali|Muş|öl", "Ali|Van|doğ"]),
        ("[L Van]'da doğan [P Ali] [L Muş]'a gitti.", ["Ali|Muş|git", "Ali|Van|doğ"]),
        ("[P Ali] [L Van]'da doğmadı.", ["Ali|Van|doğ (not)"]),
        ("[P Ali] [L Van]'da öldürüldü.", ["Ali|Van|öldür"]),
        ("[P Ali] [L Mısır] valisiyle görüştü.", []),
        ("[P Ali] geldi; [P Veli] gitti.", []),
        ("[L Van], [L Muş] ve [L Bitlis] gezildi.", []),
        ("[P Ali] (d. [D 1950]) konuştu.", []),
    ],
)
def test_a_pair_gets_the_predicate_of_its_own_clause(doc, resources, marked, expected):
    counts = count_triples([doc(marked)], resources)
    assert sorted("|".join([*c.examples[0].names, c.triple.predicate]) for c in counts) == expected


def test_a_copied_sentence_counts_once(lives, resources):
    counts = {c.triple[1:]: c.count for c in count_triples(lives * 2, resources)}
    assert counts == {
        ("PERSON", "LOCATION", "doğ"): 7,
        ("PERSON", "LOCATION", "vefat et"): 7,
        ("PERSON", "ORGANIZATION", "transfer ol"): 7,
    }


def test_association_outranks_a_predicate_that_goes_with_everything(doc, resources):
    frames = ["[P Ali{}] [L Van]'ı gördü."] * 6 + ["[P Ali{}] [O Altay]'ı gördü."] * 5
    frames += ["[P Ali{}] [O Altay]'ı kurdu."] * 4 + ["[P Ali{}] [L Van]'da doğdu."] * 2
    docs = [doc(frame.format(number)) for number, frame in enumerate(frames)]
    assert count_triples(docs, resources, rank="count")[0].triple.predicate == "gör"
    assert count_triples(docs, resources, rank="association")[0].triple.predicate == "kur"


def test_the_papers_version_takes_the_root_of_a_parse(doc, resources, tmp_path):
    rows = [("Ali", "Ali", 4, "nsubj"), ("Altay'a", "Altay", 4, "obl")]
    rows += [("transfer", "transfer", 4, "compound"), ("oldu", "ol", 0, "root")]
    lines = [
        f"{n}\t{w}\t{stem}\tX\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, stem, h, r) in enumerate(rows, 1)
    ]
    (tmp_path / "a.conllu").write_text("".join(lines) + "\n", "utf-8")
    parser, docs = StoredParses(tmp_path / "a.conllu"), [doc("[P Ali] [O Altay]'a transfer oldu")]
    assert [c.triple for c in count_triples(docs, resources, parser, paper=True)] == [
        ("types", "PERSON", "ORGANIZATION", "ol"),
        ("dependencies", "nsubj", "obl", "ol"),
    ]
    assert count_triples(docs, resources, parser)[1].triple[1:] == ("nsubj", "obl", "transfer ol")


def test_text_without_pairs_says_so(doc, resources):
    with pytest.raises(InputError, match="no sentence holds two entities"):
        count_triples([doc("[P Ali] geldi. [P Veli] gitti.")], resources)


def test_the_likelihood_ratio_agrees_with_scipy():
    expected = chi2_contingency([[8, 2], [12, 78]], False, "log-likelihood").statistic
    assert log_likelihood_ratio(8, 10, 20, 100) == pytest.approx(expected)
    assert log_likelihood_ratio(1, 50, 50, 100) < 0


@given(st.text("ab Ç'’().,;\n\u200b0", min_size=2, max_size=30), st.data())
def test_any_spans_become_one_word_each(resources, text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.lists(edges, min_size=2, max_size=5))
    whole = Doc(text, [Entity(start, end, "PERSON", text[start:end]) for start, end in spans])
    for sentence in split_doc(whole, resources):
        finder = PathFinder(sentence, resources)
        entities = [word.entity for word in finder.words if word.entity is not None]
        assert entities == list(range(len(sentence.entities)))
        for pair in filter(finder.are_linked, entity_pairs(sentence)):
            assert all(word.entity is None for part in finder.path(pair) for word in part)
