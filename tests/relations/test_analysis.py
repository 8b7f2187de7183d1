import pytest

from turkner.relations.candidates import candidates
from turkner.relations.classifier import Training
from turkner.relations.papers.analysis.comparison import compare, is_n_of_n
from turkner.relations.papers.analysis.domains import in_text, in_training


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("'nın başkenti ", True),
        ("'nın en büyük kenti olan ", True),
        ("'da ", False),
        ("'nın ve ", False),
    ],
)
def test_the_n_of_n_pattern(extractor, marked, between, expected):
    (sentence,) = candidates([marked(f"[Bavyera|L]{between}[Münih|L]")], extractor.model.schema)
    assert is_n_of_n(sentence, (0, 1), extractor.model.classifier.reader.lexicon) is expected


def test_cross_validation_judges_every_pair_once(trade, chains):
    found = compare(trade, "default", 2, Training(epochs=4, parser=chains))
    assert (found.related, found.n_of_n) == ((60, [60, 60]), (20, [20, 20]))
    for bands in found.bands.values():
        assert [band.weight for band in bands] == pytest.approx(
            sorted((b.weight for b in bands), reverse=True)
        )
        assert sum(band.tallies[0].predicted for band in bands) == 60


def test_the_labels_of_another_domain(extractor, marked):
    docs = [marked("[Ayla|P] [Van|L]'da doğdu."), marked("[Ayla|P] [Van|L]'a gitti.")]
    found = in_text(extractor.model, extractor.pipe(docs))
    assert (found.pairs, found.relations["born_in"], sum(found.relations.values())) == (2, 1, 1)
    assert found.relations.keys() == in_training(extractor.model).relations.keys()
