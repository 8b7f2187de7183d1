import gzip

import numpy as np
import pytest

from turkner.errors import InputError
from turkner.lexicon.vectors import WordVectors, load_vectors, write_bundled_vectors
from turkner.store import read_tables


def test_bundled_vectors_know_meanings_and_fall_back_on_stems():
    city, town, verb, long, unknown = load_vectors().embed(
        ["ŞEHİR", "kent", "okudu", "kentçiklerimiz", "ẞẞẞ"]
    )
    assert city @ town > city @ verb + 0.3
    assert long @ town > 0.5 and not unknown.any()


@pytest.mark.parametrize("header", ["", "\ufeff3 2\r\n"])
def test_fasttext_and_glove_files(tmp_path, header):
    path = tmp_path / "a.vec.gz"
    path.write_bytes(gzip.compress(f"{header}ırmak 3 4 \r\n\n\xa0 1 0\nev 0 1\n".encode()))
    assert load_vectors(path).embed(["IRMAKTA", "ev"]) == pytest.approx(
        np.array([[0.6, 0.8], [0, 1]])
    )
    assert load_vectors(path, limit=2).words == ["ırmak", "\xa0"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "no vectors"),
        ("a 1 2\nb 1\n", "line 2"),
        ("a 1 nan\n", "line 1"),
        ("bir iki\n", "line 1"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (tmp_path / "a.vec").write_text(content)
    with pytest.raises(InputError, match=message):
        load_vectors(tmp_path / "a.vec")


def test_the_bundled_form_keeps_directions_and_drops_capitalized_uses(tmp_path):
    matrix = np.array([[1, 2], [9, 9], [-1, -2]], np.float32)
    write_bundled_vectors(["ev", "^ev", "su"], matrix, tmp_path / "v.model")
    vectors = read_tables(tmp_path / "v.model", "vectors", WordVectors.from_tables)
    assert vectors.words == ["ev", "su"]
    assert vectors.embed(["Ev"])[0] == pytest.approx(matrix[0] / 5**0.5, abs=0.01)
