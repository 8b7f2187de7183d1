import gzip
import json

import pytest

from turkner.doc import Relation
from turkner.errors import InputError
from turkner.formats.corpus import read_corpus

TEXT = "Ece Tan İzmir'de oturuyor"
FOUND = [("Ece Tan", "PERSON"), ("İzmir", "LOCATION")]
BIO = "Ece\tB-PER\nTan\tI-PER\nİzmir\tB-LOC\n'de\tO\noturuyor\tO\n"
SPANS = [{"start": 0, "end": 7, "label": "PER"}, {"start": 8, "end": 16, "label": "GPE"}]
RECORD = json.dumps({"text": TEXT, "entities": SPANS})
TRIPLES = [list(span.values()) for span in SPANS]
VALUES = [{"start": start, "end": end, "labels": [label]} for start, end, label in TRIPLES]
TASK = {
    "data": {"text": TEXT},
    "annotations": [{"result": [{"type": "labels", "value": value} for value in VALUES]}],
    "predictions": [7],
}
SAME_CORPUS = {
    "bio": BIO,
    "spaces and a third column": BIO.replace("\t", "   Noun "),
    "commas and spaces": BIO.replace("\t", ", "),
    "an empty row in a sheet": "cümle;kelime;etiket\n"
    + "".join(f"1;{row}\n;;\n" for row in BIO.replace("\t", ";").split()),
    "io": BIO.replace("B-", "").replace("I-", ""),
    "iob1": BIO.replace("B-", "I-"),
    "bilou": BIO.replace("I-PER", "L-PER").replace("B-LOC", "U-LOC"),
    "bioes": BIO.replace("I-PER", "E-PER").replace("B-LOC", "S-LOC"),
    "lower-case tags": BIO.replace("B-PER", "b-per")
    .replace("I-PER", "i-per")
    .replace("\tO", "\to"),
    "comments": f"-DOCSTART- -X- O\n\n# bir not\n#not\n{BIO}\n\n",
    "suffix inside": BIO.replace("İzmir\tB-LOC\n'de\tO", "İzmir'de\tB-GPE"),
    "lone apostrophe": BIO.replace("'de\tO", "'\tO\nde\tO"),
    "numbered tokens": "".join(f"{n}\t{row}\n" for n, row in enumerate(BIO.splitlines(), 1)),
    "spreadsheet": "Etiketler;\nKelime;Etiket\n" + BIO.replace("\t", ";") + ";\n",
    "all quoted": "".join('"{}"\t"{}"\n'.format(*row.split()) for row in BIO.splitlines()),
    "commas": BIO.replace("\t", ","),
    "muc": '<ENAMEX TYPE="PERSON">Ece Tan</ENAMEX> <enamex type=LOC>İzmir</enamex>\'de oturuyor',
    "itu": '<DOC>\n<b_enamex TYPE="PERSON">Ece Tan<e_enamex> <b_enamex TYPE="LOCATION">'
    '<b_enamex TYPE="ORG">İzmir<e_enamex><e_enamex> \'de oturuyor\n</DOC>'.replace("ORG", "GPE"),
    "brackets": "[PER Ece Tan ] [LOC İzmir ] 'de oturuyor",
    "tight brackets": "[PERSON Ece Tan] [loc : İzmir'de] oturuyor",
    "no-break spaces": "[PER\xa0Ece Tan\xa0] [LOC İzmir ]\xa0'de oturuyor",
    "offsets from a data frame": RECORD.replace(": 7,", ": 7.0,").replace(": 8,", ': "8",'),
    "jsonl": RECORD,
    "indented": json.dumps(json.loads(RECORD), indent=2),
    "prodigy": json.dumps({"text": TEXT, "spans": SPANS, "tokens": [{}], "label": "x"}),
    "spacy": json.dumps([[TEXT, {"entities": TRIPLES}]]),
    "doccano": json.dumps({"id": 1, "text": TEXT, "label": TRIPLES, "Comments": []}),
    "label studio": json.dumps([TASK], indent=1),
    "label studio min": json.dumps([{"text": TEXT, "label": VALUES}]),
    "hf": json.dumps({"tokens": TEXT.split(), "ner_tags": ["B-PER", "I-PER", "B-LOC", "O"]}),
}


def found(doc):
    assert all(doc.text[e.start : e.end] == e.text for e in doc.entities)
    return [(entity.text, entity.label) for entity in doc.entities]


@pytest.mark.parametrize("content", SAME_CORPUS.values(), ids=SAME_CORPUS)
def test_every_form_reads_alike_also_as_windows_saves_it(read, content):
    for saved in (content, "\ufeff" + content.replace("\n", "\r\n") + "\r\n"):
        (doc,) = read(saved)
        assert (doc.text, found(doc)) == (TEXT, FOUND)


def test_gzip_and_other_encodings(read, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(BIO.encode()))
    assert found(read_corpus(tmp_path / "a.gz")[0]) == FOUND
    assert found(read(BIO.encode("cp1254"), encoding="cp1254")[0]) == FOUND
    with pytest.raises(InputError, match="line 3.*--encoding"):
        read(BIO.encode("cp1254"))


def test_a_sentence_column_stands_for_blank_lines(read):
    docs = read("Sentence #,Word,Tag\nSentence: 1,Ece,B-PER\n,geldi,O\nSentence: 2,Van,B-LOC\n")
    assert [doc.text for doc in docs] == ["Ece geldi", "Van"]


def test_hash_tokens_and_blank_tokens_are_rows(read):
    (doc,) = read("#Van Noun B-LOC\n# Punc O\n5 Num B-MONEY\n  Unk I-MONEY\nTL Noun I-MONEY\n")
    assert (doc.text, found(doc)) == ("#Van # 5 TL", [("#Van", "LOCATION"), ("5 TL", "MONEY")])


@pytest.mark.parametrize("text", ["[PER Ece ] 'sen git' dedi", "[PER Ece ] ' Yarın ' dedi [1] :]"])
def test_quotations_and_plain_brackets_stay_text(read, text):
    assert read(text)[0].text == text.replace("[PER Ece ]", "Ece")


def test_a_short_sentence_is_not_taken_for_columns(read):
    assert found(read("O gün [PER Ece ] e-posta attı")[0]) == [("Ece", "PERSON")]


def test_numbered_tags_need_their_names(read):
    record = '{"tokens": ["Ece", "geldi"], "ner_tags": [1, 0]}'
    with pytest.raises(InputError, match="--tag-names"):
        read(record)
    for content in (record, "Ece\t1\ngeldi\t0\n"):
        assert found(read(content, tag_names=["O", "B-PER"])[0]) == [("Ece", "PERSON")]


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Muğla’ya", "Muğla"), ("O'Neill'e", "O'Neill"), ("O'Neill", "O'Neill"), (" Van ", "Van")],
)
def test_only_spaces_and_suffixes_leave_a_span(read, name, kept):
    (doc,) = read(json.dumps({"text": name, "entities": [[0, len(name), "X"]]}))
    assert found(doc) == [(kept, "X")]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({}, ["PERSON", "LOCATION", "date", "KURUM"]),
        ({"standardize": False}, ["PER", "GPE", "date", "KURUM"]),
        ({"known": ["GPE", "DATE", "ORGANIZATION"]}, ["PERSON", "GPE", "DATE", "ORGANIZATION"]),
        ({"mapping": {"GPE": "GPE", "PERSON": "AD", "date": "O"}}, ["AD", "GPE", "KURUM"]),
    ],
)
def test_labels(read, options, labels):
    (doc,) = read("[PER a ] [GPE b ] [date : c] [KURUM d ]", **options)
    assert [entity.label for entity in doc.entities] == labels


def test_relations_follow_their_entities(read):
    spans = [[8, 13, "LOC"], [0, 3, "PER"], [0, 7, "PER"]]
    relations = [{"head": head, "tail": 0, "label": "lives_in"} for head in (1, 2)]
    notes = []
    record = {"text": TEXT, "entities": spans, "relations": relations, "id": 4}
    (doc,) = read(json.dumps(record), notify=notes.append)
    assert (found(doc), doc.relations, doc.meta) == (FOUND, [Relation(0, 1, "lives_in")], {"id": 4})
    assert "skipped 1 span" in notes[0]


@pytest.mark.parametrize(
    "spans",
    [
        {"label": [[5, 8, "LOC"]]},
        {"label": [[3, 6, "LOC"]]},
        {"entities": [{"start_offset": 5, "end_offset": 8, "label": "LOC"}]},
        {"entities": [{"start": 3, "end": 6, "label": "LOC"}]},
        {"label": [{"start": 5, "end": 8, "text": "Van", "labels": ["LOC"]}]},
    ],
)
def test_offsets_after_emoji(read, spans):
    (doc,) = read(json.dumps({"text": "🙂🙂 Van güzel", **spans}))
    assert found(doc) == [("Van", "LOCATION")]


def test_tasks_that_nobody_labelled_are_not_negative_examples(read):
    skipped = [{**TASK, "annotations": a} for a in ([], [{"was_cancelled": True, "result": []}])]
    notes = []
    assert len(read(json.dumps([TASK, *skipped]), notify=notes.append)) == 1
    assert "2 task(s)" in notes[0]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (RECORD + '\n{"text": "a", "entities": [[0, 5, "X"]]}', 2, "outside its text"),
        (RECORD + '\n{"text": "a", "entities": [[1, 1, "X"]]}', 2, "is empty"),
        (RECORD + '\n{"text": "a", "entities": [[0.5, 1, "X"]]}', 2, "whole numbers"),
        (RECORD + '\n{"text": "a", "entities": [[0, 1, "\\u001b"]]}', 2, "printable"),
        (
            RECORD
            + '\n{"text": "ab", "spans": [{"start": 0, "end": 1, "label": "X", "val": "b"}]}',
            2,
            "not 'b'",
        ),
        (RECORD + '\n{"text": "a", "entities": [], "relations": [{"head": 0}]}', 2, "join two"),
        (RECORD + '\n\n{"text": "a"}', 3, '"entities"'),
        (RECORD + '\n{"text": "a", ', 2, "not valid JSON"),
        (RECORD + "\n" + json.dumps({"text": "a", "label": [[0, 1, "X"]] * 51}), 2, "50 times"),
        (RECORD + "\n" + "[" * 100_000, 2, "too deep"),
        (f"Etiketli veri\n{RECORD}", 1, "not valid JSON"),
        (f'[\n{RECORD},\n{{"tokens": ["a"], "tags": []}}]', 3, "1 tokens and 0 tags"),
        (f"{BIO}\nbu\tO\neksik\n", 8, "1 column"),
        (f"{BIO}\nbu\tBPER\n", 7, "'BPER'"),
        ("[PER Ece ]\n[PER Tan geldi", 2, "never closed"),
        ("<ENAMEX TYPE=X>a</ENAMEX>\nb</ENAMEX>", 2, "nothing opened"),
        ("<ENAMEX TYPE=X>a</ENAMEX>\n<ENAMEX>b</ENAMEX>", 2, "broken tag"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_malformed_record_stops_the_reading_or_is_counted(read, content, line, cause):
    with pytest.raises(InputError, match=f"corpus.txt, line {line}: .*{cause}"):
        read(content)
    notes = []
    assert len(read(content, skip_bad=True, notify=notes.append)) == 1
    assert f"1 malformed record(s), the first on line {line}" in notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("[]", "no labelled text"),
        ("[PER Ece ]\r[PER Tan ]\r", "carriage return"),
        ("Düz bir metin.\nEtiketi yok.", "known format"),
        (f"[\n{RECORD},\n{RECORD}", "line 3: is not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_used(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, skip_bad=True)


def test_a_comment_too_deep_to_write_stays_text(read):
    deep = "[" * 101 + "]" * 101
    (doc,) = read(f"# flat = [[1]]\n# deep = {deep}\n{BIO}")
    assert (doc.meta["flat"], doc.meta["deep"]) == ([[1]], deep)


@pytest.mark.parametrize("file", ["{}\n", "[{}]"])
def test_a_record_too_deep_to_write_is_not_read(read, file):
    with pytest.raises(InputError, match="line 1: is nested over 100 levels"):
        read(file.format(f'{RECORD[:-1]}, "deep": {"[" * 101}{"]" * 101}}}'))


@pytest.mark.parametrize(
    ("name", "texts", "entities"),
    [
        ("news-test.bio", 3336, 3579),
        ("news-test.brackets.txt", 2750, 3579),
        ("news7-test.io.txt", 1570, 1939),
        ("news7-test.muc", 1570, 1946),
        ("supplements-test.json", 200, 822),
        ("tweets-nested.muc", 170, 244),
        ("wiki-test.conll", 1000, 3016),
    ],
)
def test_real_files(shared_data, name, texts, entities):
    docs = read_corpus(shared_data / "formats" / name, standardize=False)
    assert (len(docs), sum(len(doc.entities) for doc in docs)) == (texts, entities)
