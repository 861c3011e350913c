"""Finds the rvf program and runs it."""

import json
import os
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from rvf.inputs import Inputs
from rvf.result import Result


class RvfError(Exception):
    """rvf failed. If it computed a part of the experiment, that part is in `result`."""

    def __init__(self, message: str, result: Result | None = None) -> None:
        super().__init__(message)
        self.result = result


class RvfWarning(UserWarning):
    """rvf has something to say about the networks or the result."""


def compare(
    networks: Iterable[Any] | Mapping[str, Any],
    *,
    options: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Result:
    """Compare networks, given as a list or as a dictionary by name.

    A network is a NetworkX graph, a pandas frame (an edge list or a matrix), a
    NumPy array or a path. `options` are for their reader, as {"weight": "minutes"}.
    The settings are the keys of a configuration, as distances=["commute"]; a
    table among them may be a frame. Files are written only if `out` names a folder.
    """
    with tempfile.TemporaryDirectory() as folder:
        configuration = Inputs(Path(folder)).configuration(networks, options or {}, settings)
        if out is None:
            configuration["reports"] = []
        path = Path(folder, "rvf.json")
        path.write_text(json.dumps(configuration), encoding="utf-8")
        return _run(path, out)


def run(configuration: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Result:
    """Run a configuration file, as `rvf run` does. `out` replaces its output folder."""
    return _run(configuration, out)


def _run(configuration: str | os.PathLike[str], out: str | os.PathLike[str] | None) -> Result:
    command = [_program(), "run", "--json"]
    if out is not None:
        command.append(f"--out={os.fspath(out)}")
    process = subprocess.run([*command, "--", os.fspath(configuration)], capture_output=True, check=False)
    result = Result(json.loads(process.stdout)) if process.stdout else None
    for message in result.messages if result else []:
        warnings.warn(message, RvfWarning, stacklevel=3)
    if process.returncode != 0 or result is None:
        message = process.stderr.decode(errors="replace").strip()
        raise RvfError(message or f"rvf ended with the status {process.returncode}", result)
    return result


def _program() -> str:
    places = [os.environ["RVF_PROGRAM"]] if "RVF_PROGRAM" in os.environ else ["rvf", str(Path.home() / "go/bin/rvf")]
    for place in places:
        if found := shutil.which(place):
            return found
    raise RvfError("the program rvf was not found; put it on your PATH, or set RVF_PROGRAM to its path")
