"""Saves objects in memory as files that rvf reads."""

import csv
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# Under these keys, a plain text is a path.
PATH_KEYS = {"path", "nodes", "aliases", "versions", "cache", "cast", "plugin_folders"}


class Inputs:
    """A folder for the files of one comparison."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.count = 0

    def configuration(
        self, networks: Iterable[Any] | Mapping[str, Any], options: Mapping[str, Any], settings: Mapping[str, Any]
    ) -> dict[str, Any]:
        if isinstance(networks, str | os.PathLike):
            networks = [networks]  # a pattern, as "season-*.csv"
        named = list(networks.items()) if isinstance(networks, Mapping) else [(None, network) for network in networks]
        configuration = dict(settings)
        if _are_numbered_alike([network for _, network in named]):
            configuration.setdefault("match", "exact")  # nodes can only be matched by number
        configuration["networks"] = [
            _entry(network, name, f"network {number}", options) for number, (name, network) in enumerate(named, 1)
        ]
        return {key: self.saved(value, key) for key, value in configuration.items()}

    def saved(self, value: Any, key: str) -> Any:
        """Return a setting with its tables saved, and its paths absolute."""
        if isinstance(value, pd.DataFrame) or (isinstance(value, np.ndarray) and value.ndim == 2):
            return self._save(value, key)
        if _is_path(value, key):
            return os.path.abspath(os.path.expanduser(value))
        if isinstance(value, Mapping):
            return {name: self.saved(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple | range | np.ndarray):
            return [self.saved(item, key) for item in value]
        return value.item() if isinstance(value, np.generic) else value

    def _save(self, table: Any, key: str) -> str:
        self.count += 1
        stem = f"{'network' if key == 'path' else key}-{self.count}"
        if isinstance(table, np.ndarray):
            np.save(self.folder / f"{stem}.npy", table, allow_pickle=False)
            return f"{stem}.npy"
        # An index of plain numbers only counts rows, unless they name the columns too.
        index_has_names = (
            table.index.name is not None
            or not pd.api.types.is_integer_dtype(table.index)
            or set(table.index) == set(table.columns)
        )
        table.infer_objects().to_csv(
            self.folder / f"{stem}.csv", index=index_has_names, quoting=csv.QUOTE_NONNUMERIC, float_format=_unambiguous
        )
        return f"{stem}.csv"


def _unambiguous(number: float) -> str:
    """Write 1.234 as 1.2340, so that its point cannot be a thousands mark."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", repr(float(number)))


def _is_path(value: Any, key: str) -> bool:
    if isinstance(value, str):
        return key in PATH_KEYS or (key == "distances" and os.path.isfile(value))  # a script, as my.py
    return isinstance(value, os.PathLike)


def _is_graph(network: Any) -> bool:
    return hasattr(network, "is_directed") and hasattr(network, "edges")


def _node_numbers(network: Any) -> frozenset[int] | None:
    """Return the nodes of a network that has numbers in place of names."""
    if isinstance(network, np.ndarray):
        return frozenset(range(1, len(network) + 1))
    if _is_graph(network) and all(isinstance(node, int | np.integer) for node in network):
        return frozenset(network)
    return None


def _are_numbered_alike(networks: list[Any]) -> bool:
    numberings = {_node_numbers(network) for network in networks}
    return len(numberings) == 1 and None not in numberings


def _entry(network: Any, name: str | None, fallback: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return a network's entry in a configuration. A dictionary is one already."""
    entry = dict(network) if isinstance(network, Mapping) else {"path": network}
    source: Any = entry.get("path")
    declared = {}
    if _is_graph(source):
        entry["path"], declared = _edge_list(source), {"directed": source.is_directed()}
    elif not isinstance(source, str | os.PathLike | pd.DataFrame | np.ndarray):
        raise TypeError(f"a network is a NetworkX graph, a pandas frame, a NumPy array or a path, not {type(source)}")
    entry["options"] = {**declared, **options, **entry.get("options", {})}
    if name is not None:
        entry["name"] = str(name)
    elif not isinstance(source, str | os.PathLike):
        entry.setdefault("name", fallback)
    return entry


def _edge_list(graph: Any) -> pd.DataFrame:
    edges = list(graph.edges(data=True))
    frame = pd.DataFrame([attributes for _, _, attributes in edges], index=range(len(edges)))
    frame = frame.drop(columns=["source", "target"], errors="ignore")
    if "weight" in frame:
        frame["weight"] = [attributes.get("weight", 1) for _, _, attributes in edges]  # as NetworkX counts it
    frame.insert(0, "source", [str(source) for source, _, _ in edges])
    frame.insert(1, "target", [str(target) for _, target, _ in edges])
    return frame
