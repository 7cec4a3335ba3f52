"""What every route that tags goes through: the key, the limits and the queue."""

import asyncio
import logging
import secrets
import traceback
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from ...files.batches import batched
from ...limits import ServerLimits
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.options import Options
from .batcher import BATCH_CHARACTERS, Batcher
from .metrics import Metrics

LOG = logging.getLogger("uvicorn.error")


class Service:
    def __init__(self, ner: Any, limits: ServerLimits, api_key: str | None) -> None:
        self.ner, self.limits, self._api_key, self.metrics = ner, limits, (api_key or "").strip(), Metrics()
        # A text cannot be cut without changing its entities, so those longer than a batch run beside the others.
        self._short, self._long = Batcher(self._tag), Batcher(self._tag)
        self.metrics.queue.set_function(lambda: len(self._short) + len(self._long))

    def check_key(self, request: Request) -> None:
        """A bearer token, or the password of basic authentication, which is all that Label Studio can send."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        given = token.encode("latin-1") if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = b64decode(token).partition(b":")[2]
        if self._api_key and not secrets.compare_digest(given.strip(), self._api_key.encode()):
            raise HTTPException(401, "send the API key as `Authorization: Bearer KEY`", {"WWW-Authenticate": "Bearer"})

    async def read(self, request: Request, *, is_upload: bool = False) -> bytearray:
        """The body, whatever type its sender says that it has."""
        self.check_key(request)
        most, body = self.limits.max_upload_bytes if is_upload else self.limits.max_body_bytes, bytearray()
        async for piece in request.stream():
            body += piece
            if max(len(body), int(request.headers.get("content-length", 0))) > most:
                raise HTTPException(413, f"the body is over the limit of {most:,} bytes")
        return body.removeprefix(b"\xef\xbb\xbf")

    async def tag(self, request: Request, documents: Sequence[Document], options: Options) -> list[Document]:
        """A batch at a time, so that other requests get their turn, and the rest is dropped if the client leaves."""
        if len(self._short) + len(self._long) >= self.limits.max_queue:
            cause = f"{self.limits.max_queue:,} requests are waiting, which is the limit; try again"
            raise HTTPException(429, cause, {"Retry-After": "1"})
        tagged, gone = [], asyncio.ensure_future(request.receive())
        try:
            for batch in batched(documents, (lambda document: len(document.text), BATCH_CHARACTERS)):
                answer = (self._long if len(batch[-1].text) > BATCH_CHARACTERS else self._short).submit(batch, options)
                await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
                if answer.cancel():
                    raise ClientDisconnect
                tagged += answer.result()
        finally:
            gone.cancel()
        return tagged

    def _tag(self, documents: Sequence[Document], options: Options) -> list[Document]:
        self.metrics.batches.observe(len(documents))
        try:
            return [tagged for _, tagged in zip(documents, self.ner.tag(documents, options), strict=True)]
        except BartNerError:
            raise
        except Exception as error:  # its message could quote the text, so only its place is logged
            LOG.error("%s in the model\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            raise HTTPException(500, f"the model failed with {type(error).__name__}") from None
