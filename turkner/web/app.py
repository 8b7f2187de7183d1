"""The service as an ASGI application: the API, and the page with its files."""

import mimetypes
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from turkner import __version__
from turkner.errors import InputError
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor
from turkner.text.highlight import STYLE
from turkner.web import records
from turkner.web.answers import Answers, Options, Question, Records
from turkner.web.batching import Batcher
from turkner.web.bodies import Texts, TextsToRedact, TextsToRestore, TextsToTag, read_texts
from turkner.web.guard import LOOPBACK_NAMES, HostGuard, LoadGuard
from turkner.web.page.routes import page_routes

_STATIC = Path(__file__).with_name("static")
_JSON = "application/json"
# Python would take these from the Windows registry, which often calls a script plain text, and a
# browser then refuses to run it. They also serve the files of the OpenAPI view.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": records.Refusal, "description": "The body is not UTF-8 JSON."},
    413: {"model": records.Refusal, "description": "The request is too large."},
    422: {"model": records.Refusal, "description": "The JSON has the wrong shape or a bad option."},
    503: {"model": records.Refusal, "description": "Too many large requests are waiting."},
}
_WARM_UP = "Ayşe Kaya 1990'da İzmir'de doğdu. slm yarin ankaraya gidiyom"


class _FreshFiles(StaticFiles):
    """A browser asks again for each file, or an upgrade would mix old scripts with new ones."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


async def _refuse(request: Request, error: Exception) -> Response:
    return JSONResponse({"detail": str(error)[:1000]}, 422)


def create_app(
    tagger: Tagger, extractor: Extractor, hosts: Collection[str] | None = LOOPBACK_NAMES
) -> FastAPI:
    """The page and the API. It answers only under the names in `hosts`; None allows any."""
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app: FastAPI = FastAPIOffline(
        title="turkner",
        version=__version__,
        summary="Names and relations in Turkish as people write it.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.add_middleware(LoadGuard)
    if hosts is not None:
        app.add_middleware(HostGuard, hosts=hosts)
    app.add_exception_handler(InputError, _refuse)
    answers, batcher = Answers(tagger, extractor), Batcher()
    # The lazy tables are built before the first caller has to wait for them.
    extractor(tagger(_WARM_UP))
    tagger.normalize(_WARM_UP)

    def add_text_route(
        work: Callable[[list[str], Options], Records], asks: type[Options], gives: Any, summary: str
    ) -> None:
        async def answer(request: Request) -> Response:
            asked = await read_texts(request, asks)
            question = Question.of(work, asked)
            lines = await batcher(question, asked.as_list(), request.is_disconnected)
            if asked.text is not None:
                return Response(lines[0], media_type=_JSON)
            return Response(b"[%b]\n" % b",".join(map(bytes.rstrip, lines)), media_type=_JSON)

        body = {"required": True, "content": {_JSON: {"schema": asks.model_json_schema()}}}
        app.post(
            f"/api/{work.__name__}",
            operation_id=work.__name__,
            summary=summary,
            response_model=gives | list[gives],
            responses=_REFUSALS,
            openapi_extra={"requestBody": body},
        )(answer)

    add_text_route(answers.tag, TextsToTag, records.Tagged, "Find entities")
    add_text_route(
        answers.normalize, Texts, records.Normalized, "Turn tweet spelling into standard"
    )
    add_text_route(answers.relations, TextsToTag, records.Related, "Find entities and relations")
    add_text_route(answers.redact, TextsToRedact, records.Redacted, "Take out personal data")
    add_text_route(answers.restore, TextsToRestore, records.Restored, "Put personal data back")
    app.include_router(page_routes(tagger, extractor, batcher), include_in_schema=False)

    @app.get("/api/health", operation_id="health", summary="Check that the service is up")
    @app.get("/health", include_in_schema=False)
    async def health() -> records.Health:
        labels, all_labels = list(tagger.labels), list(tagger.all_labels)
        return records.Health(
            status="ok", version=__version__, labels=labels, all_labels=all_labels
        )

    markup = (_STATIC / "index.html").read_bytes()

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return HTMLResponse(markup, headers=_PAGE_HEADERS)

    @app.get("/highlight.css", include_in_schema=False)
    async def highlight_style() -> Response:
        return Response(STYLE, media_type="text/css")

    app.mount("/static", _FreshFiles(directory=_STATIC))
    return app
