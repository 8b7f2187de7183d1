import json
import re
import shutil

import numpy as np
import pytest

import turkner
from turkner import store
from turkner.doc import FURTHER_LABELS, NAME_LABELS, VALUE_LABELS
from turkner.errors import ModelError, OutputError
from turkner.files import atomic_output

BUNDLED = store.BUNDLED / "default.model"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-100] + bytes([data[-100] ^ 1]) + data[-99:],
        lambda data: b"\xff" * 8 + data[8:],
        lambda data: b"not a model at all",
    ],
)
def test_a_damaged_model_is_named(tmp_path, damage):
    (tmp_path / "bad.model").write_bytes(damage(BUNDLED.read_bytes()))
    shutil.copy(BUNDLED.with_suffix(".resources"), tmp_path / "bad.resources")
    with pytest.raises(ModelError, match="bad.model: is damaged"):
        turkner.load(tmp_path / "bad.model")


@pytest.mark.parametrize(
    "name, table",
    [
        ("header", np.frombuffer(b"[" * 100_000, np.uint8)),
        ("weights/transitions", np.full((15, 15), np.nan)),
        ("weights/unit", np.ones(1, np.complex64)),
        ("resources/namer/aliases", np.zeros((0, 2**40), np.uint8)),
    ],
)
def test_a_wrong_table_under_a_right_checksum_is_damage(tagger, tmp_path, name, table):
    store.write_tables(tmp_path / "bad.model", "tagger", tagger.model.to_tables() | {name: table})
    with pytest.raises(ModelError, match="bad.model: is damaged"):
        turkner.load(tmp_path / "bad.model")


def test_a_model_that_does_not_fit_in_memory_is_not_called_damaged():
    with pytest.raises(ModelError, match="does not fit in memory"):
        store.read_tables(store.BUNDLED / "vectors.model", "vectors", lambda _: bytes(2**62))


def test_a_newer_model_asks_for_an_upgrade(tmp_path, monkeypatch, run):
    monkeypatch.setattr(store, "FORMAT", store.FORMAT + 1)
    store.write_tables(tmp_path / "new.model", "tagger", {"x": np.zeros(1)})
    result = run("tag", "--model", tmp_path / "new.model", stdin="Ali")
    assert result.returncode == 1
    assert re.fullmatch(r"error: .*new.model: has format .* upgrade turkner\r?\n", result.stderr)


def test_a_model_of_another_kind_or_none_is_named(tmp_path):
    store.write_tables(tmp_path / "other.model", "relations", {"x": np.zeros(1)})
    with pytest.raises(ModelError, match="holds a 'relations' model"):
        turkner.load(tmp_path / "other.model")
    with pytest.raises(ModelError, match="no such model file"):
        turkner.load(tmp_path / "missing.model")


def test_an_interrupted_write_keeps_the_old_file_and_leaves_nothing(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(tmp_path / "kept") as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]


def test_an_unwritable_model_is_an_error(tagger, tmp_path):
    with pytest.raises(OutputError, match="folder does not exist"):
        tagger.model.save(tmp_path / "nowhere" / "x.model")


def test_no_phone_number_address_or_handle_is_stored(tagger):
    private = re.compile(r"@\w|\d{7}|\d{3} \d{3} \d{2}")
    for name, table in tagger.model.to_tables().items():
        text = table.tobytes().decode(errors="replace") if table.dtype == np.uint8 else ""
        if "\ufffd" not in text and text.endswith("\n"):
            assert private.findall(text) == [], name


def test_info_prints_the_card(run):
    card = json.loads(run("info", "--format", "json").stdout)
    assert set(card["labels"]) == {*NAME_LABELS, *VALUE_LABELS, *FURTHER_LABELS}
    assert card["sources"]
    assert all(source["terms"] != "not stated" for source in card["sources"])
    printed = run("info").stdout
    assert "CC BY-SA 4.0" in printed
    assert "ner/twitter/test.jsonl" in printed
