"""Label Studio's exports, a Hugging Face pipeline's output, and files with several tag columns."""

import json

import pytest

from turkner.errors import InputError

TEXT = "Ayşe Kaya ile Ali Can Van'da evlendi"
AYSE, ALI = ("Ayşe Kaya", "PERSON"), ("Ali Can", "PERSON")


def found(doc):
    return [(entity.text, entity.label) for entity in doc.entities]


def region(name, *labels, control="labels"):
    start = TEXT.index(name)
    return {"start": start, "end": start + len(name), "text": name, control: list(labels)}


def result(name, *labels, control="labels", **fields):
    return {"id": name, "type": control, "value": region(name, *labels, control=control), **fields}


def task(*annotations, **data):
    return json.dumps([{"data": data or {"text": TEXT}, "annotations": annotations}])


def link(direction, *labels):
    ends = {"from_id": AYSE[0], "to_id": ALI[0]}
    return {"type": "relation", **ends, "direction": direction, "labels": labels}


@pytest.mark.parametrize("control", ["label", "ner", "entities", "varlık"])
@pytest.mark.parametrize("field", ["text", "metin"])
def test_json_min_is_read_whatever_its_control_and_text_are_named(read, control, field):
    row = {field: TEXT, "kaynak": "gazete", "annotation_id": 4, control: [region(*AYSE)]}
    (doc,) = read(json.dumps([row]))
    assert (doc.text, found(doc), doc.meta["kaynak"]) == (TEXT, [AYSE], "gazete")


def test_json_min_gives_the_spans_of_every_control_and_every_label(read):
    row = {"text": TEXT, "label": [region(*AYSE)], "more": [region(*ALI, "EŞ")], "mood": "iyi"}
    (doc,) = read(json.dumps([row]), standardize=False)
    assert found(doc) == [AYSE, ALI, ("Ali Can", "EŞ")]


@pytest.mark.parametrize("nothing", [None, ""])
def test_json_min_tells_an_unlabelled_task_from_one_without_entities(read, nothing):
    rows = [{"text": TEXT, "id": n, "annotation_id": a} for n, a in enumerate([nothing, 5])]
    notes = []
    assert [doc.meta["id"] for doc in read(json.dumps(rows), notify=notes.append)] == [1]
    assert "skipped 1 task(s)" in notes[0]


def test_json_min_gives_a_task_once_though_two_people_labelled_it(read):
    rows = [{"text": TEXT, "id": 1, "annotation_id": 2, "ner": [region(*e)]} for e in (AYSE, ALI)]
    assert list(map(found, read(json.dumps(rows)))) == [[AYSE]]


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ({"ground_truth": True, "created_at": "2026-01-01"}, {"created_at": "2026-02-01"}),
        ({"created_at": "2026-02-01"}, {"created_at": "2026-01-01"}),
        ({}, {"was_cancelled": True}),
    ],
)
def test_the_ground_truth_wins_and_else_the_newest_annotation(read, winner, loser):
    (doc,) = read(task({"result": [result(*AYSE)], **winner}, {"result": [result(*ALI)], **loser}))
    assert found(doc) == [AYSE]


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        (link("right", "eş"), [(0, 1, "eş")]),
        (link("left", "eş"), [(1, 0, "eş")]),
        (link("bi", "eş"), [(0, 1, "eş"), (1, 0, "eş")]),
        (link("right", "eş", "ortak"), [(0, 1, "eş"), (0, 1, "ortak")]),
    ],
)
def test_each_direction_and_label_of_a_relation_is_kept(read, relation, expected):
    (doc,) = read(task({"result": [result(*AYSE, "GELİN"), result(*ALI), relation]}))
    assert [(r.head, r.tail, r.label) for r in doc.relations] == expected


def test_a_taxonomy_labels_a_span_and_other_answers_become_fields(read):
    results = [
        result("Van", ["Yer", "İl"], control="taxonomy"),
        result(*AYSE),
        result(AYSE[0], ["Kadın"], control="taxonomy", from_name="cinsiyet"),
        {"type": "choices", "from_name": "konu", "value": {"choices": ["düğün"]}},
    ]
    (doc,) = read(task({"result": results}, metin=TEXT, kaynak="gazete"))
    assert found(doc) == [AYSE, ("Van", "İl")]
    assert doc.meta.keys() == {"cinsiyet", "konu", "kaynak"}


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        ([result(*AYSE, control="hypertextlabels")], "hypertextlabels"),
        ([result(*AYSE, control="paragraphlabels")], "paragraphlabels"),
        ([result("Van")], "without a label"),
        ([result(*AYSE, to_name="title"), result(*ALI, to_name="body")], "its own task"),
    ],
)
def test_spans_that_cannot_be_read_do_not_vanish(read, results, cause):
    with pytest.raises(InputError, match=cause):
        read(task({"result": results}))


def pieces(*tagged):
    """From pairs of a word piece and its tag, in the text's order."""
    items, position = [], 0
    for word, tag in tagged:
        start = TEXT.index(word, position)
        position = start + len(word)
        items.append({"entity": tag, "score": 0.5, "word": word, "start": start, "end": position})
    return items


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ([("Ay", "B-PER"), ("şe", "I-PER"), ("Kaya", "I-PER")], [AYSE]),
        ([("Ay", "B-PER"), ("şe", "B-PER"), ("Ka", "I-PER"), ("ya", "B-LOC")], [AYSE]),
        (
            [("Ayşe", "I-PER"), (" Kaya", "I-PER"), (" Ali", "I-PER"), (" Can", "I-PER")],
            [AYSE, ALI],
        ),
        ([("Ayşe", "PER"), ("Kaya", "PER"), ("ile", "O")], [AYSE]),
        ([("Ali", "B-PER"), ("Can", "B-PER")], [("Ali", "PERSON"), ("Can", "PERSON")]),
        ([("Van", "B-LOC"), ("'", "I-LOC"), ("da", "I-LOC")], [("Van", "LOCATION")]),
        ([("Ali", "LABEL_1"), ("Can", "LABEL_2"), ("Van", "LABEL_0")], [ALI]),
    ],
)
def test_a_pipelines_word_pieces_are_joined(read, tagged, expected):
    record = json.dumps({"text": TEXT, "entities": pieces(*tagged)})
    (doc,) = read(record, tag_names=["O", "B-PER", "I-PER"])
    assert found(doc) == expected
    assert {entity.score for entity in doc.entities} == {0.5}


@pytest.mark.parametrize("output", [pieces(("Ali", "B-PER")), [pieces(("Ali", "B-PER"))]])
def test_a_pipelines_output_needs_its_text(read, output):
    with pytest.raises(InputError, match="without its text"):
        read(json.dumps(output))


WORDS = ["Ali", "Kaya", "Ankara", "Üniversitesi"]
OUTER, INNER = "B-PER I-PER B-ORG I-ORG", "O O B-LOC O"


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        ([OUTER, INNER], "column 2, in which"),
        ([INNER, OUTER], "column 3, the last"),
        ([OUTER, "O O O O"], "column 2, in which"),
        ([OUTER, INNER, "O O O O"], "column 2, in which"),
        (["B-PER I-PER B-LOC O", OUTER], "column 3, the last"),  # gold, then predicted
        (["NNP NNP NNP NN", "B-NP I-NP I-NP I-NP", OUTER], None),
        (["B-PER I-PER B-ORG|B-LOC I-ORG"], None),
    ],
)
@pytest.mark.parametrize("header", [False, True])
def test_the_outer_of_nested_tags_is_read(read, columns, note, header):
    rows = list(zip(WORDS * 2, *(column.split() * 2 for column in columns), strict=True))
    titles = [("token", *["tag"] * len(columns))] * header
    notes = []
    (doc,) = read("\n".join(map("\t".join, titles + rows)), notify=notes.append)
    assert found(doc) == [("Ali Kaya", "PERSON"), ("Ankara Üniversitesi", "ORGANIZATION")] * 2
    assert note in notes[0] if note else not notes


def test_stray_inside_tags_are_counted(read):
    notes = []
    (doc,) = read("Ali\tB-PER\nile\tO\nCan\tI-PER\nVan\tI-LOC\n", notify=notes.append)
    assert [entity.text for entity in doc.entities] == ["Ali", "Can", "Van"]
    assert "2 I- tag(s) continue no entity; each starts one, as in conlleval" in notes[0]
