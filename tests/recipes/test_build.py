"""A whole build, from a tiny data folder that is made of our own written sentences."""

import json
import lzma
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import turkner
from turkner.text.casing import asciify

pytest.importorskip("zeyrek")

from turkner.cli.build import command  # noqa: E402

ROOT = Path(__file__).parents[2]
RECIPE = """
name = "tiny"
notes = []
corrections = ["normalize/train.tsv"]
dev = ["dev.jsonl"]
test = ["test.jsonl"]
test_values = ["test.jsonl"]
text = [{ path = "text/raw.txt.xz", edited = true, terms = "Apache-2.0" }]

[corpus.written]
name = "Written sentences"
path = "train.jsonl"
labelled_by = "model-labelled"
terms = "Apache-2.0"
weight = 2
noise = 0.2

[corpus.documents]
name = "Written documents"
own = "legal.txt"
labelled_by = "model-labelled"
terms = "Apache-2.0"
marks = "all"
swaps = 2
weight = 3
"""
TREEBANK = "1 Yüzün yüz NOUN _ Case=Nom 2 nsubj _ _\n2 güldü gül VERB _ Tense=Past 0 root _ _\n"


def make_data(data):
    docs = turkner.read_corpus(ROOT / "corpora/written/encyclopedia.txt")[:900]
    for name, part in (("dev", docs[::10]), ("test", docs[5::10]), ("train", docs[1::2])):
        kept = [doc for doc in part if name != "train" or doc not in docs[5::10]]
        (data / f"{name}.jsonl").write_text("".join(json.dumps(d.to_dict()) + "\n" for d in kept))
    files = {"text/raw.txt.xz": lzma.compress("\n".join(doc.text for doc in docs).encode())}
    for name in ("boun", "framenet"):
        files[f"treebanks/tr_{name}-ud-train.conllu"] = TREEBANK.replace(" ", "\t").encode()
    pairs = (f"{asciify(doc.text)}\t{doc.text}\n" for doc in docs[1:100:10])
    files["normalize/train.tsv"] = "".join(pairs).encode()
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    make_data(folder)
    shutil.copy(ROOT / "corpora/documents/legal.txt", folder)
    (folder / "tiny.toml").write_text(RECIPE)
    arguments = [folder / "tiny.toml", folder, folder / "tiny.model", "--split"]
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder / "tiny.model"


def test_the_built_model_tags_held_out_text(built):
    assert turkner.load(built).card.scores["test.jsonl"]["names"] > 50


def test_further_labels_come_only_when_asked_for(built):
    text = "Eylem 5237 sayılı TCK'nın 142/2-h maddesine uymaktadır."
    assert turkner.load(built)(text).entities == []
    assert [e.text for e in turkner.load(built, labels="LAW")(text).entities] == ["5237 sayılı TCK"]


def test_the_card_says_what_went_in(built):
    origin = turkner.load(built).card.notes[-1]
    assert "in one run" in origin
    assert "text/raw.txt.xz" in origin


def test_the_resources_lie_apart_until_a_user_saves_the_model(built, tmp_path):
    moved = Path(shutil.copy(built, tmp_path))
    with pytest.raises(turkner.TurknerError, match="needs tiny.resources beside it"):
        turkner.load(moved)
    turkner.load(built).model.save(moved)
    assert turkner.load(moved).card == turkner.load(built).card
