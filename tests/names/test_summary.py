import json

from turkner.doc import Doc, Entity
from turkner.formats.texts import TextInput
from turkner.names.linking import link_surnames, linked_names
from turkner.names.summary import summarize
from turkner.scale.summary import summarize_files


def named(label, *names):
    return [Entity(0, len(name), label, name, name=name) for name in names]


def test_a_bare_surname_joins_its_full_name_wherever_it_stands():
    people = named("PERSON", "Aksoy", "Selin Aksoy", "Demir", "S. Aksoy")
    assert link_surnames(people) == ["Selin Aksoy", "Selin Aksoy", "Demir", "Selin Aksoy"]


def test_a_shared_surname_stays_bare():
    names = ["Ali Koç", "Rahmi Koç", "Koç"]
    assert link_surnames(named("PERSON", *names)) == names


def test_only_people_are_linked():
    entities = named("PERSON", "Ali Aydın") + named("LOCATION", "Aydın")
    assert link_surnames(entities) == ["Ali Aydın", "Aydın"]


def test_an_alias_holds_only_under_its_label(namer):
    entities = named("ORGANIZATION", "Fener", "AKP") + named("LOCATION", "Fener", "Antep")
    assert linked_names(entities, namer) == ["Fenerbahçe", "AK Parti", "Fener", "Gaziantep"]


def test_summary_counts_mentions_and_texts(namer):
    price = Entity(0, 5, "MONEY", "50 TL", value={"amount": 50, "currency": "TRY"})
    docs = [
        named("ORGANIZATION", "AKP", "AK Parti") + named("PERSON", "Selin Aksoy", "Aksoy"),
        named("ORGANIZATION", "Adalet ve Kalkınma Partisi") + named("PERSON", "Aksoy"),
        [price, Entity(0, 4, "DATE", "Cuma"), Entity(0, 4, "DATE", "cuma")],
    ]
    rows = summarize((Doc("", entities) for entities in docs), namer)
    assert rows == [
        ("AK Parti", "ORGANIZATION", 3, 2),
        ("Selin Aksoy", "PERSON", 3, 2),
        ("cuma", "DATE", 2, 1),
        ("50 TRY", "MONEY", 1, 1),
    ]
    assert summarize((Doc("", entities) for entities in reversed(docs)), namer) == rows


def test_the_command_lists_names_before_dates_and_keeps_the_top(run, tmp_path):
    text = "3 Mart 2025'te AKP açıklama yaptı.\n3 Mart 2025'te Ankara'da 50 TL ödedi.\n" * 2
    (tmp_path / "joins.csv").write_text("AK Parti,İktidar Partisi\n", "utf-8")
    options = "--summary", "--top", 3, "--joins", tmp_path / "joins.csv", "-f", "jsonl"
    rows = map(json.loads, run("tag", *options, stdin=text).stdout.splitlines())
    assert [(row["name"], row["count"], row["forms"]) for row in rows] == [
        ("Ankara", 2, ["Ankara"]),
        ("İktidar Partisi", 2, ["AKP"]),
        ("2025-03-03", 4, ["2025-03-03"]),
    ]


def test_a_surname_means_the_bearer_in_its_own_article(tmp_path):
    articles = [
        ["Ayşe Demirkol dün İzmir'de konuştu.", "Demirkol, yolların açıldığını söyledi."],
        ["Mehmet Demirkol dün İzmir'de konuştu.", "Demirkol, maçın zor geçtiğini söyledi."],
    ]
    people = []
    for separator in ("\n\n", "\n"):
        (tmp_path / "a.txt").write_text(separator.join(map("\n".join, articles)), "utf-8")
        summarize_files(TextInput(tmp_path / "a.txt"), tmp_path / "a.jsonl")
        rows = map(json.loads, (tmp_path / "a.jsonl").read_text("utf-8").splitlines())
        people.append({row["name"]: row["count"] for row in rows if row["label"] == "PERSON"})
    assert people == [
        {"Ayşe Demirkol": 2, "Mehmet Demirkol": 2},
        {"Ayşe Demirkol": 1, "Mehmet Demirkol": 1, "Demirkol": 2},
    ]
