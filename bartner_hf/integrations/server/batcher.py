"""Runs one batch at a time. What arrives meanwhile becomes the next batch, so a lone request never waits."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool

from ...model.entities import Document
from ...model.options import Options

BATCH_CHARACTERS = 20_000

Answer = asyncio.Future[list[Document]]


class _Request(NamedTuple):
    documents: list[Document]
    options: Options
    answer: Answer


class Batcher:
    def __init__(self, tag: Callable[[Sequence[Document], Options], list[Document]]) -> None:
        self._tag = tag
        self._waiting: list[_Request] = []
        self._worker: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        """A request whose answer has been cancelled waits no longer."""
        self._waiting = [request for request in self._waiting if not request.answer.done()]
        return len(self._waiting)

    def submit(self, documents: list[Document], options: Options) -> Answer:
        self._waiting.append(_Request(documents, options, answer := asyncio.get_running_loop().create_future()))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        """Takes the oldest request, and those with the same options until the batch is full."""
        while len(self):
            waiting, self._waiting, batch, room = self._waiting, [], list[_Request](), BATCH_CHARACTERS
            for request in waiting:
                joins = room > 0 and request.options == waiting[0].options
                (batch if joins else self._waiting).append(request)
                room -= joins * sum(len(document.text) for document in request.documents)
            await self._answer(batch)

    async def _answer(self, batch: list[_Request]) -> None:
        documents = [document for request in batch for document in request.documents]
        try:
            results = iter(await run_in_threadpool(self._tag, documents, batch[0].options))
        except Exception as error:
            for request in (each for each in batch if not each.answer.done()):
                if len(batch) > 1:  # only the request that is at fault may fail
                    await self._answer([request])
                else:
                    request.answer.set_exception(error)
            return
        for request in batch:
            own = list(islice(results, len(request.documents)))
            if not request.answer.done():
                request.answer.set_result(own)
