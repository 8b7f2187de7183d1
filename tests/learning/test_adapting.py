import lzma
from dataclasses import replace
from pathlib import Path

import pytest

from turkner import Doc, Entity, Settings, Tagger, explain, train
from turkner.learning.validation import agreement
from turkner.ner.model import Model

FRAMES = ["{} ile ödeme yapamadım", "dün {} için başvurdum", "{} hâlâ gelmedi", "yeni {} istiyorum"]
ITEMS = ["kredi kartı", "Zırvanet", "vadeli hesap", "konut kredisi"]
BRANCHES = ["Kadıköy", "Çankaya", "Konak", "Nilüfer", "Bornova", "Maltepe"]
NEWS = "Ayşe Yılmaz 3 Mart 2020'de Kadıköy'de 50 TL verdi."


def labelled(frame, mention, label, **meta):
    start = frame.index("{")
    entity = Entity(start, start + len(mention), label, mention)
    return Doc(frame.format(mention), [entity], meta=meta)


def removal(text, mention):
    stretch = {"start": text.index(mention), "end": text.index(mention) + len(mention)}
    return Doc(text, meta={"complete": False, "not_entities": [stretch]})


def found(model, text):
    return [(entity.label, entity.text) for entity in Tagger(model)(text).entities]


@pytest.fixture(scope="module")
def bank(tagger, tmp_path_factory):
    """Adapted to a bank's items and branches, and read back from its file."""
    docs = [labelled(frame, item, "ITEM") for frame in FRAMES for item in ITEMS]
    docs.append(labelled("{} iptal edilsin", "Pırtavi Plus", "ITEM"))
    for frame in ("{} şubesinde sıra uzundu", "Kartımı {} şubesinden aldım.", "{} şubeniz kapalı"):
        docs += [labelled(frame, branch, "BRANCH") for branch in BRANCHES]
    path = tmp_path_factory.mktemp("adapted") / "bank.model"
    train({"/home/ayşe/bank.jsonl": docs}, Settings(base=tagger.model)).save(path)
    return Model.load(path)


def test_new_labels_leave_the_base_as_it_was(tagger, bank):
    assert found(bank, NEWS) == found(tagger.model, NEWS)
    assert agreement(tagger.model, bank).overall.f1 > 0.98
    assert bank.optional_labels == tagger.model.optional_labels
    assert bank.grammar_labels == tagger.model.grammar_labels
    assert bank.weights.thresholds[:-1] == tagger.model.weights.thresholds


def test_an_overlapping_label_takes_over_where_the_examples_show_it(bank):
    assert found(bank, "Üsküdar şubesinde bekledim") == [("BRANCH", "Üsküdar")]
    assert found(bank, "Kadıköy'de Büyük Yangın")[0] == ("LOCATION", "Kadıköy")


@pytest.mark.parametrize(
    ("text", "mention", "name"),
    [
        ("markette kredi kartımla alışveriş yaptım", "kredi kartımla", "kredi kartı"),
        ("KREDI KARTLARIMI kaybettim", "KREDI KARTLARIMI", "kredi kartı"),
        ("parayı vadeli hesabımdan çektim", "vadeli hesabımdan", "vadeli hesap"),
        ("annem zirvanetten çok memnun", "zirvanetten", "Zırvanet"),
        ("geçen yıl pırtavi plusa geçmiştik", "pırtavi plusa", "Pırtavi Plus"),
    ],
)
def test_a_labelled_term_is_found_and_named_in_its_other_forms(bank, text, mention, name):
    entities = Tagger(bank)(text).entities
    assert [(e.label, e.text, e.name) for e in entities] == [("ITEM", mention, name)]
    assert [explanation.entity for explanation in explain(text, Tagger(bank))] == entities


def test_the_model_holds_neither_the_users_words_nor_their_folder(bank):
    stored = b"".join(table.tobytes() for table in bank.to_tables().values()).lower()
    assert [word for word in (b"rvanet", b"rtavi plus", b"/home/ay") if word in stored] == []
    assert bank.card.sources[-1].name == "bank.jsonl"


def test_a_second_round_keeps_the_first_and_can_correct_it(bank):
    docs = [labelled(f, "mantı", "DISH") for f in ("akşam {} yedik", "canım {} çekti")]
    docs.append(removal("Pırtavi Plus diye bir şey yok", "Pırtavi Plus"))
    model = train(docs, Settings(base=bank))
    assert found(model, "akşam mantı yedik") == [("DISH", "mantı")]
    assert found(model, "Üsküdar şubesinde bekledim") == [("BRANCH", "Üsküdar")]
    assert found(model, "annem zirvanetten çok memnun") == [("ITEM", "zirvanetten")]
    assert found(model, "Pırtavi Plus diye bir şey yok") == []


def test_corrections_hold_against_the_model_and_the_grammar(tagger):
    docs = [
        removal("Dün İzmir'e gittik.", "İzmir"),
        removal("Dosyanın kodu 12.03.2021 olarak girildi.", "12.03.2021"),
        labelled("{} dün akşam kazandı.", "Ayşe Yılmaz", "ORGANIZATION", complete=False),
        labelled("bunu {} söyledi", "masa", "PERSON", complete=False),
    ]
    model = train(docs, Settings(base=tagger.model))
    for doc in docs:
        assert found(model, doc.text) == [(e.label, e.text) for e in doc.entities]
    assert model.grammar_labels == tagger.model.grammar_labels
    assert agreement(tagger.model, model).overall.f1 > 0.98


def test_a_model_of_the_first_format_serves_as_a_base(tmp_path):
    frozen = Path(__file__).parents[1] / "ner/frozen.model.xz"
    (tmp_path / "old.model").write_bytes(lzma.decompress(frozen.read_bytes()))
    # A label that the user gives is no longer optional.
    base = replace(Model.load(tmp_path / "old.model"), optional_labels={"TIME": None, "DATE": None})
    docs = [labelled(frame, "Zırvanet", "ITEM") for frame in FRAMES]
    docs.append(labelled("{} geldi", "3 Mart", "DATE"))
    model = train(docs, Settings(base=base, raw=[doc.text for doc in docs]))
    assert found(model, "zırvanet hâlâ gelmedi") == [("ITEM", "zırvanet")]
    assert model.optional_labels == {"TIME": None}
