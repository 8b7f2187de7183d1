import gzip
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError
from turkner.formats import lines as lines_module
from turkner.formats.lines import LineReader, read_lines, read_text

TEXT = "Iğdır'da kar\n\nÇağla geldi\n"
LINES = [(1, "Iğdır'da kar"), (2, ""), (3, "Çağla geldi")]


@pytest.mark.parametrize(
    "name, data, encoding",
    [
        ("a.txt", TEXT.encode(), "utf-8"),
        ("a.txt", TEXT.rstrip().encode(), "utf-8"),
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig"), "utf-8"),
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-16"), "utf-16"),
        ("a.txt", ("\ufeff" + TEXT).encode("utf-16-be"), "UTF-16BE"),
        ("a.txt", TEXT.encode("cp1254"), "windows-1254"),
        ("a.txt", TEXT.encode("utf-16"), "utf-8"),
        ("a.txt", TEXT.encode("utf-16"), "cp1254"),
        ("a.txt", TEXT.encode(), "cp1254"),
        ("a.txt", TEXT.encode(), "utf-16"),
        ("A.TXT.GZ", gzip.compress(TEXT.encode()), "utf-8"),
    ],
)
def test_files_as_they_are_saved(tmp_path, name, data, encoding):
    path = tmp_path / name
    path.write_bytes(data)
    assert list(read_lines(path, encoding)) == LINES
    assert read_text(path, encoding).rstrip() == TEXT.rstrip()


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n\ufeff"))),
    st.integers(1, 9),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_only_a_line_feed_ends_a_line_wherever_blocks_end(tmp_path_factory, lines, block, encoding):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes("".join(line + "\r\n" for line in lines).encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines_module, "BLOCK_BYTES", block)
        assert list(read_lines(path, encoding)) == list(enumerate(lines, 1))


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_has_no_lines(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    assert list(read_lines(tmp_path / "a.txt")) == []


@pytest.mark.parametrize("read", [read_lines, read_text])
@pytest.mark.parametrize(
    "name, data, encoding, message",
    [
        ("a.txt", b"bir\niki\n" + "üç".encode("cp1254"), "utf-8", r"a.txt, line 3: .*--encoding"),
        ("a.txt", "bir\nş".encode()[:-1], "utf-8", "line 2: is not UTF-8"),
        ("a.txt", TEXT.encode("cp1254"), "utf-16", "--encoding"),
        ("a.txt", TEXT.encode("utf-16-le"), "utf-8", "UTF-16 without .* utf-16-le"),
        ("a.txt", b"bi\0r\0\0\0\xff\xfe\x90 ", "utf-8", "is a binary file"),
        ("a.txt", b"%PDF-1.4", "utf-8", "is a PDF"),
        ("a.txt", b"", "klingon", "'klingon' is not a text encoding"),
        ("a.txt", b"", "zlib", "'zlib' is not a text encoding"),
        ("a.gz", gzip.compress(TEXT.encode())[:-9], "utf-8", "a.gz: is not a whole gzip file"),
        ("a.gz", b"plain", "utf-8", "a.gz: is not a whole gzip file"),
        ("a.txt", None, "utf-8", "a.txt: cannot be read .No such file"),
    ],
)
def test_bad_files_are_named(tmp_path, read, name, data, encoding, message):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(read(tmp_path / name, encoding))


def test_a_line_past_the_limit_is_refused_and_the_rest_keep_their_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(lines_module, "MAX_LINE_CHARACTERS", 20)
    monkeypatch.setattr(lines_module, "BLOCK_BYTES", 8)
    (tmp_path / "a.txt").write_text(f"{'a' * 20}\n{'b' * 21}\nc\n{'d' * 99}\ne", newline="")
    reader = LineReader(tmp_path / "a.txt")
    read = [(n, "refused" if reader.error_in(n, line) else line) for n, line in reader]
    assert read == [(1, "a" * 20), (2, "refused"), (3, "c"), (4, "refused"), (5, "e")]


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs /dev/zero")
def test_a_line_without_an_end_is_refused():
    with pytest.raises(InputError, match="line 1: has over 20,000,000 characters"):
        next(read_lines("/dev/zero"))
