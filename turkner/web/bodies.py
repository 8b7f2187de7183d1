"""Request bodies, read within limits. Whatever is wrong with one is a 4xx that says what."""

import re
from typing import Any, Literal, Self, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from starlette.requests import ClientDisconnect

MAX_CHARACTERS = 2_000_000
MAX_TEXTS = 10_000
MAX_JSON_BYTES = 8_000_000
MAX_UPLOAD_BYTES = 50_000_000
_MOST_NAMES = 10_000
_EAGER_BYTES = 1 << 16  # past this, the server stops reading a connection until it is asked again

_USAGE = 'send UTF-8 JSON, either {"text": "..."} or {"texts": ["...", "..."]}'
# An escaped surrogate pair, or else a lone half as group 1, or else an escaped backslash.
_SURROGATE = re.compile(rb"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][\da-f]{2})|\\\\")
_LABELS = "A list or a comma-separated string, as for `--labels`."


class Texts(BaseModel):
    """Exactly one of `text` and `texts`."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        frozen=True,
        json_schema_extra={"examples": [{"text": "Orhan Pamuk 1952'de İstanbul'da doğdu."}]},
    )

    text: str | None = Field(None, description="Answered with one record.")
    texts: list[str] | None = Field(
        None, description="Answered with an array of records, in order.", fail_fast=True
    )

    def as_list(self) -> list[str]:
        return (self.texts or []) if self.text is None else [self.text]


class TextsToTag(Texts):
    labels: str | tuple[str, ...] | None = Field(None, description=f'{_LABELS} "all" gives all.')
    today: str | None = Field(None, description="The day from which relative dates are counted.")


class TextsToRedact(Texts):
    style: Literal["placeholder", "surrogate", "mask"] = "placeholder"
    hide: str | tuple[str, ...] | None = Field(
        None, description=f"Further labels to hide. {_LABELS}"
    )
    keep: str | tuple[str, ...] | None = Field(None, description="Labels to leave as they are.")
    hide_names: tuple[str, ...] = Field((), description="Always hidden.", max_length=_MOST_NAMES)
    keep_names: tuple[str, ...] = Field((), description="Never hidden.", max_length=_MOST_NAMES)
    key: bool | dict[str, Any] = Field(
        False, description="True adds the key to each record. A key given here is carried on."
    )

    @model_validator(mode="after")
    def _one_text_to_a_key(self) -> Self:
        if isinstance(self.key, dict) and self.texts is not None:
            raise ValueError("a key is carried on by one text at a time")
        return self


class TextsToRestore(Texts):
    key: dict[str, Any] = Field(description="As `/api/redact` gave it.")


Shape = TypeVar("Shape", bound=BaseModel)
TextShape = TypeVar("TextShape", bound=Texts)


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
    if len(body) > _EAGER_BYTES:
        await request.is_disconnected()  # resumes reading, so that a hang-up will be seen
    return bytes(body)


def _without_half_emoji(body: bytes) -> bytes:
    """A program that cuts a string by UTF-16 units sends these. Each becomes U+FFFD."""
    return _SURROGATE.sub(lambda match: rb"\ufffd" if match[1] else match[0], body)


def parse(body: bytes, shape: type[Shape], usage: str = "reload the page") -> Shape:
    body = body.removeprefix(b"\xef\xbb\xbf")
    try:
        return shape.model_validate_json(body)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
    if first["type"] == "json_invalid" and (mended := _without_half_emoji(body)) != body:
        return parse(mended, shape, usage)
    where = ".".join(map(str, first["loc"]))[:100] or "body"
    status = 400 if first["type"] == "json_invalid" else 422
    raise HTTPException(status, f"{where}: {first['msg']}; {usage}")


def check_texts(texts: list[str]) -> None:
    check_size(len(texts), MAX_TEXTS, "texts")
    check_size(sum(map(len, texts)), MAX_CHARACTERS, "characters")


async def read_texts(request: Request, shape: type[TextShape]) -> TextShape:
    """Takes any Content-Type, since `curl -d` calls JSON a form."""
    asked = parse(await read_body(request, MAX_JSON_BYTES), shape, _USAGE)
    if (asked.text is None) == (asked.texts is None):
        raise HTTPException(422, f"body: needs exactly one of text and texts; {_USAGE}")
    check_texts(asked.as_list())
    return asked
