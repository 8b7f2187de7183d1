import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from turkner.errors import TurknerError
from turkner.formats import lines
from turkner.formats.texts import TextInput
from turkner.scale import cluster, ledger, workers
from turkner.scale.folders import FolderReport, tag_to_folder
from turkner.scale.settings import TaggerSettings
from turkner.scale.tagging import tag_files


def write_texts(folder, files, length):
    folder.mkdir(parents=True)
    for file in range(files):
        texts = (f"Ayşe Demir {file}. ayda {n} kez Ankara'ya gitti.\n" for n in range(length))
        (folder / f"{file}.txt").write_bytes("".join(texts).encode())
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ledger.NAME)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_several_jobs_write_what_one_does(tmp_path, monkeypatch, format):
    texts = TextInput(write_texts(tmp_path / "in", 2, 100))
    tag_files(texts, tmp_path / "one", format)
    monkeypatch.setattr(lines, "BLOCK_BYTES", 700)
    tag_files(texts, tmp_path / "two", format, jobs=2)
    assert (tmp_path / "two").read_bytes() == (tmp_path / "one").read_bytes() != b""


def test_a_bad_file_stops_no_other_and_a_rerun_does_the_rest(tmp_path):
    inner, out = write_texts(tmp_path / "in" / "a", 3, 1), tmp_path / "out"
    (inner / "1.txt").write_bytes(b"\xff")
    report = tag_to_folder(TextInput(tmp_path / "in"), out)
    assert (report.written, len(report.failures)) == (2, 1)
    assert "1.txt, line 1" in report.failures[0]
    assert sorted(contents(out)) == ["a/0.txt.jsonl", "a/2.txt.jsonl"]

    (inner / "1.txt").write_text("mended")
    (inner / "2.txt").write_text("edited")
    os.utime(out / "a/2.txt.jsonl", (0, 0))
    (out / "a/.1.txt.jsonl.0a1b2c3d.part").write_text("left by a killed run")
    assert tag_to_folder(TextInput(tmp_path / "in"), out) == FolderReport(2, already_there=1)
    texts = [json.loads(data)["text"][:6] for _, data in sorted(contents(out).items())]
    assert texts == ["Ayşe D", "mended", "edited"]


@pytest.mark.parametrize(
    "sources, folder, message",
    [
        (["a/0.txt", "b/0.txt"], "out", "would both become"),
        (["a"], "a/out", "lies in the input folder"),
        (["a"], "b/0.txt", "cannot be made a folder"),
        (["-"], "out", "needs input files"),
    ],
)
def test_outputs_that_would_clash_are_refused(tmp_path, monkeypatch, sources, folder, message):
    monkeypatch.chdir(tmp_path)
    write_texts(tmp_path / "a", 1, 1)
    write_texts(tmp_path / "b", 1, 1)
    with pytest.raises(TurknerError, match=message):
        tag_to_folder(TextInput(sources), folder)


def test_a_scheduler_that_does_not_answer(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    texts = TextInput(write_texts(tmp_path / "in", 1, 1))
    with socket.socket() as deaf, pytest.raises(TurknerError, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        tag_to_folder(texts, tmp_path / "out", scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_a_worker_killed_midway_loses_and_doubles_nothing(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    write_texts(tmp_path / "in", 12, 600)
    local = distributed.LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    monkeypatch.chdir(tmp_path)  # the workers stay where they started
    with local, distributed.Client(local) as client, ThreadPoolExecutor() as background:
        pids = client.run(os.getpid)
        address = local.scheduler_address
        running = background.submit(tag_to_folder, TextInput("in"), "out", scheduler=address)
        while not list(tmp_path.glob("out/.*.part")) and not running.done():
            time.sleep(0.002)
        victim = next(worker for worker, tasks in client.processing().items() if tasks)
        os.kill(pids.pop(victim), getattr(signal, "SIGKILL", signal.SIGTERM))
        assert running.result(300) == FolderReport(written=12)

        def loads():
            from turkner.scale.settings import _load

            return _load.cache_info().misses

        assert list(client.run(loads, workers=list(pids)).values()) == [1]
        (tmp_path / "out" / "3.txt.jsonl").unlink()
        rerun = tag_to_folder(TextInput("in"), "out", scheduler=address)
        assert rerun == FolderReport(written=1, already_there=11)
    tag_to_folder(TextInput("in"), "expected")
    assert contents(tmp_path / "out") == contents(tmp_path / "expected")


def test_the_command_names_each_failed_file(run, tmp_path):
    (write_texts(tmp_path / "in", 2, 1) / "0.txt").write_bytes(b"\xff")
    result = run("tag", "in", "--output-dir", "out", "--format", "inline", cwd=tmp_path)
    written, failed = result.stderr.splitlines()
    assert (result.returncode, written) == (1, "note: wrote 1 file; 0 already there")
    assert failed.startswith("error: in/0.txt, line 1: is not UTF-8")
    assert list(contents(tmp_path / "out")) == ["1.txt.txt"]


def test_a_rerun_goes_by_what_produced_each_output(tmp_path):
    first, second = (write_texts(tmp_path / name, 1, 1) for name in ("a", "b"))
    names, out = tmp_path / "names.csv", tmp_path / "out"
    names.write_text("Zorblat;PRODUCT")

    def written(folder=second, format="jsonl", encoding="utf-8", **options):
        settings = TaggerSettings(names=names, **options)
        return tag_to_folder(TextInput(folder, encoding=encoding), out, format, settings).written

    def change_but_keep_time(path, text):
        before = path.stat()
        path.write_text(text)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert [written(first), written(first), written(), written()] == [1, 0, 1, 0]
    change_but_keep_time(second / "0.txt", "yeni")
    assert [written(), written()] == [1, 0]
    change_but_keep_time(names, "Zorblut;PRODUCT")
    assert [written(), written(min_score=0.5), written(), written(encoding="cp1254")] == [1] * 4
    assert [written(format="csv"), written(format="excel"), written(format="excel")] == [1, 1, 0]
    (out / "0.txt.csv").write_text("cut")
    assert written(format="excel") == 1
    os.utime(second / "0.txt")
    assert written(format="excel") == 0


def test_jobs_take_whole_files_and_start_once(tmp_path, monkeypatch):
    texts = TextInput(write_texts(tmp_path / "in", 6, 2))
    (tmp_path / "in" / "3.txt").write_bytes(b"\xff")
    starts, start = [], workers._workers
    monkeypatch.setattr(workers, "_workers", lambda *given: starts.append(1) or start(*given))
    reports = [tag_to_folder(texts, tmp_path / str(jobs), jobs=jobs) for jobs in (1, 2)]
    assert reports[0] == reports[1] and reports[1].written == 5
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert len(starts) == 1
