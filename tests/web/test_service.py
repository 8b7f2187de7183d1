import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from turkner.web import records
from turkner.web.batching import SHORT_CHARACTERS, Batcher
from turkner.web.bodies import MAX_CHARACTERS, MAX_JSON_BYTES, MAX_TEXTS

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
    "half an emoji": (b'{"text": "\\ud83d"}', 400, "Invalid JSON"),
    "nested": (b"[" * 100_000, 400, "Invalid JSON"),
    "array": (b'["a"]', 422, "should be an object"),
    "neither": (b"{}", 422, "exactly one"),
    "both": (b'{"text": "a", "texts": ["b"]}', 422, "exactly one"),
    "number": (b'{"text": 5}', 422, "text: Input should be a valid string"),
    "null item": (b'{"texts": ["a", null]}', 422, "texts.1"),
    "path": (b'{"text": "a", "model": "my.model"}', 422, "model: Extra inputs"),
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
    assert "--port" in result.stderr


def test_short_requests_share_a_batch_pass_a_long_one_and_fail_alone():
    batches, long_may_end = [], threading.Event()

    def work(texts):
        if len(texts[0]) > SHORT_CHARACTERS:
            long_may_end.wait(60)
        else:
            batches.append(texts)
        return [b"%d" % int(text) if len(text) < 9 else b"long" for text in texts]

    async def call():
        with ThreadPoolExecutor(1) as short_lane, ThreadPoolExecutor(1) as long_lane:
            batcher = Batcher(work, short_lane, long_lane)
            long = asyncio.create_task(batcher(["x" * (SHORT_CHARACTERS + 1)]))
            requests = [["1", "2"], ["bad"], ["3"]]
            answers = await asyncio.gather(*map(batcher, requests), return_exceptions=True)
            assert not long.done()
            long_may_end.set()
            return *answers, await long

    first, bad, last, long = asyncio.run(call())
    assert batches[0] == ["1", "2", "bad", "3"]
    assert (first, type(bad), last, long) == ([b"1", b"2"], ValueError, [b"3"], [b"long"])
