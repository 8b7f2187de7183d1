"""What the benchmarks share: inputs cut from the data folder, and timed processes."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from turkner.build.sources import text_lines

TURKNER = (str(Path(sys.executable).with_name("turkner")),)
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# A small process starts the command, because a child's peak memory counts its parent's at the fork.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
print("", seconds, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def parser(description):
    arguments = argparse.ArgumentParser(description=description.splitlines()[0])
    arguments.add_argument("data", type=Path, help="the data folder")
    return arguments


def last_lines(data, name, words):
    """The end of a raw text file, as much of it as holds so many words."""
    lines = []
    for line in reversed(text_lines(data / "text" / f"{name}.txt.xz")):
        if words <= 0:
            break
        lines.append(line)
        words -= len(line.split())
    return lines[::-1]


def count_words(lines):
    return sum(len(line.split()) for line in lines)


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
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
    seconds, cpu_seconds, kilobytes = map(float, result.stderr.split()[-3:])
    return Usage(seconds, cpu_seconds, kilobytes / 1024)


def seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start
