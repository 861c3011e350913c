"""Turns result.json into data frames."""

import json
import os
from pathlib import Path
from typing import Any

import pandas as pd


class Result:
    """What a run found. `data` is the whole of result.json, and the properties are its tables."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    def __repr__(self) -> str:
        columns = ["a", "b", "label", "shared", "rv", "rv_interval_low", "rv_interval_high", "relational_r"]
        tables = [self.comparisons.reindex(columns=columns)]
        if self.data.get("tests"):
            tables.append(self.tests[["by", "label", "r_squared", "f", "p"]])
        return "\n\n".join(table.to_string(index=False, max_rows=12, float_format="{:.3f}".format) for table in tables)

    @property
    def comparisons(self) -> pd.DataFrame:
        """A row for each pair and distance."""
        return _table(self.data["comparisons"])

    @property
    def differences(self) -> pd.DataFrame:
        """A row for each two pairs that are set against each other."""
        return _table(self.data.get("differences", []))

    @property
    def tests(self) -> pd.DataFrame:
        """A row for each tested trait and distance."""
        return _table(self.data.get("tests", []))

    @property
    def networks(self) -> pd.DataFrame:
        """A row for each network."""
        return _table(self.data["networks"])

    @property
    def nodes(self) -> pd.DataFrame:
        """Each node's share of 1 − RV, in the comparisons that have detail."""
        rows = [
            {**node, "a": c["a"], "b": c["b"], "label": c["label"], "in_a": node["a"] >= 0, "in_b": node["b"] >= 0}
            for c in self.data["comparisons"]
            for node in c.get("detail", {}).get("nodes", [])
        ]
        return pd.DataFrame(rows, columns=["a", "b", "label", "name", "share", "in_a", "in_b"])

    @property
    def maps(self) -> pd.DataFrame:
        """Each node's weight and coordinates, for each network and distance."""
        frames = []
        for e in self.data["embeddings"]:
            about = pd.DataFrame({"network": e["network"], "label": e["label"], "name": e["nodes"]})
            axes = pd.DataFrame(e["coordinates"]).rename(columns=lambda axis: f"axis_{axis + 1}")
            frames.append(about.assign(weight=e["weights"]).join(axes))
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

    @property
    def messages(self) -> list[str]:
        """The assumptions, the distances that were left out, and the warnings."""
        assumed = [f"{n['name']}: {text}" for n in self.data["networks"] for text in n.get("assumptions", [])]
        return assumed + [notice["message"] for notice in self.data.get("skipped", []) + self.data["warnings"]]


def read(path: str | os.PathLike[str]) -> Result:
    """Open a stored result.json, or the folder that holds one."""
    file = Path(path, "result.json") if Path(path).is_dir() else Path(path)
    data = json.loads(file.read_text(encoding="utf-8"))
    if not isinstance(data, dict) or data.get("format") != 1:
        raise ValueError(f"{file} is not a result.json in a format that this package reads")
    return Result(data)


def _table(records: list[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame([_flat(record) for record in records])


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Give nested values columns of their own, as terms_adjusted, and leave lists out."""
    row: dict[str, Any] = {}
    for key, value in record.items():
        name = prefix + key
        if key.endswith("interval"):
            row[f"{name}_low"], row[f"{name}_high"] = value or [float("nan")] * 2
        elif isinstance(value, dict) and key not in ("detail", "drawing"):
            row |= _flat(value, f"{name}_")
        elif not isinstance(value, dict | list):
            row[name] = float("nan") if value is None else value
    return row
