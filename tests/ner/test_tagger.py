import json
import os
import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turkner
from turkner.errors import InputError
from turkner.ner.decoding import cache
from turkner.ner.features import stream

EXAMPLE = "Başkan İbrahim Turhan, 12 Mart 2021'de İzmir'de konuştu."
PIECES = "Ali|Veli'nin|İzmir'de|ankaraya|5 TL|12 Mart|#Hatay|@ali|'de|.|\n|\u200b|s\u0327|\ud83d|🙂"
TEXTS = st.lists(st.sampled_from([*PIECES.split("|"), *"    "]) | st.text(max_size=4)).map("".join)


def described(doc):
    return [(entity.label, entity.name, entity.value, entity.score) for entity in doc.entities]


def test_an_entity_has_offsets_and_a_name_or_a_value(tagger):
    entities = tagger(EXAMPLE).entities
    assert [(e.start, e.end, e.label, e.name, e.value) for e in entities] == [
        (7, 21, "PERSON", "İbrahim Turhan", None),
        (23, 35, "DATE", None, "2021-03-12"),
        (39, 44, "LOCATION", "İzmir", None),
    ]
    assert all(0.5 < entity.score <= 1 for entity in entities)


@pytest.mark.parametrize(
    "variant",
    [
        unicodedata.normalize("NFD", EXAMPLE),
        EXAMPLE.replace(" ", "\u00a0"),
        EXAMPLE.replace(" ", " \t "),
        EXAMPLE.replace("'", "’"),
        EXAMPLE.replace("Tur", "Tur\u00ad").replace("'", "\u200b'").replace("20", "2\u200e0"),
        f"\ufeff{EXAMPLE}\r",
    ],
)
def test_what_a_reader_cannot_see_changes_no_result(tagger, variant):
    assert described(tagger(variant)) == described(tagger(EXAMPLE))


@given(st.lists(TEXTS, max_size=5))
def test_spans_slice_the_text_and_are_the_same_alone_and_in_a_batch(tagger, texts):
    docs = tagger.batch(texts)
    assert docs == [tagger(text) for text in texts]
    for doc in docs:
        assert all(e.text == doc.text[e.start : e.end] != "" for e in doc.entities)
        assert all(a.end <= b.start for a, b in zip(doc.entities, doc.entities[1:], strict=False))
        assert all(0 <= entity.score <= 1 for entity in doc.entities)


def test_order_threads_saving_and_pickling_change_nothing(tagger, written, tmp_path):
    texts = [doc.text for doc in written[:600]]
    expected = tagger.batch(texts)
    tagger.model.save(tmp_path / "copy.model")
    assert turkner.load(tmp_path / "copy.model").batch(texts[::-1]) == expected[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(tagger)), texts)) == expected


def test_small_batches_and_a_cache_that_starts_over_change_nothing(tagger, written, monkeypatch):
    texts = [doc.text for doc in written[:200]]
    texts.append(" ".join(texts))
    expected = tagger.batch(texts)
    monkeypatch.setattr(cache, "_CACHE_BYTES", 20_000)
    monkeypatch.setattr(stream, "_BATCH_CHARACTERS", 500)
    assert turkner.Tagger(tagger.model).batch(texts) == expected


def test_hash_seed_and_locale_change_nothing(run, tagger, written):
    texts = [doc.text for doc in written[:300]]
    for settings in (
        {"PYTHONHASHSEED": "1", "LC_ALL": "C"},
        {"PYTHONHASHSEED": "2", "LC_ALL": "tr_TR.UTF-8"},
    ):
        result = run("tag", "--format", "jsonl", stdin="\n".join(texts), env=os.environ | settings)
        assert list(map(json.loads, result.stdout.splitlines())) == [
            d.to_dict() for d in tagger.batch(texts)
        ]


def test_pipe_is_lazy(tagger):
    endless = (f"Ayşe {number} kez geldi." for number in count())
    assert [doc.entities[0].text for doc in islice(tagger.pipe(endless), 2)] == ["Ayşe", "Ayşe"]


def test_handles_and_addresses_are_never_entities(tagger):
    assert (
        tagger("Sayın @Ahmet_Yilmaz, Ahmet@Ankara.com ve https://Ankara.com'a bakın").entities == []
    )


def test_min_score_drops_unsure_entities(tagger, written):
    texts = [doc.text.upper() for doc in written[:300]]
    everything = [e for doc in tagger.pipe(texts) for e in doc.entities]
    sure = [
        e for doc in turkner.Tagger(tagger.model, min_score=0.8).pipe(texts) for e in doc.entities
    ]
    assert sure == [entity for entity in everything if entity.score >= 0.8] != everything


@pytest.mark.parametrize(
    "call", [lambda t: t(None), lambda t: t(b"x"), lambda t: list(t.pipe("Ali"))]
)
def test_what_is_not_text_is_refused(tagger, call):
    with pytest.raises(InputError):
        call(tagger)


def test_tagging_loads_no_training_library():
    script = "import sys, turkner; turkner.load()('ali izmire gitti'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"zeyrek", "sklearn", "scipy", "pycrfsuite", "torch", "matplotlib"} & set(loaded)


def test_a_full_name_helps_its_surname_within_one_text_only(tagger):
    full, bare = "Başkan Ahmet Karabiber kürsüye çıktı.", "Karabiber, sonra ortadan kayboldu."
    (alone,), (together,) = tagger.batch([full, bare])[1:], tagger.batch([f"{full} {bare}"])
    assert [e.label for e in together.entities] == ["PERSON", "PERSON"]
    assert alone == tagger(bare)
    assert all(e.label != "PERSON" or e.score < together.entities[1].score for e in alone.entities)


def test_the_stored_readings_are_those_that_a_new_word_would_get(tagger):
    reader, words = tagger.resources.reader, tagger.resources.counts.words[1::300]
    assert reader.read(words, True).tolist() == [list(reader._read(word, True)) for word in words]


def test_changing_a_result_changes_no_later_one(tagger):
    tagger("Bilet 450 TL oldu.").entities[0].value["amount"] = 0
    assert tagger("Bilet 450 TL oldu.").entities[0].value["amount"] == 450
