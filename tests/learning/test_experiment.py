from turkner.learning.experiment import run_experiment


def test_every_model_is_scored_under_every_condition(written):
    rows = run_experiment(written[:300], {"seen": written[:60]}, iterations=15)
    assert [row.model for row in rows] == [*"ABC" * 4, "C", "default"]
    assert len({row.condition for row in rows}) == 6
    # Spans found in the normalized text must come back to the original's offsets.
    assert all(row.f1["seen"] > 0.5 for row in rows)
