"""These tests run the real program, which RVF_PROGRAM or PATH must give."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import rvf

CHECKOUT = Path(__file__).parents[3]
NAMES = ["NA", "007", 'say "hi", ok', "李白", "=1+1", "# six"]
QUICK = {"distances": ["hellinger"], "replicates": 0}


def matrix(seed, directed=False):
    weights = np.random.default_rng(seed).integers(1, 9, (6, 6)).astype(float)
    np.fill_diagonal(weights, 0)
    return weights if directed else weights + weights.T


def literal_rv(a, b):
    """The Hellinger RV of two networks on the same nodes."""

    def kernel(c):
        strength = c.sum(0) + c.sum(1)
        f = strength / strength.sum()
        x = np.sqrt(np.hstack([0.15 * np.eye(len(c)) + 0.7 * m / strength[:, None] for m in (c, c.T)]))
        x = np.sqrt(f)[:, None] * (x - f @ x)
        return x @ x.T / np.linalg.norm(x @ x.T)

    return np.vdot(kernel(a), kernel(b))


def frame(c):
    return pd.DataFrame(c, index=NAMES, columns=NAMES)


def graph(c):
    return nx.from_pandas_adjacency(frame(c), create_using=nx.Graph if (c == c.T).all() else nx.DiGraph)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("form", [np.array, frame, graph])
def test_every_form_gives_the_literal_rv(form, directed):
    a, b = matrix(1, directed), matrix(2, directed)
    result = rvf.compare([form(a), form(b)], **QUICK)
    assert result.comparisons.rv.item() == pytest.approx(literal_rv(a, b), abs=1e-12)
    if form is not np.array:
        assert set(result.nodes.name) == set(result.maps.name) == set(NAMES)
    assert result.nodes.share.sum() == pytest.approx(1 - literal_rv(a, b))


def test_edge_lists_paths_and_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    a, b = matrix(1), matrix(2)
    edges = nx.to_pandas_edgelist(graph(a)).sample(frac=1, random_state=1)
    nx.write_graphml(graph(b), "film.graphml")
    result = rvf.compare({"book": edges, "film": "film.graphml"}, options={"keep_na": True}, out="out")
    first = result.comparisons.iloc[0]
    assert (first.a, first.b, first.distance) == ("book", "film", "hellinger")
    assert first.rv_interval_low < first.rv == pytest.approx(literal_rv(a, b))
    assert Path("out/report.html").exists()
    pd.testing.assert_frame_equal(rvf.read("out").comparisons, result.comparisons)


def test_groups_from_a_frame():
    networks = {f"s{i}": matrix(i // 4) + 0.1 * matrix(10 + i) for i in range(8)}
    versions = pd.DataFrame({"network": list(networks), "group": ["x"] * 4 + ["y"] * 4})
    versions["age"] = [1.234, 2, 3, 4, 5, 6, 7, 8]
    result = rvf.compare(networks, versions=versions, tests=[{"by": "group"}, {"by": "age"}], **QUICK)
    test = result.tests.iloc[0]
    assert test.r_squared > 0.8
    assert test.p < 0.1
    assert f"{test.r_squared:.3f}" in repr(result)
    assert result.tests.r_squared[1] > 0.5  # it is under 0.2 with an age of 1234


@pytest.mark.parametrize("form", [frame, graph])
@pytest.mark.parametrize("weight", [1.234, 1e-5])
def test_a_fraction_among_whole_numbers_keeps_its_value(form, weight):
    a, b = matrix(1), matrix(2)
    a[0, 1] = a[1, 0] = weight
    assert rvf.compare([form(a), form(b)], **QUICK).comparisons.rv.item() == pytest.approx(literal_rv(a, b), abs=1e-12)


def test_node_weights_come_from_a_frame():
    weights = pd.Series([1.234, 2, 3, 4, 5, 6], index=NAMES, dtype=object)
    nodes = weights.rename_axis("id").reset_index(name="weight")
    maps = rvf.compare({"a": {"path": graph(matrix(1)), "nodes": nodes}, "b": graph(matrix(2))}, **QUICK).maps
    assert maps.query("network == 'a' and name == 'NA'").weight.item() == pytest.approx(1.234 / 21.234)


def test_a_missing_weight_is_refused():
    edges = nx.to_pandas_edgelist(graph(matrix(1)))
    edges.loc[3, "weight"] = np.nan
    with pytest.raises(rvf.RvfError, match="blank_weight"):
        rvf.compare([edges, graph(matrix(2))], **QUICK)


def test_graphs_with_the_same_numbers_are_matched_by_them():
    a, b = matrix(1), matrix(2)
    result = rvf.compare([nx.from_numpy_array(a), nx.from_numpy_array(b)], **QUICK)
    assert result.comparisons.rv.item() == pytest.approx(literal_rv(a, b))


def test_errors_and_warnings_are_pythons():
    joined, apart = nx.path_graph("abcde"), nx.Graph([("a", "b"), ("b", "c"), ("d", "e")])
    with pytest.warns(rvf.RvfWarning, match="not connected"):
        assert len(rvf.compare([joined, apart]).comparisons) == 2
    with pytest.raises(rvf.RvfError, match="not connected") as raised:
        rvf.compare([joined, apart], distances=["commute", "hellinger"])
    assert len(raised.value.result.comparisons) == 1
    with pytest.raises(rvf.RvfError, match='did you mean "permutations"'):
        rvf.compare([joined, joined], permutation=9)
    with pytest.raises(rvf.RvfError, match="row numbers"):
        rvf.compare([matrix(1), matrix(2)[:5, :5]])
    with pytest.raises(TypeError):
        rvf.compare([joined, 5])


def test_a_missing_program_is_named(monkeypatch):
    monkeypatch.setenv("RVF_PROGRAM", "no-such-program")
    with pytest.raises(rvf.RvfError, match="RVF_PROGRAM"):
        rvf.run("rvf.yaml")


@pytest.mark.filterwarnings("ignore::rvf.RvfWarning")
def test_run_and_read(tmp_path):
    result = rvf.run(CHECKOUT / "config/gospels.yaml", out=tmp_path)
    assert tuple(result.differences.iloc[0][["closer_a", "closer_b"]]) == ("Matthew", "Mark")
    stored = rvf.read(CHECKOUT / "testdata/format-1/result.json")
    assert len(stored.comparisons) == 24
    assert "NaN" in repr(stored)


def test_the_manuals_example_runs(capsys):
    code = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8").split("```")[1].removeprefix("python")
    exec(code, {})  # noqa: S102
    assert "Javert" in capsys.readouterr().out
