"""What the terminal and its locale may not change, and what may not reach it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty", reason="needs a pseudo-terminal", exc_type=ImportError)

CODES = "\x1b]0;title\x07\x9b2J"
CORPUS = f"corpus{CODES}.jsonl"
TEXT = f"Ece{CODES}Tan 1990'da İzmir'de doğdu. {CODES}"


def on_a_terminal(arguments, folder):
    screen, terminal = pty.openpty()
    streams = {"stdin": subprocess.DEVNULL, "stdout": terminal, "stderr": terminal}
    shown = b""
    with subprocess.Popen([sys.executable, "-m", "turkner", *arguments], cwd=folder, **streams):
        os.close(terminal)
        with suppress(OSError):  # how Linux ends a terminal's output
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(
    "arguments",
    [
        ["tag", CORPUS, "-o", "/dev/stderr", "--format", "csv"],
        ["normalize", CORPUS, "--format", "text"],
        ["convert", CORPUS, "--to", "conll"],
        ["check", CORPUS, "--test", CORPUS],
        ["check", CORPUS, CORPUS],
        ["evaluate", CORPUS],
        ["search", "İzmir", CORPUS, f"missing{CODES}.pdf"],
        ["train", CORPUS, "--dev", CORPUS, "--iterations", "1", "-o", f"{CODES}.model"],
        ["relations", "evaluate", f"missing{CODES}"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_codes_in_texts_and_file_names_are_shown_and_not_obeyed(tmp_path, arguments):
    entities = [{"start": 0, "end": TEXT.index(" "), "label": "PERSON"}]
    (tmp_path / CORPUS).write_text(json.dumps({"text": TEXT, CODES: CODES, "entities": entities}))
    shown = on_a_terminal(arguments, tmp_path)
    assert "]0;title" in shown
    assert "Traceback" not in shown
    assert not any(code in shown for code in ("\x1b]", "\x07", "\x9b"))


@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-9"])
def test_a_turkish_locale_changes_no_result(run, tmp_path, charset):
    """Few machines have the locale, and Python takes a missing one for C, so it is built here."""
    build = ["localedef", "-i", "tr_TR", "-f", charset, tmp_path / "tr_TR"]
    if not shutil.which("localedef") or subprocess.run(build, capture_output=True).returncode:
        pytest.skip("needs localedef and the sources of the locales")
    turkish = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "tr_TR"}
    assert subprocess.check_output(["locale", "charmap"], env=turkish, text=True).strip() == charset
    table = "ID;TEXT\n1;IĞDIR'dan İZMİR'e 12,5 TL, ilkay istanbula gidiyo\n"
    for command in (["tag", "--format", "excel"], ["normalize"]):
        arguments = *command, "--input-format", "CSV", "--encoding", "UTF-8-SIG"
        expected = run(*arguments, stdin=table).stdout
        assert run(*arguments, stdin=table, env=turkish).stdout == expected != ""
