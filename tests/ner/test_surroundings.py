import pytest

from turkner.lexicon.codes import code
from turkner.ner.features.stream import batch_sentences


def column(tagger, text, name):
    (sentences,) = batch_sentences([text])
    scored = tagger.recognizer.score(sentences)
    return scored.columns[name][scored.stream.types.nonzero()].tolist()


def test_a_long_name_sees_its_head_word(tagger):
    ahead = column(tagger, "dün İcra ve İflas Usul Kanunu değişti", "head_ahead")
    assert [value == code("kanun") for value in ahead] == [0, 1, 1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("dün “Uzak Yol” bitti", [0, 0, 1, 1, 0, 0]),
        ("dün ‘Uzak Yol’u gördük", [0, 0, 1, 1, 0, 0]),
        ('dün "uzak yol" dedi', [0, 0, 0, 0, 0, 0]),
        ('dün "Uzak Yol bitti', [0, 0, 0, 0, 0]),
    ],
)
def test_a_short_quotation_with_a_capital_is_marked(tagger, text, inside):
    assert [value > 0 for value in column(tagger, text, "quoted")] == inside


def test_a_foreign_table_holds_no_names(tagger):
    rows = ["Selling and Marketing Expenses 4,210 3,905", "Average Monthly Active Users"]
    assert [doc.entities for doc in tagger.pipe(rows)] == [[], []]
