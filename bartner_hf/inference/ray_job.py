"""`bartner tag --ray`: one task on this machine reads chunks, a pool of workers tags them, and they return in order.

The caller writes them as it would its own, so the output, the rejects and carrying on are those of one process, and
the workers need neither the input nor the output.
"""

import logging
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import pyarrow

from ..model.errors import BartNerError, BartNerWarning
from ..starters import is_starter
from .chunks import Chunk, Position, read_chunks
from .inputs import Input
from .ray_cluster import ray_cluster, worker_device
from .tagger import Tagger

# Small batches gain little from more threads, and each further worker costs a copy of the model.
_CPUS_PER_WORKER = 4
_READ_AHEAD_BYTES_PER_WORKER = 32 << 20


def _parcel(work: Callable[[], Chunk | None], notices: list[str]) -> tuple[Chunk | BartNerError | None, pyarrow.Table]:
    """A result or a user's error, and a one-row batch of it with the warnings, which would stay in a worker's log."""
    result: Chunk | BartNerError | None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", BartNerWarning)
        try:
            result = work()
        except BartNerError as error:
            result = error
    notices = notices + [str(each.message) for each in caught if each.category is BartNerWarning]
    return result, pyarrow.table({"parcel": [pickle.dumps((result, notices))]})


def _unpack(batch: pyarrow.Table) -> tuple[Chunk | BartNerError | None, list[str]]:
    return pickle.loads(batch["parcel"][0].as_py())


def _read(_: Any, folder: Path, source: Input, start: Position, batch_size: int) -> Iterator[pyarrow.Table]:
    os.chdir(folder)
    chunks = read_chunks(source, start, batch_size)
    while True:
        result, batch = _parcel(lambda: next(chunks, None), [])
        yield batch
        if not isinstance(result, Chunk):
            return


class ChunkWorker:
    def __init__(self, model: str, fingerprint: str, options: dict[str, Any]) -> None:
        self._tagger: Tagger | None = None
        self._model, self._fingerprint, self._options = model, fingerprint, options

    def __call__(self, batch: pyarrow.Table) -> pyarrow.Table:
        chunk, notices = _unpack(batch)
        return _parcel(lambda: self._loaded().tag_chunk(chunk), notices)[1] if isinstance(chunk, Chunk) else batch

    def _loaded(self) -> Tagger:
        """Not loaded on construction, where an error would reach the user as a dead actor's traceback."""
        if self._tagger is None:
            options: dict[str, Any] = self._options | {"device": self._options["device"] or worker_device()}
            tagger = Tagger(self._model, **options)
            if tagger.fingerprint() != self._fingerprint:
                raise BartNerError(f"{self._model} is another model on one of the cluster's machines")
            self._tagger = tagger
        return self._tagger


class ClusterTagger(Tagger):
    """This process loads the model too, on its CPU, so that a wrong one is told before any cluster starts."""

    def __init__(
        self, model: str, *, address: str | None, workers: int | None, device: str | None, **options: Any
    ) -> None:
        if device not in (None, "cpu", "cuda"):
            raise BartNerError("with --ray, --device is cpu or cuda: Ray gives each worker a GPU of its own")
        super().__init__(model, device="cpu", **options)
        needs_cpu = self.quantize or self.backend
        if needs_cpu and device == "cuda":
            raise BartNerError("--quantize and --backend onnx are for CPUs: leave out --device cuda")
        self._model = str(Path(model).resolve()) if Path(model).exists() and not is_starter(model) else model
        self._address, self._workers, self._device = address, workers, "cpu" if needs_cpu else device

    def tagged_chunks(self, source: Input, start: Position) -> Iterator[Chunk]:
        # Ray tells of a worker's death on standard output, where the rows may be going.
        with redirect_stdout(sys.stderr), ray_cluster(self._address, min_cpus=self._workers or 1):
            from ray.exceptions import RayError

            try:
                for batch in self._plan(source, start).iter_batches(batch_size=1, batch_format="pyarrow"):
                    result, notices = _unpack(batch)
                    for notice in notices:
                        warnings.warn(notice, BartNerWarning, stacklevel=2)
                    if isinstance(result, BartNerError):
                        raise result
                    if result is not None:
                        yield result
            except RayError as error:
                raise BartNerError(f"Ray failed: {str(error).strip().splitlines()[-1]}") from error

    def _plan(self, source: Input, start: Position) -> Any:
        import ray.data

        workers, resources = self._pool([node["Resources"] for node in ray.nodes() if node["Alive"]])
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        dataset: Any = ray.data.from_items([0])
        context = dataset.context
        context.enable_progress_bars = context.print_on_execution_start = False
        context.target_max_block_size = 1  # each chunk is a block, and leaves as soon as it is made
        context.execution_options.preserve_order = True
        limit = workers * _READ_AHEAD_BYTES_PER_WORKER
        context.execution_options.resource_limits = ray.data.ExecutionResources.for_limits(object_store_memory=limit)
        options = self.options | {"device": self._device, "quantize": self.quantize, "backend": self.backend}
        return dataset.map_batches(
            _read,
            fn_args=(Path.cwd(), source, start, self.options["batch_size"]),
            num_cpus=0,
            label_selector={"ray.io/node-id": ray.get_runtime_context().get_node_id()},
        ).map_batches(
            ChunkWorker,
            fn_constructor_args=(self._model, self.fingerprint(), options),
            batch_size=1,
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(size=workers),
            **resources,
        )

    def _pool(self, nodes: list[dict[str, float]]) -> tuple[int, dict[str, int]]:
        """How many workers there are, and what each reserves."""
        import torch

        # Ray also lists GPUs that are not CUDA's, such as Apple's. On other machines, only the worker can tell.
        gpus = int(sum(node.get("GPU", 0) for node in nodes)) if self._address or torch.cuda.is_available() else 0
        cpus = [int(node["CPU"]) for node in nodes if node.get("CPU", 0) >= 1] or [1]
        if self._device == "cuda" or (self._device is None and gpus):
            workers = self._workers or gpus or 1
            if workers > gpus and not self._address:
                raise BartNerError(f"{workers} worker(s) need a GPU each, and this machine has {gpus}")
            return workers, {"num_cpus": 1, "num_gpus": 1}
        workers = self._workers or sum(max(1, count // _CPUS_PER_WORKER) for count in cpus)
        fitting = (each for each in range(_CPUS_PER_WORKER, 1, -1) if sum(n // each for n in cpus) >= workers)
        return workers, {"num_cpus": next(fitting, 1), "num_gpus": 0}
