import json

import pytest

from turkner.errors import InputError
from turkner.evaluation.normalization import score_normalizer, word_distance
from turkner.lexicon.counts import count_words
from turkner.normalize.pairs import read_pairs
from turkner.normalize.training import build_normalizer


@pytest.mark.parametrize(
    ("one", "other", "distance"),
    [
        ("a b c", "a b c", 0),
        ("a b c", "a x y c", 2),
        ("a b", "", 2),
        ("", "a", 1),
        ("a b c", "b c a", 2),
    ],
)
def test_word_distance(one, other, distance):
    assert word_distance(one.split(), other.split()) == distance


def test_case_and_punctuation_are_no_errors_but_apostrophes_are():
    pairs = [("izmire cok, GELDİM", "İzmir’e çok geldim.")]
    score = score_normalizer(lambda text: text.replace("cok", "çok"), pairs)
    assert (score.errors_before, score.errors_after, score.errors_removed) == (2, 1, 0.5)
    assert (score.words, score.words_changed) == (3, 1)


def test_both_kinds_of_file(tmp_path):
    (tmp_path / "a.tsv").write_bytes(
        "\ufeffraw\tgold\r\nbi cay\tbir çay\r\n\r\nslm\tselam\r\n".encode()
    )
    (tmp_path / "a.norm").write_text("bi\tbir\ncay\tçay\n\nslm\tselam\n", "utf-8")
    expected = [("bi cay", "bir çay"), ("slm", "selam")]
    assert read_pairs(tmp_path / "a.tsv") == read_pairs(tmp_path / "a.norm") == expected
    (tmp_path / "a.csv").write_text('Gold;Raw\n"bir çay";"bi cay"\nselam;slm\n', "utf-8")
    assert read_pairs(tmp_path / "a.csv") == expected


def test_a_line_without_its_correction(tmp_path):
    (tmp_path / "a.tsv").write_text("bi\tbir\ncay\n", "utf-8")
    with pytest.raises(InputError, match="line 2: has no corrected text"):
        read_pairs(tmp_path / "a.tsv")


def test_a_normalizer_built_from_a_small_corpus(tagger, tmp_path):
    lines = [("Dün çok güzel bir gün geçirdik, sonra Ankara'ya ve Bursa'ya gittik.", True)] * 200
    corrections = tmp_path / "tweets.tsv"
    corrections.write_text("cok guzel gun\tçok güzel gün\n" * 5, "utf-8")
    counts, morphology = count_words(lines), tagger.resources.morphology
    normalizer = build_normalizer(counts, morphology, lines, ["Ankara", "Bursa"], [], [corrections])
    assert normalizer.normalize("dun ankara cok guzeldi").text == "dün Ankara çok güzeldi"


def test_quality_on_the_dev_files(tagger, shared_data):
    def normalize(text):
        return tagger.normalize(text).text

    tweets = read_pairs(shared_data / "normalize/tweets/dev.tsv")
    with (shared_data / "ner/news-recent/dev.jsonl").open(encoding="utf-8") as lines:
        news = [(json.loads(line)["text"],) * 2 for line in lines]
    assert score_normalizer(normalize, tweets).errors_removed >= 0.8
    assert score_normalizer(normalize, news).changed_share <= 0.0015
