"""The service's routes, as an ASGI application."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from turkner import __version__
from turkner.formats.pdf.pages import PdfError
from turkner.formats.rows import json_lines
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor
from turkner.text.highlight import STYLE
from turkner.web import records
from turkner.web.answers import Answers, Record, pdf_text
from turkner.web.batching import Batcher
from turkner.web.bodies import MAX_PDF_BYTES, Texts, read_body, read_texts
from turkner.web.guard import LOOPBACK_NAMES, HostGuard

_STATIC = Path(__file__).with_name("static")
_JSON = "application/json"
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_REQUEST = {"required": True, "content": {_JSON: {"schema": Texts.model_json_schema()}}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": records.Refusal, "description": "The body is not UTF-8 JSON."},
    413: {"model": records.Refusal, "description": "The request is too large."},
    422: {"model": records.Refusal, "description": "The JSON has the wrong shape."},
}
_WARM_UP = "Ayşe Kaya 1990'da İzmir'de doğdu. slm yarin ankaraya gidiyom"


def create_app(
    tagger: Tagger, extractor: Extractor, hosts: Collection[str] | None = LOOPBACK_NAMES
) -> FastAPI:
    """The page and the API. It answers only under the names in `hosts`; None allows any."""
    app: FastAPI = FastAPIOffline(
        title="turkner",
        version=__version__,
        summary="Names and relations in Turkish as people write it.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )
    if hosts is not None:
        app.add_middleware(HostGuard, hosts=hosts)
    answers = Answers(tagger, extractor)
    answers.inspect([_WARM_UP])  # builds the lazy tables before the first caller waits for them
    short_lane, long_lane = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def add_text_route(work: Callable[[list[str]], list[Record]], summary: str, shape: Any) -> None:
        batcher = Batcher(
            lambda texts: [json_lines([record]) for record in work(texts)], short_lane, long_lane
        )

        async def answer(request: Request) -> Response:
            asked = await read_texts(request)
            lines = await batcher(asked.as_list())
            if asked.text is not None:
                return Response(lines[0], media_type=_JSON)
            return Response(b"[%b]\n" % b",".join(map(bytes.rstrip, lines)), media_type=_JSON)

        app.post(
            f"/api/{work.__name__}",
            operation_id=work.__name__,
            summary=summary,
            include_in_schema=shape is not None,
            response_model=shape and shape | list[shape],
            responses=_REFUSALS,
            openapi_extra={"requestBody": _REQUEST},
        )(answer)

    add_text_route(answers.tag, "Find entities", records.Tagged)
    add_text_route(answers.normalize, "Turn tweet spelling into standard", records.Normalized)
    add_text_route(answers.relations, "Find entities and their relations", records.Related)
    add_text_route(answers.inspect, "For the page", None)

    @app.get("/api/health", operation_id="health", summary="Check that the service is up")
    @app.get("/health", include_in_schema=False)
    async def health() -> records.Health:
        return records.Health(status="ok", version=__version__, labels=list(tagger.labels))

    @app.post("/api/pdf", include_in_schema=False)
    async def pdf(request: Request) -> Response:
        data = await read_body(request, MAX_PDF_BYTES)
        try:
            record = await asyncio.get_running_loop().run_in_executor(long_lane, pdf_text, data)
        except PdfError as error:
            return JSONResponse({"detail": str(error), "cause": error.cause}, 422)
        return Response(json_lines([record]), media_type=_JSON)

    markup = (_STATIC / "index.html").read_bytes()

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return HTMLResponse(markup, headers=_PAGE_HEADERS)

    @app.get("/highlight.css", include_in_schema=False)
    async def highlight_style() -> Response:
        return Response(STYLE, media_type="text/css")

    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
