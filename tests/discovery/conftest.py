import json
import re

import pytest

from turkner.doc import Doc, Entity

LABELS = {"P": "PERSON", "L": "LOCATION", "O": "ORGANIZATION", "D": "DATE"}
CAPITALS = "Fransa:Paris Rusya:Moskova İran:Tahran Peru:Lima Gana:Akra Küba:Havana Mali:Bamako"
CITIES = "Fransa:Lyon Rusya:Soçi İran:Tebriz Peru:Cusco Gana:Kumasi"
PEOPLE = ["Ayla Tan", "Berk Ulu", "Cem Oral", "Defne Işık", "Ece Yurt", "Ferit Kaya", "Gül Erden"]
TOWNS = ["Bursa", "Konya", "Adana", "Ankara", "Malatya", "Manisa", "Amasya"]


def parse(marked):
    """`[P Ayla Tan] [L Bursa]'da doğdu.`"""
    text, entities = "", []
    for plain, label, name in re.findall(r"([^\[]*)(?:\[(\w) ([^\]]*)\])?", marked):
        text += plain
        if label:
            entities.append(Entity(len(text), len(text + name), LABELS[label], name, name=name))
            text += name
    return Doc(text, entities)


@pytest.fixture(scope="session")
def doc():
    return parse


@pytest.fixture(scope="session")
def resources(tagger):
    return tagger.resources


@pytest.fixture(scope="session")
def lives():
    frames = [
        "[P {}] [L {}]'da doğdu.",
        "[P {}] [L {}]'da vefat etti.",
        "[P {}], [O {}spor]'a transfer oldu.",
    ]
    return [
        parse(frame.format(*pair)) for frame in frames for pair in zip(PEOPLE, TOWNS, strict=True)
    ]


@pytest.fixture(scope="session")
def news():
    """Capitals, and the same countries with other cities."""
    capitals = [pair.split(":") for pair in CAPITALS.split()]
    cities = [pair.split(":") for pair in CITIES.split()]
    lines = ["Heyet [L {}]'nın başkenti [L {}]'da toplandı.".format(*pair) for pair in capitals]
    for pair in capitals[:3] + cities:
        lines.append("Dün [L {}]'nın [L {}] kentinde kar yağdı.".format(*pair))
    lines += [f"[L {a}] ile [L {b}] arasında yol var." for a in TOWNS for b in TOWNS if a < b]
    return [parse(line) for line in lines]


@pytest.fixture(scope="session")
def biographies():
    frame = "[P {}] bir ressamdır. [D 1950]'de [L {}]'da doğdu. Sonra [L Paris]'e yerleşti."
    return [parse(frame.format(*pair)) for pair in zip(PEOPLE, TOWNS, strict=True)]


@pytest.fixture
def jsonl(tmp_path):
    def write(docs, name="tagged.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(doc.to_dict()) + "\n" for doc in docs), "utf-8")
        return path

    return write
