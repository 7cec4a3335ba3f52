"""ONNX Runtime's sessions, within the cores that the process may use."""

import os
from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any

from ...model.errors import BartNerError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read as the library starts
import onnxruntime

_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # its operator takes eight times as long as the two that it stands for


def usable_cores(root: Path = Path("/")) -> int:
    """ONNX Runtime itself counts the machine's, whatever `taskset` or a container's quota allows."""
    with suppress(ValueError):
        return max(1, int(os.environ.get("OMP_NUM_THREADS", "").partition(",")[0]))
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    groups = [Path("cpu")]  # version 1 of cgroups, as a container sees it
    with suppress(OSError):
        groups.append(Path((root / "proc/self/cgroup").read_text().rpartition("0::/")[2].strip()))
    for group in (root / "sys/fs/cgroup" / each for own in groups for each in (own, *own.parents)):
        with suppress(OSError, ValueError):
            files = [group / "cpu.max"] if (group / "cpu.max").exists() else group.glob("cpu.cfs_[pq]*_us")
            quota, period = map(int, " ".join(each.read_text() for each in sorted(files, reverse=True)).split())
            limits += [ceil(quota / period)] if quota > 0 else []
    return min(limits)


class Session:
    """A graph that runs `seldom` reads its weights from their file, and keeps no copy that is laid out for speed."""

    def __init__(self, path: Path, threads: int, *, seldom: bool = False) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or one graph's threads slow the other's
        options.add_session_config_entry("session.disable_prepacking", str(int(seldom)))
        options.enable_mem_pattern, options.log_severity_level = False, 4
        disabled = _SLOW_FUSIONS + ["ConstantFolding"] * seldom
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, providers=["CPUExecutionProvider"], disabled_optimizers=disabled
            )
        except Exception as error:  # its errors have no class in common
            raise BartNerError(f"{path}: damaged or incomplete: {error}") from error
        self._names = [each.name for each in self._session.get_inputs()]

    def __call__(self, inputs: Mapping[str, Any]) -> Any:
        return self._session.run(None, {name: inputs[name] for name in self._names})
