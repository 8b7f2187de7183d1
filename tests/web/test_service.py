import json
import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi.testclient import TestClient

from turkner.relations.extractor import load_extractor
from turkner.web import records
from turkner.web.app import create_app
from turkner.web.bodies import MAX_CHARACTERS, MAX_JSON_BYTES, MAX_TEXTS
from turkner.web.page.models import fingerprint

TEXTS = ["🎉 Orhan Pamuk 1952'de İstanbul'da doğdu.", "", "slm yarin izmire gidiyom, 50 tl ver"]


@pytest.fixture
def client(url):
    with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "command", "shape"),
    [
        ("tag", ["tag"], records.Tagged),
        ("normalize", ["normalize"], records.Normalized),
        ("relations", ["relations", "extract"], records.Related),
    ],
)
def test_answers_are_the_commands_records_and_as_described(client, run, path, command, shape):
    output = run(*command, "--format", "jsonl", stdin="\n".join(TEXTS)).stdout
    expected = [json.loads(line) for line in output.splitlines()]
    assert client.post(f"/api/{path}", json={"texts": TEXTS}).json() == expected
    assert client.post(f"/api/{path}", json={"text": TEXTS[0]}).json() == expected[0]
    assert client.post(f"/api/{path}", json={"texts": []}).json() == []
    assert [shape(**record).model_dump(exclude_unset=True) for record in expected] == expected
    assert "requestBody" in client.get("/openapi.json").json()["paths"][f"/api/{path}"]["post"]


def test_health(client):
    assert client.get("/health").json() == client.get("/api/health").json()
    assert client.get("/health").json()["status"] == "ok"


def test_json_is_taken_as_curl_and_windows_send_it(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = '\ufeff{"text": "Dün İzmir\'e gittim."}'.encode()
    assert client.post("/api/tag", content=body, headers=form).json()["entities"][0]["start"] == 4


BAD_BODIES = {
    "empty": (b"", 400, "Invalid JSON"),
    "cut": (b'{"text": "a"', 400, "Invalid JSON"),
    "cp1254": ('{"text": "ş"}'.encode("cp1254"), 400, "UTF-8"),
    "nested": (b"[" * 100_000, 400, "Invalid JSON"),
    "array": (b'["a"]', 422, "should be an object"),
    "neither": (b"{}", 422, "exactly one"),
    "both": (b'{"text": "a", "texts": ["b"]}', 422, "exactly one"),
    "number": (b'{"text": 5}', 422, "text: Input should be a valid string"),
    "null item": (b'{"texts": ["a", null]}', 422, "texts.1"),
    "path": (b'{"text": "a", "model": "my.model"}', 422, "model: Extra inputs"),
    "label": (b'{"text": "a", "labels": "PERSONN"}', 422, "not a label"),
    "day": (b'{"text": "a", "today": "soon"}', 422, "soon"),
    "many": (json.dumps({"texts": [""] * (MAX_TEXTS + 1)}), 413, "10,000 texts"),
    "long": (json.dumps({"text": "a" * (MAX_CHARACTERS + 1)}), 413, "characters"),
    "huge": (b" " * (MAX_JSON_BYTES + 1), 413, "bytes"),
    "huge in chunks": ([b" " * MAX_JSON_BYTES, b" "], 413, "bytes"),
}


@pytest.mark.parametrize(("body", "status", "cause"), BAD_BODIES.values(), ids=BAD_BODIES)
def test_bad_requests_are_told_why(client, body, status, cause):
    response = client.post("/api/tag", content=body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_client_that_hangs_up_midway_does_no_harm(client):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(
            b"POST /api/tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        )
    assert client.get("/health").status_code == 200


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "LOCALHOST:8000", 200),
        ("Host", "[::1]:8000", 200),
        ("Host", "[::1]", 200),
        ("Host", "ner.test", 200),
        ("Origin", "https://ner.test", 200),
        ("Host", "other.test", 403),
        ("Host", "localhost.other.test:8000", 403),
        ("Origin", "http://other.test", 403),
        ("Origin", "null", 403),
    ],
)
def test_only_this_machines_names_are_answered(client, header, value, status):
    assert client.post("/api/tag", json={"text": ""}, headers={header: value}).status_code == status


def test_nothing_outside_the_static_folder_is_served(client):
    assert client.get("/static/page.js").status_code == 200
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_concurrent_callers_get_their_own_answers(client, tagger):
    texts = [f"Ayşe {n} lira ile İzmir'e gitti." for n in range(100)]
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(lambda text: client.post("/api/tag", json={"text": text}).json(), texts)
        assert list(answers) == [doc.to_dict() for doc in tagger.batch(texts)]


def test_a_taken_port_is_a_one_line_error(run, client):
    result = run("serve", "--port", client.base_url.port)
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "in use" in result.stderr and "--port" in result.stderr


def test_a_request_chooses_its_labels_and_its_day(client):
    text = "Ayşe Kaya yarın 0532 123 45 67 numarasından arayacak."
    asked = [None, "PHONE", ["relative_date", "person"]] * 10

    def found(labels):
        body = {"text": text, "labels": labels, "today": "2025-03-14"}
        entities = client.post("/api/tag", json=body).json()["entities"]
        return [entity.get("name") or entity["value"] for entity in entities]

    with ThreadPoolExecutor(8) as pool:
        expected = [["Ayşe Kaya"], ["+905321234567"], ["Ayşe Kaya", "2025-03-15"]]
        assert list(pool.map(found, asked)) == expected * 10
    assert "PHONE" in client.get("/health").json()["all_labels"]


def test_half_an_emoji_fails_nothing_and_shifts_nothing(client):
    texts = ["\ud83d İzmir'e gittim", "🎉\ude00 \\ud83d", "\ud83d\ud83d"]
    first, *others = client.post("/api/tag", content=json.dumps({"texts": texts})).json()
    assert (first["text"][0], first["entities"][0]["start"]) == ("\ufffd", 2)
    assert [record["text"] for record in others] == ["🎉\ufffd \\ud83d", "\ufffd\ufffd"]


def test_a_redacted_copy_quotes_nothing_that_it_hid(client):
    text = "Ayşe Kaya dün İzmir'e gitti, numarası 0532 123 45 67."
    response = client.post("/api/redact", json={"text": text})
    assert "İzmir" in response.text and "Kaya" not in response.text and "0532" not in response.text
    assert records.Redacted(**response.json()).model_dump(exclude_unset=True) == response.json()
    options = {"style": "mask", "hide": ["LOCATION"], "keep": "PHONE", "hide_names": ["numarası"]}
    copy = client.post("/api/redact", json={"text": text, **options}).json()["text"]
    assert len(copy) == len(text) and "0532" in copy and "İzmir" not in copy
    assert client.post("/api/redact", json={"text": text, "hide": "NONE"}).status_code == 422


def test_a_key_is_carried_on_and_restores_a_reply(client):
    first = client.post("/api/redact", json={"text": "Ayşe Kaya aradı.", "key": True}).json()
    request = {"text": "Ali Demir, Ayşe Kaya'yı gördü.", "key": first["key"]}
    second = client.post("/api/redact", json=request).json()
    assert second["text"].startswith("[KİŞİ-2], [KİŞİ-1]")
    request = {"text": "[KİŞİ-1] ve [KİŞİ-2]", "key": second["key"]}
    assert client.post("/api/restore", json=request).json() == {"text": "Ayşe Kaya ve Ali Demir"}
    assert client.post("/api/restore", json={"text": "a", "key": {}}).status_code == 422


def test_media_types_do_not_come_from_the_system(tagger):
    mimetypes.add_type("text/plain", ".js")  # as many a Windows registry has it
    client = TestClient(create_app(tagger, load_extractor(), None))
    for path in ("/static/page.js", "/static-offline-docs/swagger-ui-bundle.js"):
        assert client.get(path).headers["content-type"].startswith("text/javascript")


ADVICE = {
    "a.txt": ("ş".encode("cp1254"), "undecodable", ""),
    "b.txt": ("Ayşe geldi".encode("utf-16-be"), "undecodable", "utf-16-be"),
    "c.txt": (b"%PDF-1.4", "rename", ".pdf"),
    "d.txt": (b"<!doctype html><p>a", "rename", ".html"),
    "e.txt": (b"1\n00:00:05,000 --> 00:00:07,000\na", "rename", ".srt"),
    "f.txt": (b"{\\rtf1", "saveAs", ".docx"),
    "g.txt": (b"\0\0\0\xff\xfe\xfd" + b"x" * 40, "binary", ""),
    "h.txt": (b" \n", "empty", ""),
    "i.txt": (b"a\n" * 50_001, "long", ""),
    "a.doc": (b"", "saveAs", ".docx"),
    "a.xls": (b"", "saveAs", ".xlsx"),
    "a.pptx": (b"", "saveAs", "PDF"),
    "a.docx": (b"PK", "damaged", ""),
    "b.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "saveAs", ".docx"),
    "a.pdf": (b"nothing", "damaged", ""),
    "a.zip": (b"", "archive", ""),
    "a.xml": (b"", "markup", ""),
    "a.jpg": (b"", "picture", ""),
    "a.mp3": (b"", "recording", ""),
    "a.jsonl": (b'{"body": "a"}', "noField", "'body'"),
    "b.jsonl": (b'{"text": 5}', "note", "line 1: has no text in 'text'; make it a string"),
}


@pytest.mark.parametrize("name", ADVICE)
def test_a_file_that_cannot_be_read_gets_advice_that_fits_it(client, name):
    data, cause, detail = ADVICE[name]
    response = client.post("/api/page/read", params={"name": name}, content=data)
    assert (response.status_code, response.json()) == (422, {"cause": cause, "detail": detail})
    assert f" {cause}: [" in client.get("/static/strings.js").text


LONG = "Ünlü yazar, " + "uzun yıllar boyunca çalıştığı gazetede, " * 2 + "bir roman yazdı."
KINDS_OF_TEXT = {
    "paragraphs": ("Ali Kaya bir yazardır.\n\nİzmir'de doğdu.", 1),
    "an article without blank lines": (f"{LONG} Sonra durdu.\n{LONG}", 1),
    "sentences a line": ("Ali Kaya geldi.\nİzmir'de doğdu.", 2),
    "long tweets": (f"@ali {LONG}\n#kitap {LONG}", 2),
    "spaced tweets": ("ali geldi\n\nizmirde dogdu", 2),
}


@pytest.mark.parametrize(("text", "count"), KINDS_OF_TEXT.values(), ids=KINDS_OF_TEXT)
def test_pasted_lines_are_one_document_or_texts_of_their_own(client, text, count):
    assert len(client.post("/api/page/read", content=text).json()["texts"]) == count


def test_a_long_document_is_read_in_parts_that_keep_their_places(client):
    paragraph = "Bu bir deneme cümlesidir. " * 40
    text = "\n\n".join([paragraph] * 40 + [paragraph * 70])
    parts = client.post("/api/page/read", content=text).json()["texts"]
    assert len(parts) > 2 and max(len(part["text"]) for part in parts) < 65_000
    assert " ".join(part["text"] for part in parts).split() == text.split()
    assert parts[0]["places"][1] == {"line": 3} and parts[-1]["places"][-1] == {"line": 81}


def test_a_restart_with_the_same_model_is_no_change(client, tagger):
    extractor = load_extractor()
    extractor(tagger(TEXTS[0]))  # fills caches
    served = client.post("/api/page/status", json={}).json()["fingerprint"]
    assert served == fingerprint(tagger, extractor)
    assert served != fingerprint(tagger.with_labels("all"), extractor)


def test_training_is_bounded_and_a_model_is_only_for_its_key(client):
    def record(label, text="ab"):
        return {"text": text, "entities": [{"start": 0, "end": 2, "label": label}]}

    for records_ in ([record("A", "ab " * 70_000)], [record(f"L{n}") for n in range(13)]):
        assert client.post("/api/page/train", json={"records": records_}).status_code == 413
    assert client.post("/api/page/train", json={"records": [record("A", "a")]}).status_code == 422
    for path in ("inspect", "model"):
        assert client.post(f"/api/page/{path}", json={"model": "x", "texts": []}).status_code == 410
