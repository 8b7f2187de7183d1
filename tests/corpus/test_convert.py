import json

from turkner.doc import Doc, Entity
from turkner.formats.corpus.conll import format_sentences

CORPUS = "🙂 [PER Ece Tan ] [LOC Van'da ]\n"


def test_labels_and_spans_stay_unless_standardized(run):
    plain = run("convert", "-", "--to", "bilou", stdin=CORPUS).stdout
    assert plain == "🙂\tO\nEce\tB-PER\nTan\tL-PER\nVan\tB-LOC\n'da\tL-LOC\n\n"
    standard = run(
        "convert", "-", "--to", "brackets", "--standardize", "--map", "PER=O", stdin=CORPUS
    )
    assert standard.stdout == "🙂 Ece Tan [LOCATION Van ]'da\n"


def test_doccano_counts_utf16_units_and_label_studio_code_points(run):
    record = json.loads(run("convert", "-", "--to", "doccano", stdin=CORPUS).stdout)
    assert record == {"text": "🙂 Ece Tan Van'da", "label": [[3, 10, "PER"], [11, 17, "LOC"]]}
    (task,) = json.loads(run("convert", "-", "--to", "label-studio", stdin=CORPUS).stdout)
    assert task["data"] == {"text": record["text"]}
    assert task["predictions"][0]["result"][0] == {
        "id": "e0",
        "from_name": "label",
        "to_name": "text",
        "type": "labels",
        "value": {"start": 2, "end": 9, "text": "Ece Tan", "labels": ["PER"]},
    }


def test_a_failure_costs_no_file(run, tmp_path):
    corpus, output = tmp_path / "in.txt", tmp_path / "out.muc"
    corpus.write_text(CORPUS + "[PER açık\n", "utf-8")
    output.write_text("old")
    failed = run("convert", corpus, "-o", output)
    assert (failed.returncode, output.read_text()) == (1, "old")
    assert "in.txt, line 2" in failed.stderr
    assert "is also an input" in run("convert", corpus, "-o", corpus, "--skip-bad").stderr
    assert "skipped 1 malformed" in run("convert", corpus, "-o", output, "--skip-bad").stderr
    assert '<ENAMEX TYPE="PER">Ece Tan</ENAMEX>' in output.read_text("utf-8")


def test_columns_for_a_tagged_text_have_a_block_for_each_sentence():
    doc = Doc("Geldik. #Rize'de", [Entity(9, 13, "LOCATION", "Rize")])
    assert format_sentences(doc) == "Geldik\tO\n.\tO\n\n#\tO\nRize\tB-LOCATION\n'de\tO\n\n"
    assert format_sentences(Doc(" ")) == ""


def test_an_ending_that_no_corpus_format_has_is_refused(run, tmp_path):
    result = run("convert", "-", "-o", tmp_path / "out.xlsx", stdin=CORPUS)
    assert "cannot write a .xlsx file" in result.stderr and not list(tmp_path.iterdir())
