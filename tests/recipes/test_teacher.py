import lzma
import string

import numpy as np
import pytest

from turkner.doc import Doc, Entity
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import unlabelled_texts
from turkner.recipes.standoff import read_standoff
from turkner.recipes.teacher.windows import TAG_COUNT, Windows

RECIPE = """
name = "small"
notes = []
corrections = []
dev = ["posts.txt"]
test = []
test_values = []
teacher = "labels.tsv.xz"
text = [{ path = "text/raw.txt.xz", edited = true, terms = "ours" }]
corpus.posts = { name = "Posts", path = "posts.txt", labelled_by = "a model", terms = "ours" }
"""


def letters(tokens):
    return [[ord(letter) for letter in token] for token in tokens]


def spans(docs):
    return [[(e.start, e.end, e.label) for e in doc.entities] for doc in docs]


def test_tags_come_back_as_the_spans_that_they_were_made_from():
    docs = [
        Doc(
            "Ay\u200bşe Kaya, İzmir'de.",
            [Entity(0, 10, "PERSON", ""), Entity(12, 17, "LOCATION", "")],
        ),
        Doc(""),
        Doc("maç bitti #Bursaspor", [Entity(11, 20, "ORGANIZATION", "")]),
    ]
    windows = Windows(docs, letters)
    assert spans(windows.decode(np.eye(TAG_COUNT, dtype=np.int16)[windows.tags])) == spans(docs)


def test_windows_hold_each_piece_once_and_fit_the_transformer():
    windows = Windows([Doc("uzunlamasına " * 400), Doc("Kısa. Çok kısa.")], letters)
    padded = [windows.padded(batch) for batch in windows.batches(600, np.random.default_rng(0))]
    places = np.concatenate([places[places >= 0] for _, places in padded])
    assert sorted(places) == list(range(len(windows.pieces)))
    assert max(ids.shape[1] for ids, _ in padded) <= 512


@pytest.fixture
def tiny_base(tmp_path):
    transformers = pytest.importorskip("transformers", reason="needs the 'teacher' extra")
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, ".", "<mask>"]
    transformers.XLMRobertaTokenizer([(p, -1.0) for p in pieces]).save_pretrained(tmp_path / "base")
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    config = transformers.XLMRobertaConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(tmp_path / "base")
    return str(tmp_path / "base")


def test_a_teacher_labels_the_raw_text_for_the_student(tiny_base, tmp_path, monkeypatch):
    from turkner.recipes.teacher import network, teaching

    # A model this small needs many more and larger steps.
    monkeypatch.setattr(network, "_LABEL_RATE", 0.02)
    monkeypatch.setattr(teaching, "_LABEL_BATCH", 128)
    (tmp_path / "text").mkdir()
    raw = "Ali geldi.\n\nsonra Ali gitti.\n"
    (tmp_path / "text/raw.txt.xz").write_bytes(lzma.compress(raw.encode()))
    (tmp_path / "posts.txt").write_text("[PERSON Ali] geldi.\nsonra [PERSON Ali] geldi\n" * 50)
    (tmp_path / "small.toml").write_text(RECIPE)
    recipe, output = Recipe.read(tmp_path / "small.toml"), tmp_path / "labels.tsv.xz"

    scores = teaching.label_raw_text(recipe, tmp_path, tiny_base, output)

    assert scores["posts.txt"].overall.f1 == 1
    labelled = [row.doc for row in read_standoff(output, tmp_path)]
    assert spans(labelled) == [[(0, 3, "PERSON")], [(6, 9, "PERSON")]]
    corpora = {recipe.corpora[0]: [Doc("Ali geldi")]}
    assert list(unlabelled_texts(recipe, tmp_path, corpora)) == [(labelled[1], True, True)]
