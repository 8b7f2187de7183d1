from pathlib import PureWindowsPath

import pytest

from turkner.cli.experiment import short_names
from turkner.learning.experiment import run_experiment


def test_every_model_is_scored_under_every_condition(written):
    rows = run_experiment(written[:300], {"seen": written[:60]}, iterations=15)
    assert [row.model for row in rows] == [*"ABC" * 4, "C", "default"]
    assert len({row.condition for row in rows}) == 6
    # Spans found in the normalized text must come back to the original's offsets.
    assert all(row.f1["seen"] > 0.5 for row in rows)


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (
            ["C:/data/news/test.txt", "C:/data/forum/test.txt"],
            [r"news\test.txt", r"forum\test.txt"],
        ),
        (["C:/data/a.txt", "D:/b.txt"], [r"C:\data\a.txt", r"D:\b.txt"]),
    ],
)
def test_files_are_named_without_the_folders_that_they_share(paths, names):
    assert short_names(list(map(PureWindowsPath, paths))) == names
