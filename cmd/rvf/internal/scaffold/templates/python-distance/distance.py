"""@NAME@: two nodes are close when they share their ties among the same partners.

rvf runs this script with a folder as its last argument. The name of the file
written there says what it holds: squared_distances.csv, distances.csv,
scalar_products.csv (each n x n) or coordinates.csv (a row for each node).
With NumPy: np.loadtxt(path, delimiter=",") and np.savetxt(path, d, delimiter=",").
"""

import csv
import json
import sys
from pathlib import Path


def coordinates(adjacency: list[list[float]], weights: list[float], power: float) -> list[list[float]]:
    """Place each node at its profile. With power 1, this gives the chi-square distance."""
    points = []
    for row in adjacency:
        strength = sum(row) or 1
        points.append([tie / strength / weight ** (power / 2) for tie, weight in zip(row, weights)])
    return points


def main(folder: Path) -> None:
    adjacency = [[float(x) for x in line.split(",")] for line in (folder / "adjacency.csv").read_text().split()]
    weights = [float(x) for x in (folder / "weights.csv").read_text().split()]
    options = json.loads((folder / "options.json").read_bytes())
    with open(folder / "coordinates.csv", "w", newline="") as file:
        csv.writer(file).writerows(coordinates(adjacency, weights, options.get("power", 1)))


if __name__ == "__main__":
    main(Path(sys.argv[-1]))
