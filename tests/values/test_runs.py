from hypothesis import given
from hypothesis import strategies as st

from turkner.values import runs

PIECES = "0 532 12345 * • x xx cift sifir on bes yuz bin de a . , - / (".split() + [" "] * 6


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_quick_search_finds_the_runs_that_a_plain_one_does(text):
    assert [run.span() for run in runs._runs(text)] == [m.span() for m in runs._RUN.finditer(text)]
