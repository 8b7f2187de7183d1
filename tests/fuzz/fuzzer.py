"""Feeds mutated samples to readers, and reports whatever comes out that is not a TurknerError."""

import argparse
import random
import re
import signal
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import turkner

HANG_SECONDS = 5  # of CPU, for one input
LARGEST_INPUT = 300_000  # bytes more than its sample

SIGNS = [
    *"\t\n\r \"',;|#[]{}<>:=-_.\\&()/%\0\x0c\x1b\x1f\x85\xa0\xad\u0307\u200b\u2028\ufeff²٣İß🙂",
    *["\r\n", "\n\n", '""', "sep=", "# ", "\\ud83d", "\\u0000", "&#0;", "&#55357;", "&#99999;"],
]
VALUES = [
    *'0 1 -1 7 0.5 -0.0 1e39 1e999 NaN nan inf -Infinity null true [] {} "" " " _ O ² ٣'.split(),
    *[str(2**31), str(2**63), str(10**400), "9" * 5000, '"5"', '"²"', '"\\ud83d"', '"\\u001b"'],
    *["[[]]", "[{}]", "[null]", "[0,1,2]", '{"a":{}}', "[" * 5000],
    *("[" * depth + "]" * depth for depth in (90, 300, 970, 980, 985)),
]
_VALUE = re.compile(
    rb'\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}|"[^"\n]{0,200}"|-?[\d.]+|[\w\x80-\xff]+',
)
_OURS = str(Path(turkner.__file__).parent)
_NUMBER = re.compile(rb"\d+")


class Hang(BaseException):
    pass


def mutate(data, rng):
    """One change: to a byte, a sign, a value, a stretch or a line."""
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([0, 1, 1, 2, 5, 20, 100])
    match rng.randrange(11):
        case 0:
            new = rng.randbytes(rng.choice([1, 1, 4]))
        case 1 | 2:
            new, end = rng.choice(SIGNS).encode(), start + rng.randrange(2)
        case 3:
            new, end = b"", rng.choice([end, end, len(data)])
        case 4:
            new = data[start:end] * rng.choice([2, 3, 60, 3000])
        case 5:
            source = rng.randrange(len(data) + 1)
            new = data[source : source + rng.randrange(60)]
        case 6:
            lines = data.splitlines(keepends=True) or [b""]
            at = rng.randrange(len(lines))
            lines[at : at + rng.randrange(2)] = rng.choices(lines, k=rng.randrange(3))
            return b"".join(lines)
        case 7 if number := _NUMBER.search(data, start):
            (start, end), new = number.span(), b"%d" % rng.randrange(-1, 30)
        case _:
            value, other = (_VALUE.search(data, at) for at in (start, rng.randint(0, len(data))))
            start, end = value.span() if value else (start, end)
            new = other[0] if other and rng.random() < 0.3 else rng.choice(VALUES).encode()
    return data[:start] + new + data[end:]


class Target(NamedTuple):
    file: str  # its ending may tell the reader the format
    sample: bytes
    read: Callable[[Path, random.Random], object]  # may pick the reader's options at random
    pack: Callable[[bytes], bytes] = bytes  # what the mutated sample goes through, such as gzip
    change: Callable[[bytes, random.Random], bytes] = mutate
    share: float = 1  # of the inputs; less for a slow reader


def _place(error):
    """The innermost line of ours that the error passed through."""
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    file, line = next((frame for frame in frames[::-1] if frame[0].startswith(_OURS)), frames[-1])
    return f"{type(error).__name__} at {file}:{line}"


def _try(target, data, path, rng):
    """What the reader raised, or None."""
    path.unlink(missing_ok=True)  # rewriting a file would wait for the disk
    path.write_bytes(target.pack(data))
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        target.read(path, rng)
    except (Exception, Hang) as error:
        traceback.clear_frames(error.__traceback__)  # closes the reader now, not amid a later one
        return error
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def _hang(*_):
    raise Hang


def fuzz(targets, folder, seed, seconds, inputs):
    """Counts of what was read, refused and faulty. An input of each new fault stays in `folder`."""
    warnings.simplefilter("error")  # a warning would reach the user too
    signal.signal(signal.SIGPROF, _hang)
    rng = random.Random(seed)
    for target in targets:
        # This seed's first numbers are high, so each reader takes its usual options.
        if error := _try(target, target.sample, folder / target.file, random.Random(0)):
            raise AssertionError(f"the sample {target.file} is not valid") from error
    # Inputs that were read, or that reached a new refusal, are mutated further.
    pools = [[target.sample] for target in targets]
    shares = [target.share for target in targets]
    counts, seen = Counter(read=0, refused=0, faulty=0), set()
    deadline = time.process_time() + seconds
    while counts.total() != inputs and time.process_time() < deadline:
        target, pool = rng.choices(list(zip(targets, pools, strict=True)), shares)[0]
        data = rng.choice([target.sample, rng.choice(pool)])
        for _ in range(rng.choice([1, 1, 2, 3, 6])):
            data = target.change(data, rng)[: len(target.sample) + LARGEST_INPUT]
        error = _try(target, data, folder / target.file, rng)
        is_faulty = error is not None and not isinstance(error, turkner.TurknerError)
        counts["faulty" if is_faulty else "refused" if error else "read"] += 1
        place = error and _place(error)
        if is_faulty:
            if place not in seen:
                kept = (folder / target.file).rename(folder / f"{counts.total()}-{target.file}")
                print(f"{place}: {error!s:.200}\n  {kept}", flush=True)
            seen.add(place)
        elif len(data) < 2 * len(target.sample) and (not error or (target, place) not in seen):
            seen.add((target, place))
            pool.append(data)
            del pool[:-200]
    return counts


def main(targets):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1, help="of CPU time")
    parser.add_argument("--inputs", type=int, help="stop after so many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a pattern for the names of the samples")
    options = parser.parse_args()
    targets = [target for target in targets if re.search(options.only, target.file)]
    with tempfile.TemporaryDirectory(prefix="fuzz-") as scratch:
        counts = fuzz(targets, Path(scratch), options.seed, 60 * options.minutes, options.inputs)
        outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
        print(f"{counts.total():,} inputs from {len(targets)} samples: {outcomes}")
        if counts["faulty"]:
            raise SystemExit(f"the inputs are kept in {Path(scratch).rename(scratch + '-faults')}")
