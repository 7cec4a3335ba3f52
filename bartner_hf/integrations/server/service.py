"""What every route that tags goes through: the key, the limits and the queue."""

import asyncio
import logging
import secrets
import traceback
from base64 import b64decode
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeVar

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from ...files.batches import batched
from ...limits import ServerLimits
from ...model.entities import Document
from ...model.errors import BartNerError
from ...model.options import Options
from .batcher import BATCH_CHARACTERS, Answer, Batcher, Step
from .metrics import Metrics

LOG = logging.getLogger("uvicorn.error")

T = TypeVar("T")


@dataclass(frozen=True)
class Tagging:
    """A step that equals another with the same options, so that their requests share a batch."""

    ner: Any
    options: Options
    later_steps: Sequence[Step] = ()

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        return reduce(lambda tagged, step: step(tagged), self.later_steps, self.ner.tag(documents, self.options))


class Service:
    def __init__(self, ner: Any, limits: ServerLimits, api_key: str | None) -> None:
        self.ner, self.limits, self._api_key, self.metrics = ner, limits, (api_key or "").strip(), Metrics()
        # A text cannot be cut without changing its entities, so those longer than a batch run beside the others.
        self._short, self._long, self._files = self._batchers = [Batcher(self._run) for _ in range(3)]
        self.metrics.queue.set_function(lambda: sum(map(len, self._batchers)))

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

    def check_count(self, count: int) -> None:
        if count > self.limits.max_texts:
            raise HTTPException(413, f"the request has {count:,} texts and the limit is {self.limits.max_texts:,}")

    async def run(self, request: Request, step: Step, documents: Sequence[Document]) -> list[Document]:
        """A batch at a time, so that other requests get their turn, and the rest is dropped if the client leaves."""
        self._check_room()
        results = []
        for batch in batched(documents, (lambda document: len(document.text), BATCH_CHARACTERS)):
            batcher = self._long if len(batch[-1].text) > BATCH_CHARACTERS else self._short
            results += await _unless_left(request, batcher.submit(step, batch, sum(len(each.text) for each in batch)))
        return results

    async def run_alone(self, request: Request, work: Callable[[], T]) -> T:
        """Work on files, one request's at a time, since a file can take far more memory than its bytes."""
        self._check_room()
        return (await _unless_left(request, self._files.submit(lambda _: [work()], [None], 0)))[0]

    def _check_room(self) -> None:
        if sum(map(len, self._batchers)) >= self.limits.max_queue:
            cause = f"{self.limits.max_queue:,} requests are waiting, which is the limit; try again"
            raise HTTPException(429, cause, {"Retry-After": "1"})

    def _run(self, step: Step, items: Sequence[Any]) -> list[Any]:
        if isinstance(items[0], Document):
            self.metrics.batches.observe(len(items))
        try:
            return [result for _, result in zip(items, step(items), strict=True)]
        except (BartNerError, HTTPException):
            raise
        except Exception as error:  # its message could quote the text, so only its place is logged
            LOG.error("%s in the model\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            raise HTTPException(500, f"the model failed with {type(error).__name__}") from None


async def _unless_left(request: Request, answer: Answer) -> list[Any]:
    """The body has been read, so all that can still come from the client is the news that it has left."""
    gone: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        answer.cancel()  # unless it is there
    if answer.cancelled():
        raise ClientDisconnect
    return answer.result()
