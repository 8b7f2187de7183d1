import json
import re
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.names.building import build_namer
from turkner.names.namer import Namer
from turkner.text.casing import fold, lower

# A name alone stays as it is.
CASES = {
    "PERSON": """
        zeynebe > Zeynep | Justin Bieberi > Justin Bieber | aydınlara > Aydın | mehmeti > Mehmet
        ayşecim > Ayşe | emine > Emine | ahmettt > Ahmet | seyma subasi > Şeyma Subaşı | Sam Smith
        JOHN SMITH > John Smith | Ahmet YILMAZ > Ahmet Yılmaz | martin o'neill > Martin O'Neill
        n. aksoy > N. Aksoy | ıı. mehmet > II. Mehmet | KemalSunal > Kemal Sunal | Ødegaard | Jin
        Ludwig van Beethoven | ødegaardın > Ødegaard | icardiye > Icardi
        KARAHAN, Selim > Selim Karahan | NUR SENA AY > Nur Sena Ay | ışıl > Işıl
    """,
    "LOCATION": """
        sivasa > Sivas | MUĞLA > Muğla | IĞDIR > Iğdır | eskisehire > Eskişehir | Ankara | Antalya
        adana > Adana | bursa > Bursa | Hakkâri | Istanbul > İstanbul | ankara'ya > Ankara
        zonguldağa > Zonguldak | ankaraaaa > Ankara | abdde > ABD | sama > Şam
        istiklal caddesindeki > İstiklal Caddesi | atatürk'ün evi > Atatürk'ün Evi
        A.B.D. > ABD | Boğaziçi Köprüsünce > Boğaziçi Köprüsü
    """,
    "ORGANIZATION": """
        Merkez Bankasından > Merkez Bankası | TBMM | tbmmnin > TBMM | CHPye > CHP | abde > AB
        Ak Parti > AK Parti | iphone 13 > iPhone 13 | samsung > Samsung | a101den > A101
        McDonald's | Galaxy S4 Mini | Project J Mini
        türk-işe > Türk-İş | c. n. n. türkten > CNN Türk | sahibinden.com > Sahibinden.com
        tarim ve orman bakanligina > Tarım ve Orman Bakanlığı | Koç Holding A.Ş. | QZXT
        Yıldız Marangozhanesinde > Yıldız Marangozhanesi | Yıldız Marangozhanesi
        Ticaret Bakanlığınca > Ticaret Bakanlığı | Yüksek Mahkemeye > Yüksek Mahkeme | T.C.
        HACI OSMAN KARYEL HOLDİNG A.Ş. > Hacı Osman Karyel Holding A.Ş. | vodafona > Vodafone
        BORAN GIDA SAN. VE TİC. LTD. ŞTİ. > Boran Gıda San. ve Tic. Ltd. Şti. | Bizim Toptan
        boran tekstil san. tic. a.s. > Boran Tekstil San. Tic. A.Ş. | T.B.M.M. > TBMM
        Tapu ve Kadastro Genel Müdürlüğüne > Tapu ve Kadastro Genel Müdürlüğü
        Rekabet Kurulunca > Rekabet Kurulu | Danıştayca > Danıştay | Yargıtayın > Yargıtay
        ANKARA 3. ASLİYE HUKUK MAHKEMESİNE > Ankara 3. Asliye Hukuk Mahkemesi
        Temsilciler Meclisinde > Temsilciler Meclisi | Gelecek Partisini > Gelecek Partisi | YAŞ
        ABD Yüksek Mahkemesindeki > ABD Yüksek Mahkemesi | Güvenlik Konseyine > Güvenlik Konseyi
        Ukrayna Silahlı Kuvvetlerine > Ukrayna Silahlı Kuvvetleri | FORD > Ford | Ataköy Marina
        Landes Valiliğinden > Landes Valiliği | Birleşmiş Milletlerde > Birleşmiş Milletler
        Türk Hava Yollarından > Türk Hava Yolları | Birleşmiş Milletlere > Birleşmiş Milletler
    """,
    "PRODUCT": "iphone 15 > iPhone 15 | Maximum Kartla > Maximum Kart | Windows 11 | F-16",
    "WORK_OF_ART": """
        Babam ve Oğlum | Selvi Boylum Al Yazmalım | kürk mantolu madonna > Kürk Mantolu Madonna
        Bir Zamanlar Anadolu'da | Kuru Otlar Üstüne | Sefiller | Yüzüklerin Efendisi
    """,
    "EVENT": """
        Kurban Bayramında > Kurban Bayramı | Süper Ligde > Süper Lig | 2026 Dünya Kupası
        Olimpiyat Oyunlarında > Olimpiyat Oyunları | kurtuluş savaşının > Kurtuluş Savaşı
    """,
    "LAW": """
        6098 sayılı Türk Borçlar Kanununun > 6098 sayılı Türk Borçlar Kanunu | TCK | Anayasa
        Anayasanın > Anayasa | İş Kanununa > İş Kanunu | Lozan Antlaşmasıyla > Lozan Antlaşması
        Korunması Hakkında Kanunda > Korunması Hakkında Kanun
        4857 sayılı Kanunun > 4857 sayılı Kanun
    """,
    "TITLE": """
        Bakanı | Bakanına > Bakanı | Genel Müdürlüğüne > Genel Müdürlüğü | teknik direktör | CEO
        avukatlar > avukat | Prof. Dr. | Cumhurbaşkanımız > Cumhurbaşkanı | yazar | Bakan
        YÖNETİM KURULU BAŞKANI > Yönetim Kurulu Başkanı | Yönetim Kurulu Üyesi
    """,
    "NORP": """
        Ankaralılar > Ankaralı | Türklerin > Türk | Türkçe | İngilizceyi > İngilizce | İsrailli
        müslümanlara > Müslüman | Fenerbahçeliler > Fenerbahçeli | Ermeni | Alevi | Japonca
        İsraillilerin > İsrailli | Rus | Suriyeli | Yahudiler > Yahudi | Rusça | Ukraynalı
    """,
    "own": """
        kredi kartımla > kredi kartı | kartımla > kart | ilacı > ilaç | pizza | aspirin | Parol
        kırmızı arabamı > kırmızı araba | çamaşır makinem > çamaşır makinesi | dondurma | yarın
        kredi kartlarından > kredi kartı | baş ağrısı | turbonetten > turbonet | burnum > burun
        kredi kartimla > kredi kartı | hızlı | mutfaktaki > mutfak | ışıkları > ışık | kapat
    """,
}


@pytest.mark.parametrize(
    ("label", "case"),
    [
        (label, case.strip())
        for label, cases in CASES.items()
        for case in re.split(r"[|\n]", cases.strip())
    ],
)
def test_dictionary_form(namer, label, case):
    text, _, name = case.partition(" > ")
    assert namer.name(text, label) == (name or text)


@pytest.mark.parametrize(
    ("text", "name", "ending"),
    [("zeynebe", "Zeynep", "e"), ("Ayşe'nin", "Ayşe", "nin"), ("emine", "Emine", "")],
)
def test_a_name_and_its_suffix(namer, text, name, ending):
    assert namer.split(text, "PERSON") == (name, ending)


def test_nothing_is_cut_before_an_apostrophe(namer):
    assert namer.name("sivasa", "LOCATION", before_apostrophe=True) == "Sivasa"


def test_decomposed_letters_and_odd_spaces(namer):
    assert namer.name(normalize("NFD", "ayşe\u00a0\n gül"), "PERSON") == "Ayşe Gül"


def test_an_endless_name_comes_back_unchanged(namer):
    assert namer.name("da" * 2500, "PERSON") == "da" * 2500


@given(st.text(max_size=12) | st.text("aeıİIşn '’.-ß1", max_size=12), st.sampled_from([*CASES]))
def test_any_text_with_a_letter_has_a_name(namer, text, label):
    name = namer.name(text, label)
    assert name or not re.search("[a-z]", text)


def test_glued_lower_case_names_of_the_news(namer, shared_data):
    right = []
    for line in (shared_data / "ner/news/dev.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        for entity in record["entities"]:
            name = record["text"][entity["start"] : entity["end"]]
            if suffix := re.match(r"['’]([^\W\d]+)", record["text"][entity["end"] :]):
                right.append(namer.name(lower(name + suffix[1]), entity["label"]) == name)
    print(f"{sum(right)} of {len(right)} names come back exactly")
    assert sum(right) >= 0.9 * len(right) > 0


def test_a_namer_learns_from_its_lists_and_text(tagger, tmp_path):
    (tmp_path / "clubs.txt").write_text("# Ours.\nZırtapoz SK\nZıpZıp\n", "utf-8")
    (tmp_path / "aliases.tsv").write_text("Zırtapoz SK\tZırtlar\n", "utf-8")
    parts = tagger.resources.counts, tagger.resources.morphology
    lines = [("Sivas'ta, Kars'ta ve Tokat'ta kar var.", True)]
    namer = Namer.from_tables(build_namer(*parts, tmp_path, lines).to_tables(), *parts)
    assert namer.name("zipzipta", "ORGANIZATION") == "ZıpZıp"
    assert namer.main_name("zirtlar", "ORGANIZATION") == "Zırtapoz SK"
    assert namer.main_name("Zırtlar", "PERSON") == "Zırtlar"


def test_each_alias_stands_for_one_name():
    lines = (Path(__file__).parents[2] / "gazetteers/aliases.tsv").read_text("utf-8").splitlines()
    rows = [set(fold(line).split("\t")) for line in lines if not line.startswith("#")]
    assert sum(map(len, rows)) == len(set().union(*rows))
