import csv
import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.formats.rows import csv_rows, json_lines, safe_cell, table_header, table_rows
from turkner.formats.terminal import visible

ANY_TEXT = st.text(st.characters() | st.sampled_from('\x1b\x7f\x85\x9b\u2028\u2029\ud83d\r\n",;='))


def controls(text):
    return {c for c in text if unicodedata.category(c) in ("Cc", "Zl", "Zp", "Cs")}


@given(st.lists(ANY_TEXT))
def test_a_record_is_one_line_without_control_codes(texts):
    records = [{"text": text} for text in texts]
    written = json_lines(records).decode()
    assert controls(written) <= {"\n"}
    assert list(map(json.loads, written.splitlines())) == json.loads(json.dumps(records))


def test_a_huge_id_keeps_its_digits():
    assert json_lines([{"id": 2**70 + 1}]) == b'{"id":1180591620717411303425}\n'


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1"])
def test_a_cell_never_becomes_a_formula(cell):
    assert safe_cell(cell) == "'" + cell


def test_numbers_and_structures_stay_as_they_are():
    assert csv_rows([["-5", -2.5, None, True, {"a": 1}]]) == b'-5,-2.5,,true,"{""a"":1}"\n'


@given(st.lists(st.text('aş",;\t\r\n '), min_size=2), st.sampled_from(",;\t"))
def test_cells_are_read_back(cells, delimiter):
    written = io.StringIO(csv_rows([cells], delimiter).decode(), newline="")
    assert list(csv.reader(written, delimiter=delimiter)) == [list(map(safe_cell, cells))]


def test_a_table_for_turkish_excel():
    written = table_header(["ad", "puan"], "excel") + table_rows([["Dr. Şen", 0.5]], "excel")
    assert written.decode() == '\ufeffad;puan\nDr. Şen;"0,5"\n'


@given(ANY_TEXT)
def test_visible_text_keeps_its_length_and_loses_its_codes(text):
    assert len(visible(text)) == len(text)
    assert controls(visible(text)) <= {"\n", "\t"}
