import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.morphology.suffixes import cuts, derives
from turkner.text.casing import fold


@pytest.fixture(scope="module")
def suffixes(tagger):
    return tagger.resources.morphology.suffixes


MOVED = """
    Ayşe'ye Zeynep'e | Ahmet'in Ayşe'nin | Ali'yle Murat'la | Ankara'dan Sinop'tan | Ayşe'yi Onur'u
    Ayşe'ye Kemal'e | Ali'nin Karaoğlu'nun | Ali'ye Karaoğlu'na | Beyoğlu'nda İzmir'de
    Ankara'ya Ziraat Bankası'na | Bursa'da TBMM'de | Ali'nin THY'nin | Ali'ye ABD'ye
    Ali'de Netflix'te | Ali'ye Vodafone'a | Ali'nin Google'ın | Ali'nin Koç A.Ş.'nin
    Ali'ye A101'e | AYŞE'YE UMUT'A | Ayşe'ninkilerden Umut'unkilerden | Ali'ye ZQR'ye
    Ali'ye NATO'ya | Ali'de 1940'ta | Ayşe'ymiş Oğuz'muş
    Ayşe'nin IŞIK'ın | Ali'ye Hasan B.'ye
"""


@pytest.mark.parametrize("case", MOVED.strip().replace("\n", "|").split("|"))
def test_an_ending_moves_to_another_name(suffixes, case):
    old, new = case.strip().split(" ", 1)
    old_name, ending = suffixes.split(old)
    assert suffixes.attach(new.rpartition("'")[0], ending, after=old_name) == new


@pytest.mark.parametrize(
    ("name", "ending", "glued"),
    [("zeynep", "ye", "zeynebe"), ("Burak", "nin", "Burağın"), ("ahmet", "yi", "ahmeti")],
)
def test_a_glued_vowel_softens_the_name(suffixes, name, ending, glued):
    assert suffixes.attach(name, ending, apostrophe="") == glued
    assert fold(name) in suffixes.names_in(glued.lower(), {fold(name)})


def test_a_writer_is_believed_about_an_unknown_name(suffixes):
    assert suffixes.respell("a", "Zorbaline") == "a"
    assert suffixes.respell("de", "Sinop") == "ta"


def test_cuts(suffixes):
    assert ("Zeynep", "e") in [cut[:2] for cut in suffixes.cuts("Zeynebe")]
    assert "vodafone" in [cut.name for cut in cuts("vodafona", suffixes.is_ending, silent_e=True)]
    assert suffixes.split("O'Neill") == ("O'Neill", "")
    assert derives("lı") and not derives("la")


@given(st.text(max_size=8), st.text("aeıinydtlrk", max_size=8) | st.text(max_size=3))
def test_any_name_keeps_its_letters(suffixes, name, ending):
    assert suffixes.attach(name, ending).startswith(name)
