#!/usr/bin/env python3
"""Times rvf's readers beside their usual Python readers on files of 10^5 and 10^6 edges.

Each is timed twice on the same file: on its one reading call, and as a whole
process. rvf's process is `rvf inspect`, which also matches names, sums repeats and
finds components; a peer's starts Python, imports the library and reads. A peer that
takes over 3 s runs once. Exits 1 where a peer is faster, or where rvf miscounts the edges.

It needs NumPy, pandas, NetworkX, openpyxl and psutil. With `--sizes 1e5` it is short,
and `--no-peers` shows how rvf alone grows.
"""
import argparse
import gzip
import io
import json
import math
import subprocess
import sys
import tempfile
import time
import zipfile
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


def compressed(nodes: int, edges: Edges) -> bytes:
    return gzip.compress(edge_list(nodes, edges).encode(), 6)


def adjacency(nodes: int, edges: Edges) -> np.ndarray:
    a, b, w = np.array(edges).T
    cells = np.zeros((nodes, nodes), int)
    cells[a, b] = cells[b, a] = w
    return cells


def matrix(nodes: int, edges: Edges) -> str:
    names = [f"p{i}" for i in range(nodes)]
    return str(pd.DataFrame(adjacency(nodes, edges), names, names).to_csv())


def npy(nodes: int, edges: Edges) -> bytes:
    content = io.BytesIO()
    np.save(content, adjacency(nodes, edges).astype(float))
    return content.getvalue()


def workbook(_: int, edges: Edges) -> bytes:
    """Puts the rows into an empty workbook directly, since openpyxl is slow to write so many."""
    def text(place: str, value: str) -> str:
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'

    rows = f'<row r="1">{text("A1", "source")}{text("B1", "target")}{text("C1", "weight")}</row>' + "".join(
        f'<row r="{r}">{text(f"A{r}", f"p{a}")}{text(f"B{r}", f"p{b}")}<c r="C{r}"><v>{w}</v></c></row>'
        for r, (a, b, w) in enumerate(edges, 2))
    sheet = ('<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
             f'<dimension ref="A1:C{len(edges) + 1}"/><sheetData>{rows}</sheetData></worksheet>')
    empty, content = io.BytesIO(), io.BytesIO()
    pd.DataFrame().to_excel(empty, engine="openpyxl")
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, sheet if name.endswith("sheet1.xml") else source.read(name))
    return content.getvalue()


def gml(nodes: int, edges: Edges) -> str:
    return ("graph [\n" + "".join(f'  node [\n    id {i}\n    label "p{i}"\n  ]\n' for i in range(nodes))
            + "".join(f"  edge [\n    source {a}\n    target {b}\n    weight {w}\n  ]\n" for a, b, w in edges) + "]\n")


def pajek(nodes: int, edges: Edges) -> str:
    return (f"*Vertices {nodes}\n" + "".join(f'{i + 1} "p{i}"\n' for i in range(nodes))
            + "*Edges\n" + "".join(f"{a + 1} {b + 1} {w}\n" for a, b, w in edges))


def node_link(nodes: int, edges: Edges) -> str:
    return json.dumps({"directed": False, "multigraph": False, "nodes": [{"id": f"p{i}"} for i in range(nodes)],
                       "edges": [{"weight": w, "source": f"p{a}", "target": f"p{b}"} for a, b, w in edges]})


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
    ending: str
    write: Callable[[int, Edges], str | bytes]
    imports: str = ""
    call: str = ""


FORMATS = {
    "edges": Format("csv", "csv", edge_list, "pandas", "pandas.read_csv(path)"),
    "gzip": Format("csv", "csv.gz", compressed, "pandas", "pandas.read_csv(path)"),
    "matrix": Format("csv", "csv", matrix, "pandas", "pandas.read_csv(path, index_col=0)"),
    "xlsx": Format("xlsx", "xlsx", workbook, "pandas, openpyxl", "pandas.read_excel(path)"),
    "graphml": Format("graphml", "graphml", graphml, "networkx", "networkx.read_graphml(path)"),
    "gexf": Format("gexf", "gexf", gexf, "networkx", "networkx.read_gexf(path)"),
    "gml": Format("gml", "gml", gml, "networkx", "networkx.read_gml(path)"),
    "pajek": Format("pajek", "net", pajek, "networkx", "networkx.read_pajek(path)"),
    "json": Format("json", "json", node_link, "networkx, json",
                   "networkx.node_link_graph(json.load(open(path)), edges='edges')"),
    "npy": Format("npy", "npy", npy, "networkx, numpy", "networkx.from_numpy_array(numpy.load(path))"),
    "text": Format("text", "txt", story),
}


PEER = """import sys, time, {0}
path, start = sys.argv[1], time.perf_counter()
network = {1}
print(time.perf_counter() - start)"""


def output(command: Command) -> str:
    return subprocess.run(command, env=ENV, stdout=subprocess.PIPE, text=True, check=True).stdout


def time_peer(form: Format, path: Path, runs: int) -> tuple[float, float]:
    """The median seconds of the peer's call, and of its process."""
    calls: list[float] = []
    processes: list[float] = []
    while len(calls) < runs and max(processes, default=0) < 3:
        start = time.perf_counter()
        calls.append(float(output([sys.executable, "-c", PEER.format(form.imports, form.call), path])))
        processes.append(time.perf_counter() - start)
    return median(calls), median(processes)


def race(rvf: Path, name: str, nodes: int, runs: int, peers: bool) -> bool:
    form = FORMATS[name]
    a, b = np.triu_indices(nodes, 1)
    edges = list(zip(a.tolist(), b.tolist(), np.random.default_rng(1).integers(1, 30, len(a)).tolist()))
    path, cast = rvf.with_name(f"network.{form.ending}"), rvf.with_name("cast.csv")
    content = form.write(nodes, edges)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    cast.write_text("".join(f"P{i}\n" for i in range(nodes)))
    options = ["--option", f"cast={cast}"] if name == "text" else []
    inspect: Command = [rvf, "inspect", path, "--reader", form.reader, *options]
    right = f"{len(edges):,} edges" in output(inspect)
    call: Command = [rvf.with_name("read"), form.reader, path, cast]
    ours = median(float(output(call)) for _ in range(runs)), median(seconds(inspect) for _ in range(runs))
    theirs = time_peer(form, path, runs) if peers and form.call else (math.inf, math.inf)
    times = " | ".join(f"{t:.3f} s" if t < math.inf else "" for pair in zip(ours, theirs) for t in pair)
    row = f"| {name} | {len(edges):,} | {path.stat().st_size / 1e6:.1f} MB | {form.call.split('(')[0]} | {times} |"
    print(row if right else row + " WRONG COUNT", flush=True)
    return right and all(o < t for o, t in zip(ours, theirs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-peers", action="store_true", help="time only rvf")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rvf = build(Path(folder))
        subprocess.run(["go", "build", "-o", rvf.with_name("read"), "./read"], cwd=Path(__file__).parent, check=True)
        print("| Format | Edges | File | Peer | rvf, call | Peer, call | rvf, process | Peer, process |\n" + "|---" * 8 + "|")
        met = [race(rvf, name, SIZES[size], arguments.runs, not arguments.no_peers)
               for name in arguments.formats for size in arguments.sizes]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
