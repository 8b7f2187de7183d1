"""The examples in the README and docs/ give the output that they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"```console\n(.*?)```", re.S)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
# These need the data folder, a running server, or files that only the reader has.
NOT_RUN = re.compile(r"DATA|shared/data|turkner serve|curl |\.pdf")


def run_step(command, shown, folder):
    """`cat FILE` shows a file that the following commands read, so it writes that file."""
    if re.fullmatch(r"cat \S+", command) and not (folder / command[4:]).exists():
        (folder / command[4:]).write_text(shown, "utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command.replace("bin/turkner", "turkner"),
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout


def pages_with(marker):
    pages = [page for page in PAGES if marker in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a Unix shell")
@pages_with("```console")
def test_commands(page, tmp_path):
    shutil.copytree(ROOT / "corpora/samples", tmp_path, dirs_exist_ok=True)
    blocks = [
        block for block in BLOCK.findall(page.read_text("utf-8")) if not NOT_RUN.search(block)
    ]
    if not blocks:
        pytest.skip("its commands need the data folder, a server or a PDF")
    for command, shown in STEP.findall("".join(blocks)):
        assert run_step(command, shown, tmp_path).split() == shown.split(), command


@pages_with(">>> ")
def test_python(page):
    source = page.read_text("utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages_with("](")
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"
