"""Every format gives back what it can hold, for any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turkner.doc import Doc, Entity, Relation
from turkner.formats.corpus import FORMATS, read_corpus, write_corpus

TRICKY = (
    "İzmir 'de ' O # -DOCSTART- [ ] [PER : < <P> &lt; &#32; & \" \\n 🙂 3. B-PER ; , { = ş".split()
    + ['<ENAMEX TYPE="X">', " ", "  ", "\t", "\n", "\r", "\u2028", "\ufeff", "s\u0327"]
)
pieces = st.lists(st.sampled_from(TRICKY) | st.text(max_size=3), max_size=4).map("".join)
names = st.tuples(st.sampled_from("Aİş7"), pieces, st.sampled_from("aı9")).map("".join)
labels = st.sampled_from(["PER", "GPE", "ÜRÜN_ADI", "date", "Ürün adı", "E-POSTA", 'a]"<:b', "X"])
fields = st.dictionaries(st.sampled_from(["id", "kaynak"]), st.integers(0, 99) | pieces)


@st.composite
def flat_docs(draw):
    text, entities = "", []
    for gap, name, label in draw(st.lists(st.tuples(pieces, names, labels), max_size=3)):
        text += f"{gap} ve {name}"
        entities.append(Entity(len(text) - len(name), len(text), label, name))
        text += draw(st.sampled_from([" ", "'de ", " 'de ", ", "]))
    return Doc(f"{text}{draw(pieces)}.", entities, meta=draw(fields))


@pytest.fixture(scope="module")
def round_trip(tmp_path_factory):
    path = tmp_path_factory.mktemp("round_trip") / "corpus"

    def there_and_back(docs, format, notify=None):
        write_corpus(docs, path, format, notify=notify)
        return read_corpus(path, standardize=False)

    return there_and_back


def letters(text):
    return "".join(filter(str.isalnum, text))


def labelled(text, *spans):
    return Doc(text, [Entity(start, end, label, text[start:end]) for start, end, label in spans])


ANCHOR = labelled("Ali geldi", (0, 3, "PER"))  # without any label, no format can be detected


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=40)
@given(docs=st.lists(flat_docs(), min_size=1, max_size=2))
def test_a_corpus_survives_and_its_format_is_detected(round_trip, format, docs):
    docs = [*docs, ANCHOR]
    for doc, back in zip(docs, round_trip(docs, format), strict=True):
        if format in ("bio", "io", "bilou"):
            assert letters(back.text) == letters(doc.text)
            found = [(letters(e.text), e.label) for e in back.entities]
            assert found == [(letters(e.text), e.label) for e in doc.entities]
        else:
            assert (back.text, back.entities) == (doc.text, doc.entities)
        if FORMATS[format].has_fields:
            assert {k: v for k, v in back.meta.items() if k != "tokens"} == doc.meta


@pytest.mark.parametrize("format", FORMATS)
def test_overlaps_and_relations_are_kept_or_reported(round_trip, format):
    doc = labelled("Bolu Kent Konseyi üyesi", (0, 17, "ORG"), (0, 4, "LOC"), (10, 23, "TITLE"))
    doc.relations = [Relation(0, 1, "based_in", role=2)]
    notes = []
    (back,) = round_trip([doc], format, notes.append)
    kept = {"all": 3, "nested": 2, "none": 1}[FORMATS[format].overlaps]
    assert back.entities == doc.entities[:kept]
    if kept == 3:
        assert (back.relations, notes) == (doc.relations, [])
    else:
        assert f"{3 - kept} overlapping" in notes[0]
        assert "1 relation" in notes[1]


def test_io_reports_neighbours_that_it_joins(round_trip):
    notes = []
    (back,) = round_trip([labelled("Ali Can", (0, 3, "PER"), (4, 7, "PER"))], "io", notes.append)
    assert [entity.text for entity in back.entities] == ["Ali Can"]
    assert "cannot hold 1 boundary" in notes[0]


def test_a_corpus_keeps_its_own_tokens_through_jsonl(tmp_path, round_trip):
    columns = "Kars'ta\tB-GPE\nAK-47\tB-PRODUCT\nve\tO\nVan\tB-GPE\n'da\tO\n\n"
    path = tmp_path / "a.bio"
    path.write_text(columns, "utf-8")
    write_corpus(round_trip(read_corpus(path, standardize=False), "jsonl"), path, "bio")
    assert path.read_text("utf-8") == columns


def test_scores_names_and_values_survive_jsonl(round_trip):
    doc = Doc(
        "rizede %5", [Entity(0, 6, "LOC", "rizede", 0.5, "Rize"), Entity(7, 9, "P", "%5", value=5)]
    )
    assert round_trip([doc], "jsonl") == [doc]


@pytest.mark.parametrize("format", ["jsonl", "conll", "hf", "doccano", "label-studio"])
def test_an_empty_text_keeps_its_place(round_trip, format):
    assert [doc.text for doc in round_trip([Doc(""), ANCHOR], format)] == ["", ANCHOR.text]


@pytest.mark.parametrize("format", FORMATS)
def test_partial_labels_are_kept_or_reported(round_trip, format):
    doc = labelled("Ali Can geldi", (0, 3, "PER"))
    doc.meta = {"complete": False, "not_entities": [{"start": 4, "end": 7}], "marks": ["PER"]}
    notes = []
    (back,) = round_trip([doc], format, notes.append)
    if FORMATS[format].has_fields:
        assert back.meta.items() >= doc.meta.items()
    else:
        assert "partly labelled" in notes[0]
