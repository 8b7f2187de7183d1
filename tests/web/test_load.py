import asyncio
import threading

import pytest
import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response

from turkner.doc import Doc, Entity
from turkner.web.batching import SHORT_CHARACTERS, AbandonedError, Batcher
from turkner.web.bodies import read_body
from turkner.web.connections import WatchedConnection
from turkner.web.guard import LoadGuard
from turkner.web.page import adapting, models

HEAD = b"POST /%b HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


async def never():
    return False


async def always():
    return True


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def test_short_requests_share_a_batch_pass_a_long_one_and_fail_alone():
    batches, long_may_end = [], threading.Event()

    def work(texts):
        if len(texts[0]) > SHORT_CHARACTERS:
            long_may_end.wait(60)
        else:
            batches.append(texts)
        return [b"%d" % int(text) if len(text) < 9 else b"long" for text in texts]

    async def call():
        batcher = Batcher()
        long = asyncio.create_task(batcher(work, ["x" * (SHORT_CHARACTERS + 1)], never))
        requests = [batcher(work, texts, never) for texts in (["1", "2"], ["bad"], ["3"])]
        answers = await asyncio.gather(*requests, return_exceptions=True)
        assert not long.done()
        long_may_end.set()
        return *answers, await long

    first, bad, last, long = asyncio.run(call())
    assert batches[0] == ["1", "2", "bad", "3"]
    assert (first, type(bad), last, long) == ([b"1", b"2"], ValueError, [b"3"], [b"long"])


def test_a_long_request_stops_when_its_caller_goes():
    done = []

    async def is_gone():
        return bool(done)

    def work(texts):
        done.extend(texts)
        return [b""] * len(texts)

    with pytest.raises(AbandonedError):
        asyncio.run(Batcher()(work, ["x" * 1000] * 2000, is_gone))
    assert 0 < len(done) <= 200


class Impatient(WatchedConnection):
    period = 0.2


def on_a_server(scenario, app):
    """`scenario` is given a way to send bytes on a new connection, and the open connections."""

    async def run():
        server = uvicorn.Server(uvicorn.Config(app, port=0, http=Impatient, log_level="critical"))
        serving = asyncio.create_task(server.serve())
        await until(lambda: server.started)
        writers = []

        async def send(data):
            reader, writer = await asyncio.open_connection(
                *server.servers[0].sockets[0].getsockname()
            )
            writer.write(data)
            writers.append(writer)
            await writer.drain()
            return reader, writer

        try:
            await scenario(send, server.server_state.connections)
        finally:
            for writer in writers:
                writer.transport.abort()
            server.should_exit = True
            await serving

    asyncio.run(run())


@pytest.fixture
def app():
    app, batcher = FastAPI(), Batcher()
    app.state.worked, app.state.read, app.state.may_end = [], [], threading.Event()
    app.add_middleware(LoadGuard, limit=1_000_000)

    def work(texts):
        app.state.worked.append(texts[0][0])
        app.state.may_end.wait(60)
        return [b"done"]

    @app.post("/slow")
    async def slow(request: Request):
        text = (await read_body(request, 10**7)).decode()
        app.state.read.append(request)
        return Response((await batcher(work, [text], request.is_disconnected))[0])

    @app.post("/large")
    async def large():
        return Response(bytes(50_000_000))

    yield app
    app.state.may_end.set()


STALLS = {
    "silent": b"",
    "in the head": b"POST /slow HTTP/1.1\r\nHo",
    "in the body": HEAD % (b"slow", 5000) + b"x" * 2000,
    "never reading": HEAD % (b"large", 0),
}


@pytest.mark.parametrize("data", STALLS.values(), ids=STALLS)
def test_a_stalled_connection_is_dropped(app, data):
    async def scenario(send, connections):
        await send(data)
        await until(lambda: connections)
        await until(lambda: not connections)

    on_a_server(scenario, app)


def test_a_waiting_caller_is_kept_and_one_who_left_is_not_worked_for(app):
    async def scenario(send, connections):
        first, _ = await send(HEAD % (b"slow", 5000) + b"a" * 5000)
        await until(lambda: app.state.worked)
        _, leaving = await send(HEAD % (b"slow", 600_000) + b"b" * 600_000)
        await until(lambda: len(app.state.read) == 2)
        refused, other = await send(HEAD % (b"slow", 600_000) + b"c" * 600_000)
        assert b" 503 " in await refused.readline()
        leaving.close()
        other.close()
        await until(lambda: len(connections) == 1)
        await asyncio.sleep(3 * Impatient.period)
        app.state.may_end.set()
        await first.readuntil(b"done")
        last, _ = await send(HEAD % (b"slow", 5000) + b"d" * 5000)
        await last.readuntil(b"done")

    on_a_server(scenario, app)
    assert app.state.worked == ["a", "d"]


def test_training_ends_with_its_caller_or_its_time(tagger, monkeypatch):
    docs = [Doc("Ali geldi", [Entity(0, 3, "PERSON", "Ali")])]
    monkeypatch.setattr(adapting, "_POLL_SECONDS", 0.001)
    with pytest.raises(AbandonedError):
        asyncio.run(adapting.adapt(tagger.model, docs, always))
    monkeypatch.setattr(adapting, "MAX_SECONDS", 0.01)
    with pytest.raises(adapting.TooManyCorrectionsError, match="seconds"):
        asyncio.run(adapting.adapt(tagger.model, docs, never))


def test_trained_models_are_few_and_expire(monkeypatch):
    async def use():
        held = models.TabModels("served")
        first, second, *_ = (held.add(number) for number in range(models.MAX_MODELS))
        assert (held[None], held[first]) == ("served", 0)
        monkeypatch.setattr(models, "IDLE_SECONDS", 0)
        last = held.add("last")
        await asyncio.sleep(0.01)
        assert not held.renew(second) and held.renew(first)
        with pytest.raises(HTTPException, match="train it again"):
            held[last]

    asyncio.run(use())
