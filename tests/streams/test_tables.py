import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError
from turkner.formats import sheets
from turkner.formats.lines import LineError, LineReader
from turkner.formats.sheets import Grid
from turkner.formats.table_writer import workbook_bytes
from turkner.formats.tables import InputTable, read_list

NAMES = ["name|ad", "label|etiket", "aliases"]


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def write(content):
        path.write_bytes(content.encode())
        return path

    return write


def read_column(path, column="şikayet"):
    table = InputTable(Grid(LineReader(path)), column)
    if table.missing:
        raise table.missing
    return [row if isinstance(row, LineError) else row.cells[table.index] for row in table if row]


@pytest.mark.parametrize(
    "content",
    [
        'no,şikayet\n1,"Kargo geç, kutu ezik"\n2,İyi\n',
        "\ufeffno;şikayet\r\n1;Kargo geç, kutu ezik\r\n2;İyi\r\n",
        "no\tŞİKAYET \n1\tKargo geç, kutu ezik\n2\tİyi",
        "sep=;\nSikayet;no\nKargo geç, kutu ezik;1\nİyi;2\n",
        "Şikayet;;\nMart, 2024;;\n;;\nno;şikayet;\n1;Kargo geç, kutu ezik;\n;;\n\n2;İyi;\n",
        'no, şikayet\n1, "Kargo geç, kutu ezik"\n2, İyi\n',
        '"no";"şikayet"\r"1";"Kargo geç, kutu ezik"\r"2";"İyi"\r',
        "no|şikayet|not\n1|Kargo geç, kutu ezik\nno|şikayet|not\n2|İyi|x\n",
        "Kayıt;;Ayrıntı\nno;gün;şikayet\n1;2;Kargo geç, kutu ezik\n2;3;İyi\n",
        "şikayet\nKargo geç, kutu ezik\nİyi\n",
        'Mart raporu\n\nşikayet\n"Kargo geç, kutu ezik"\nİyi\n',
    ],
)
def test_a_table_as_people_save_it(save, content):
    assert read_column(save(content)) == ["Kargo geç, kutu ezik", "İyi"]


def test_a_table_without_a_header_is_read_by_number(save):
    assert read_column(save("1;Geç, ezik\n2;İyi\n"), "2") == ["Geç, ezik", "İyi"]
    assert read_column(save("Geç, ezik\nİyi\n"), "1") == ["Geç, ezik", "İyi"]


def test_quotation_marks_in_unquoted_tsv_are_text(save):
    texts = ['"Olmaz" dedi', '"Yarım kalan', "orta", 'biten"']
    content = "no\tşikayet\n" + "".join(f"1\t{text}\n" for text in texts)
    assert read_column(save(content)) == texts


def test_broken_rows_are_named_and_swallow_nothing(save):
    first, second, third = read_column(save('no,şikayet\n1,geç, ezik\n2,"yarım\n3,iyi\n'))
    assert "line 2: has 3 cells" in str(first)
    assert "line 3: has a stray quotation mark" in str(second)
    assert third == "iyi"


def test_a_missing_column_lists_the_others(save):
    with pytest.raises(InputError, match="no column 'şikayet', only 'no', 'yorum'; .*--column"):
        read_column(save("Rapor\nno;yorum\n1;a, b, c, d\n"))


def test_a_row_of_data_is_not_taken_for_the_header(save):
    with pytest.raises(InputError, match="no column 'text', only 'kind', 'body'"):
        read_column(save("kind,body\nimage,a\ntext,b\ntext,c\n"), "text")


def test_columns_get_distinct_names(save):
    table = InputTable(Grid(LineReader(save(",not,not,text\n1,2,3,4\n"))), "text")
    assert table.names == ["column_1", "not", "not_3", "text"]


@given(
    st.lists(st.lists(st.text('aş,;" \n'), min_size=2, max_size=2)),
    st.sampled_from([",", ";", "\t"]),
)
def test_what_the_csv_module_writes_is_read_back(save, rows, delimiter):
    rows = [["1", *row] for row in rows]
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([["no", "text", "not"], *rows])
    assert [
        row.cells for row in InputTable(Grid(LineReader(save(content.getvalue()))), "text")
    ] == rows


def test_lines_that_each_open_a_quotation_are_read_once(save, monkeypatch):
    read = []
    monkeypatch.setattr(sheets, "_unquoted", lambda lines, *_: read.extend(lines))
    assert len(read_column(save("no,şikayet\n" + 'a","b\n' * 100))) == 100
    assert len(read) < 200


def test_a_list_loses_what_its_writer_cannot_see(save):
    path = save("\u200bS\u0327ık\xa0C\u0327ay\u200e,PRO\xadDUCT\n\u200b,\n")
    assert [row.cells for row in read_list(path, NAMES, 2)] == [["Şık Çay", "PRODUCT", ""]]


@pytest.mark.parametrize(
    "content",
    [
        "Ada Kargo\tORG\tAda, AK\nLale\tPRODUCT\n",
        'Ada Kargo,ORG,"Ada, AK"\n\n# new this year\nLale,PRODUCT\n',
        "Ada Kargo;ORG;Ada, AK\r\n;;\r\nLale;PRODUCT;\r\n",
        'Ada Kargo, ORG, "Ada, AK"\nLale , PRODUCT \n',
        "Ürünler;;\n\nETİKET;Ad;Aliases\nORG;Ada Kargo;Ada, AK\nPRODUCT;Lale;\n",
        "no;name;label;aliases\n1;Ada Kargo;ORG;Ada, AK\n2;Lale;PRODUCT\n",
    ],
)
def test_a_list_as_people_save_it(save, content):
    rows = [row.cells for row in read_list(save(content), NAMES, required=2)]
    assert rows == [["Ada Kargo", "ORG", "Ada, AK"], ["Lale", "PRODUCT", ""]]


def test_a_list_reads_numbered_columns_and_passes_over_unknown_ones(save):
    content = "name,label,price,aliases 1,aliases 2\nLale,PRODUCT,5,a,b\n"
    assert next(read_list(save(content), NAMES, 2)).cells == ["Lale", "PRODUCT", "", "a", "b"]


def test_a_list_keeps_extra_cells_and_names_a_short_row(save):
    rows = read_list(save("Lale,PRODUCT,a,b\nAda\n"), NAMES, required=2)
    assert next(rows) == (1, ["Lale", "PRODUCT", "a", "b"])
    with pytest.raises(LineError, match="line 2: has no label"):
        next(rows)


@pytest.mark.parametrize(
    "content",
    [
        "id,kanal,mesaj,not\n1,web,Ali Kaya geldi,\n2,text,Ayşe gitti,x\n",
        "kanal,mesaj,not\nweb,Ali geldi,\ntext,Ayşe gitti,x\n",
        "id,kanal\n\n1,web\n\n2,text\n",
        "mesaj\nAli geldi\ntext\nAyşe gitti\n",
    ],
)
def test_a_cell_that_says_text_is_no_header(save, content):
    with pytest.raises(InputError, match="has no column 'text'"):
        read_column(save(content), "text")


@pytest.mark.parametrize(
    "content",
    [
        "Ürün Adı;Kategori\nTurbonet;PRODUCT\nCepkasa;PRODUCT\n",
        "Kod;Ürün Adı;Etiket\n1;Turbonet;PRODUCT\n2;Cepkasa;PRODUCT\n",
        "Sıra No;Varlık Türü;Marka İsmi\n1;PRODUCT;Turbonet\n2;PRODUCT;Cepkasa\n",
        "Liste\nStok Kodu;Ürün Adı;Grubu\nA-7;Turbonet;PRODUCT\nB-9;Cepkasa;PRODUCT\n",
        "Sütun1;Sütun2\nTurbonet;PRODUCT\nCepkasa;PRODUCT\n",
        "1;Turbonet;PRODUCT\n2;Cepkasa;PRODUCT\n",
        "#;Ürün;Tür\n1;Turbonet;PRODUCT\n2;Cepkasa;PRODUCT\n",
        ";Turbonet;PRODUCT\n;Cepkasa;PRODUCT\n",
    ],
)
def test_neither_a_title_nor_a_row_number_is_an_entry(save, content):
    rows = [row.cells for row in read_list(save(content), NAMES, 2)]
    assert rows == [["Turbonet", "PRODUCT", ""], ["Cepkasa", "PRODUCT", ""]]


@pytest.mark.parametrize(
    "content, columns",
    [
        ("Marka;Ürün\nLale;Ürün\nAda;ORG\n", NAMES),
        ("Ada Kargo;Şirket\nLale;Ürün\nVan;Yer\n", NAMES),
        ("Halı;PRODUCT\nAda;ORG\n", NAMES),
        ("3310;PRODUCT\n3311;PRODUCT\n", NAMES),
        ("Gs;Galatasaray\ncnm;canım\nslm;selam\n", ["slang", "standard"]),
        ("no;hayır\ncnm;canım\nslm;selam\n", ["slang", "standard"]),
        ("Fransa,Paris\nİtalya,Roma\n", ["first", "second"]),
        ("Amerika Birleşik Devletleri;Washington\nABD;DC\nİtalya;Roma\n", ["first", "second"]),
    ],
)
def test_a_first_entry_is_no_header(save, content, columns):
    assert len(list(read_list(save(content), columns, 2))) == content.count("\n")


@pytest.mark.parametrize("header", ["Yanlış;Doğru", "Kısaltma;Açılımı", "Hatalı Yazım;Doğrusu"])
def test_a_slang_list_is_titled_in_many_ways(save, header):
    rows = read_list(save(f"{header}\ngs;Galatasaray\n"), ["slang", "standard"])
    assert [row.cells for row in rows] == [["gs", "Galatasaray"]]


@pytest.mark.parametrize(
    "content, message",
    [
        ("Marka;Model;Etiket\nAda;X1;PRODUCT\n", "which of 'Marka', 'Model', 'Etiket' is the name"),
        ("Sattığımız;Nedir\nAda;PRODUCT\nLale;PRODUCT\n", "line 1: may be a header or an entry"),
        ("Kod;Etiket\n1;PRODUCT\n2;PRODUCT\n", "is the name"),
        ("Kitap;Ürün\nAda;Şirket\n", "may be a header or an entry"),
        ("17;Ada;ORG\n40;Lale;ORG\n23;Gül;ORG\n", "starts with a column of numbers"),
    ],
)
def test_an_unclear_column_is_named(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read_list(save(content), NAMES, 2))


def test_a_list_may_be_a_workbook_or_in_a_windows_encoding(tmp_path):
    rows = [["Ürün Adı", "Etiket", "Eş Anlamlılar"], ["Gençnet", "ÜRÜN", 3310]]
    (tmp_path / "a.xlsx").write_bytes(workbook_bytes({"A": [["Liste"], [], *rows], "Boş": []}))
    text = "".join(";".join(map(str, row)) + "\r\n" for row in rows)
    (tmp_path / "b.csv").write_bytes(text.encode("cp1254"))
    (tmp_path / "c.csv").write_bytes(text.encode())
    for path in tmp_path.iterdir():
        read = [row.cells for row in read_list(path, NAMES, 2, "cp1254")]
        assert read == [["Gençnet", "ÜRÜN", "3310"]]
