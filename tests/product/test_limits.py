"""Past a limit, the refusal needs little memory. Below it, a book on one line works."""

import json
import os

import pytest

resource = pytest.importorskip("resource", reason="Windows cannot cap memory so")

SENTENCE = "Başkan İbrahim Turhan, İzmir'de konuştu. "
MEMORY_CAP = 1_200_000_000
CAPPED = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))}


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["tag"], "has over 20,000,000 characters"),
        (["tag", "--input-format", "csv"], "has over 20,000,000 characters"),
        (["tag", "--input-format", "documents"], "has over 20,000,000 characters"),
        (["tag", os.devnull, "--names"], "has over 20,000,000 characters"),
        (["convert"], "has over 500,000,000 characters"),
    ],
)
def test_an_endless_input_is_refused(run, arguments, message):
    result = run(*arguments, "/dev/zero", **CAPPED)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr


def test_a_model_over_the_limit_is_refused(run, tmp_path):
    with open(tmp_path / "huge.model", "wb") as sparse:
        sparse.truncate(2**31 + 1)
    assert "2 GiB limit" in run("tag", "--model", sparse.name, **CAPPED).stderr


def test_a_book_on_one_line(run):
    count = 3_000_000 // len(SENTENCE)
    result = run("tag", "--format", "jsonl", stdin=SENTENCE * count, **CAPPED)
    assert len(json.loads(result.stdout)["entities"]) == 2 * count


@pytest.mark.parametrize("command", ["tag", "normalize"])
def test_a_token_of_a_million_letters_stays_as_it_is(run, command):
    token = "ab" * 500_000
    assert run(command, stdin=token, **CAPPED).stdout == token + "\n"
