"""A value worked out on paper. `rvf plugin check` tests the general properties."""

import math
import unittest

from distance import coordinates


class PathOfThree(unittest.TestCase):
    def test_squared_distances(self) -> None:
        points = coordinates([[0, 1, 0], [1, 0, 1], [0, 1, 0]], [0.25, 0.5, 0.25], power=1)
        self.assertAlmostEqual(math.dist(points[0], points[1]) ** 2, 4)
        self.assertAlmostEqual(math.dist(points[0], points[2]), 0)


if __name__ == "__main__":
    unittest.main()
