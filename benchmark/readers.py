#!/usr/bin/env python3
"""Times rvf's readers beside pandas and NetworkX on files of 10^5 and 10^6 edges.

Each is timed twice on the same file: on its one reading call, and as a whole
process. rvf's process is `rvf inspect`, which also matches names, sums repeats and
finds components; a peer's starts Python, imports the library and reads. Exits 1
where a peer is faster, or where rvf miscounts the edges.
"""
import argparse
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from measure import ENV, Command, build, seconds

Edges = list[tuple[int, int, int]]

SIZES = {"1e5": 448, "1e6": 1415}  # nodes of a complete network


def edge_list(_: int, edges: Edges) -> str:
    return "source,target,weight\n" + "".join(f"p{a},p{b},{w}\n" for a, b, w in edges)


def matrix(nodes: int, edges: Edges) -> str:
    a, b, w = np.array(edges).T
    cells = np.zeros((nodes, nodes), int)
    cells[a, b] = cells[b, a] = w
    names = [f"p{i}" for i in range(nodes)]
    return str(pd.DataFrame(cells, names, names).to_csv())


def graphml(nodes: int, edges: Edges) -> str:
    return ('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="undirected">\n'
            + "".join(f'<node id="p{i}"/>\n' for i in range(nodes))
            + "".join(f'<edge source="p{a}" target="p{b}"><data key="w">{w}</data></edge>\n' for a, b, w in edges)
            + "</graph>\n</graphml>\n")


def gexf(nodes: int, edges: Edges) -> str:
    return ('<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n<graph>\n<nodes>\n'
            + "".join(f'<node id="{i}" label="p{i}"/>\n' for i in range(nodes)) + "</nodes>\n<edges>\n"
            + "".join(f'<edge id="{i}" source="{a}" target="{b}" weight="{w}"/>\n' for i, (a, b, w) in enumerate(edges))
            + "</edges>\n</graph>\n</gexf>\n")


def story(_: int, edges: Edges) -> str:
    return "".join(f"Then P{a} spoke with P{b} for {w} hours.\n" for a, b, w in edges)


@dataclass
class Format:
    reader: str
    write: Callable[[int, Edges], str]
    library: str = ""
    call: str = ""


FORMATS = {
    "edges": Format("csv", edge_list, "pandas", "read_csv(path)"),
    "matrix": Format("csv", matrix, "pandas", "read_csv(path, index_col=0)"),
    "graphml": Format("graphml", graphml, "networkx", "read_graphml(path)"),
    "gexf": Format("gexf", gexf, "networkx", "read_gexf(path)"),
    "text": Format("text", story),
}


PEER = """import sys, time, {0}
path, start = sys.argv[1], time.perf_counter()
network = {0}.{1}
print(time.perf_counter() - start)"""


def output(command: Command) -> str:
    return subprocess.run(command, env=ENV, stdout=subprocess.PIPE, text=True, check=True).stdout


def measure(call: Command, process: Command, runs: int) -> tuple[float, float]:
    """The median of the seconds that call prints, and of those that process takes."""
    return median(float(output(call)) for _ in range(runs)), median(seconds(process) for _ in range(runs))


def race(rvf: Path, name: str, nodes: int, runs: int) -> bool:
    form = FORMATS[name]
    a, b = np.triu_indices(nodes, 1)
    edges = list(zip(a.tolist(), b.tolist(), np.random.default_rng(1).integers(1, 30, len(a)).tolist()))
    path, cast = rvf.with_name("network"), rvf.with_name("cast.csv")
    path.write_text(form.write(nodes, edges))
    cast.write_text("".join(f"P{i}\n" for i in range(nodes)))
    inspect: Command = [rvf, "inspect", path, "--reader", form.reader, *(["--option", f"cast={cast}"] if name == "text" else [])]
    right = f"{len(edges):,} edges" in output(inspect)
    ours = measure([rvf.with_name("read"), form.reader, path, cast], inspect, runs)
    peer: Command = [sys.executable, "-c", PEER.format(form.library, form.call), path]
    theirs = measure(peer, peer, runs) if form.library else (math.inf, math.inf)
    times = " | ".join(f"{t:.3f} s" if t < math.inf else "" for pair in zip(ours, theirs) for t in pair)
    print(f"| {name} | {len(edges):,} | {path.stat().st_size / 1e6:.1f} MB | {form.library} | {times} |{'' if right else ' WRONG COUNT'}", flush=True)
    return right and all(o < t for o, t in zip(ours, theirs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rvf = build(Path(folder))
        subprocess.run(["go", "build", "-o", rvf.with_name("read"), "./read"], cwd=Path(__file__).parent, check=True)
        print("| Format | Edges | File | Peer | rvf, call | Peer, call | rvf, process | Peer, process |\n" + "|---" * 8 + "|")
        met = [race(rvf, name, SIZES[size], arguments.runs) for name in arguments.formats for size in arguments.sizes]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
