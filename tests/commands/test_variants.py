"""A researcher's own rules, and the paper's tables."""

import csv
import json
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from decisions.method import InputError, analyse
from tests.support.site import LSGDM, ROOT

FLOOD = str(ROOT / "docs/examples/flood.json")
RULES = """
from pathlib import Path

Path("loaded").touch()


def soften(opinions, weights, labels, settings):
    return (opinions + 0.5) / 2


def by_side(opinions, trust, settings):
    return opinions[:, 0] > 0.5
"""
RANKS = [[1, 2, 3]] * 4 + [[3, 2, 1]] * 3


@pytest.fixture
def lsgdm(tmp_path):
    (tmp_path / "mine.py").write_text(RULES)

    def run(*arguments, status=0):
        done = subprocess.run([*LSGDM, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_library_plays_a_function_and_checks_what_it_returns():
    def soften(opinions, weights, labels, settings):
        return (opinions + 0.5) / 2

    latest = analyse(ranks=RANKS, advice=soften, clustering=lambda o, *rest: o[:, 0]).latest
    assert latest.settings.advice.endswith("test_variants:soften")
    assert latest.advice.values == pytest.approx((latest.opinions + 0.5) / 2)
    assert np.bincount(latest.clustering.labels).tolist() == [4, 3]
    with pytest.raises(InputError, match="must return values from 0 to 1"):
        analyse(ranks=RANKS, advice=lambda opinions, *rest: opinions + 1)
    with pytest.raises(InputError, match="one label for each of the 7"):
        analyse(ranks=RANKS, clustering=lambda *given: [0, 1])


def test_commands_load_a_variant_and_name_it(lsgdm):
    own = "--set", "advice=mine:soften", "--set", "clustering=mine:by_side"
    said = " ".join(lsgdm("analyse", FLOOD, *own, "--report", "report.html").split())
    assert "advice is mine:soften" in said and "clustering is mine:by_side" in said
    study = "study", FLOOD, "--meetings", "2", "--jobs", "2", "--methods", "default"
    assert "mine:soften" in lsgdm(*study, *own)
    assert "cannot be loaded" in lsgdm("analyse", FLOOD, "--set", "advice=mine:none", status=2)


def test_no_file_or_call_loads_code(lsgdm, tmp_path, meeting):
    lsgdm("analyse", FLOOD, "--set", "advice=mine:soften", "--report", "record.json")
    (tmp_path / "loaded").unlink()
    for command in "analyse", "verify":
        assert "advice must be one of" in lsgdm(command, "record.json", status=2)
    assert not (tmp_path / "loaded").exists()
    assert meeting.request("PATCH", "/settings", {"advice": "os:getcwd"}).status_code == 422


def test_the_papers_tables_hold_the_figures_of_the_analysis(lsgdm, tmp_path):
    rules = "--set", "preset=paper", "--set", "cluster_threshold=0.95"
    lsgdm("paper", FLOOD, *rules, "--out", "out")
    rounds = json.loads(lsgdm("analyse", FLOOD, *rules, "--json"))["rounds"]

    def table(name):
        return list(csv.DictReader((tmp_path / "out" / name).open(encoding="utf-8-sig")))

    weights = {
        (int(r["round"]), r["expert"]): float(r["weight"]) for r in table("table-1-weights.csv")
    }
    assert weights == {(r["round"], e): w for r in rounds for e, w in r["weights"].items()}
    advised = [
        (r["expert"], r["a"], r["b"], float(r["advised"])) for r in table("table-3-advice.csv")
    ]
    assert advised == [(e, *p) for r in rounds[:-1] for e, own in r["advice"].items() for p in own]
    assert advised and len(table("table-6-clusterings.csv")) == 2
    assert ElementTree.parse(tmp_path / "out/figure-4-consensus.svg").getroot().tag.endswith("svg")


def test_a_report_takes_the_diagnostics(lsgdm, tmp_path):
    found = json.loads(lsgdm("analyse", FLOOD, "--diagnose", "--json", "--report", "report.html"))
    report = (tmp_path / "report.html").read_text()
    assert "Diagnostics" in report and found["diagnostics"]["sentences"][0] in report
    lsgdm("analyse", FLOOD, "--diagnose", "--report", "book.xlsx")
