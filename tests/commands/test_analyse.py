import json
import os
import pty
import re
import shlex
import subprocess
import sys

import pytest

from decisions.method import limits
from lsgdm_site.cli import run_command
from tests.reports.reading import csv_tables, words_in
from tests.support.files import EXAMPLES, ROOT


@pytest.fixture
def analyse(capfd, monkeypatch):
    monkeypatch.chdir(EXAMPLES)

    def run(*arguments):
        assert run_command("analyse", list(map(str, arguments))) == 0
        out, err = capfd.readouterr()
        assert err == ""
        return json.loads(out) if "--json" in arguments else out

    return run


def test_scores_are_those_worked_by_hand(analyse):
    analysis = analyse("rankings.toi", "--json")
    [result] = analysis["rounds"]
    # Against Sandbag and Shelter, the 5, 3, 3 and 1 voters give Evacuate a mean of
    # 0.875, 0.875, 0.5 and 0.3125.
    assert result["scores"]["Evacuate"] == pytest.approx((8 * 0.875 + 3 * 0.5 + 0.3125) / 12)
    assert (result["leader"], result["rival"]) == ("Evacuate", "Sandbag")
    assert result["backing"] == pytest.approx(8.5 / 12)
    assert analysis["insight"]["sentences"]


def test_the_result_in_words_comes_before_the_tables(analyse):
    text = analyse("flood.json", "--diagnose", "--set", "preset=paper")
    assert "Evacuate" in text.splitlines()[0]
    headings = ["Place ", "Cluster ", "Round ", "Flagged ", "How firm", "Diagnostics", "What was"]
    starts = [text.index("\n" + heading) for heading in headings]
    assert starts == sorted(starts)


@pytest.mark.parametrize("values", ["scores", "ratings"])
def test_the_columns_taken_as_options_are_listed(analyse, tmp_path, values):
    (file := tmp_path / "f.csv").write_text("expert,Ford,Weir,Tenure\nAnn,7,3,9\nBo,6,6,10\n")
    text = " ".join(analyse(file, "--scale", "1,10", "--values", values).split())
    assert re.search(r"taken as options are 2 \(Ford\), 3 \(Weir\),? and 4 \(Tenure\)", text)


def test_an_open_room_shows_who_is_advised(analyse):
    arguments = "ranks.csv", "--set", "preset=paper", "--set", "cluster_threshold=0.95"
    advice = analyse(*arguments, "--json")["rounds"][0]["advice"]
    rows = analyse(*arguments).split("\nAdvised ")[1].split("\n\n")[0].splitlines()[2:]
    assert {row.split()[0]: int(row.split()[1]) for row in rows} == {
        expert: len(pairs) for expert, pairs in advice.items()
    }


def test_set_overrides_the_file_in_every_round(analyse):
    analysis = analyse("flood.json", "--set", "clusters=1", "--set", "preset=paper", "--json")
    settings = [result["settings"] for result in analysis["rounds"]]
    assert [(each["clusters"], each["advice"]) for each in settings] == [(1, "halfway")] * 2


def test_trust_moves_weights_and_its_scale_may_be_negative(analyse, tmp_path):
    (trust := tmp_path / "t.csv").write_text("from,to,trust\nE2,E1,10\ne1,nobody,-10\n")
    analysis = analyse("ranks.csv", "--trust", trust, "--trust-scale", "-10,10", "--json")
    weights = analysis["rounds"][0]["weights"]
    assert weights["e1"] / weights["e3"] == pytest.approx((1 + 4 * 0.5) / (5 * 0.5))
    assert any("no opinion" in note for note in analysis["notes"])


def test_diagnostics_join_the_json_only_when_asked(analyse):
    assert "diagnostics" not in analyse("pairs.csv", "--json")
    assert analyse("pairs.csv", "--json", "--diagnose")["diagnostics"]["sse"]["curve"]


def test_a_report_is_written_beside_the_json(analyse, tmp_path):
    analysis = analyse("flood.json", "--json", "--report", tmp_path / "report.html")
    assert analysis["rounds"][-1]["leader"] in (tmp_path / "report.html").read_text()


def test_a_reports_record_holds_the_printed_analysis_and_verifies(analyse, tmp_path):
    path = tmp_path / "record.json"
    analysis = analyse("flood.json", "--json", "--diagnose", "--report", path, "--names")
    del analysis["diagnostics"]
    assert json.loads(path.read_text())["analysis"] == analysis
    assert run_command("verify", [str(path)]) == 0


def test_a_record_may_be_larger_than_any_other_file(analyse, tmp_path, monkeypatch, capfd):
    record = tmp_path / "record.json"
    analysis = analyse("flood.json", "--json", "--report", record, "--names")
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert analyse(record, "--json")["rounds"] == analysis["rounds"]
    for too_large, limit in ("flood.json", limits.RECORD_BYTES), (record, 200):
        monkeypatch.setattr(limits, "RECORD_BYTES", limit)
        with pytest.raises(SystemExit):
            analyse(too_large)
        assert "the file is over the limit" in capfd.readouterr().err


def test_a_report_without_names_has_neither_the_files_names_nor_its_order(analyse, tmp_path):
    crews = [f"Crew-{letter}" for letter in "ABCDEFGHIJKLMNOP"]
    answers = {
        crew: {"ranking": ["Boats" if row % 3 else "Medics"], "reason": f"Row {row:02}"}
        for row, crew in enumerate(crews)
    }
    answers |= {"Crew-blank": None}
    trust = [["Crew-A", "Crew-B", 0.9], ["Crew-A", "Crew-stranger", 0.2]]
    panel = {"alternatives": ["Boats", "Medics"], "rounds": [answers], "trust": trust}
    (path := tmp_path / "Crew-survey.json").write_text(json.dumps(panel))
    for suffix in "html", "pdf", "xlsx", "zip", "toc", "json":
        printed = analyse(path, "--json", "--report", report := tmp_path / f"report.{suffix}")
        assert "Crew" not in words_in(report.read_bytes(), report.name)
    assert run_command("verify", [str(report)]) == 0
    record = json.loads(report.read_text())
    assert record["analysis"]["rounds"][0]["scores"] == printed["rounds"][0]["scores"]
    keyed = [answer["reason"] for answer in record["panel"]["rounds"][0].values()]
    numbered = csv_tables((tmp_path / "report.zip").read_bytes())["answers"]
    assert sorted(keyed) not in (keyed, [row["reason"] for row in numbered])

    assert run_command("analyse", [str(path), "--names", "--report", str(tmp_path / "n.zip")]) == 0
    experts = csv_tables((tmp_path / "n.zip").read_bytes())["experts"]
    said = {row["expert"]: row["reason"] for row in numbered}
    assert [said[row["pseudonym"]] for row in experts] == sorted(keyed)


def test_each_option_that_a_doubt_offers_gives_the_winner_that_it_names(analyse, capfd, tmp_path):
    (path := tmp_path / "f.csv").write_text(
        "expert,Risk [Ford],Risk [Weir]\ne1,Very high,Low\ne2,High,I can't say\ne3,High,Low"
    )
    with pytest.raises(SystemExit):
        analyse(path)
    said = capfd.readouterr().err
    assert "It would take columns 2-3: 'Ford' and 'Weir'." in said
    ways = re.findall(r"(--blank .*?) \(.*?(\w+) wins", said)
    assert {winner for _, winner in ways} == {"Ford", "Weir"}
    for options, winner in ways:
        assert analyse(path, *shlex.split(options), "--json")["rounds"][0]["leader"] == winner


def test_at_a_terminal_each_way_has_a_line_and_no_name_fails_on_the_encoding(tmp_path):
    (path := tmp_path / "f.csv").write_text("source,target,année\nZoë,Bo,2026", "utf-8")
    command = [sys.executable, ROOT / "manage.py", "communities", path]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    screen, terminal = pty.openpty()
    assert subprocess.run(command, stderr=terminal, env=narrow).returncode == 2
    assert os.read(screen, 2000).splitlines()[-1] == b"  --weight-column none (no weights)"
    os.close(screen), os.close(terminal)
    done = subprocess.run([*command, "--weight-column", "none"], env=narrow, capture_output=True)
    assert (done.returncode, b"Zo?" in done.stdout) == (0, True)


def test_ratings_are_analysed_from_a_table_and_again_from_their_record(analyse, tmp_path):
    rows = [f"e{n},Fire,9,{1 + 8 * (n % 2)}" for n in range(4)]
    (path := tmp_path / "f.csv").write_text("\n".join(["expert,group,Close,Move", *rows]))
    options = "--values", "ratings", "--scale", "1,9"
    record = tmp_path / "record.json"
    [result] = analyse(path, *options, "--json", "--report", record)["rounds"]
    assert [item["verdict"] for item in result["items"].values()] == ["accepted", "divided"]
    assert run_command("verify", [str(record)]) == 0
    text = analyse(record)
    assert "2 items: 1 accepted and 1 divided" in text
    assert text.index("\nMove ") < text.index("\nClose ") < text.index("\nFire ")


def test_several_winners_criteria_and_groups_are_shown_in_one_order(analyse, tmp_path):
    rows = [f"e{n},Fire,{row}" for n in range(3) for row in ("Cost,2,5,4", "Speed,1,4,4")]
    (path := tmp_path / "f.csv").write_text("\n".join(["expert,group,criterion,A,B,C", *rows]))
    text = analyse(path, "--scale", "1,5", "--set", "winners=2")
    assert text.startswith('The room agrees on "B" and "C": 3 of 3 prefer')
    assert re.findall(r"(?m)^(\w) +(\d\.00) ", text) == [
        ("B", "5.00"),
        ("C", "4.00"),
        ("A", "2.00"),
    ]
    assert re.search(r"(?m)^Fire +3 +agreed +B and C", text)
    assert re.search(r"(?m)^ *1 +3 .* B and C$", text), "the cluster's favourites"
    assert not re.search("defer|reject|Score", text)


def test_names_cannot_drive_the_terminal(analyse, tmp_path):
    (path := tmp_path / "f.csv").write_text("expert,\x1b[2JA,[bold]B\ne1,1,2\n")
    text = analyse(path)
    assert "\x1b" not in text
    assert "[bold]B" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.csv", "absent.csv: No such file"),
        (".", "Is a directory"),
        ("survey.csv", "which one? Add --columns 3-5 (Rank the plans: Evacuate"),
        ("scores.csv", "Add --scale 0,10"),
        ("scores.csv --scale 0,5", "scores.csv: row 2, column 2: '9' is not on the scale"),
        ("scores.csv --scale 5", "scale must be two different numbers"),
        ("ranks.csv --set cluster=2", "did you mean clusters?"),
        ("ranks.csv --set clusters", "NAME=VALUE"),
        ("ranks.csv --trust-scale 1,5", "need --trust"),
        ("ranks.csv --trust scores.csv", "scores.csv: row 1"),
        ("flood.json --report flood.json", "would overwrite"),
        ("flood.json --report absent/report.json", "absent/report.json"),
    ],
)
def test_bad_input_exits_2_with_one_line(analyse, capfd, arguments, message):
    with pytest.raises(SystemExit) as stopped:
        analyse(*arguments.split(), "--json")
    out, err = capfd.readouterr()
    assert (stopped.value.code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_standard_input_is_read_without_loading_the_heavy_libraries():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", ROOT / "manage.py", "analyse", "-", "--json"],
        input=(EXAMPLES / "long.csv").read_text(),
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)["experts"] == ["e1", "e2", "e3"]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert imported.isdisjoint({"django", "scipy", "networkx", "plotly", "typst"})
