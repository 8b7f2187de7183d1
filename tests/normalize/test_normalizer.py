import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError
from turkner.normalize.changes import Change, Normalized, apply_changes
from turkner.normalize.rules import RULES


@pytest.fixture(scope="module")
def normalizer(tagger):
    """The rules alone, without the tagger's names."""
    return tagger.resources.normalizer


def cases(table):
    return [line.strip().split(" → ") for line in table.strip().split("\n")]


CORRECTED = """
    nbr → ne haber
    çooooook güzel → çok güzel
    $eker gibi cocuk → şeker gibi çocuk
    s3n bni hiç aramıyon → sen beni hiç aramıyorsun
    harika dimi → harika değil mi
    yarın gelicem → yarın geleceğim
    gelirmisin → gelir misin
    Ayse BUGUN gelmiyor. → Ayşe BUGÜN gelmiyor.
    dün ankaraya gittim → dün Ankara'ya gittim
    Yarın Ankaraya gidicem. → Yarın Ankara'ya gideceğim.
    $eker 4you → şeker senin için
    gorusuruz → görüşürüz
    dikkaaat et → dikkat et
    ÇOOOOK GÜZEL → ÇOK GÜZEL
    okuycam, yiycem → okuyacağım, yiyeceğim
    sen bni sevmiyomusun → sen beni sevmiyor musun
    napıyosun → ne yapıyorsun
    bu kadae yeter → bu kadar yeter
    su an cok mutluyum → şu an çok mutluyum
    hiç bir zaman → hiçbir zaman
    zeynebe selam söyle → Zeynep'e selam söyle
    konyadan eskisehire tasindik → Konya'dan Eskişehir'e taşındık
    deniz baykal konuştu → Deniz Baykal konuştu
    deniz hanım geldi → Deniz Hanım geldi
    Erdogan'in aciklamasi → Erdoğan'ın açıklaması
    2003te doğdu → 2003'te doğdu
    deği\u0307l → değil
    cok\tguzel\u00a0 bi   gun → çok\tgüzel\u00a0 bir   gün
"""


@pytest.mark.parametrize(("raw", "standard"), cases(CORRECTED))
def test_corrects(normalizer, raw, standard):
    assert normalizer.normalize(raw).text == standard


@pytest.mark.parametrize(
    "text",
    [
        "faturayı göster",
        "kapıyı açtım",
        "gelir misiniz",
        "saat on, dikkat et",
        "@dida_ss bak https://example.com/coook #cooook :)))",
        "deniz bugün çok dalgalı",
        "denize girdik, su içtik",
        "barış içinde umut dolu bir gün",
        "sahibinden.com/cok cok_guzel ali@example.com",
        "f16 mp3 3g 50tl h1n1 $100",
        "hahahaha hmmm şşşş",
        "IMF, iPhone ve III. Selim",
        "Teknik direktör Morell'i kutladı.",
        "gu\u0308zel",
        "",
        "a" * 5000,
        "cokguzel" * 625,
    ],
    ids=lambda text: text[:20],
)
def test_leaves_alone(normalizer, text):
    assert normalizer.normalize(text) == Normalized(text, text, [])


PIECES = """
    cok guzel bi bende de mi mı hiç bir ki evde ankaraya Ankara nın deniz baykal hanım su an gelicem
    BUGUN Istanbul'dan yaaaa s3n nbr hahaha :))) @ali #cok'a . , ' 19 dan i\u0307yi co\u200bk sinir
""".split()
TEXTS = st.lists(
    st.sampled_from([*PIECES, *"    \n\t"]) | st.text("abcçdeıiIİklmnorsşuüyz'$3", max_size=7),
    max_size=12,
).flatmap(lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)]))


@pytest.mark.parametrize("options", [{}, {"markup": True}, {"capitalization": "naive"}])
def test_changes_rebuild_a_text_that_then_stays(normalizer, options):
    configured = normalizer.configured(**options)

    @given(TEXTS | st.text())
    def check(text):
        result = configured.normalize(text)
        assert apply_changes(text, result.changes) == result.text
        assert all(
            a.end <= b.start for a, b in zip(result.changes, result.changes[1:], strict=False)
        )
        assert all(text[c.start : c.end] != c.replacement for c in result.changes)
        assert result.text.count("\n") == text.count("\n")
        assert configured.normalize(result.text).changes == []

    check()


def test_with_every_rule_off_nothing_changes(normalizer):
    idle = normalizer.configured(without=RULES)
    assert [raw for raw, _ in cases(CORRECTED) if idle.normalize(raw).changes] == []


@pytest.mark.parametrize(
    ("rule", "text"),
    cases("""
        names → ankaraya gittim
        slang → nbr
        typos → bu kadae yeter
        vowels → cddi bir konu
        emo → $eker
        spoken → yarın gelicem
        particles → gelirmisin
        spaces → hiç bir zaman
        repeats → çooook
        letters → gorusuruz
    """),
)
def test_a_rule_is_reported_and_can_be_switched_off(normalizer, rule, text):
    assert [change.rule for change in normalizer.normalize(text).changes] == [rule]
    others = normalizer.configured(without=[rule]).normalize(text).changes
    assert rule not in [change.rule for change in others]


def test_spans_map_both_ways(normalizer):
    result = normalizer.normalize("nbr  ankaraya gidiyom ben")
    assert result.text == "ne haber  Ankara'ya gidiyorum ben"
    assert result.original_span(10, 16) == (5, 13)
    assert result.original_span(3, 8) == (0, 3)
    assert result.original_span(30, 33) == (22, 25)
    assert result.normalized_span(5, 21) == (10, 29)


def test_later_changes_merge_with_the_ones_they_touch():
    first = Normalized(
        "hic bi yer", "hiç bir yer", [Change(0, 3, "hiç", "a"), Change(4, 6, "bir", "b")]
    )
    merged = first.followed_by([Change(0, 7, "hiçbir", "c"), Change(8, 11, "Yer", "d")])
    assert merged.changes == [Change(0, 6, "hiçbir", "a"), Change(7, 10, "Yer", "d")]


def test_markup(normalizer):
    text = "@dida_ss nbr yaaaaa #regex harika dimi hahahahaha :)))"
    assert normalizer.configured(markup=True).normalize(text).text == (
        "@mention[@dida_ss] ne haber ya @hashtag[#regex] harika değil mi @vocative[ha] @smiley[:)]"
    )


@pytest.mark.parametrize(
    ("capitalization", "expected"),
    [
        ("context", "aydın geldi, Ankara"),
        ("naive", "Aydın geldi, Ankara"),
        ("off", "aydın geldi, ankara"),
    ],
)
def test_capitalization(normalizer, capitalization, expected):
    configured = normalizer.configured(capitalization=capitalization)
    assert configured.normalize("aydın geldi, ankara").text == expected


def test_a_users_slang_always_wins(normalizer):
    slang = {
        "gs": "Galatasaray",
        "nbr": "nbr",
        "k bakma": "kusura bakma",
        "tb": "tabi",
        "öğr-": "öğrenci-",
    }
    own = normalizer.configured(slang=slang)
    assert own.normalize("Bugün gs, nbr? K bakma tb.").text == (
        "Bugün Galatasaray, nbr? Kusura bakma tabi."
    )
    assert own.normalize("gsss öğrler öğrenci öğretmen").text == (
        "Galatasaray öğrenciler öğrenci öğretmen"
    )
    english = normalizer.configured(slang={"pls": "please", "back end": "backend"})
    assert english.normalize("pls fix the back end").text == "please fix the backend"
    assert pickle.loads(pickle.dumps(own)).normalize("gs").text == "Galatasaray"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"without": ["spelling"]}, "no rule 'spelling'"),
        ({"capitalization": "all"}, "no capitalization 'all'"),
        ({"slang": {"reis": "büyük reis"}}, "its own meaning"),
        ({"slang": {"a b c": "d"}}, "one or two words"),
        ({"slang": {"ab": "c\nd"}}, "printable"),
    ],
)
def test_bad_settings(normalizer, options, cause):
    with pytest.raises(InputError, match=cause):
        normalizer.configured(**options)


def test_standard_spells_words_and_spares_names(normalizer):
    fixed = {
        "aliiii": "ali",
        "gelicem": "geleceğim",
        "dimi": "değil mi",
        "s3n": "sen",
        "cok": "çok",
    }
    assert {word: normalizer.standard(word) for word in fixed} == fixed
    names = "mario amanda messi jimin zeynebe sivasa kvaratskhelia ødegaard".split()
    assert [normalizer.standard(name) for name in names] == names


@pytest.mark.parametrize(
    ("body", "words"),
    cases("""
        MilyonerOlsam → Milyoner Olsam
        kadinasiddetehayir → kadina siddete hayir
        TBMMAçıldı → TBMM Açıldı
        29ekim → 29 ekim
        fenerbahce → fenerbahce
    """),
)
def test_split_hashtag(normalizer, body, words):
    assert normalizer.split_hashtag(body) == words.split()


@pytest.mark.parametrize(
    ("spoken", "written"),
    cases("""
        iki yuz elli lira odedim → 250 lira ödedim
        bir gün yüzde otuz arttı → bir gün yüzde 30 arttı
        saat on dört otuzda gel → saat 14:30'da gel
    """),
)
def test_numbers(tagger, spoken, written):
    result = tagger.normalizer.configured(numbers=True).normalize(spoken)
    assert result.text == apply_changes(spoken, result.changes) == written
    assert "numbers" in [change.rule for change in result.changes]


def test_the_tagger_writes_names_whole(tagger):
    texts = ["ziraat  bankasına para gönderdim", "", "cok\u200b iyi\nyarın canan ışık ile görüştüm"]
    results = tagger.normalizer.batch(texts)
    assert results[0].text == "Ziraat  Bankası'na para gönderdim"
    assert results[2].text == "çok\u200b iyi\nyarın Canan Işık ile görüştüm"
    assert results == [tagger.normalize(text) for text in texts]


@given(TEXTS)
def test_changes_rebuild_a_text_with_names(tagger, text):
    result = tagger.normalizer.normalize(text)
    assert apply_changes(text, result.changes) == result.text
    assert all(a.end <= b.start for a, b in pairwise(result.changes))
