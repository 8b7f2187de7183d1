"""bin/get-data, against tiny repositories and an archive on this disk."""

import hashlib
import json
import lzma
import shutil
import subprocess
import sys
import tarfile
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from turkner.errors import InputError, OutputError
from turkner.formats.corpus import read_corpus
from turkner.normalize.pairs import read_pairs
from turkner.recipes.conversions import CONVERSIONS
from turkner.recipes.downloads import DataSet, get_data_set, is_present, read_data_sets
from turkner.recipes.recipe import Recipe

ROOT = Path(__file__).parents[2]
PINNED = read_data_sets(ROOT / "corpora/sources.toml")

COLUMNS = '"\tO\nKış\tB-WORK_OF_ART\n"\tO\n,\tO\nRize\'de\tB-GPE\nçekildi\tO\n.\tO\n'
SQUAD = json.dumps({"data": [{"paragraphs": [{"context": "Rize bir\nildir.", "qas": []}] * 2}]})
ARTICLE = "Madde 1 - Bu Kanun çay bahçelerinin\nbakımını ve denetimini düzenler."
COMMAND = {"partition": "train", "annot_utt": "beni [time : saat beşte] uyandır"}
TWEETS = "".join(f"x\tgelcen|mi {n}\tgelecek|misin {n}\tIV\r\n" for n in range(20))
# Made-up files in the layout of each real set.
PUBLISHED = {
    "wiki": {f"Turkish-Wiki-NER-Dataset/{s}.conll": COLUMNS for s in ("dev", "test", "train")},
    "speech-slots": {"1.1/data/tr-TR.jsonl": json.dumps(COMMAND)},
    "xsid": {
        "data/xSID-0.7/tr.valid.conll": "# text = Yarın ara\n1\tYarın\tx\tB-gün\n2\tara\tx\tO"
    },
    "tweets": {"data.txt": f"\ufeffRAW\tPREPROCESSED\tCORRECTED\t\tANNOTATED\r\n{TWEETS}"},
    "boun": {"tr_boun-ud-train.conllu": "# text = Gel\r\n"},
    "tquad": {"train-v0.1.json": SQUAD},
    "enelpi": {"data/2020-enelpi-squad-dataset/1299/train.json": SQUAD},
    "xquad": {"xquad.tr.json": SQUAD},
    "statutes": {"kanunlar/1-çay/metin.md": f"# ÇAY KANUNU\n\n---\n\nAmaç\n\n{ARTICLE}\n"},
    "complaints": {"ner-service/data/dataset.conll": "Hat\tO\nyok\tO\n.\tO\n\nYine\tO\nmi?\tO\n"},
}

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(folder, *arguments):
    settings = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "core.autocrlf=false"]
    return subprocess.check_output(["git", "-C", folder, *settings, *arguments], text=True).strip()


def publish(name, folder):
    """The pinned set, moved to a local repository whose newest commit has other content."""
    files = dict(sorted(PUBLISHED[name].items()))
    for path, content in {**files, "README.md": "not wanted"}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode())
    if not PINNED[name].commit:
        path = folder / "set.tar.gz"
        with tarfile.open(path, "w:gz") as archive:
            archive.add(folder / "1.1", "1.1")
        checksum = hashlib.sha256(path.read_bytes()).hexdigest()
        return replace(PINNED[name], url=path.as_uri(), sha256=checksum)
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Publish")
    commit = git(folder, "rev-parse", "HEAD")
    (folder / next(iter(files))).write_text("changed later")
    git(folder, "commit", "-am", "Change")
    checksum = hashlib.sha256("".join(files.values()).encode()).hexdigest()
    return replace(PINNED[name], url=folder.as_uri(), commit=commit, sha256=checksum)


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    return {name: publish(name, tmp_path_factory.mktemp("host")) for name in PUBLISHED}


@pytest.fixture(scope="module")
def data(sets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data") / "Çağrı"
    for data_set in sets.values():
        get_data_set(data_set, folder)
    return folder


@pytest.mark.parametrize(
    ("path", "text", "entities"),
    [
        ("wiki/test", '"Kış", Rize\'de çekildi.', [("Kış", "WORK_OF_ART"), ("Rize", "GPE")]),
        ("speech-slots/train", "beni saat beşte uyandır", [("saat beşte", "time")]),
        ("xsid/dev", "Yarın ara", [("Yarın", "gün")]),
    ],
)
def test_labelled_sets_become_jsonl(data, path, text, entities):
    (doc,) = read_corpus(data / f"ner/{path}.jsonl", standardize=False)
    assert (doc.text, [(e.text, e.label) for e in doc.entities]) == (text, entities)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("xquad", ["Rize bir ildir."]),
        ("statutes", [ARTICLE.replace("\n", " ")]),
        ("complaints", ["Hat yok.", "Yine mi?"]),
    ],
)
def test_raw_text_has_a_paragraph_a_line(data, name, lines):
    assert (
        lzma.decompress((data / f"text/{name}.txt.xz").read_bytes()).decode().splitlines() == lines
    )


def test_tweets_are_split_and_a_treebank_is_unchanged(data):
    splits = [read_pairs(data / f"normalize/tweets/{s}.tsv") for s in ("train", "dev", "test")]
    assert list(map(len, splits)) == [12, 3, 5]
    expected = {(f"gelcen mi {n}", f"gelecek misin {n}") for n in range(20)}
    assert {pair for pairs in splits for pair in pairs} == expected
    assert (data / "treebanks/tr_boun-ud-train.conllu").read_bytes() == b"# text = Gel\r\n"


def test_the_open_recipe_reads_only_what_is_got_or_in_the_repository(data):
    recipe = Recipe.read(ROOT / "corpora/open.toml")
    paths = [text.path for text in recipe.texts] + [c.path for c in recipe.corpora if c.path]
    paths += [*recipe.dev, *recipe.test, *recipe.corrections]
    assert [path for path in paths if not (data / path).is_file()] == []
    # Labels in a .tsv file point into the closed texts.
    assert not recipe.teacher and all(c.own.endswith(".txt") for c in recipe.corpora if c.own)


def test_every_set_is_pinned_and_documented():
    page = (ROOT / "docs/sources.md").read_text("utf-8")
    for name, data_set in PINNED.items():
        assert len(data_set.sha256) == 64 and data_set.conversion in CONVERSIONS
        assert len(data_set.commit) == 40 or data_set.url.endswith(".tar.gz")
        assert f"`{name}`" in page


@pytest.mark.parametrize("name", ["wiki", "speech-slots"])
def test_a_wrong_checksum_or_a_missing_source_writes_nothing(sets, tmp_path, name):
    with pytest.raises(InputError, match="not the pinned"):
        get_data_set(replace(sets[name], sha256="0" * 64), tmp_path)
    with pytest.raises(InputError, match="cannot get"):
        get_data_set(replace(sets[name], url=(tmp_path / "gone").as_uri()), tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_lost_file_is_got_again_and_a_changed_one_is_never_replaced(sets, tmp_path):
    lost, changed = (tmp_path / path for path in get_data_set(sets["wiki"], tmp_path)[:2])
    assert is_present(sets["wiki"], tmp_path)
    lost.unlink()
    assert not is_present(sets["wiki"], tmp_path)
    get_data_set(sets["wiki"], tmp_path)
    assert lost.is_file()
    changed.write_text("mine")
    with pytest.raises(OutputError, match="other content"):
        get_data_set(sets["wiki"], tmp_path)
    assert changed.read_text() == "mine"


def as_toml(data_set: DataSet):
    fields = {key: value for key, value in asdict(data_set).items() if key != "name"}
    return f"[{data_set.name}]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in fields.items())


def test_the_command_shows_terms_and_goes_on_past_a_failure(sets, tmp_path):
    gone = replace(sets["boun"], url=(tmp_path / "gone").as_uri())
    (tmp_path / "sources.toml").write_text(as_toml(gone) + as_toml(sets["xquad"]), "utf-8")
    command = [sys.executable, "-m", "turkner.cli.get_data", "--sources", tmp_path / "sources.toml"]
    result = subprocess.run([*command, tmp_path / "data"], capture_output=True, encoding="utf-8")
    assert result.returncode == 1 and "error: could not get boun;" in result.stderr
    assert "Terms: CC BY-SA 4.0" in result.stdout and "Wrote: text/xquad.txt.xz" in result.stdout
    assert "CC BY-SA 4.0" in (tmp_path / "data/terms/xquad.txt").read_text("utf-8")
