import json

import pytest

from turkner.errors import InputError
from turkner.normalize.slang import read_slang


def test_a_line_for_a_line(run):
    result = run("normalize", stdin="nbr  cnm\n\ndün ankaraya gittim :)))\n")
    assert result.stdout == "ne haber  canım\n\ndün Ankara'ya gittim :)))\n"


def test_jsonl_lists_the_changes(run):
    assert json.loads(run("normalize", "--format", "jsonl", stdin="🙂 cok iyi\n").stdout) == {
        "text": "🙂 cok iyi",
        "normalized": "🙂 çok iyi",
        "changes": [{"start": 2, "end": 5, "replacement": "çok", "rule": "letters"}],
    }


def test_options(run, tmp_path):
    slang = tmp_path / "slang.tsv"
    slang.write_text("gs\tGalatasaray\n", "utf-8")
    options = "--markup", "--without", "letters,spoken", "--slang", slang, "--capitalization", "off"
    result = run("normalize", *options, stdin="@ali gs izmir gorusuruz\n")
    assert result.stdout == "@mention[@ali] Galatasaray izmir gorusuruz\n"


def test_a_table_comes_back_with_one_more_column(run, tmp_path):
    (tmp_path / "calls.csv").write_bytes(
        "no;metin\r\n7;cok şükür iki yüz lira\r\n".encode("cp1254")
    )
    (tmp_path / "slang.csv").write_bytes("Yanlış;Doğru\r\nşükür;teşekkür\r\n".encode("cp1254"))
    options = "--numbers", "--encoding", "cp1254", "--slang", "slang.csv", "-o", "out.csv"
    run("normalize", "calls.csv", *options, cwd=tmp_path, check=True)
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "no,metin,normalized",
        "7,cok şükür iki yüz lira,çok teşekkür 200 lira",
    ]


def test_an_unknown_rule_is_one_line(run):
    result = run("normalize", "--without", "grammar", stdin="cok\n")
    assert result.returncode == 1
    assert result.stderr.startswith("error: there is no rule 'grammar'")


@pytest.mark.parametrize(
    "content",
    [
        "gs\tGalatasaray\n",
        "\ufeffArgo;Anlam\r\n\r\nGS; Galatasaray\r\n",
        "Yanlış;Doğru\ngs;Galatasaray\n",
        '# mine\n"gs","Galatasaray"',
    ],
)
def test_a_slang_list_as_users_save_it(tmp_path, content):
    (tmp_path / "slang.csv").write_bytes(content.encode())
    assert read_slang(tmp_path / "slang.csv") == {"gs": "Galatasaray"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a\tb\nc\n", "line 2"),
        ("a\tb\na\tc\n", "another meaning"),
        ("a\tb\nc\tc d\n", "line 2"),
        ("", "no entries"),
    ],
)
def test_a_bad_slang_list(tmp_path, content, cause):
    (tmp_path / "slang.tsv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=cause):
        read_slang(tmp_path / "slang.tsv")
