"""What the benchmarks share: inputs cut from the data folder, and timed processes."""

import argparse
import os
import re
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from turkner.recipes.standoff import text_lines

TURKNER = (str(Path(sys.executable).with_name("turkner")),)
RECIPE = Path(__file__).parents[1] / "corpora/default.toml"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
TIMING = ("edited", "informal")  # a million words each, which no bundled model has met
# A small process starts the command, because a child's peak memory counts its parent's at the fork.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
clock = time.perf_counter() - start
print("", used.ru_utime + used.ru_stime, used.ru_maxrss, clock, file=sys.stderr)
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    seconds: float  # of processor time, which other work on the machine disturbs least
    megabytes: float
    clock: float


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


def timing_lines(data, name, words):
    return first_words(text_lines(data / "timing" / f"{name}.txt.xz"), words)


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
    seconds, kilobytes, clock = map(float, result.stderr.split()[-3:])
    return Usage(seconds, kilobytes / 1024, clock)


def cpu_seconds():
    """Of this process, and of its children that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(call, *arguments):
    start = cpu_seconds()
    call(*arguments)
    return cpu_seconds() - start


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
