import json

from playwright.sync_api import expect

import turkner
from turkner.formats.corpus import read_corpus

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."
WENT = "Bugün 🎉🎉 mavi kapı'ya gittik."


def corrected(user):
    """Each sentence of the download, with its labelled and its removed words."""
    docs = read_corpus(user.download("#download-corrections"), standardize=False)
    assert all(doc.meta["complete"] is False for doc in docs)
    return [
        (
            doc.text,
            [(entity.text, entity.label) for entity in doc.entities],
            [doc.text[span["start"] : span["end"]] for span in doc.meta.get("not_entities", ())],
        )
        for doc in docs
    ]


def test_a_rough_selection_takes_a_label_of_ones_own(page, user):
    user.analyze(f"Hava 🥶 soğuktu. {WENT} Sonra döndük.\n\n{BORN}")
    user.drag_over("avi kapı'y")
    user.label_as_new("mekân adı")
    user.click("#documents mark", "1952")
    assert page.locator("#labels [data-label=MEKÂN_ADI]").is_visible()
    user.click("#remove")
    assert corrected(user) == [(WENT, [("mavi kapı", "MEKÂN_ADI")], []), (BORN, [], ["1952"])]


def test_a_drag_may_start_on_an_entitys_first_letter(page, user):
    user.analyze(f"Bence {BORN}")
    user.drag_over("Orhan")
    assert page.text_content("#chosen") == "Orhan"
    user.press("Escape")
    user.drag_over("İstanbul'da doğdu")
    user.press("3")
    assert ("İstanbul'da doğdu", "ORGANIZATION") in user.marks()


def test_corrections_survive_edits_other_texts_and_a_reload(page, user):
    user.analyze(BORN)
    user.click("#documents mark", "İstanbul")
    user.press("3")
    edited = "Ünlü yazar " + BORN.replace("doğdu", "dünyaya geldi")
    user.analyze(f"Yeni bir cümle. {edited}")
    assert ("İstanbul", "ORGANIZATION") in user.marks()
    user.click("#documents mark", "İstanbul")
    user.press("1")
    user.analyze("Başka bir metin.")
    page.reload()
    user.wait()
    assert corrected(user) == [(edited, [("İstanbul", "PERSON")], [])]
    assert user.texts("#corrections li") == [edited]

    user.press("Control+z")
    assert page.text_content("#toast") == "Undone: İstanbul → Person"
    assert page.input_value("#text") == "Başka bir metin."
    user.analyze(edited)
    assert ("İstanbul", "ORGANIZATION") in user.marks()
    user.click("#redo")
    assert ("İstanbul", "PERSON") in user.marks()
    user.click("#corrections button")
    assert ("İstanbul", "LOCATION") in user.marks()


def test_control_z_undoes_a_correction_and_not_the_typing(page, user):
    page.click("#text")
    page.keyboard.type("Orhan Pamuk geldi.")
    user.press("Control+Enter")
    user.click("#documents mark")
    user.press("Delete")
    assert user.marks() == []
    user.press("Control+z", "Control+z")
    assert user.marks() == [("Orhan Pamuk", "PERSON")]
    assert page.input_value("#text") == "Orhan Pamuk geldi."
    user.press("Control+Shift+Z")
    assert user.marks() == []


def test_a_name_across_a_sentence_break_is_downloaded_once(user):
    user.analyze("Ali Kaya geldi. Evet. Hayır adlı oyunu izledi.")
    user.drag_over("oyunu")
    user.press("2")
    user.drag_over("Evet. Hayır")
    user.press("3")
    labelled = [("Evet. Hayır", "ORGANIZATION"), ("oyunu", "LOCATION")]
    assert corrected(user) == [("Evet. Hayır adlı oyunu izledi.", labelled, [])]


def test_one_button_clears_what_the_browser_keeps(page, user):
    user.analyze(BORN)
    user.click("#documents mark")
    user.press("0")
    page.once("dialog", lambda dialog: dialog.accept())
    user.click("#clear")
    page.reload()
    user.wait()
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert page.input_value("#text") == "" and "Pamuk" not in page.text_content("body")


def test_a_correction_applies_to_every_mention_and_keeps_name_and_value(page, user):
    user.analyze("Ankara'da 50 TL ödedim. Ankara Üniversitesi kapalı.\n\nyarin ankaraya gidiyom")
    user.drop({"b.txt": "Dün Ankara çok soğuktu."})
    user.click("#documents mark", "Ankara")
    user.press("a", "3")
    user.click("#documents mark", "50 TL")
    user.label_as_new("price")
    lines = user.download("#download").read_text("utf-8").splitlines()
    entities = [entity for line in lines for entity in json.loads(line)["entities"]]
    marked = [
        (e["text"], e["label"], e.get("name") or e["value"]) for e in entities if "score" not in e
    ]
    assert marked == [
        ("Ankara", "ORGANIZATION", "Ankara"),
        ("50 TL", "PRICE", {"amount": 50, "currency": "TRY"}),
        ("ankaraya", "ORGANIZATION", "Ankara"),
        ("Ankara", "ORGANIZATION", "Ankara"),
    ]
    assert ("Ankara Üniversitesi", "ORGANIZATION") in user.marks()


def test_a_name_that_the_user_marks_is_redacted(page, user):
    user.analyze("Dün pembe masa aradı.")
    user.drag_over("pembe masa")
    user.press("1")
    user.click("#view-redacted")
    assert "masa" not in page.text_content("#redacted") and "aradı" in page.text_content(
        "#redacted"
    )


def test_the_keyboard_goes_into_the_panel_and_back(page, user):
    user.analyze(BORN)
    page.focus("#spelling")
    user.press("Tab")
    assert user.texts(":focus") == ["Orhan Pamuk"]
    user.press("ArrowRight", "ArrowRight", "Enter", "Tab")
    assert user.texts("#labels :focus") == ["Person"]
    user.press("Escape")
    assert user.texts("#documents :focus") == ["İstanbul"]
    user.press("Enter", "3")
    assert page.get_attribute("#documents :focus", "data-label") == "ORGANIZATION"
    page.locator("#entities button").first.focus()
    user.press("Enter", "Escape")
    assert page.locator("#entities :focus").count() == 1


def test_correct_train_and_see_the_result(page, user, url, server_folder):
    taught = ["Dün zımbırtı paketi aldım.", "Evde zımbırtı paketi çekmiyor."]
    removed, unseen = "Bu hafta Ankara çok soğuk.", "Annem de zımbırtı paketi kullanıyor."
    user.analyze("\n\n".join([*taught, removed, unseen, BORN]))
    user.drag_over("zımbırtı paketi")
    user.label_as_new("tarife")
    user.drag_over("zımbırtı paketi", 1)
    user.click("#labels [data-label=TARIFE]")
    user.click("#documents mark", "Ankara")
    user.press("Delete")
    assert user.marks().count(("zımbırtı paketi", "TARIFE")) == 2
    user.click("#train")
    assert "learned 3 of 3" in page.text_content("#training")
    page.reload()
    user.wait()
    user.press("Control+z", "Control+z", "Control+z")  # what is left is the model's own work
    assert user.marks().count(("zımbırtı paketi", "TARIFE")) == 3
    assert "Ankara" not in dict(user.marks()) and ("Orhan Pamuk", "PERSON") in user.marks()

    mine = turkner.load(user.download("#download-model"))
    assert [entity.label for entity in mine(unseen).entities] == ["TARIFE"]
    assert not mine(removed).entities
    assert list(server_folder.iterdir()) == []
    other_tab = page.context.new_page()
    other_tab.goto(url)
    type(user)(other_tab).analyze(f"{unseen} {removed}")
    assert other_tab.locator("#documents mark").all_text_contents() == ["Ankara"]
    page.bring_to_front()
    user.click("#untrain")
    assert "TARIFE" not in dict(user.marks()).values()


def test_an_open_tab_notices_a_restart_with_another_model(page, user, serving, tmp_path):
    (tmp_path / "names.csv").write_text("name,label\nTurbonet,TARIFE\n", "utf-8")
    with serving() as address:
        page.goto(address)
        user.analyze("Dün Turbonet aldım.")
        assert "Turbonet" in page.text_content("#documents")
        assert "TARIFE" not in dict(user.marks()).values()
    with serving("--port", address.rpartition(":")[2], "--names", tmp_path / "names.csv"):
        expect(page.locator("#messages")).to_contain_text("restarted with another model")
        expect(page.locator("#documents [data-label=TARIFE]")).to_have_text("Turbonet")
        page.close()
