"""`--ray`: a pool of workers runs the step, and this process reads and writes as it would on its own.

So the output, the rejects and carrying on are those of one process, and the workers need neither input nor output.
"""

import os
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning
from .chunks import Chunk
from .ray_cluster import ray_cluster, worker_device
from .tagger import Step

# Small batches gain little from more threads, and each further worker costs a copy of the model.
_CPUS_PER_WORKER = 4
_CHUNKS_PER_WORKER = 3  # so that one has work while the results of a slower one are awaited
_RESTARTS = 3


@dataclass
class StepWorker:
    load: Callable[..., Step]
    settings: dict[str, Any]
    folder: Path
    step: Step | None = None

    def run(self, documents: list[Document]) -> tuple[list[Document], list[str]]:
        """The results, and the warnings, which would stay in this worker's log."""
        with warnings.catch_warnings(record=True, action="always", category=BartNerWarning) as caught:
            if self.step is None:  # not on construction, where an error would reach the user as a dead actor's
                with suppress(OSError):
                    os.chdir(self.folder)
                if (step := self.load(device=worker_device())).settings != self.settings:
                    raise BartNerError("one of the cluster's machines has another model under that name")
                self.step = step
                caught.clear()
            return self.step(documents), [str(each.message) for each in caught if each.category is BartNerWarning]


@dataclass
class Cluster:
    """Without an `address`, a local one."""

    address: str | None = None
    workers: int | None = None
    device: str | None = None

    def run(self, load: Callable[..., Step], settings: dict[str, Any], chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        # Ray tells of a worker's death on standard output, where the rows may be going.
        with redirect_stdout(sys.stderr), ray_cluster(self.address):
            import ray

            count, resources = self._pool([node["Resources"] for node in ray.nodes() if node["Alive"]])
            kind: Any = ray.remote(max_restarts=-1, max_task_retries=_RESTARTS, **resources)(StepWorker)
            workers = cycle([kind.remote(load, settings, Path.cwd()) for _ in range(count)])
            sent = ((chunk, next(workers).run.remote(chunk.documents)) for chunk in chunks)
            waiting = deque(islice(sent, count * _CHUNKS_PER_WORKER))
            while waiting:
                chunk, result = waiting.popleft()
                try:
                    documents, notices = ray.get(result)
                except ray.exceptions.RayError as error:
                    cause = getattr(error, "cause", None)
                    failure = f"Ray failed: {str(error).strip().splitlines()[-1]}"
                    raise BartNerError(cause if isinstance(cause, BartNerError) else failure) from error
                for notice in notices:
                    warnings.warn(notice, BartNerWarning, stacklevel=2)
                yield chunk.with_documents(documents)
                waiting.extend(islice(sent, 1))

    def _pool(self, nodes: list[dict[str, float]]) -> tuple[int, dict[str, Any]]:
        """How many workers there are, and what each reserves."""
        gpus = int(sum(node.get("GPU", 0) for node in nodes)) if self.device != "cpu" else 0
        # Ray also lists GPUs that are not CUDA's, such as Apple's. On other machines, only the worker can tell.
        if gpus and not self.address:
            import torch

            gpus *= torch.cuda.is_available()
        if self.device == "cuda" or gpus:
            if (workers := self.workers or gpus or 1) > gpus and not self.address:
                raise BartNerError(f"{workers} worker(s) need a GPU each, and this machine has {gpus}")
            return workers, {"num_cpus": 1, "num_gpus": 1}
        cpus = [int(node["CPU"]) for node in nodes if node.get("CPU", 0) >= 1] or [1]
        workers = self.workers or sum(max(1, count // _CPUS_PER_WORKER) for count in cpus)
        fitting = (each for each in range(_CPUS_PER_WORKER, 0, -1) if sum(n // each for n in cpus) >= workers)
        return workers, {"num_cpus": next(fitting, 0), "num_gpus": 0}
