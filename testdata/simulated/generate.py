"""Writes the simulated networks of the examples beside this file. It needs only Python."""

import csv
import itertools
import math
import random
from pathlib import Path

HERE = Path(__file__).parent
RANDOM = random.Random(1)

REGIONS = [f"region {letter}" for letter in "ABCDEFGHIJKLMNOP"]
# Each character's prominence in each episode. At 0 the character is absent.
CHARACTERS = {
    "King": [5, 5, 4, 0, 0, 0],
    "Queen": [4, 4, 4, 5, 5, 4],
    "Heir": [1, 2, 3, 4, 5, 5],
    "General": [3, 3, 3, 3, 2, 0],
    "Priest": [2, 2, 2, 2, 2, 2],
    "Rebel": [3, 3, 3, 3, 4, 4],
    "Smuggler": [2, 2, 2, 2, 2, 2],
    "Spy": [2, 2, 2, 3, 3, 3],
    "Miller": [2, 1, 2, 1, 2, 1],
    "Envoy": [0, 0, 0, 0, 3, 4],
}
COURT = {"King", "Queen", "Heir", "General", "Priest", "Spy", "Envoy"}


def poisson(mean: float) -> int:
    count, time = 0, -math.log(1 - RANDOM.random())
    while time < mean:
        count, time = count + 1, time - math.log(1 - RANDOM.random())
    return count


def write(name: str, rows: list[list[object]]) -> None:
    path = HERE / name
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def write_network(name: str, means: dict[tuple[str, str], float]) -> None:
    counts = {pair: poisson(mean) for pair, mean in means.items()}
    rows: list[list[object]] = [[a, b, count] for (a, b), count in counts.items() if count]
    write(name, [["source", "target", "weight"], *rows])


def brain(patient: bool, age: int) -> dict[tuple[str, str], float]:
    """Regions form four modules. In patients, A and B also join the last one. Age ties E to I."""
    means = {}
    for (i, a), (j, b) in itertools.combinations(enumerate(REGIONS), 2):
        means[a, b] = 12.0 if i // 4 == j // 4 else 1.5
        if patient and i < 2 and j >= 12:
            means[a, b] = 6.0
    means["region E", "region I"] = age / 4
    return means


def episode(number: int) -> dict[tuple[str, str], float]:
    """Characters mostly meet their own camp. The Spy leaves the court in episode 3."""
    court = COURT - {"Spy"} if number >= 3 else COURT
    return {
        (a, b): CHARACTERS[a][number - 1] * CHARACTERS[b][number - 1] * (3 if (a in court) == (b in court) else 0.3)
        for a, b in itertools.combinations(CHARACTERS, 2)
    }


def main() -> None:
    subjects: list[list[object]] = [["network", "group", "age", "site"]]
    for k in range(16):
        name, patient, age = f"subject{k + 1:02}", k % 2 == 1, 20 + int(50 * RANDOM.random())
        write_network(f"subjects/{name}.csv", brain(patient, age))
        subjects.append([name, "patient" if patient else "control", age, "north" if k < 8 else "south"])
    write("subjects.csv", subjects)
    for number in range(1, 7):
        write_network(f"episodes/episode{number}.csv", episode(number))


if __name__ == "__main__":
    main()
