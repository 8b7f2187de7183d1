"""The four-domain corpus that a clone has."""

import json
from pathlib import Path

import pytest

from turkner.doc import NAME_LABELS, VALUE_LABELS
from turkner.evaluation.checking import check_corpus
from turkner.evaluation.entities import labels_of
from turkner.formats.corpus import read_corpus

CORPORA = Path(__file__).parents[2] / "corpora"
DOMAINS = [CORPORA / "domains" / name for name in ("news", "tweets", "speech", "forum")]


@pytest.mark.parametrize("folder", DOMAINS, ids=lambda folder: folder.name)
def test_each_part_is_clean_and_has_the_seven_labels(folder):
    train, test = folder / "train.txt", folder / "test.txt"
    for path, other in ((train, test), (test, train)):
        check = check_corpus(path, [other])
        assert (check.malformed, check.bad_spans, check.leaks[0].shared_texts) == ([], [], [])
        assert (check.repeated_texts, check.suffixes_inside) == (0, 0)
        assert labels_of(read_corpus(path)) == NAME_LABELS + VALUE_LABELS


def test_no_recipe_names_it():
    assert not any("domains/" in recipe.read_text("utf-8") for recipe in CORPORA.glob("*.toml"))


def test_evaluate_scores_each_domain(run):
    result = run("evaluate", *(folder / "test.txt" for folder in DOMAINS), "--format", "json")
    files = json.loads(result.stdout)["files"]
    assert [Path(file["file"]).parent for file in files] == DOMAINS
    assert all(file["correct"] and not file["unscored"] for file in files)
