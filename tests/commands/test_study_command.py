import json

import pytest

from lsgdm_site.cli import run_command

QUICK = ["--jobs", "1", "--meetings", "2", "--experts", "15-16", "--options", "3"]


@pytest.fixture
def panel(tmp_path):
    answers = {f"e{at}": {"ranking": list("ABC" if at < 5 else "CBA")} for at in range(9)}
    path = tmp_path / "<b>panel.json"
    path.write_text(json.dumps({"alternatives": list("ABC"), "rounds": [answers]}))
    return str(path)


def test_the_standard_study_prints_tables_and_writes_charts(tmp_path, capsys):
    run_command("study", [*QUICK, "--out", str(tmp_path)])
    printed, page = capsys.readouterr().out, (tmp_path / "study.html").read_text()
    questions = json.loads((tmp_path / "study.json").read_text())["questions"]
    assert list(questions) == ["rounds", "change", "divided", "bloc", "best", "conduct"]
    assert all(each["title"] in printed and each["title"] in page for each in questions.values())
    assert page.count('role="img"') >= 10


def test_on_ones_own_panel_it_shows_what_each_threshold_costs(panel, tmp_path, capsys):
    options = ["--thresholds", "0.5,0.9", "--json", "--out", str(tmp_path)]
    run_command("study", [panel, *QUICK, *options])
    lenient, strict = json.loads(capsys.readouterr().out)["questions"]["thresholds"]["cases"]
    assert lenient["methods"]["default"]["change"]["value"] == 0
    assert strict["methods"]["default"]["change"]["value"] > 0
    assert strict["methods"]["default"]["best"] is None
    assert "&lt;b&gt;panel.json" in (tmp_path / "study.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--meetings", "0"], "must be a whole number from 1"),
        (["--thresholds", "0.8,nan"], "must be a number from 0 to 1"),
        (["--experts", "15-"], "must be a whole number from 3"),
        (["--ask", "why"], "must be among thresholds"),
        (["--mix", "holder"], "--mix takes BEHAVIOUR=SHARE"),
        (["--mix", "saint=0.1"], "there is no behaviour 'saint'"),
        (["--mix", "holder=0.7,sinker=0.7"], "add up to 1.4"),
        (["--set", "advice=none"], "setting advice must be"),
        (["missing.soc"], "missing.soc"),
        (["--out", f"{__file__}/out"], "Not a directory"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        run_command("study", arguments)
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
