"""Fuzzes the loader of every kind of model: a file's bytes, its header, and its tables.

python tests/fuzz/models.py --minutes 10
"""

import faulthandler
import json
import resource
from contextlib import contextmanager, suppress
from functools import partial
from os.path import dirname
from pathlib import Path

import numpy as np
import small_models
from fuzzer import LARGEST_INPUT, VALUES, Target, main, mutate
from safetensors.numpy import load, save

import turkner
from turkner import store
from turkner.lexicon.vectors import WordVectors
from turkner.relations.model import RelationModel
from turkner.syntax.parser import load_parser

SPARE_MEMORY = 100_000_000  # a tagger sets 60 MB aside for its cache
MEMORY_PER_BYTE = 100
SHARES = {"parser": 0.2}  # spaCy takes long to set one up
TYPES = "? u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8 c8".split()
NUMBERS = [0, 1, -1, 7, 255, 0.5, 2**15, 2**31 - 1, 2**62, 1e30, 1e300, np.inf, np.nan]
CLAIMED_SIZES = [1, 3, 10**4, 10**5, 10**7, 2**31, 2**40]


@contextmanager
def more_memory(allowance):
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (held + allowance, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def changed_json(value, rng):
    """Valid JSON again, with one part dropped, repeated or replaced."""
    if isinstance(value, str) and rng.random() < 0.7:
        if value.startswith('{"'):
            return json.dumps(changed_json(json.loads(value), rng))
        return mutate(value.encode(), rng).decode(errors="ignore")
    if not isinstance(value, list | dict) or not value or rng.random() < 0.1:
        return rng.choice([json.loads(rng.choice(VALUES)), rng.choice(CLAIMED_SIZES)])
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.75:
        value[key] = changed_json(value[key], rng)
    elif rng.random() < 0.5:
        del value[key]
    else:
        copies = range(rng.choice([1, 30, LARGEST_INPUT // (len(json.dumps(value[key])) + 12)]))
        if isinstance(value, dict):
            return value | {str(number): value[key] for number in copies}
        return value + [value[key] for _ in copies]
    return value


def changed_table(table, rng):
    if table.dtype == np.uint8 and rng.random() < 0.7:
        if rng.random() < 0.7:
            with suppress(ValueError, RecursionError):
                return store.pack_json(changed_json(store.unpack_json(table), rng))
        with suppress(turkner.TurknerError):
            return store.pack_zipped(mutate(store.unpack_zipped(table), rng))
        return np.frombuffer(mutate(table.tobytes(), rng), np.uint8)
    shape = list(table.shape) or [1]
    axis = rng.randrange(len(shape))
    match rng.randrange(7):
        case 0:
            shape[axis] = rng.choice([0, 1, shape[axis] // 2, shape[axis] + 1, 2 * shape[axis]])
            return np.resize(table, shape)
        case 1:
            return rng.choice([table.T, table.ravel(), table[None], table[..., None]])
        case 2:
            return np.resize(table, rng.choice([(), (1, 50_000), (50_000, 1), (50_000,)]))
        case 3:  # an empty table can claim any size
            return np.zeros(rng.sample([0, rng.choice(CLAIMED_SIZES)], 2), table.dtype)
        case 4:
            return table.real.astype(rng.choice(TYPES))
        case 5:
            return table.ravel().view(rng.choice(TYPES))
    table, at = table.copy(), rng.randrange(table.size)
    number = np.array(rng.choice(NUMBERS)).astype(table.dtype)
    table.flat[rng.choice([at, slice(at, None), slice(None)])] = number
    return table


def change_tables(kind, largest, data, rng):
    """One change to a table, or to all of one part, with the checksum made right again."""
    tables = load(data)
    names = sorted(tables)
    texts = [name for name in names if tables[name].tobytes().startswith((b"[", b"{", b'"'))]
    name, other = rng.choice(rng.choice([names, texts or names])), rng.choice(names)
    part = [sibling for sibling in names if dirname(sibling) == dirname(name)]
    match rng.randrange(12):
        case 0 if len(names) > 1:
            del tables[name]
        case 1:
            tables[name], tables[other] = tables[other], tables[name]
        case 2:
            tables[f"{name}0"] = tables[other]
        case 3:  # tables that still agree with each other get past the checks of their lengths
            width = rng.choice(CLAIMED_SIZES)
            for sibling in part:
                tables[sibling] = np.zeros(
                    (0, width) if tables[sibling].ndim > 1 else 0, tables[sibling].dtype
                )
        case _:
            # A change that does not suit the table is no change.
            with suppress(ValueError, MemoryError), more_memory(10**7), np.errstate(all="ignore"):
                tables[name] = changed_table(tables[name], rng)
    changed = written(kind, tables)
    return changed if len(changed) < largest else data


def written(kind, tables):
    tables = {name: np.asarray(table, order="C") for name, table in tables.items()}
    header = {"kind": kind, "format": store.FORMAT, "checksum": store._checksum(tables)}
    return save(tables, {"turkner": json.dumps(header)})


def with_header(body, header):
    return len(header).to_bytes(8, "little") + header + body


def capped(load_model, path, rng):
    """Needing much more memory than the file's size is a fault, however it is reported."""
    try:
        with more_memory(SPARE_MEMORY + MEMORY_PER_BYTE * path.stat().st_size):
            load_model(path)
    except turkner.TurknerError as error:
        cause = error.__cause__
        if isinstance(cause, MemoryError) or "allocate memory" in str(cause):  # torch's words
            raise cause from None
        raise


def load_vectors(path):
    return store.read_tables(path, "vectors", WordVectors.from_tables)


def targets():
    for kind, models, load_model in [
        ("tagger", small_models.taggers(), turkner.load),
        ("relations", small_models.relation_models(), RelationModel.load),
        ("parser", small_models.parsers(), load_parser),
        ("vectors", small_models.vectors(), load_vectors),
    ]:
        target = partial(Target, read=partial(capped, load_model), share=SHARES.get(kind, 1))
        for number, (name, tables) in enumerate(models):
            data = written(kind, tables)
            change = partial(change_tables, kind, len(data) + LARGEST_INPUT)
            yield target(f"{kind}-{name}-tables.model", data, change=change)
            if number == 0:  # the container is the same for all
                end = 8 + int.from_bytes(data[:8], "little")
                pack = partial(with_header, data[end:])
                yield target(f"{kind}-{name}-header.model", data[8:end], pack=pack)
                yield target(f"{kind}-{name}-bytes.model", data)


if __name__ == "__main__":
    faulthandler.enable()  # after a crash in a library, the input is still in the fuzz- folder
    main(targets())
