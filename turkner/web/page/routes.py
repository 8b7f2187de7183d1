"""The page's requests. The service keeps nothing between them but the models that tabs train."""

import asyncio
from collections.abc import Callable
from functools import cache

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from turkner.errors import InputError
from turkner.formats.rows import json_lines
from turkner.names.joins import Joins
from turkner.names.linking import link_mentions
from turkner.pipeline import Tagger
from turkner.redact.finding.findings import PERSONAL_LABELS
from turkner.relations.extractor import Extractor
from turkner.relations.facts import SYMMETRIC
from turkner.store import tables_bytes
from turkner.web.batching import AbandonedError, Batcher, Lane, cost
from turkner.web.bodies import (
    MAX_JSON_BYTES,
    MAX_UPLOAD_BYTES,
    Shape,
    check_texts,
    parse,
    read_body,
)
from turkner.web.page import adapting, uploads
from turkner.web.page.analysis import analyze
from turkner.web.page.models import TabModels, count_learned, fingerprint, with_more_labels
from turkner.web.page.requests import Inspection, Linking, ModelChoice, Results, Training
from turkner.web.page.workbook import workbook

_FILE = "application/octet-stream"


def _json(record: object) -> Response:
    return Response(json_lines([record]), media_type="application/json")


async def _asked(request: Request, shape: type[Shape]) -> Shape:
    return parse(await read_body(request, MAX_JSON_BYTES), shape)


def page_routes(tagger: Tagger, extractor: Extractor, batcher: Batcher) -> APIRouter:
    router = APIRouter(prefix="/api/page")
    extractor = extractor.for_documents()
    models = TabModels(tagger)
    file_lane = Lane(2)  # two, so that a small file need not wait for a large one
    training_turn = asyncio.Lock()
    identity = cache(lambda: fingerprint(tagger, extractor))

    async def on_files(request: Request, work: Callable[[bytes], Response]) -> Response:
        body = await read_body(request, MAX_UPLOAD_BYTES)
        return await file_lane.run(lambda: work(body), request.is_disconnected)

    @router.post("/status")
    async def status(request: Request) -> Response:
        asked = await _asked(request, ModelChoice)
        return _json(
            {
                "fingerprint": await asyncio.to_thread(identity),
                "labels": tagger.labels,
                "all_labels": tagger.all_labels,
                "personal_labels": PERSONAL_LABELS,
                "symmetric": sorted(SYMMETRIC),
                "has_model": models.renew(asked.model),
            }
        )

    @router.post("/read")
    async def read(
        request: Request, name: str | None = None, encoding: str = "utf-8", field: str | None = None
    ) -> Response:
        try:
            return await on_files(
                request, lambda data: _json(uploads.read_texts(data, name, encoding, field))
            )
        except InputError as error:
            return JSONResponse(uploads.refusal(error, name or ""), 422)

    @router.post("/inspect")
    async def inspect(request: Request) -> Response:
        asked = await _asked(request, Inspection)
        texts = [text.text for text in asked.texts]
        check_texts(texts)
        chosen = with_more_labels(models[asked.model], asked.labels)
        return await batcher.lane(sum(map(cost, texts))).run(
            lambda: _json(analyze(asked.texts, chosen, extractor)), request.is_disconnected
        )

    @router.post("/link")
    async def link(request: Request) -> Response:
        def work(body: bytes) -> Response:
            asked = parse(body, Linking)
            links = link_mentions(dict(asked.mentions), tagger, Joins(apart=asked.apart))
            return _json([links[mention]._asdict() for mention, _ in asked.mentions])

        return await on_files(request, work)

    @router.post("/workbook")
    async def results(request: Request) -> Response:
        return await on_files(
            request, lambda body: Response(workbook(parse(body, Results), tagger), media_type=_FILE)
        )

    @router.post("/train")
    async def train(request: Request) -> Response:
        asked = await _asked(request, Training)
        docs = [record.partly_labelled() for record in asked.records]
        try:
            adapting.check_corrections(docs, tagger.model)
            async with training_turn:
                if await request.is_disconnected():
                    raise AbandonedError
                model = await adapting.adapt(tagger.model, docs, request.is_disconnected)
        except adapting.TooManyCorrectionsError as error:
            return JSONResponse({"cause": "tooMany", "detail": str(error)}, 413)
        trained = await asyncio.to_thread(tagger.with_model, model)
        learned, total = await file_lane.run(
            lambda: count_learned(trained, docs), request.is_disconnected
        )
        models.drop(asked.model)
        key = models.add(trained)
        labels = trained.all_labels
        return _json({"id": key, "labels": labels, "learned": learned, "corrections": total})

    @router.post("/model")
    async def model_file(request: Request) -> Response:
        key = (await _asked(request, ModelChoice)).model
        model = models[key or ""].model
        return await file_lane.run(
            lambda: Response(tables_bytes("tagger", model.to_tables()), media_type=_FILE),
            request.is_disconnected,
        )

    @router.post("/forget")
    async def forget(request: Request) -> Response:
        models.drop((await _asked(request, ModelChoice)).model)
        return Response(status_code=204)

    return router
