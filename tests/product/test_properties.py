"""What holds for any text, through the whole product. Each part has its own properties too."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turkner
from turkner.formats.texts import TextInput
from turkner.scale.tagging import tag_files

WORDS = "Ali Kaya Veli'nin İzmir'de ankaraya 5 TL 12 Mart #Hatay @ali 'de . geldi".split()
UNSEEN = "\r\x0b\x0c\x1c\x85\xa0\xad\u200b\u2028\u2029\ufeff"
PIECES = st.sampled_from([*WORDS, *"      ", *UNSEEN]) | st.text(max_size=4)
TEXTS = st.lists(st.lists(PIECES).map("".join), max_size=6)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


@pytest.fixture(scope="module")
def reloaded(tagger, folder):
    tagger.model.save(folder / "copy.model")
    return turkner.load(folder / "copy.model")


@given(TEXTS)
def test_threads_and_a_saved_copy_give_the_same(tagger, reloaded, texts):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(reloaded, texts)) == tagger.batch(texts)


@given(TEXTS, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_each_line_of_a_file_gives_its_own_record(tagger, folder, texts, line_end, encoding):
    lines = [text.replace("\n", " ").lstrip("\ufeff").rstrip("\r") for text in texts]
    (folder / "in.txt").write_bytes("".join(line + line_end for line in lines).encode(encoding))
    tag_files(TextInput(folder / "in.txt"), folder / "out.jsonl")
    records = (folder / "out.jsonl").read_text("utf-8").splitlines()
    assert list(map(json.loads, records)) == [doc.to_dict() for doc in tagger.batch(lines)]


@given(st.lists(st.sampled_from(WORDS), max_size=8), st.data())
def test_invisible_characters_and_odd_spaces_change_no_entity(tagger, words, data):
    def disguised(character):
        if character == " ":
            return data.draw(st.sampled_from(" \t\x0c\xa0\u2009\u2028\u202f"))
        return character + data.draw(st.sampled_from(["", "", "", *"\xad\u200b\u200e\ufeff"]))

    def found(text):
        return [(e.label, e.name, e.value, e.score) for e in tagger(text).entities]

    text = " ".join(words)
    assert found("".join(map(disguised, text))) == found(text)
