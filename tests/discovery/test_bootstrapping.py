from dataclasses import replace

import pytest

from turkner.discovery.bootstrap.corpora import ArticleCorpus, SentenceCorpus, split_articles
from turkner.discovery.bootstrap.growing import bootstrap
from turkner.discovery.bootstrap.leave_one_out import leave_one_out
from turkner.discovery.bootstrap.patterns import BootstrapSettings
from turkner.errors import InputError

SEEDS = [("Fransa", "Paris"), ("Rusya", "Moskova"), ("İran", "Tahran")]
NEW = {("Peru", "Lima"), ("Gana", "Akra"), ("Küba", "Havana"), ("Mali", "Bamako")}
BORN = [("Ayla Tan", "Bursa"), ("Berk Ulu", "Konya"), ("Cem Oral", "Adana")]


def names(harvest):
    return {found.names for found in harvest.pairs}


def test_capitals_are_found_and_other_cities_are_not(news, resources):
    harvest = bootstrap(SentenceCorpus(news, SEEDS, resources), rounds=10)
    assert names(harvest) == NEW
    for found in harvest.pairs:
        assert "başkent" in found.pattern
        assert tuple(e.text for e in found.evidence[0].example().entities) == found.names


def test_the_papers_version_prunes_by_confidence(news, resources):
    corpus = SentenceCorpus(news, SEEDS, resources)
    assert names(bootstrap(corpus, BootstrapSettings(paper=True, confidence=0.6))) == NEW
    assert ("Peru", "Cusco") in names(
        bootstrap(corpus, BootstrapSettings(paper=True, confidence=0.1))
    )


def test_the_order_of_columns_and_of_the_text_changes_nothing(news, resources):
    def scores(docs, seeds):
        harvest = bootstrap(SentenceCorpus(docs, seeds, resources))
        return {frozenset(found.names): found.score for found in harvest.pairs}

    assert scores(news[::-1], [seed[::-1] for seed in SEEDS]) == pytest.approx(scores(news, SEEDS))


def test_seeds_match_in_any_spelling_and_missing_ones_are_named(news, resources):
    seeds = [("FRANSA", "paris"), ("iran", "Tahran"), ("Mordor", "Barad")]
    corpus = SentenceCorpus(news, seeds, resources)
    assert (corpus.occurring, corpus.missing) == (seeds[:2], seeds[2:])
    with pytest.raises(InputError, match=r"no seed occurs in the text \(Mordor and Barad\)"):
        SentenceCorpus(news, seeds[2:], resources)


def test_one_seed_is_enough(news, resources):
    corpus = SentenceCorpus(news, [("Küba", "Havana")], resources)
    assert ("Mali", "Bamako") in names(bootstrap(corpus))


@pytest.mark.parametrize("paper", [False, True])
def test_an_article_is_about_its_opening_name_or_its_title(biographies, resources, paper):
    docs = [*biographies[:4], replace(biographies[4], meta={"Title": "E. Yurt"})]
    harvest = bootstrap(ArticleCorpus(docs, BORN, resources), BootstrapSettings(paper=paper))
    assert names(harvest) == {("Defne Işık", "Ankara"), ("E. Yurt", "Malatya")}


def test_an_empty_line_ends_an_article(doc):
    first, second = split_articles(map(doc, ["[P Ali] geldi.", "[L Van] uzak.", " ", "", "Son."]))
    assert [first.text[e.start : e.end] for e in first.entities] == ["Ali", "Van"]
    assert second.text == "Son."


def test_leave_one_out_cannot_find_a_pair_from_its_own_context(news, doc, resources):
    docs = [*news, doc("[L Çad] devleti [L Encemine] merkezlidir.")]
    corpus = SentenceCorpus(docs, [*SEEDS, *NEW, ("Çad", "Encemine")], resources)
    curves = leave_one_out(corpus, BootstrapSettings(), [1, 3])
    assert [(c.window, c.recall[-1], c.precision[6]) for c in curves] == [
        (1, 7 / 8, 1),
        (3, 7 / 8, 1),
    ]


def test_a_kind_of_place_inside_an_entity_is_context(news, doc, resources):
    seeds = [("Soma", "Manisa"), ("Alanya", "Antalya"), ("İnegöl", "Bursa")]
    docs = [doc(f"[L {b}]'nın [L {a}] ilçesinde yangın çıktı.") for a, b in seeds]
    docs.append(doc("[L Konya]'nın [L Ilgın İlçesi]'nde yangın çıktı."))
    harvest = bootstrap(SentenceCorpus([*news, *docs], seeds, resources))
    assert harvest.pairs[0].names == ("Ilgın İlçesi", "Konya")
    assert "ilçe" in harvest.pairs[0].pattern
