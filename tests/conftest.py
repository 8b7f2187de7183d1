import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import turkner
from turkner.formats.corpus import read_corpus

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared/data, which may not be redistributed")
    return folder


@pytest.fixture(scope="session")
def tagger():
    return turkner.load()


@pytest.fixture(scope="session")
def run():
    """Runs the real command in a process of its own. Text goes in and comes out as UTF-8."""

    def run_command(*arguments, stdin="", **options):
        result = subprocess.run(
            [sys.executable, "-m", "turkner", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            **options,
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run_command


@pytest.fixture(scope="session")
def written():
    """Our own labelled tweets, which every checkout has."""
    return read_corpus(Path(__file__).parents[1] / "corpora/written/tweets.txt")
