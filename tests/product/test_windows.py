"""What differs on Windows. Most of these hold on every platform, and so run on every one."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from turkner import files
from turkner.cli.wildcards import expanded
from turkner.errors import OutputError
from turkner.formats.corpus import write_corpus
from turkner.formats.lines import open_binary

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ["b.txt", "a.txt", "rapor 1.csv", "rapor [1].csv"]:
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "arguments",
    [
        ["tag", "--column", "*"],
        ["redact", "--text", "~ %PATH% $PATH 100%% *"],
        ["explain", "?.txt"],
        ["tag", "rapor [1].csv"],
        ["tag", "~$rapor.docx", "*.pdf"],
    ],
)
def test_only_patterns_for_files_are_expanded(folder, arguments):
    assert expanded(arguments) == arguments


def test_wildcards_and_the_home_folder_are_expanded(folder):
    assert expanded(["tag", "--keep-going", "*.txt"]) == ["tag", "--keep-going", "a.txt", "b.txt"]
    assert expanded(["-o", "~/new.csv"]) == ["-o", os.path.expanduser("~/new.csv")]


def test_a_star_reads_every_cell(run, folder):
    (folder / "t.csv").write_text("a,b\n1,İzmir'e gittim\n", "utf-8")
    assert "LOCATION" in run("tag", "t.csv", "--column", "*").stdout


def test_a_pipe_that_claims_to_seek_is_read_into_memory(monkeypatch):
    class WindowsPipe(io.BufferedReader):
        def seekable(self):
            return True

    reading, writing = os.pipe()
    os.write(writing, b"content")
    os.close(writing)
    with io.TextIOWrapper(WindowsPipe(io.FileIO(reading))) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        with open_binary("-") as stream:
            assert (stream.read(), stream.seek(0), stream.read()) == (b"content", 0, b"content")


def test_an_invalid_argument_on_a_pipe_is_a_reader_that_has_left(monkeypatch):
    reading, writing = os.pipe()
    with open(reading), open(writing, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", stdout)
        assert files.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
        assert not files.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))
        assert not files.is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))


def test_training_works_where_the_temporary_folder_has_turkish_letters(run, tmp_path, written):
    home = tmp_path / "Ayşe Işıl"
    home.mkdir()
    write_corpus(written[:30], home / "öğren.jsonl")
    environment = os.environ | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(home))
    options = "--features", "A", "--iterations", "2", "-o", "şirket.model"
    assert run("train", "öğren.jsonl", *options, cwd=home, env=environment).returncode == 0
    assert run("tag", "--model", home / "şirket.model", "--text", "bir").returncode == 0
    assert sorted(os.listdir(home)) == ["öğren.jsonl", "şirket.model"]


def test_a_fast_pipe_is_read_in_full_blocks():
    script = """if True:
        from turkner.formats import lines
        lines._FAST_WRITER_SECONDS = 10
        print([len(block) for block in lines.LineReader("-").raw_blocks()][0] // lines.BLOCK_BYTES)
    """
    assert int(subprocess.check_output([sys.executable, "-c", script], input=b"a" * 2**20)) == 1


@on_windows
def test_an_output_that_another_program_holds_is_kept(tmp_path):
    (tmp_path / "a.xlsx").write_text("old")
    with open(tmp_path / "a.xlsx"), pytest.raises(OutputError, match="close it in Excel"):  # noqa: SIM117
        with files.atomic_output(tmp_path / "a.xlsx") as stream:
            stream.write(b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@on_windows
def test_a_name_that_windows_forbids_is_not_blamed_on_the_disk(tmp_path):
    with pytest.raises(OutputError, match="leave out signs"), files.atomic_output(tmp_path / "ne?"):
        pass


@on_windows
def test_bytes_from_a_console_are_named_by_its_code_page(run):
    from turkner.windows import console_code_page

    if console_code_page() == 65001:
        pytest.skip("this console writes UTF-8")
    text = "Üsküdar'a gittim"
    option = run("tag", stdin=text.encode("cp857")).stderr.split("add ")[1].split(",")[0].split()
    assert option == ["--encoding", f"cp{console_code_page()}"]
    result = run("tag", *option, "--format", "jsonl", stdin=text.encode(option[1]))
    assert json.loads(result.stdout)["text"] == text
