"""What every route that tags goes through: the key, the limits and the queue."""

import logging
import secrets
import traceback
from base64 import b64decode
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from ...model.calls import Entities
from ...model.errors import BartNerError
from .batcher import Batcher, QueueFullError
from .limits import Limits
from .metrics import Metrics
from .protocol import cause_of

Body = TypeVar("Body", bound=BaseModel)


class Service:
    def __init__(self, ner: Any, limits: Limits, api_key: str | None) -> None:
        self.limits, self._api_key, self.metrics = limits, api_key, Metrics()
        self._batcher = Batcher(ner, limits.max_queue, self.metrics.batches.observe)
        self.metrics.queue.set_function(lambda: len(self._batcher))

    def check_key(self, request: Request) -> None:
        """A bearer token, or the password of basic authentication, which is all that Label Studio can send."""
        if not self._api_key:
            return
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        given = token.encode("latin-1") if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = b64decode(token).partition(b":")[2]
        if not secrets.compare_digest(given, self._api_key.encode()):
            raise HTTPException(401, "send the API key as `Authorization: Bearer KEY`", {"WWW-Authenticate": "Bearer"})

    async def read(self, request: Request, kind: type[Body]) -> Body:
        """The body as JSON, whatever type its sender says that it has."""
        self.check_key(request)
        most, body = self.limits.max_body_bytes, bytearray()
        too_large = HTTPException(413, f"the body is over the limit of {most:,} bytes")
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        try:
            async for piece in request.stream():
                body += piece
                if len(body) > most:
                    raise too_large
            return kind.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            raise HTTPException(422, cause_of(error)) from None
        except ClientDisconnect:
            raise HTTPException(400, "the body was cut short") from None

    def check_count(self, count: int) -> None:
        if count > self.limits.max_texts:
            raise HTTPException(413, f"the request has {count:,} texts and the limit is {self.limits.max_texts:,}")

    async def tag(self, texts: list[Any], options: dict[str, Any]) -> list[Entities]:
        self.check_count(len(texts))
        try:
            return await self._batcher.tag(texts, options)
        except QueueFullError:
            cause = f"{self.limits.max_queue:,} requests are waiting, which is the limit; try again"
            raise HTTPException(429, cause, {"Retry-After": "1"}) from None
        except BartNerError:
            raise
        except Exception as error:  # its message could quote the text, so only its place is logged
            place = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("uvicorn.error").error("%s in the model\n%s", type(error).__name__, place)
            raise HTTPException(500, f"the model failed with {type(error).__name__}") from None
