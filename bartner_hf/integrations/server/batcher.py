"""One thread runs the model. What arrives while it works becomes its next batch, so a lone request never waits."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from ...model.calls import Entities

_BATCH_CHARACTERS = 50_000


class QueueFullError(Exception):
    """As many requests are waiting as the limit allows."""


@dataclass(eq=False)
class _Request:
    texts: list[Any]
    options: str  # as JSON
    characters: int
    answer: asyncio.Future[list[Entities]]


class Batcher:
    """`on_batch` hears how many texts each call of the model had."""

    def __init__(self, ner: Any, max_queue: int, on_batch: Callable[[int], None]) -> None:
        self._ner, self._max_queue, self._on_batch = ner, max_queue, on_batch
        self._waiting: list[_Request] = []
        self._thread = ThreadPoolExecutor(1)
        self._worker: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    async def tag(self, texts: list[Any], options: dict[str, Any]) -> list[Entities]:
        if len(self._waiting) >= self._max_queue:
            raise QueueFullError
        characters = sum(len(text) if isinstance(text, str) else sum(map(len, text)) for text in texts)
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(texts, json.dumps(options), characters, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while self._waiting:
            await self._answer(self._next_batch())

    def _next_batch(self) -> list[_Request]:
        """The oldest request, and those with the same options that fit beside it."""
        first, *others = self._waiting
        batch, room, self._waiting = [first], _BATCH_CHARACTERS - first.characters, []
        for request in others:
            if request.options == first.options and request.characters <= room:
                batch.append(request)
                room -= request.characters
            else:
                self._waiting.append(request)
        return batch

    async def _answer(self, batch: list[_Request]) -> None:
        texts, options = [text for request in batch for text in request.texts], json.loads(batch[0].options)
        try:
            found = iter(await asyncio.wrap_future(self._thread.submit(self._ner, texts, **options)))
        except Exception as error:
            if len(batch) > 1:  # only the request that is at fault may fail
                for request in batch:
                    await self._answer([request])
            elif not batch[0].answer.done():
                batch[0].answer.set_exception(error)
            return
        self._on_batch(len(texts))
        for request in batch:
            own = [next(found) for _ in request.texts]
            if not request.answer.done():
                request.answer.set_result(own)
