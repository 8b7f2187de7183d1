import random
import re

import pytest

from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.names.joins import Joins, read_joins
from turkner.names.linking import link_entities, text_names
from turkner.names.places import locate
from turkner.names.summary import summarize

LABELS = {"": "PERSON", "|L": "LOCATION", "|O": "ORGANIZATION"}


def texts(markup):
    """`[Ayşe Kaya] [Van|L]'da // another text`."""
    docs = []
    for part in markup.split(" // "):
        first, *rest = re.split(r"\[([^\]|]*)((?:\|\w)?)\]", part)
        doc = Doc(first)
        for text, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            start = len(doc.text)
            doc.entities.append(Entity(start, start + len(text), LABELS[label], text, 1.0, text))
            doc.text += text + after
        docs.append(doc)
    return docs


def names(markup, tagger, joins=None):
    return [link.name for links in link_entities(texts(markup), tagger, joins) for link in links]


# Texts, and the name of their last mention.
PEOPLE = [
    ("[Ayşe Kaya] geldi. [Kaya] konuştu.", "Ayşe Kaya"),
    ("[Ayşe Kaya] geldi. // [Kaya] konuştu.", "Ayşe Kaya"),
    ("[Ayşe Kaya] geldi. // [A. Kaya] konuştu.", "Ayşe Kaya"),
    ("[Ayşe Kaya] ve [Cem Kaya] geldi. // [C. Kaya] konuştu.", "Cem Kaya"),
    ("[Ayşe Kaya] ve [Ali Kaya] geldi. // [A. Kaya] konuştu.", "A. Kaya"),
    ("[Ayşe Kaya] geldi. // [M. Kaya] konuştu.", "M. Kaya"),
    ("[Ayşe Nur Kaya] geldi. // [Ayşe N. Kaya] konuştu.", "Ayşe Nur Kaya"),
    ("[Ayşe Nur Kaya] geldi. // [A.N. Kaya] konuştu.", "Ayşe Nur Kaya"),
    ("[Ayşe Kaya] geldi. // [AYŞE KAYA] konuştu.", "Ayşe Kaya"),
    ("[Kenan Ersöz] geldi. // [Kenan Ersoz] konustu.", "Kenan Ersöz"),
    ("[Ali Çan] geldi. // [Ali Can] konuştu.", "Ali Can"),
    ("[Ayşe Nur Kaya] geldi. [Ayşe Kaya] konuştu.", "Ayşe Kaya"),
    ("[Ayşe Nur Kaya] geldi. // [Ayşe Kaya] konuştu.", "Ayşe Kaya"),
    ("[Ayşe Nur Kaya] geldi. // [Nur Kaya] konuştu.", "Nur Kaya"),
    ("[Ayşe Kaya] ile kızı [Ayşe Nur Kaya] geldi. [Kaya] konuştu.", "Kaya"),
    ("[Ahmet Hamdi Tanpınar] yazardır. [Hamdi Tanpınar] ders verdi.", "Ahmet Hamdi Tanpınar"),
    ("[Mehmet Ali Kaya] ile kardeşi [Ali Kaya] geldi.", "Ali Kaya"),
    ("[Ayşe Kaya] geldi. // [Cem Kaya] gitti. // [Kaya] konuştu.", "Kaya"),
    ("[Ayşe Kaya] geldi. // [Cem Kaya] gitti. [Kaya] konuştu.", "Cem Kaya"),
    ("Vali [Ayşe Kaya] ile Bakan [Cem Kaya] geldi. Vali [Kaya] konuştu.", "Ayşe Kaya"),
    ("[Rize|L] Valisi [Ayşe Kaya] // [Van|L] Valisi [Cem Kaya] // Vali [Kaya] dedi", "Kaya"),
    (
        "[Rize|L] Valisi [Ayşe Kaya] // [Van|L] Valisi [Cem Kaya] // [Van|L] Valisi [Kaya]",
        "Cem Kaya",
    ),
    ("[Rize|L] Valisi [Ayşe Kaya] geldi. // [Van|L] Valisi [Kaya] konuştu.", "Kaya"),
    ("Vali [Ayşe Kaya] geldi. // Teknik direktör [Kaya] konuştu.", "Kaya"),
    ("Vali [Ayşe Kaya] geldi. Teknik direktör [Kaya] konuştu.", "Kaya"),
    ("Vali Sayın [Ayşe Kaya] // [Cem Kaya] // [Van|L]'a gelen Vali [Kaya] dedi", "Ayşe Kaya"),
    (
        "[Akel|O] CEO'su [Ayşe Kaya] // [Bora|O] CEO'su [Cem Kaya] // [Akel|O]'den [Kaya]",
        "Ayşe Kaya",
    ),
    (
        "[Toprak Ürünleri Ofisi|O] ([TÜO|O]) Genel Müdürü [Ayşe Kaya] // [Cem Kaya] // "
        "[TÜO|O] Genel Müdürü [Kaya]",
        "Ayşe Kaya",
    ),
    (
        "[TÜO|O] Başkanı [Ayşe Kaya] // [Toprak Ürünleri Ofisi|O] (TÜO) Başkanı [Kaya]",
        "Ayşe Kaya",
    ),
    (
        "[Ege Ticaret Odası|O] ([ETO|O]) Başkanı [Ayşe Kaya] // [Edirne Ticaret Odası|O] (ETO) // "
        "[ETO|O] Başkanı [Kaya]",
        "Kaya",
    ),
    (
        "[Akel Konyaspor|O] Başkanı [Ayşe Kaya] // [Cem Kaya] // [Konyaspor|O] Başkanı [Kaya]",
        "Ayşe Kaya",
    ),
    ("[CHP|O]'li [Ayşe Kaya] // [MHP|O]'li [Cem Kaya] // [MHP|O]'li [Kaya] dedi", "Cem Kaya"),
    ("Bakan [Cem Kaya] // [Ayşe Kaya] // Bakan [Kaya] geldi. [Kaya] konuştu.", "Cem Kaya"),
    ("Bakan [Cem Kaya] geldi. // [Ayşe Kaya] geldi. Bakan [Kaya] konuştu.", "Cem Kaya"),
    ("Bakan [Cem Kaya] // [Ayşe Kaya] geldi. Bakan [Kaya] geldi. [Kaya] konuştu.", "Kaya"),
    ("[Kaya], eşi [Ayşe Kaya] ile geldi. [Kaya] konuştu.", "Kaya"),
    ("[Ayşe Kaya] geldi. [Ayşe] Hanım konuştu.", "Ayşe Kaya"),
    ("[Ayşe Kaya] geldi. // [Ayşe] konuştu.", "Ayşe"),
    ("[Sabahattin Ali] yazdı. // [Ali] okula gitti.", "Ali"),
    ("[Habip A.] tutuklandı. // [H.A.] kaçtı.", "H.A."),
    ("Yönetmen [David Ross] anlatıyor. [David] âşık olur.", "David"),
    ("[Okan Demir] ile [Demir Aksu] geldi. [Demir] konuştu.", "Demir"),
    ("[Ursula von der Leyen] geldi. // [Von der Leyen] konuştu.", "Ursula von der Leyen"),
    ("[Çin|L] Devlet Başkanı [Şi Cinping] geldi. [Şi] konuştu.", "Şi Cinping"),
    ("[Mali|L] Başbakanı [Oleh Marinskiy] // [Mali|L] Başbakanı [Oleh Marinski]", "Oleh Marinskiy"),
    ("[Van|L] Valisi [Ali Kara] // [Van|L] Valisi [Ali Kaya]", "Ali Kaya"),
    ("[ABD|L] Başkanı [George Bush] // [ABD|L] Başkanı [George W. Bush]", "George W. Bush"),
]
ORGANIZATIONS = [
    ("[Toprak Ürünleri Ofisi|O] ([TÜO|O]) açıkladı. [TÜO|O] alacak.", "Toprak Ürünleri Ofisi"),
    ("[Toprak Ürünleri Ofisi|O]'nin (TÜO) kararı // [TÜO|O] alacak.", "Toprak Ürünleri Ofisi"),
    ("[TÜO|O] (Toprak Ürünleri Ofisi) açıkladı. [TÜO|O] alacak.", "Toprak Ürünleri Ofisi"),
    ("[Ankara Ticaret Odası|O] (ATO) // [Adana Ticaret Odası|O] (ATO) // [ATO|O] dedi", "ATO"),
    ("[İstanbul Ticaret Odası|O] // [İzmir Ticaret Odası|O] (İTO). [İTO|O]", "İzmir Ticaret Odası"),
    ("[Bora Tekstil Sanayi|O] ([CHP|O]) // [CHP|O]", "CHP"),
    ("[Ege Cam Şirketi|O] ([ABD|L]) // [ABD|O]", "ABD"),
    ("[Boran Gıda A.Ş.|O] // [Boran Gıda A.Ş.|O] // [BORAN GIDA AŞ|O]", "Boran Gıda A.Ş."),
    ("[Boran Gıda|O] // [Boran Gıda|O] // [Boran Gıda San. ve Tic. Ltd. Şti.|O]", "Boran Gıda"),
    (
        "[Boran Gıda A.Ş.|O] // [Boran Gıda A.Ş.|O] // [Boran Gıda Ltd. Şti.|O]",
        "Boran Gıda Ltd. Şti.",
    ),
    ("[Boran Gıda A.Ş.|O] // [Boran Gıda Ltd. Şti.|O] // [Boran Gıda|O]", "Boran Gıda"),
    ("[Karyel Holding|O] // [Karyel Holding|O] // [Karyel Enerji|O]", "Karyel Enerji"),
    ('[Karyel Enerji A.Ş.|O] ("Karyel") bildirdi. [Karyel|O] büyüdü.', "Karyel Enerji A.Ş."),
    ("[Türkiye İş Bankası A.Ş.|O]", "İş Bankası"),
    ("[Alanyaspor|O] // [Corendon Alanyaspor|O]", "Alanyaspor"),
    ("[Akel Konyaspor|O] // [Bora Metal Konyaspor|O]", "Konyaspor"),
    ("[Başakşehir|O] // [RAMS Başakşehir|O]", "Başakşehir"),
    ("[Eyüpspor|O] // [Akel Eyüpspor|O]", "Eyüpspor"),
    ("[Belediyespor|O] // [Akel Belediyespor|O]", "Akel Belediyespor"),
    ("[Van Bölge Adliye Mahkemesi|O] (BAM) // [BAM|O]", "BAM"),
    ("[Malatyaspor|O] // [Yeni Malatyaspor|O]", "Yeni Malatyaspor"),
    ("[Adana Demirspor|O] // [Ankara Demirspor|O]", "Ankara Demirspor"),
    ("[Gençlerbirliği|O] // [Darıca Gençlerbirliği|O]", "Darıca Gençlerbirliği"),
    ("[ÖİB|O] açıkladı // [OİB|O] açıkladı", "OİB"),
    ("[Toplu Konut İdaresi Başkanlığı|O]", "TOKİ"),
    ("[Sağlık|O] Bakanı geldi", "Sağlık Bakanlığı"),
    ("[Sağlık|O] Bakan Yardımcısı geldi", "Sağlık Bakanlığı"),
    ("[T.C. Sağlık Bakanlığı|O]", "Sağlık Bakanlığı"),
    ("[Yunanistan|L] [Dışişleri|O] Bakanı geldi", "Yunanistan Dışişleri Bakanlığı"),
    ("[Yunanistan Dışişleri|O] Bakanı geldi", "Yunanistan Dışişleri Bakanlığı"),
    ("[Yunanistan|L]'ın eski [Savunma|O] Bakanı geldi", "Yunanistan Savunma Bakanlığı"),
    ("Dün Yunan [Dışişleri Bakanlığı|O] açıkladı", "Yunanistan Dışişleri Bakanlığı"),
    ("İranlı [Dışişleri|O] Bakanı geldi", "İran Dışişleri Bakanlığı"),
    ("[Almanya|L]'da [Dışişleri|O] Bakanı karşılandı", "Dışişleri Bakanlığı"),
    ("[Ankara|L]'daki [Sağlık Bakanlığı|O] binası", "Sağlık Bakanlığı"),
    ("[Gazze|L]'deki [Sağlık Bakanlığı|O] açıkladı", "Gazze Sağlık Bakanlığı"),
    ("[Şili|L] Devlet Başkanı [Juan Soto] ve [İçişleri|O] Bakanı", "Şili İçişleri Bakanlığı"),
    ("[Şili|L] Devlet Başkanı [Juan Soto], [İçişleri|O] Bakanı ile", "İçişleri Bakanlığı"),
    ("[Şili|L]'de salgın var. Ülkenin [Sağlık Bakanlığı|O] uyardı.", "Şili Sağlık Bakanlığı"),
    ("[Türkiye Barolar Birliği|O] (TBB) // [TBB|O] açıkladı", "TBB"),
    ("[Şili Genelkurmay Başkanlığı|O] geldi. [Genelkurmay|O] Başkanı", "Genelkurmay Başkanlığı"),
    ("[İran Dışişleri Bakanlığı|O]'na [Dışişleri Bakanlığı|O] yanıt verdi", "Dışişleri Bakanlığı"),
    ("[TCMB|O] toplandı. // [Merkez Bankası|O] faizi indirdi.", "TCMB"),
    ("[TCMB|O] toplandı. // [Şili|L]'de [Merkez Bankası|O] faizi indirdi.", "Merkez Bankası"),
    ("[TBMM|O] toplandı. // [Van Belediyesi|O]'nde [Meclis|O] toplandı.", "Meclis"),
    ("[Şili|L]'de [Ulusal Güvenlik|O] Bakanı konuştu.", "Şili Ulusal Güvenlik Bakanlığı"),
    ("[Şili|L]'de [Savunma|O] Bakanı karşılandı.", "Savunma Bakanlığı"),
    ("[Bora Anonim Ortaklığının|O] kârı", "Bora Anonim Ortaklığı"),
    ("[Irak|L] [Meclis|O] Başkanı geldi", "Irak Meclisi"),
    ("[TBMM|O] toplandı. [Meclis|O] tatile girdi.", "TBMM"),
    ("[İran Dışişleri Bakanlığı|O] dedi. [Dışişleri|O] Bakanı geldi.", "Dışişleri Bakanlığı"),
    ("[Şili|L]'de seçim var. [Senato|O] toplandı.", "Şili Senatosu"),
    ("[Van Büyükşehir Belediye|O] Başkanı geldi", "Van Büyükşehir Belediyesi"),
]
PLACES = [
    ("[Eskişehir|L] // [Eskişehir|L] // [Eski Şehir|L]", "Eski Şehir"),
    ("[Orta Afrika Cumhuriyeti|L] (OAC) // [OAC|L]", "Orta Afrika Cumhuriyeti"),
    ("[Amerika Birleşik Devletleri|L]", "ABD"),
    ("[Demokratik Kongo Cumhuriyeti|L]", "Kongo Demokratik Cumhuriyeti"),
    ("[Konya|L]'nın [Ereğli|L] ilçesinde sel oldu. [Ereğli|L] sakin.", "Ereğli (Konya)"),
    ("[Konya|L]'nın [Ereğli|L] ilçesinde sel oldu. // [Ereğli|L] sakin.", "Ereğli"),
    ("[İzmir|L]'in [Urla|L] ilçesinde sel oldu.", "Urla"),
    ("[Bosna Hersek|L]'in [Tuzla|L] kentinde sel oldu.", "Tuzla (Bosna Hersek)"),
]
CASES = PEOPLE + ORGANIZATIONS + PLACES


@pytest.mark.parametrize(("markup", "expected"), CASES)
def test_the_last_mention_is_counted_as(tagger, markup, expected):
    assert names(markup, tagger)[-1] == expected


def test_a_minister_heads_the_ministry_that_another_text_gives_him(tagger):
    markup = "[Şili|L] [Dışişleri|O] Bakanı [Juan Soto] // [Dışişleri|O] Bakanı [Juan Soto]"
    assert names(markup, tagger)[-2] == "Şili Dışişleri Bakanlığı"


def test_one_misread_country_does_not_move_a_minister_abroad(tagger):
    usual = "[Dışişleri|O] Bakanı [Cem Ural] konuştu. // " * 10
    markup = usual + "[İran|L]'ın [Dışişleri|O] Bakanı [Ural]'a yanıtı"
    assert set(names(markup, tagger)) == {"Dışişleri Bakanlığı", "Cem Ural", "İran"}


def test_the_order_of_the_texts_does_not_matter(tagger):
    docs = [doc for markup, _ in CASES for doc in texts(markup)]
    expected = [(*row, row.forms) for row in summarize(docs, tagger)]
    for seed in range(3):
        random.Random(seed).shuffle(docs)
        assert [(*row, row.forms) for row in summarize(docs, tagger)] == expected


def test_only_a_likely_join_is_marked_as_a_guess(tagger):
    links = link_entities(texts("[Ayşe Kaya] ve [AKP|O] // [Kaya] // [AYŞE KAYA]"), tagger)
    found = [(link.reason, link.guessed) for found in links for link in found]
    assert found == [("", False), ("alias", False), ("surname", True), ("spelling", False)]


def test_a_surname_that_document_mode_wrote_out_is_still_a_guess(tagger):
    (doc,) = texts("[Ayşe Kaya] geldi. [Kaya] konuştu.")
    doc.entities[1].name = text_names(doc)[1]
    assert link_entities([doc], tagger)[0][1] == ("Ayşe Kaya", "PERSON", "Kaya", "surname", True)


@pytest.mark.parametrize(
    ("markup", "same", "apart", "expected"),
    [
        ("[Ayşe Kaya] geldi. [Kaya]", [], [("Kaya", "Ayşe Kaya")], ["Ayşe Kaya", "Kaya"]),
        ("[Ayşe Kaya] // [Kaya]", [], [("ayşe kaya", "KAYA")], ["Ayşe Kaya", "Kaya"]),
        ("[AKP|O] // [AK Parti|O]", [], [("AKP", "AK Parti")], ["AKP", "AK Parti"]),
        (
            "[Ayşe Demir]. [Demir] // [Ayşe Kaya]",
            [("Ayşe Demir", "Ayşe Kaya")],
            [],
            ["Ayşe Kaya"] * 3,
        ),
        ("[Akel|O] // [Bora|O]", [("Akel", "Bora"), ("Bora", "Ceviz")], [], ["Ceviz"] * 2),
        ("[Akel|O] // [Bora|O]", [("Akel", "Bora"), ("Bora", "Akel")], [], ["Bora"] * 2),
        ("[AKP|O] // [AK Parti|O]", [("AK Parti", "AKP")], [], ["AKP"] * 2),
        ("[Cem Kaya] // [Kaya]", [("Kaya", "Ayşe Kaya")], [], ["Cem Kaya", "Ayşe Kaya"]),
        ("[Cem Kaya] geldi. [Kaya]", [("Kaya", "Ayşe Kaya")], [], ["Cem Kaya"] * 2),
        ("[Ayse Demir] // [Ayşe Kaya]", [("Ayşe Demir", "Ayşe Kaya")], [], ["Ayşe Kaya"] * 2),
        ("[Ayşe Demir] // [Ayşe Kaya]", [("ayse demir", "ayse kaya")], [], ["Ayşe Kaya"] * 2),
    ],
)
def test_a_user_forces_and_forbids_joins(tagger, markup, same, apart, expected):
    assert names(markup, tagger, Joins(same, apart)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "name,other,join\nAkel,Bora,yes\nKaya,Ayşe Kaya,no\n",
        "\ufeffAd;Diğer ad;Birleştir\r\nAkel;Bora;EVET\r\nKaya;Ayşe Kaya;Hayır\r\n",
        "Akel\tBora\nKaya\tAyşe Kaya\tno\n",
    ],
)
def test_a_file_of_joins_as_people_save_it(tmp_path, tagger, content):
    (tmp_path / "joins.csv").write_bytes(content.encode())
    joins = read_joins(tmp_path / "joins.csv")
    assert names("[Akel|O] [Ayşe Kaya] // [Kaya]", tagger, joins) == ["Bora", "Ayşe Kaya", "Kaya"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,other,join\nAkel,Bora,belki\n", "line 2.*belki"),
        (
            "name,other,join\nAkel,Bora,yes\nBora,Ceviz,yes\nAkel,Ceviz,no\n",
            "joins.csv.*stay apart",
        ),
    ],
)
def test_a_bad_file_of_joins_is_refused(tmp_path, content, message):
    (tmp_path / "joins.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        read_joins(tmp_path / "joins.csv")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Yunanistan", ("GR", None, None, None)),
        ("ABD", ("US", None, None, None)),
        ("Rize", ("TR", "Rize", 41, 41)),
        ("Kadıköy", ("TR", "İstanbul", 41, 29)),
        ("Ereğli (Konya)", ("TR", "Konya", 38, 34)),
        ("Aksaray", ("TR", "Aksaray", 38, 34)),
        ("Ereğli", None),
        ("Akdeniz", None),
        ("Tuzla (Bosna Hersek)", None),
    ],
)
def test_a_place_has_its_code_province_and_coordinates(name, expected):
    place = locate(name)
    point = place and [degrees and round(degrees) for degrees in place[-2:]]
    assert (place and (place.country, place.province, *point)) == expected


def test_a_row_is_spelled_as_the_texts_spell_it(tagger):
    docs = tagger.batch(["Dün Youtube'da izledik.", "Onu Youtube'a ve YouTube'a yükledi."])
    (row,) = summarize(docs, tagger)
    assert (row.name, row.forms) == ("Youtube", ["Youtube", "YouTube"])
