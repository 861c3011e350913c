#!/usr/bin/env python3
"""Times `rvf run` away from the race's cases: other options, awkward shapes and large sizes."""
import argparse
import json
import secrets
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from generate import generate
from measure import Command, build, peak_memory, seconds

Network = dict[str, object]
Rng = np.random.Generator


def plain(path: Path, _: Rng) -> Network:
    return {"path": str(path)}


def names_in(path: Path) -> list[str]:
    return sorted({name for line in path.read_text().splitlines()[1:] for name in line.split(",")[:2]})


def rewrite(path: Path, rows: list[str]) -> Network:
    path.write_text("\n".join(["source,target,weight", *rows]))
    return {"path": str(path)}


def directed(path: Path, rng: Rng) -> Network:
    """Adds each edge's reverse, with another weight."""
    rows = path.read_text().splitlines()[1:]
    back = [f"{b},{a},{rng.integers(1, 4)}" for a, b, _ in (row.split(",") for row in rows)]
    return rewrite(path, rows + back) | {"options": {"directed": True}}


def skewed(path: Path, rng: Rng) -> Network:
    """Gives node weights that span six powers of ten."""
    table = path.with_suffix(".nodes.csv")
    table.write_text("id,weight\n" + "".join(f"{name},{10 ** (6 * rng.random()):.0f}\n" for name in names_in(path)))
    return {"path": str(path), "nodes": {"path": str(table), "weight": "weight"}}


def islands(path: Path, rng: Rng) -> Network:
    """Joins the nodes in fives only."""
    names = names_in(path)
    return rewrite(path, [f"{names[i]},{names[i - 1]},{rng.integers(1, 9)}" for i in range(len(names)) if i % 5])


def ring(path: Path, _: Rng) -> Network:
    """Every eigenvalue is double, and the leading ones of the diffusive kernel crowd."""
    names = names_in(path)
    return rewrite(path, [f"{names[i]},{names[i - 1]},1" for i in range(len(names))])


def hub(path: Path, _: Rng) -> Network:
    """Adds a node that is joined to every other."""
    return rewrite(path, path.read_text().splitlines()[1:] + [f"hub,{name},1" for name in names_in(path)])


@dataclass
class Case:
    distance: str | None  # None for the defaults, with their intervals, tests and reports
    settings: dict[str, object] = field(default_factory=dict)
    network: Callable[[Path, Rng], Network] = plain
    nodes: int = 4000
    versions: int = 2
    shape: str = "social"


REPORTS: dict[str, object] = {"reports": ["html", "csv"]}
CASES = {
    "defaults-50": Case(None, nodes=50),
    "defaults-250": Case(None, nodes=250),
    "defaults-1000": Case(None, nodes=1000),
    "defaults-4000": Case(None),
    "defaults-100000": Case(None, nodes=100_000),
    "defaults-1000000": Case(None, nodes=1_000_000),
    "hellinger": Case("hellinger"),
    "hellinger-hub": Case("hellinger", network=hub, nodes=100_000),
    "hellinger-dense": Case("hellinger", nodes=1500, shape="dense"),
    "commute": Case("commute"),
    "commute-directed": Case("commute", network=directed),
    "commute-uniform": Case("commute", {"node_weights": "uniform"}),
    "commute-skewed": Case("commute", network=skewed),
    "commute-ring": Case("commute", network=ring),
    "commute-50-axes": Case("commute", {"dimensions": 50}),
    "commute-999-shuffles": Case("commute", {"permutations": 999}),
    "commute-reports": Case("commute", REPORTS),
    "diffusive": Case("diffusive"),
    "diffusive-t=0.01": Case("diffusive:t=0.01"),
    "diffusive-t=100": Case("diffusive:t=100"),
    "diffusive-t=1000": Case("diffusive:t=1000"),
    "diffusive-spatial": Case("diffusive", shape="spatial"),
    "diffusive-uniform": Case("diffusive", {"node_weights": "uniform"}),
    "diffusive-skewed": Case("diffusive", network=skewed),
    "diffusive-islands": Case("diffusive", network=islands),
    "diffusive-ring": Case("diffusive", network=ring),
    "diffusive-50-axes": Case("diffusive", {"dimensions": 50}),
    "forest": Case("forest"),
    "shortest-path-lingoes": Case("shortest-path:correction=lingoes"),
    "shortest-path-clip": Case("shortest-path:correction=clip", nodes=1000),
    "corpus-100": Case("commute", REPORTS, nodes=100, versions=100),
    "corpus-1000": Case("commute", REPORTS, nodes=100, versions=1000),
    "huge-commute": Case("commute", nodes=20000),
    "huge-diffusive": Case("diffusive", nodes=20000),
}


def measure(rvf: Path, name: str, seed: int) -> None:
    case, rng = CASES[name], np.random.default_rng(seed)
    with tempfile.TemporaryDirectory() as folder:
        paths = generate(Path(folder), case.nodes, case.versions, case.shape, seed)
        settings: dict[str, object] = {"networks": [case.network(path, rng) for path in paths]}
        if case.distance:
            settings |= {"distances": [case.distance], "permutations": 0, "replicates": 0, "reports": []}
        config = Path(folder) / "experiment.json"
        config.write_text(json.dumps(settings | case.settings))
        command: Command = [rvf, "run", config]
        memory = peak_memory(command)
        size = f"{case.versions:,} × {case.nodes:,}"
        print(f"| {name} | {size} | {seconds(command):.2f} s | {memory / 1e6:,.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    args = parser.parse_args()
    print(f"seed {args.seed}\n\n| Case | Nodes | Time | Memory |\n{'|---' * 4}|")
    with tempfile.TemporaryDirectory() as folder:
        rvf = build(Path(folder))
        for name in args.cases or CASES:
            measure(rvf, name, args.seed)


if __name__ == "__main__":
    main()
