import os
import subprocess
import sys

import pytest

from turkner.errors import OutputError
from turkner.files import atomic_output, remove_dead_drafts

WRITER = """
import sys
from turkner.files import atomic_output
with atomic_output(sys.argv[1]) as stream:
    print(flush=True)
    stream.write(sys.stdin.buffer.read())
"""


def writer(path):
    """A process that has begun to write, and finishes with what it is given."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", WRITER, path], **pipes)
    process.stdout.readline()
    return process


def kill(process):
    process.kill()
    process.communicate()


@pytest.mark.parametrize("name", ["out.txt", "🙂" * 62, *["two\nlines"] * (os.name == "posix")])
def test_the_drafts_of_killed_runs_do_not_pile_up(tmp_path, name):
    (tmp_path / name).write_text("old")
    for _ in range(2):
        kill(writer(tmp_path / name))
        assert (len(os.listdir(tmp_path)), (tmp_path / name).read_text()) == (2, "old")
    writer(tmp_path / name).communicate(b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_the_draft_of_a_living_run_stays(tmp_path):
    slow = writer(tmp_path / "out")
    writer(tmp_path / "out").communicate(b"quick")
    assert (tmp_path / "out").read_text() == "quick"
    slow.communicate(b"slow")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["slow"]


def test_only_the_dead_drafts_of_the_named_outputs_go(tmp_path):
    others = {".out.notes.part", ".other.0123abcd.part", "out.0123abcd.part"}
    for name in others:
        (tmp_path / name).touch()
    with atomic_output(tmp_path / "out"):
        kill(writer(tmp_path / "out"))
        remove_dead_drafts([tmp_path / "out"])
    assert set(os.listdir(tmp_path)) == {"out", *others}


@pytest.mark.skipif(os.name != "posix", reason="a link needs special rights on Windows")
@pytest.mark.parametrize("name", ["a" * 300, "loop/out"])
def test_an_impossible_name_is_our_error(tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OutputError), atomic_output(tmp_path / name):
        pass
    assert os.listdir(tmp_path) == ["loop"]
