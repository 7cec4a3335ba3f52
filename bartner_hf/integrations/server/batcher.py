"""Runs one batch at a time. What arrives meanwhile becomes the next batch, so a lone request never waits."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from fastapi.concurrency import run_in_threadpool

BATCH_CHARACTERS = 20_000

Step = Callable[[Sequence[Any]], list[Any]]
Answer = asyncio.Future[list[Any]]


class _Request(NamedTuple):
    step: Step
    items: Sequence[Any]
    characters: int
    answer: Answer


class Batcher:
    """`run` is called in a thread, with a step and the items of a batch. It must give one result for each."""

    def __init__(self, run: Callable[[Step, Sequence[Any]], list[Any]]) -> None:
        self._run = run
        self._waiting: list[_Request] = []
        self._worker: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        """A request whose answer has been cancelled waits no longer."""
        self._waiting = [request for request in self._waiting if not request.answer.done()]
        return len(self._waiting)

    def submit(self, step: Step, items: Sequence[Any], characters: int) -> Answer:
        self._waiting.append(_Request(step, items, characters, answer := asyncio.get_running_loop().create_future()))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        """Takes the oldest request, and those with an equal step until the batch is full."""
        while len(self):
            waiting, self._waiting, batch, room = self._waiting, [], list[_Request](), BATCH_CHARACTERS
            for request in waiting:
                joins = room > 0 and request.step == waiting[0].step
                (batch if joins else self._waiting).append(request)
                room -= joins * request.characters
            await self._answer(batch)

    async def _answer(self, batch: list[_Request]) -> None:
        items = [item for request in batch for item in request.items]
        try:
            results = iter(await run_in_threadpool(self._run, batch[0].step, items))
        except Exception as error:
            for request in (each for each in batch if not each.answer.done()):
                if len(batch) > 1:  # only the request that is at fault may fail
                    await self._answer([request])
                else:
                    request.answer.set_exception(error)
            return
        for request in batch:
            own = list(islice(results, len(request.items)))
            if not request.answer.done():
                request.answer.set_result(own)
