import json

import pytest


@pytest.fixture
def files(tmp_path):
    def write(**contents):
        for name, content in contents.items():
            (tmp_path / name).write_text(content, "utf-8")
        return tmp_path

    return write


def test_two_tools_are_compared_and_reported(run, files):
    folder = files(
        gold="[PERSON Ece ] <script> [LOCATION Van ]'da\n" * 30,
        weak="Ece\tB-PER\n<script>\tO\nVan'da\tB-ORG\n\n" * 30,
        strong="[PER Ece ] <script> [GPE Van'da ]\n" * 30,
    )
    arguments = ["evaluate", "gold", "--predictions", "weak", "--predictions", "strong"]
    table = run(*arguments, "--report", "report.html", cwd=folder).stdout
    assert "30 texts, scored on PERSON, LOCATION." in table
    assert "+33.3" in table and "better" in table
    page = (folder / "report.html").read_text("utf-8")
    assert "30 right, 30 wrong" in page and "<svg" in page
    assert "&lt;script&gt;" in page and "<script" not in page
    weak, strong = json.loads(run(*arguments, "--format", "json", cwd=folder).stdout)["files"]
    assert (weak["precision"], weak["recall"], strong["f1"]) == (1, 0.5, 1)
    assert "is also an input" in run(*arguments, "--report", "weak", cwd=folder).stderr


def test_the_default_model_says_what_it_left_out(run):
    result = run("evaluate", "-", stdin="Dün [LOC Ankara ]'da [ÜRÜN ayran ] içtik.\n")
    shown = result.stdout.replace("\r\n", "\n")
    assert "scored on LOCATION.\nIn the file but not scored: ÜRÜN (1)." in shown
    assert "100.0" in result.stdout and "--labels all" in result.stderr


def test_the_normalizer_is_scored(run, files):
    folder = files(pairs="yarın gelicem\tyarın geleceğim\n")
    result = run("evaluate", "pairs", "--normalizer", "--format", "json", cwd=folder)
    assert json.loads(result.stdout)["files"][0]["errors_removed"] == 1


def test_check_names_each_finding_by_its_line(run, files):
    lines = [
        "[ORG Rize ] kazandı",
        "[ORG [LOC Bolu ] Valiliği ] ve [LOC Rize'de ]",
        "[PER Ec ]e geldi",
        "rize kazandi!",
        "[PER kapanmadı",
        "[ORG Rize ] yenildi",
    ]
    folder = files(train="\n".join(lines), test="[LOC Van ] güzel\n[ORG RİZE ] KAZANDI\n")
    result = run("check", "train", "--test", "test", "--format", "json", cwd=folder)
    check = json.loads(result.stdout)
    kinds = ["malformed", "bad_spans", "conflicting_texts", "conflicting_names"]
    assert [[finding["line"] for finding in check[kind]] for kind in kinds] == [
        [5],
        [2, 3],
        [4],
        [2],
    ]
    assert check["labels"][0] == {
        "label": "ORG",
        "read_as": "ORGANIZATION",
        "entities": 3,
        "distinct": 2,
    }
    (leak,) = check["leaks"]
    assert ([finding["line"] for finding in leak["shared_texts"]], leak["seen_entities"]) == (
        [2],
        1,
    )
    assert (result.returncode, check["suffixes_inside"]) == (1, 1)
    lenient = run("check", "train", "--skip-bad", cwd=folder)
    assert lenient.returncode == 0
    assert "line 2: 'Rize' is ORGANIZATION 2, LOCATION 1" in lenient.stdout


def test_check_remarks_on_inclusive_ends_and_on_two_spellings_of_a_label(run):
    result = run("check", "-", stdin="[ÜRÜN Turbone ]t ve [ürün : Cepkas ]k bozuk\n")
    assert "look inclusive" in result.stdout and "ÜRÜN and ürün spell one label" in result.stdout


def test_a_pipelines_output_is_scored_and_its_stray_tags_are_named(run, files):
    pieces = [("Ec", "I-PER", 0), ("##e", "I-PER", 2), ("Tan", "I-PER", 4)]
    entities = [
        {"entity": tag, "word": word, "start": start, "end": start + len(word.lstrip("#"))}
        for word, tag, start in pieces
    ]
    found = json.dumps({"text": "Ece Tan geldi", "entities": entities})
    folder = files(gold="[PER Ece Tan ] geldi", found=found)
    result = run("evaluate", "gold", "--predictions", "found", "--format", "json", cwd=folder)
    assert json.loads(result.stdout)["overall"][0]["f1"] == 1
    assert "as in conlleval" in result.stderr
