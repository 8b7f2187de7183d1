import pytest

import turkner
from turkner.errors import InputError
from turkner.formats.table_writer import workbook_bytes
from turkner.ner.own_names import OwnName, read_names

NAMES = """\
name,label,aliases
Zırtapoz Net,PRODUCT,ZNet|zrtpz
Kapak 13,PRODUCT
Kapak 14,Product
Mavi,ORG
Getir,ORG
Bolu,PLANT
Fıştık,PRODUCT
Bir Gün,ORG
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("names") / "names.csv"
    path.write_text(NAMES, "utf-8")
    return turkner.load(names=path)


@pytest.mark.parametrize(
    ("text", "mention", "label", "name"),
    [
        ("zirtapoz netten memnunum", "zirtapoz netten", "PRODUCT", "Zırtapoz Net"),
        ("ZIRTAPOZ NET'İ aldım", "ZIRTAPOZ NET", "PRODUCT", "Zırtapoz Net"),
        ("#znet yine koptu", "znet", "PRODUCT", "Zırtapoz Net"),
        ("fıştığı iade ettim", "fıştığı", "PRODUCT", "Fıştık"),
        ("kapak 14 geldi", "kapak 14", "PRODUCT", "Kapak 14"),
        ("Dün Bolu'ya gittik.", "Bolu", "PLANT", "Bolu"),
        ("siparişi getir'den verdim", "getir", "ORGANIZATION", "Getir"),
        ("Kotu dün Mavi mağazasından aldım.", "Mavi", "ORGANIZATION", "Mavi"),
    ],
)
def test_own_names_match_as_typed_and_win(own, text, mention, label, name):
    assert [(e.text, e.label, e.name, e.score) for e in own(text).entities] == [
        (mention, label, name, 1)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "bana mavi kalemi getir",
        "Mavi gözlü bir kedi gördüm.",
        "SU GETİR ÇABUK",
        "bir gün geleceğim",
        "onu da getirdim",
        "kapak 15 geldi",
    ],
)
def test_common_words_do_not_flood(own, text):
    assert [entity for entity in own(text).entities if entity.score == 1] == []


def test_the_models_other_entities_stay(own):
    assert [e.name for e in own("Ayşe Yılmaz dün ZNet için İzmir'e gitti.").entities] == [
        "Ayşe Yılmaz",
        "Zırtapoz Net",
        "İzmir",
    ]


@pytest.mark.parametrize(
    ("content", "message"), [("", "no names"), ("Mavi,ORG\nGetir\n", "line 2")]
)
def test_a_bad_list_is_refused(tmp_path, content, message):
    (tmp_path / "names.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        turkner.load(names=tmp_path / "names.csv")


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Ürün Adı;Kategori;eş anlamlılar\nGençnet;ÜRÜN;Genç Net\n", "utf-8"),
        ("Kod;Ürün Adı;Etiket;Takma Ad\n1;Gençnet;ÜRÜN;Genç Net\n", "utf-8"),
        ('name,label,aliases\nGençnet,ÜRÜN,"GNet, Genç Net"\n', "utf-8"),
        ("ad;etiket;takma ad\nGençnet;ÜRÜN;Genç Net\n", "cp1254"),
    ],
)
def test_a_list_as_people_save_it(tmp_path, content, encoding):
    (tmp_path / "names.csv").write_text(content, encoding)
    ((name, label, aliases),) = read_names(tmp_path / "names.csv", encoding=encoding)
    assert (name, label, aliases[-1]) == ("Gençnet", "ÜRÜN", "Genç Net")


def test_a_list_in_a_workbook(tmp_path):
    rows = [["Ad", "Etiket", "Diğer adlar"], ["Acme", "ORG", "Acme, Inc., Acme 4,5G"]]
    (tmp_path / "names.xlsx").write_bytes(workbook_bytes({"Adlar": rows}))
    assert read_names(tmp_path / "names.xlsx") == [
        ("Acme", "ORGANIZATION", ["Acme, Inc.", "Acme 4,5G"])
    ]


@pytest.mark.parametrize(
    ("label", "mention"), [("ORGANIZATION", "Ziraat Bankası"), ("X", "Ziraat")]
)
def test_an_entry_does_not_shrink_a_longer_entity_of_its_label(tagger, label, mention):
    listing = turkner.Tagger(tagger.model, [OwnName("Ziraat", label)])
    entities = listing("Parayı dün Ziraat Bankası'na yatırdım.").entities
    assert [entity.text for entity in entities] == [mention]
