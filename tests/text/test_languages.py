import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.text.languages import load_languages

MARKED = """
    [I got it from the store]
    [Net Sales 2024 Cash Flow]
    [la vie est belle]
    [no se que hacer con mi vida]
    [ich habe die Prüfung bestanden] cok mutluyum
    [ez diçim malê, tu çawa yî]
    [Mən bu gün Bakıya gedirəm]
    cok iyi film bence [must see] bir yapim
    dükkanı on ile on bir arasında açan kim
    ben de su an iphone aldim
    on numara
"""


@pytest.mark.parametrize("marked", MARKED.strip().split("\n"), ids=str.strip)
def test_stretches(marked):
    text = marked.replace("[", "").replace("]", "")
    found = [text[start:end] for start, end in load_languages().spans(text)]
    assert found == [piece.partition("]")[0] for piece in marked.split("[")[1:]]


@given(st.text() | st.lists(st.sampled_from("the of çok bir l'eau ə 's".split())).map(" ".join))
def test_spans_are_in_order(text):
    offsets = [offset for span in load_languages().spans(text) for offset in span]
    assert offsets == sorted(offsets)
