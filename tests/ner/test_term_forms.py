import pytest

from turkner.ner.term_forms import common_form


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("kredi kartımla", "kredi kartı"),
        ("KREDI KARTLARIM", "kredi kartı"),
        ("kuru fasulyeyi", "kuru fasulye"),
        ("vadeli hesabımdan", "vadeli hesap"),
        ("fatura ödemesini", "fatura ödemesi"),
        ("internet aboneliğimi", "internet aboneliği"),
        ("yatak odasındaki", "yatak odası"),
        ("mantıyı", "mantı"),
        ("izmirde", None),
        ("Maximum Kart", None),
    ],
)
def test_ordinary_words_lose_their_inflection_and_names_are_left(tagger, text, form):
    assert common_form(text, tagger.resources) == form
