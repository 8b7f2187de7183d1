"""Request bodies, read within limits. Whatever is wrong with one is a 4xx that says what."""

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect

MAX_CHARACTERS = 2_000_000
MAX_TEXTS = 10_000
MAX_JSON_BYTES = 8_000_000
MAX_PDF_BYTES = 50_000_000

_USAGE = 'send UTF-8 JSON, either {"text": "..."} or {"texts": ["...", "..."]}'


class Texts(BaseModel):
    """Exactly one of the two fields."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        json_schema_extra={"examples": [{"text": "Orhan Pamuk 1952'de İstanbul'da doğdu."}]},
    )

    text: str | None = Field(None, description="Answered with one record.")
    texts: list[str] | None = Field(
        None, description="Answered with an array of records, in order.", fail_fast=True
    )

    def as_list(self) -> list[str]:
        return (self.texts or []) if self.text is None else [self.text]


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise HTTPException(413, f"the request has over {limit:,} {unit}; send it in parts")


async def read_body(request: Request, limit: int) -> bytes:
    check_size(int(request.headers.get("content-length", 0)), limit, "bytes")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            check_size(len(body), limit, "bytes")
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short; send it again") from None
    return bytes(body)


async def read_texts(request: Request) -> Texts:
    """Takes any Content-Type, since `curl -d` calls JSON a form."""
    body = await read_body(request, MAX_JSON_BYTES)
    try:
        asked = Texts.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, first["loc"]))[:100] or "body"
        status = 400 if first["type"] == "json_invalid" else 422
        raise HTTPException(status, f"{where}: {first['msg']}; {_USAGE}") from None
    if (asked.text is None) == (asked.texts is None):
        raise HTTPException(422, f"body: needs exactly one of text and texts; {_USAGE}")
    texts = asked.as_list()
    check_size(len(texts), MAX_TEXTS, "texts")
    check_size(sum(map(len, texts)), MAX_CHARACTERS, "characters")
    return asked
