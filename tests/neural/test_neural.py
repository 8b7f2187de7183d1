import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from turkner.doc import Doc, Entity, Relation
from turkner.errors import InputError
from turkner.relations.candidates import candidates
from turkner.relations.classifier import Training
from turkner.relations.model import RelationModel
from turkner.relations.papers.neural.pretrained import open_pretrained, read_pretrained
from turkner.relations.papers.neural.windows import FARTHEST, windows
from turkner.relations.schema import Schema

pytest.importorskip("torch")

ENDINGS = {"'de doğdu.": "born_in", "'de öldü.": "died_in", " hakkında bir kitap okudu.": None}


def record(person, place, ending, filler=""):
    lead = f"{person} {filler}"
    entities = [
        Entity(0, len(person), "PERSON", person),
        Entity(len(lead), len(lead) + len(place), "LOCATION", place),
    ]
    label = ENDINGS[ending]
    return Doc(lead + place + ending, entities, [Relation(0, 1, label)] if label else [])


def corpus(people, places):
    return [record(person, place, end) for person in people for place in places for end in ENDINGS]


TRAIN = corpus(["Ali", "Ayşe Kaya", "Can Er", "Zeynep"], ["İzmir", "Rize", "Edirne"])
UNSEEN = corpus(["Mehmet Demir"], ["Kayseri", "Bilecik"])


@pytest.fixture(scope="module", params=["cnn", "bilstm"])
def model(request):
    return RelationModel.train(TRAIN, request.param, Training(epochs=40))


def logits(model, docs):
    return model.classifier.logits(candidates(docs, model.schema))


def test_relations_are_learned(model):
    found = [[relation.label for relation in relations] for relations in model.predict(UNSEEN)]
    assert found == [["born_in"], ["died_in"], []] * 2


def test_a_saved_or_pickled_model_answers_alike(model, tmp_path):
    model.save(tmp_path / "model")
    for copy in (RelationModel.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):
        assert np.array_equal(logits(copy, UNSEEN), logits(model, UNSEEN))


def test_padding_changes_no_answer(model):
    docs = [*UNSEEN, record("Ali", "Rize", "'de öldü.", "çok " * 50)]
    alone = np.concatenate([logits(model, [doc]) for doc in docs])
    assert np.allclose(logits(model, docs), alone, atol=1e-4)
    assert logits(model, []).shape == (0, 3)


def test_the_seed_decides_the_model():
    first, again, other = (
        logits(RelationModel.train(TRAIN, "cnn", Training(seed=seed, epochs=1)), UNSEEN)
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def window_of(doc, markers):
    (window,) = windows(candidates([doc], Schema.of(TRAIN)), markers)
    return window


def test_markers_name_each_entitys_type():
    window = window_of(record("Can Er", "Rize", "'de doğdu."), markers=True)
    assert " ".join(step.word or step.kind for step in window.steps) == (
        "<e1 PERSON> Can Er </e1> <e2 LOCATION> Rize </e2> 'de doğdu ."
    )
    assert (window.left, window.right) == (2, 5)


def test_a_long_sentence_is_trimmed_and_keeps_its_true_distances():
    window = window_of(record("Can Er", "Rize", "'de doğdu.", "çok " * 500), markers=False)
    assert len(window.steps) == 26
    assert window.steps[0] == ("Can", "PERSON", 0, -FARTHEST)
    assert window.steps[-2] == ("doğdu", "", FARTHEST, 2)


def test_entities_inside_one_token_are_classified(model):
    doc = Doc("AliRize", [Entity(0, 3, "PERSON", "Ali"), Entity(3, 7, "LOCATION", "Rize")])
    assert np.isfinite(logits(model, [doc])).all()


def test_a_model_carries_the_vectors_of_a_glove_file(tmp_path):
    glove = tmp_path / "glove.txt"
    glove.write_text("doğdu 1 0 0\nöldü 0 1 0\n", "utf-8")
    model = RelationModel.train(TRAIN, "cnn", Training(vectors=glove, epochs=1))
    model.save(tmp_path / "model")
    glove.unlink()
    assert np.array_equal(
        logits(RelationModel.load(tmp_path / "model"), UNSEEN), logits(model, UNSEEN)
    )


def test_a_word_is_the_mean_of_its_pieces_in_a_transformers_table(tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    pieces = tokenizers.models.WordPiece({"[UNK]": 0, "play": 1, "##ed": 2})
    tokenizer = tokenizers.Tokenizer(pieces)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    tables = {
        "bert.embeddings.position_embeddings.weight": np.ones((9, 3), np.float32),
        "bert.embeddings.word_embeddings.weight": np.eye(3, dtype=np.float32),
    }
    save_file(tables, tmp_path / "model.safetensors")
    vectors = open_pretrained(read_pretrained(tmp_path)).embed(["play", "played", ""])
    assert np.allclose(vectors, [[0, 1, 0], [0, 0.5**0.5, 0.5**0.5], [0, 0, 0]])

    (tmp_path / "tokenizer.json").write_text(json.dumps({}))
    with pytest.raises(InputError, match="has no embedding table"):
        read_pretrained(tmp_path)


@pytest.mark.parametrize(
    ("source", "message"),
    [("google-bert/bert-base-uncased", "or hf:NAME"), ("hf:not a name", "cannot be fetched")],
)
def test_vectors_that_are_not_there_are_one_line(source, message):
    with pytest.raises(InputError, match=message):
        read_pretrained(source)
