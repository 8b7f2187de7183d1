import csv
import gzip
import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import click
import pytest

from turkner.cli.main import cli
from turkner.errors import OutputError
from turkner.formats.texts import TextInput
from turkner.scale.summary import summarize_files
from turkner.scale.tagging import tag_files

SENTENCE = "Başkan İbrahim Turhan, İzmir'de konuştu."
INLINE = "Başkan [PERSON İbrahim Turhan], [LOCATION İzmir]'de konuştu."
TAG = [sys.executable, "-m", "turkner", "tag"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def tag(tmp_path):
    """Tags a file's content, and returns what was written."""

    def tag_content(name, content, format=None, output="out", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        tag_files(TextInput(tmp_path / name, **options), tmp_path / output, format)
        return (tmp_path / output).read_bytes().decode()

    return tag_content


def rows(content):
    return list(csv.DictReader(io.StringIO(content, newline="")))


def test_inline_is_the_default_off_a_terminal_in_any_locale(run):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("tag", stdin=f"{SENTENCE}\n\nbir\x1b[2J", env=environment)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == f"{INLINE}\n\nbir␛[2J\n"


def test_each_line_gives_one_record_whose_offsets_slice_it(tag):
    lines = [f"😀  {SENTENCE}", "", "bir\u2028iki\x0cüç\rdört\x85", " "]
    written = tag("a.txt", "\ufeff" + "\r\n".join(lines), output="out.jsonl")
    records = list(map(json.loads, written.splitlines()))
    assert [record["text"] for record in records] == lines
    assert list(records[0]) == ["text", "entities"]
    spans = [(lines[0][e["start"] : e["end"]], e["label"]) for e in records[0]["entities"]]
    assert spans == [("İbrahim Turhan", "PERSON"), ("İzmir", "LOCATION")]


def test_conll_and_html(tag):
    assert "İbrahim\tB-PERSON\nTurhan\tI-PERSON\n,\tO\n" in tag("a.txt", SENTENCE, "conll")
    page = tag("a.txt", f"{SENTENCE}\n<script>", "html")
    assert page.startswith("<!doctype html>")
    assert "İbrahim Turhan" in page
    assert "<script>" not in page


def test_records_keep_their_fields(tag):
    record = {"id": 2**70, "body": SENTENCE + " \ud83d", "entities": "gold", "user": {"a": [1]}}
    written = json.loads(tag("a.jsonl", json.dumps(record), field="body"))
    assert written.pop("text") == record["body"]
    assert [entity["text"] for entity in written.pop("entities")] == ["İbrahim Turhan", "İzmir"]
    record["input_entities"] = record.pop("entities")
    assert written == record


def test_a_table_keeps_every_row_and_column(tag):
    written = rows(tag("a.csv", f"label;Yorum\n=1+1;{SENTENCE}\nboş;\n", field="yorum"))
    assert [(row["input_label"], row["line"], row["label"], row["text"]) for row in written] == [
        ("'=1+1", "2", "PERSON", "İbrahim Turhan"),
        ("'=1+1", "2", "LOCATION", "İzmir"),
        ("boş", "3", "", ""),
    ]
    assert written[1]["Yorum"] == SENTENCE


def test_a_table_has_room_for_late_fields_and_bad_lines(tag):
    content = '{"text": "", "id": 1}\nbozuk\n{"text": "", "late": 2}\n'
    first, bad, last = rows(tag("a.jsonl", content, "csv", keep_going=True))
    assert (first["id"], first["other_fields"], first["error"]) == ("1", "", "")
    assert (bad["line"], bad["error"][:11]) == ("2", "is not JSON")
    assert (last["id"], last["other_fields"]) == ("", '{"late":2}')


def test_a_cell_longer_than_a_spreadsheet_holds_is_not_repeated(tag):
    record = json.dumps({"text": SENTENCE, "page": "a" * 40_000})
    assert [len(row["page"]) for row in rows(tag("a.jsonl", record, "csv"))] == [40_000, 0]


def test_gzip_in_and_out(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(SENTENCE.encode()))
    tag_files(TextInput(tmp_path / "a.txt.gz"), tmp_path / "b.txt.gz")
    assert gzip.decompress((tmp_path / "b.txt.gz").read_bytes()).decode() == INLINE + "\n"


def test_a_summary_counts_a_name_in_all_its_forms(tmp_path):
    (tmp_path / "a.txt").write_bytes(f"{SENTENCE}\nDün akşam İzmir'e gittik.".encode())
    summarize_files(TextInput(tmp_path / "a.txt"), tmp_path / "names.csv")
    first = rows((tmp_path / "names.csv").read_bytes().decode())[0]
    assert list(first.values())[:7] == ["İzmir", "LOCATION", "2", "2", "İzmir", "TR", "İzmir"]


def test_options_reach_the_tagger(run, tmp_path):
    (tmp_path / "names.csv").write_text("Zorblat;PRODUCT\n")
    result = run(
        *("tag", "--names", tmp_path / "names.csv", "--no-normalize", "--encoding", "utf-16"),
        stdin="yeni zorblat geldi".encode("utf-16"),
    )
    assert result.stdout == "yeni [PRODUCT zorblat] geldi\n"


def test_a_bad_line_is_named_and_an_old_output_is_kept(run, tmp_path):
    (tmp_path / "out.txt").write_text("old")
    result = run("tag", "-o", tmp_path / "out.txt", stdin=b"bir\n\xfd\n")
    assert result.returncode == 1
    assert result.stderr.startswith("error: stdin, line 2: is not UTF-8")
    assert result.stderr.count("\n") == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_never_written_to(tag, tmp_path):
    with pytest.raises(OutputError, match="is also an input"):
        tag("a.txt", "bir", output="a.txt")
    with open(tmp_path / "a.txt", "ab") as appended:
        result = subprocess.run([*TAG, tmp_path / "a.txt"], stdout=appended, stderr=subprocess.PIPE)
    assert b"is both input and output" in result.stderr
    assert (tmp_path / "a.txt").read_text() == "bir"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full:
        result = subprocess.run(TAG, input=b"bir", stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in result.stderr


def answer(process, line):
    process.stdin.write(line + b"\n")
    process.stdin.flush()
    reader = ThreadPoolExecutor()
    try:
        return json.loads(reader.submit(process.stdout.readline).result(120))
    except TimeoutError:
        process.kill()
        pytest.fail("no answer while the pipe is open")
    finally:
        reader.shutdown()


needs_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")


@pytest.mark.parametrize(
    "options, line", [([], b"bir"), (["--jobs", "2", "--field", "text"], b'{"text": "bir"}\n')]
)
def test_a_live_stream_is_answered_line_by_line_until_its_reader_leaves(options, line):
    with subprocess.Popen([*TAG, "-f", "jsonl", "--keep-going", *options], **PIPES) as process:
        assert "--encoding" in answer(process, b"\xff")["error"]
        assert answer(process, line) == {"text": "bir", "entities": []}
        process.stdout.close()
        process.stdin.write(line + b"\n")
        process.stdin.close()
        assert (process.wait(120), process.stderr.read()) == (0, b"")


@needs_terminal
@pytest.mark.parametrize("options, coloured", [([], True), (["--format", "csv"], False)])
def test_a_terminal_gets_our_colours_and_none_of_the_texts_codes(options, coloured):
    screen, terminal = os.openpty()
    subprocess.run(
        [*TAG, "--field", "text", *options],
        input=json.dumps({"text": f"{SENTENCE} \x1b]0;title\x07"}).encode(),
        stdout=terminal,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": ""},
        check=True,
    )
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "␛]0;title␇" in shown
    assert ("\x1b[1;35mİbrahim Turhan" in shown) == ("\x1b" in shown) == coloured


@needs_terminal
def test_a_large_file_gets_a_progress_bar(tmp_path):
    (tmp_path / "a.txt").write_text(("bir " * 250 + "\n") * 510)
    screen, terminal = os.openpty()
    subprocess.run([*TAG, "a.txt", "-o", "b.txt"], cwd=tmp_path, stderr=terminal, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "/511k" in shown


def test_no_command_has_two_options_of_one_name():
    def commands(group):
        for name in group.list_commands(None):
            command = group.get_command(None, name)
            yield from commands(command) if isinstance(command, click.Group) else [command]

    for command in commands(cli):
        names = [name for option in command.params for name in (*option.opts, f"{option.name}=")]
        assert len(names) == len(set(names)), command.callback.__module__
