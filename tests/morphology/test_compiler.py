"""Compiles once, from a tiny treebank, and holds the result against zeyrek's own search."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError

pytest.importorskip("zeyrek")

from turkner.morphology.compile.treebank import read_gold_words  # noqa: E402
from turkner.morphology.compile.weights import Usage  # noqa: E402
from turkner.morphology.compile.zeyrek_adapter import reference_analyses  # noqa: E402
from turkner.morphology.compiler import compile_morphology  # noqa: E402

TREEBANK = """\
# text = Yüzün Zorgat'ta güzeldi.
1 Yüzün yüz VERB _ Mood=Imp|Number=Plur 0 root _ _
2 Zorgat'ta Zorgat PROPN _ Case=Loc 1 obl _ _
3-4 güzeldi _ _ _ _ _ _ _ _
3 güzel güzel ADJ _ _ 1 conj _ _
4 di i AUX _ Tense=Past 3 cop _ _
5 . . PUNCT _ _ 1 punct _ _
""".replace(" ", "\t")
ROOTS = "ev kitap kitab okul göz gel oku ara ar de di güzel küçüğ ben o kendi iki saat su izmir"
SUFFIXES = (
    "ler lar i ı u ü si sı im ım miz de da te den dan in ın nin e a ye ya le la ki li lı siz lik "
    "liğ ci di dı ti miş mış yor iyor ecek eceğ acak me ma meli malı ebil il ıl dir tir t en an "
    "diğ mek ip se sa ken ce r er m n k niz z"
)


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("treebank") / "tiny.conllu"
    path.write_text(TREEBANK, "utf-8")
    return path


@pytest.fixture(scope="module")
def compiled(treebank):
    return compile_morphology(
        [treebank], {"zorgat": Usage(9, 6, 6, 4), "zorgut": Usage(9, 6, 0, 0)}
    )


@given(st.sampled_from(ROOTS.split()), st.permutations(SUFFIXES.split()))
def test_agrees_with_zeyrek_as_a_word_grows(compiled, word, suffixes):
    for suffix in suffixes:
        if compiled.is_word(word + suffix) or suffix in suffixes[:3]:
            found = compiled.analyses(word + suffix)
            assert set(found) == set(reference_analyses(word + suffix))
            word += suffix if found and len(word) < 14 else ""


@pytest.mark.parametrize(
    "word",
    "olacak veriyor küçüğe kitapla çocuktu reddi olmalıyız durmaksızın deyip deyince neresine "
    "sizce internette zeytinyağlı kemale hâlâ kalemî".split(),
)
def test_repairs_bring_words_back(compiled, word):
    first = reference_analyses(word)
    assert first and first == reference_analyses(word)
    assert set(compiled.analyses(word)) == set(first)


@pytest.mark.parametrize("word", "kitabla olmalu okullaru durardı retdi".split())
def test_repairs_take_wrong_words_away(compiled, word):
    assert not compiled.is_word(word, common=True)


def test_learns_the_treebanks_choice(compiled):
    assert {"Noun", "Verb"} <= {analysis.root_pos for analysis in compiled.analyses("yüzün")}
    assert compiled.best("yüzün", as_name=True).features == "Imp+A2pl"


def test_names_of_the_raw_text_guide_the_guess_but_are_not_words(compiled):
    best = compiled.best("zorgata", as_name=True)
    assert (best.stem, best.case, best.known) == ("zorgat", "Dat", False)
    assert compiled.best("zorguta", as_name=True).stem == "zorguta"
    assert compiled.analyses("zorgata") == [] and not compiled.is_word("zorgat")


def test_treebank_words_are_whole_and_without_apostrophe_suffixes(treebank):
    words = [(gold.word, gold.capitalized, gold.pos) for gold in read_gold_words(treebank)]
    assert words == [("yüzün", True, "VERB"), ("zorgat", True, "PROPN"), ("güzeldi", False, "ADJ")]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no sentences"), ("ev\tNOUN\n", "line 1: .*CoNLL-U")]
)
def test_unusable_treebank_is_refused(tmp_path, text, cause):
    (path := tmp_path / "bad.conllu").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        compile_morphology([path], {})
