"""Ctrl-C, a kill or a full disk loses nothing that was there, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from turkner.formats.corpus import write_corpus
from turkner.store import tables_bytes

resource = pytest.importorskip("resource", reason="Windows has neither these signals nor limits")

TURKNER = [sys.executable, "-m", "turkner"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
ENDINGS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]
OLD_MODEL = tables_bytes("tagger", {})
TEXT = (b"bir " * 250 + b"\n") * 600  # more than a batch and a pipe hold


@pytest.fixture
def output(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/out").write_text("old")
    return tmp_path / "results/out"


@pytest.fixture
def model_output(output):
    """Training replaces only a model."""
    output.write_bytes(OLD_MODEL)
    return output


@pytest.fixture
def corpus(tmp_path, written):
    write_corpus(written[:200], tmp_path / "corpus.jsonl")
    return tmp_path / "corpus.jsonl"


def start(*arguments, **options):
    def hear_ctrl_c():  # a shell's background jobs ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return subprocess.Popen([*TURKNER, *arguments], preexec_fn=hear_ctrl_c, **PIPES, **options)


def interrupt(process, ending):
    process.send_signal(ending)
    assert process.wait(120) != 0
    # Any workers hold stderr too: it ends once they are gone.
    assert b"Traceback" not in process.communicate(timeout=120)[1]


def beside(output):
    contents = (path.read_bytes() for path in output.parent.iterdir())
    return ["old" if content == OLD_MODEL else content.decode() for content in contents]


def disk_of(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("ending", ENDINGS)
def test_interrupted_jobs(run, output, ending):
    with start("tag", "--jobs", "2", "-o", output) as process:
        process.stdin.write(TEXT)
        process.stdin.flush()
        interrupt(process, ending)
    assert output.read_text() == "old"
    if ending == signal.SIGKILL:
        assert run("tag", "-o", output, stdin="bir").returncode == 0
    assert len(beside(output)) == 1


@pytest.mark.parametrize("ending", ENDINGS)
def test_interrupted_conversion(output, ending):
    with start("convert", "-", "-o", output) as process:
        process.stdin.write(TEXT)
        process.stdin.flush()
        interrupt(process, ending)
    assert beside(output) == ["old"]


def test_interrupted_training(corpus, model_output):
    output = model_output
    options = ["--features", "A", "--iterations", "100000", "--c2", "0.00001", "-o", output]
    with start("train", corpus, *options, env=os.environ | {"TMPDIR": output.parent}) as process:
        while not any(map(Path.is_dir, output.parent.iterdir())) and process.poll() is None:
            time.sleep(0.01)  # until CRFsuite has its folder
        time.sleep(0.1)
        assert process.poll() is None
        interrupt(process, signal.SIGINT)
    assert beside(output) == ["old"]


@pytest.mark.parametrize(
    "command, room",
    [
        (["convert"], 1000),
        (["tag", "--jobs", "2"], 1000),
        (["train", "--iterations", "1", "--features", "A"], 10_000),  # full under CRFsuite
        (["train", "--iterations", "1"], 3_000_000),  # and under the model
    ],
)
def test_a_full_disk(run, corpus, output, command, room):
    if command[0] == "train":
        output.write_bytes(OLD_MODEL)
    result = run(*command, corpus, "-o", output, **disk_of(room))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "space" in result.stderr
    assert beside(output) == ["old"]


def test_crfsuite_is_not_given_a_file_whose_end_did_not_fit(corpus, model_output):
    """Its header then agrees with the cut size, and opening it crashes the process."""
    script = """if True:
        import resource
        from turkner.cli.main import main
        from turkner.learning import crfsuite

        def twice(examples, optimizer, path, *rest, train=crfsuite.train_crf):
            train(examples, optimizer, path, *rest)
            resource.setrlimit(resource.RLIMIT_FSIZE, [int(0.95 * path.stat().st_size)] * 2)
            return train(examples, optimizer, path, *rest)

        crfsuite.train_crf = twice
        main()
    """
    arguments = ["train", corpus, "--iterations", "1", "--c1", "0", "--features", "A"]
    arguments += ["-o", model_output]
    result = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert (result.returncode, beside(model_output)) == (1, ["old"])
    assert b"training could not write" in result.stderr
