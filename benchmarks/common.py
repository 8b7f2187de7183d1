"""What the benchmarks share: inputs cut from the data folder, and timed processes."""

import argparse
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from turkner.recipes.standoff import text_lines

TURKNER = (str(Path(sys.executable).with_name("turkner")),)
RECIPE = Path(__file__).parents[1] / "corpora/default.toml"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# The corpora whose dev and test texts feed none of the model's word counts, as all raw text does.
UNSEEN = {"news": ("news-recent", "news"), "forum": ("forum", "twitter")}
# A small process starts the command, because a child's peak memory counts its parent's at the fork.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, used.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def parser(description):
    arguments = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    arguments.add_argument("data", type=Path, help="the data folder")
    return arguments


def first_words(lines, words):
    """As many of the lines as hold so many words."""
    taken = []
    for line in lines:
        if words <= 0:
            break
        taken.append(line)
        words -= len(line.split())
    return taken


def last_lines(data, name, words):
    """The end of a raw text file."""
    return first_words(reversed(text_lines(data / "text" / f"{name}.txt.xz")), words)[::-1]


def unseen_lines(data, domain):
    splits = (f"ner/{name}/{split}.jsonl" for name in UNSEEN[domain] for split in ("dev", "test"))
    return [line for split in splits for line in text_lines(data / split)]


def count_words(lines):
    return sum(len(line.split()) for line in lines)


def write_lines(path, lines):
    with open(path, "w", encoding="utf-8") as stream:
        stream.writelines(f"{line}\n" for line in lines)
    return path


def run(*command):
    """Run a whole process with its output discarded."""
    result = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *map(str, command)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | ONE_THREAD,
    )
    if result.returncode:
        sys.exit(result.stderr)
    seconds, kilobytes = map(float, result.stderr.split()[-2:])
    return Usage(seconds, kilobytes / 1024)


def seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


@contextmanager
def service():
    """The address and process of a `turkner serve` of our own, on loopback."""
    command = [*TURKNER, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", announcement) or sys.exit(announcement)
            yield address[0], process
        finally:
            process.terminate()
