"""Times every regular expression of the package on long runs, and lists the superlinear ones.

python tests/fuzz/patterns.py
"""

import ast
import importlib
import re
import time
from itertools import product
from pathlib import Path

import turkner

PACKAGE = Path(turkner.__file__).parent
SIGNS = "aAıİ1 \t\n.,'-_@#:/<>[]()&\"\\\u200b\u200d\u0307\ufe0f🙂"
UNITS = [*"ha a. a' a- 1. 1, 1: a@ :) </ {{".split(), "a ", "1 ", ". ", "a\u200b", "🙂\u200d"]
OPENINGS = ["", *"aA1#@<[.' ", "a.", "1 ", "http://", "[AB", "<ENAMEX", "# a"]
SCANS = {"search", "finditer", "findall", "sub", "subn", "split"}
SUSPECT_SECONDS = 0.0008  # for a run of 1,000
SUPERLINEAR = 9  # times as long for a run of four times the length


def patterns():
    """Each call of `re` or `regex`: its place, its pattern, and the methods that it is used by."""
    sources = {path: path.read_text("utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
    for path, source in sources.items():
        tree = ast.parse(source)
        assigned = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
        names = {node.value: ast.unparse(node.targets[0]) for node in assigned}
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(ast.Name("re" | "regex" as library), method), given):
                    if method == "escape":
                        continue
                case _:
                    continue
            module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            scope = vars(importlib.import_module(module))
            arguments = ", ".join(map(ast.unparse, given if method == "compile" else given[:1]))
            place = f"{path.relative_to(PACKAGE.parent)}:{node.lineno}"
            try:
                pattern = eval(f"{library}.compile({arguments})", scope | {"reserved": "<"})
            except NameError:
                print(f"{place}: is built at run time; check it by eye")
                continue
            methods = {method}
            if method == "compile":
                name = names.get(node, "")
                users = source if name.startswith("_") else "".join(sources.values())
                methods = set(re.findall(rf"\b{re.escape(name)}\.(\w+)", users)) if name else SCANS
            anchored = methods & {"match", "fullmatch"}
            yield (
                place,
                pattern,
                anchored | ({"findall"} if methods & SCANS or not anchored else set()),
            )


def seconds(call, text):
    start = time.process_time()
    call(text)
    return time.process_time() - start


def superlinear_on(call, source):
    if isinstance(source, bytes):
        return superlinear_on(lambda text: call(text.encode()), source.decode())
    units = {*SIGNS, *UNITS, *filter(str.isprintable, sorted(set(source))[:40])}
    for opening, unit in product(OPENINGS, sorted(units)):

        def text(length, opening=opening, unit=unit):
            return opening + unit * (length // len(unit)) + "\0"

        if seconds(call, text(1000)) > SUSPECT_SECONDS:
            short, long = (min(seconds(call, text(n)) for _ in range(2)) for n in (1500, 6000))
            if long > SUPERLINEAR * short:
                return f"{opening!r} + {unit!r} * n: {short:.3f} s at 1,500, {long:.3f} s at 6,000"
    return None


def main():
    faults = 0
    found = list(patterns())
    for place, pattern, methods in found:
        for method in sorted(methods):
            if fault := superlinear_on(getattr(pattern, method), pattern.pattern):
                faults += 1
                print(f"{place}: {method} is superlinear on {fault}")
    print(f"{len(found)} patterns, {faults} superlinear")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
