"""The default model's analyzer."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.morphology import analyzer
from turkner.morphology.analyzer import Morphology
from turkner.text.casing import asciify, lower

WORDS = "görüşürüz ağaçların kitabı gelmeyecekmiş ışıklı şehirdeki çocuğumuza kurulmuştur".split()


@pytest.fixture(scope="module")
def morphology(tagger):
    return tagger.resources.morphology


@pytest.mark.parametrize(
    ("text", "stem", "pos", "case", "proper", "features"),
    [
        ("evlerinden", "ev", "Noun", "Abl", False, "A3pl+P3sg+Abl"),
        ("gelmedi", "gel", "Verb", "", False, "Neg+Past+A3sg"),
        ("kurulan", "kur", "Adj", "", False, "Pass+Verb+PresPart+Adj"),
        ("evdeki", "ev", "Adj", "Loc", False, "A3sg+Loc+Rel+Adj"),
        ("için", "için", "Postp", "", False, ""),
        ("üzerinde", "üzeri", "Noun", "Loc", False, "A3sg+P3sg+Loc"),
        ("Ama", "ama", "Conj", "", False, ""),
        ("Obama", "obama", "Noun", "Nom", True, "A3sg"),
        ("sivasa", "sivas", "Noun", "Dat", True, "A3sg+Dat"),
        ("kâğıtta", "kağıt", "Noun", "Loc", False, "A3sg+Loc"),
    ],
)
def test_best_reading(morphology, text, stem, pos, case, proper, features):
    best = morphology.best(lower(text), as_name=text[0].isupper())
    assert best[:5] == (stem, pos, case, proper, features) and best.known


@pytest.mark.parametrize(
    ("text", "stem", "case"),
    [
        ("zorgatskinin", "zorgatski", "Gen"),
        ("brandovitzden", "brandovitz", "Abl"),
        ("Zorgatski", "zorgatski", "Nom"),
        ("eskisehirde", "eskisehir", "Loc"),
    ],
)
def test_unknown_word_is_guessed_as_a_name(morphology, text, stem, case):
    best = morphology.best(lower(text), as_name=text[0].isupper())
    assert (best.stem, best.case, best.proper) == (stem, case, True)
    assert best.stem + best.ending == lower(text)


def test_a_name_is_a_word_but_not_a_common_one(morphology):
    assert morphology.is_word("izmirde") and not morphology.is_word("izmirde", common=True)
    assert morphology.is_word("evde", common=True) and not morphology.is_word("evda")


@pytest.mark.parametrize(
    ("ending", "case", "features"),
    [
        ("de", "Loc", "A3sg+Loc"),
        ("nın", "Gen", "A3sg+Gen"),
        ("ndan", "Abl", "A3sg+Abl"),
        ("lilarin", "Gen", "A3sg+With+Adj+Zero+Noun+A3pl+Gen"),
        ("uncu", "", "Ord+Num"),
    ],
)
def test_apostrophe_suffix(morphology, ending, case, features):
    found = morphology.suffix(ending)
    assert (found.case, found.features, found.known) == (case, features, True)


def test_other_letters_after_an_apostrophe_are_no_suffix(morphology):
    assert not morphology.suffix("neill").known


@pytest.mark.parametrize(
    "name", "sivas|a chp|nin google|da kemal|e kadikoy|e twitter|dan beyoğlu|nda sony|nin".split()
)
def test_name_splits_tolerate_foreign_and_ascii_spelling(morphology, name):
    stem, ending = name.split("|")
    assert (stem, ending) in morphology.name_splits(stem + ending)


@pytest.mark.parametrize("name", "ankara|de ankara|a köln|ya sivas|nin".split())
def test_name_splits_refuse_endings_that_cannot_fit(morphology, name):
    stem, ending = name.split("|")
    assert (stem, ending) not in morphology.name_splits(stem + ending)


@pytest.mark.parametrize(
    ("ending", "name", "expected"),
    [
        ("ya", "izmir", "e"),
        ("de", "sinop", "ta"),
        ("in", "bolu", "nun"),
        ("lıların", "ürgüp", "lülerin"),
        ("de", "merkez bankası", "nda"),
        ("nde", "ordu", "da"),
        ("e", "mehmet ali", "ye"),
        ("e", "ayşe kuloğlu", "na"),
        ("a", "mustafa kemal", "e"),
        ("ın", "thy", "nin"),
        ("de", "1940", "ta"),
        ("a", "2000", "e"),
        ("neill", "izmir", "neill"),
    ],
)
def test_harmonize(morphology, ending, name, expected):
    assert morphology.harmonize(ending, name) == expected


@pytest.mark.parametrize("word", WORDS)
def test_restores_turkish_letters(morphology, word):
    assert morphology.restore(asciify(word))[0] == word


def test_restoring_keeps_the_turkish_letters_that_were_typed(morphology):
    assert {"oldu", "öldü"} <= set(morphology.restore("oldu"))
    assert morphology.restore("öldu") == ["öldü"]


@given(st.text(max_size=12) | st.text("aeıilrdnkm0.'- ", max_size=12))
def test_any_text_gets_a_consistent_answer(morphology, text):
    analyses, best = morphology.analyses(text), morphology.best(text)
    assert bool(analyses) == morphology.is_word(text)
    assert text.endswith(best.ending) and (not best.known or best == analyses[0])
    assert all(morphology.is_word(word) for word in morphology.restore(text))
    assert all(stem + ending == text for stem, ending in morphology.name_splits(text))
    assert morphology.suffix(morphology.harmonize("de", text)).case == "Loc"


def test_overlong_token_is_not_analyzed(morphology):
    junk = "ev" + "dekiler" * 100_000
    assert morphology.best(junk).pos == "Unk" and morphology.restore(junk) == []


def test_answers_survive_pickling_threads_and_a_full_cache(morphology, monkeypatch):
    expected = list(map(morphology.analyses, WORDS * 50))
    monkeypatch.setattr(analyzer, "_MAX_CACHED_ENDINGS", 3)
    for copy in pickle.loads(pickle.dumps(morphology)), Morphology(morphology.to_tables()):
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(copy.analyses, WORDS * 50)) == expected
