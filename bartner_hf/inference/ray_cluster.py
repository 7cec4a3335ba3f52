"""Joins a Ray cluster, or starts one that stays on this machine."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from ..extras import require
from ..model.errors import BartNerError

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
                with patch("ray._private.node.Node.start_api_server"):
                    ray.init("local", include_dashboard=False, **quiet)
        yield


def worker_device() -> str | None:
    """The GPU that Ray gave this worker, if torch can use it. Left to itself, a worker would take any that it sees."""
    import ray
    import torch

    if not ray.is_initialized():  # asking for GPUs would start a cluster
        return None
    return "cuda" if ray.get_gpu_ids() and torch.cuda.is_available() else "cpu"
