"""`compare`, `communities` and `experiments`."""

import json
import re

import pytest

from lsgdm_site.cli import run_command

TRIANGLES = "source,target\na,b\nb,c\nc,a\nc,x\nx,d\nd,e\ne,f\nf,d\n"


@pytest.fixture
def lsgdm(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        assert run_command(name, list(arguments)) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in arguments else out

    return run


def test_compare_takes_the_first_ranking_as_the_reference(lsgdm):
    found = lsgdm("compare", "1,2,3,4,5", "5,1,2,3,4", "--json")
    assert found == pytest.approx(
        {"ws": 0.3255, "label": "medium", "spearman": 0, "kendall": 0.2, "goodman_kruskal": 0.2}
        | {"weighted": 0, "blest": -0.1667, "same_leader": False},
        abs=1e-4,
    )


def test_compare_reads_names_in_order_with_ties(lsgdm):
    assert lsgdm("compare", "A,B,C", "C,A=B") == lsgdm("compare", "1,2,3", "2,2,1")


def test_compare_says_what_is_undefined(lsgdm):
    assert lsgdm("compare", "1,2", "1,1", "--json")["goodman_kruskal"] is None
    assert "undefined" in lsgdm("compare", "1,2", "1,1")


def test_communities_gives_groups_bridges_and_modularity(lsgdm, tmp_path):
    (tmp_path / "edges.csv").write_text(TRIANGLES)
    found = lsgdm("communities", "edges.csv", "--method", "db-twd", "--json")
    assert {frozenset(group) - {"x"} for group in found["communities"]} == {
        frozenset("abc"),
        frozenset("def"),
    }
    assert (found["bridges"], found["modularity"]) == (["x"], pytest.approx(47 / 128))


def test_a_nodes_name_cannot_drive_the_terminal(lsgdm, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n\x1b[31mred,b\n")
    assert "\\x1b[31mred" in lsgdm("communities", "edges.csv")


def test_experiments_prints_the_table_and_writes_a_page_that_needs_no_network(lsgdm, tmp_path):
    assert re.search(r"\n +5 +0.5135 +0.1930 .* 0.0833\n", lsgdm("experiments", "--largest", "6"))
    page = (tmp_path / "ws-experiments.html").read_text(encoding="utf-8")
    assert page.count('id="figure-') == 6
    assert "<script src" not in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compare", "1,2,3", "1,2"], "differ in length"),
        (["compare", "1,2,x", "1,2,3"], "'x' at item 3"),
        (["compare", "1 2 3", "2 1 3"], "with commas between"),
        (["compare", "1,,3", "1,2,3"], "nothing at item 2"),
        (["compare", "1,nan", "1,2"], "missing or infinite"),
        (["compare", "A,B", "A,C"], "'B' is in only one"),
        (["compare", "A,B,A", "A,B"], "names 'A' 2 times"),
        (["communities", "absent.csv"], "absent.csv: No such file"),
        (["experiments", "--out", "notes.txt"], "must end in .html"),
    ],
)
def test_bad_input_exits_2_with_one_line(lsgdm, capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        lsgdm(*arguments)
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
