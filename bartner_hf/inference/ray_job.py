"""`--ray`: a pool of workers runs the step, and this process reads and writes as it would on its own.

So the output, the rejects and carrying on are those of one process, and the workers need neither input nor output.
"""

import logging
import os
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from ..extras import require
from ..model.entities import Document
from ..model.errors import BartNerError, BartNerWarning, warn
from .chunks import Chunk
from .tagger import Step

# Small batches gain little from more threads, and each further worker costs a copy of the model.
_CPUS_PER_WORKER = 4
_CHUNKS_PER_WORKER = 3  # so that one has work while the results of a slower one are awaited
_RESTARTS = 3
# The first is Ray's default on macOS and Windows, and works on Linux too: a node's address is 127.0.0.1, its servers
# listen there alone, and no route to the internet is probed to find another.
_LOCAL_ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def ray_cluster(address: str | None = None) -> Iterator[None]:
    """Connected to the cluster at `address`, or to a new local one that ends with the block."""
    require("ray", "ray")
    if address and "://" in address:
        raise BartNerError(f"{address}: Ray Client is not supported; use HOST:PORT or auto on a cluster's node")
    import ray

    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    with ExitStack() as stack:
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            if address:
                try:
                    ray.init(address, **quiet)
                except (ConnectionError, ValueError) as error:
                    raise BartNerError(f"no Ray cluster at {address}: {error}") from error
            else:
                stack.enter_context(patch.dict(os.environ, _LOCAL_ENVIRONMENT))
                stack.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))  # read on import
                # With the dashboard and usage statistics off, Ray still starts the dashboard's process, which asks
                # three clouds' metadata addresses where it is. No option stops that, and nothing here needs it.
                stack.enter_context(patch("ray._private.node.Node.start_api_server"))
                try:
                    ray.init("local", include_dashboard=False, **quiet)
                except Exception as error:  # Ray raises that very type when a busy machine starts too slowly
                    raise BartNerError(f"the local Ray cluster did not start: {error}") from error
        yield


def worker_device() -> str | None:
    """The GPU that Ray gave this worker, if torch can use it. Left to itself, a worker would take any that it sees."""
    import ray
    import torch

    if not ray.is_initialized():  # asking for GPUs would start a cluster
        return None
    return "cuda" if ray.get_gpu_ids() and torch.cuda.is_available() else "cpu"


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
        with redirect_stdout(sys.stderr), ray_cluster(self.address), ExitStack() as stack:
            import ray

            count, resources = self._pool([node["Resources"] for node in ray.nodes() if node["Alive"]])
            kind: Any = ray.remote(max_restarts=-1, max_task_retries=_RESTARTS, **resources)(StepWorker)
            workers = [kind.remote(load, settings, Path.cwd()) for _ in range(count)]
            for worker in workers:  # a cluster may outlive the job
                stack.callback(ray.kill, worker)
            sent = ((chunk, each.run.remote(chunk.documents)) for chunk, each in zip(chunks, cycle(workers)))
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
                    warn(notice)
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
