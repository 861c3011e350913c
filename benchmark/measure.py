"""Builds rvf, and measures whole processes."""
import contextlib
import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import psutil

Command = Sequence[str | Path]

# These variables hold OpenBLAS to old, slow kernels; a peer runs at its best.
ENV = {k: v for k, v in os.environ.items() if k not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}


def build(folder: Path) -> Path:
    rvf = folder / "rvf"
    checkout = Path(__file__).parent.parent
    subprocess.run(["go", "build", "-o", rvf, "./cmd/rvf"], cwd=checkout, env=ENV | {"CGO_ENABLED": "0"}, check=True)
    return rvf


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=ENV, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_memory(command: Command, output: IO[bytes] | int = subprocess.DEVNULL) -> int:
    """The largest proportional set size of a process with its children. Sampling it slows them."""
    process, peak = subprocess.Popen(command, env=ENV, stdout=output), 1
    root = psutil.Process(process.pid)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(p.memory_full_info().pss for p in [root, *root.children(recursive=True)]))
        time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command[:2])
    return peak
