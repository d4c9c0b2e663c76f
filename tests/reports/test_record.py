import hashlib
import json
import random
import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from decisions.kinds.choose.recorded import analysis_of, panel_of
from decisions.kinds.figures import differences, place_of
from decisions.method.errors import InputError
from decisions.method.rounds import play
from decisions.reports.exports import EXPORTS
from decisions.reports.record import first_difference, kind_of, read_record, record_bytes, seal
from tests.reports.eventful import GOLDEN


def holder(record, path):
    for step in path[:-1]:
        record = record[step]
    return record


def edited(record, path, value):
    holder(record, path)[path[-1]] = value
    return orjson.dumps(record)


def verify(path):
    command = [sys.executable, Path(__file__).parents[2] / "manage.py", "verify", path]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_golden_record_still_verifies_and_its_sha256_is_printed():
    done = verify(GOLDEN)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 rounds recomputed" in done.stdout
    assert hashlib.sha256(GOLDEN.read_bytes()).hexdigest() in done.stdout


def test_a_record_is_exported_as_it_came_and_its_reports_print_that_files_sha256(sealed):
    assert json.loads(record_bytes(seal(read_record(sealed)))) == json.loads(sealed)
    spaced = json.dumps(json.loads(sealed), indent=2).encode()
    assert EXPORTS["record.json"].build(read_record(spaced)) == spaced
    page = EXPORTS["brief.html"].build(read_record(spaced))
    assert hashlib.sha256(spaced).hexdigest().encode() in page


def test_a_changed_answer_exits_1_with_the_first_difference_even_if_sealed_again(record, tmp_path):
    record["panel"]["rounds"][0]["seat01"]["pairs"][0][2] = 0.9
    (tmp_path / "record.json").write_bytes(record_bytes(seal(record)))
    done = verify(tmp_path / "record.json")
    assert done.returncode == 1
    assert "analysis.rounds[0]." in done.stdout


def test_a_bad_file_exits_2_with_one_line_that_names_it(tmp_path):
    (tmp_path / "cut.json").write_bytes(GOLDEN.read_bytes()[:500])
    for name, cause in ("cut.json", "not JSON"), ("missing.json", "No such file"):
        done = verify(tmp_path / name)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert f"{name}: {cause}" in done.stderr


@pytest.mark.parametrize(
    "path",
    [
        ("panel", "rounds", 0, "seat01", "reason"),
        ("meeting", "decision", "choice"),
        ("meeting", "dissent", 0, "text"),
        ("log", 3, "who"),
        ("digest",),
    ],
)
def test_an_edit_that_moves_no_figure_breaks_the_seal(record, path):
    assert first_difference(read_record(edited(record, path, "Other"))).startswith("digest:")


def test_removing_the_seal_does_not_help(record):
    del record["digest"]
    assert "missing" in first_difference(record)


@pytest.mark.parametrize(
    ("key", "value"),
    [("verdict", "split"), ("backing", 1.5), ("leader", "Nobody"), ("played", 3.0)],
)
def test_an_edited_result_is_named_with_both_values(record, key, value):
    was = record["analysis"]["rounds"][2][key]
    found = first_difference(read_record(edited(record, ("analysis", "rounds", 2, key), value)))
    stated, computed = json.dumps(value), json.dumps(was)
    assert found == f"analysis.rounds[2].{key}: the record has {stated}, recomputed {computed}"


def test_another_machines_rounding_passes_but_a_real_change_does_not(record):
    scores = record["analysis"]["rounds"][0]["scores"]
    scores["Boats"] += 1e-12
    assert first_difference(seal(record)) is None
    scores["Boats"] += 1e-5
    assert "scores.Boats" in first_difference(seal(record))


def test_every_number_of_an_analysis_is_a_figure_whose_edit_is_named():
    record = read_record(GOLDEN.read_bytes())
    stated, declared = record["analysis"], kind_of(record).figures
    computed, edits = orjson.loads(orjson.dumps(stated)), 0
    for path in paths(computed):
        if type(was := holder(stated, path)[path[-1]]) in (int, float) and "noted" not in path:
            holder(stated, path)[path[-1]] = was + 1
            [found] = differences(stated, computed, declared)
            assert str(found).startswith(f"{place_of(path)}: ")
            holder(stated, path)[path[-1]] = was
            edits += 1
    assert edits > 150


def test_a_missing_figure_fails_but_words_and_other_fields_are_not_compared(record):
    analysis = record["analysis"]
    analysis |= {"notes": ["Reworded."], "added": 1}
    analysis["insight"] |= {"sentences": ["Reworded."], "added": 1}
    for each in analysis["rounds"]:
        each |= {"notes": ["Reworded."], "noted": [], "added": 1}
        each["counts"]["added"] = 1
        del each["settings"]["seed"]
    assert first_difference(read_record(record_bytes(seal(record)))) is None
    del analysis["rounds"][1]["counts"]["flagged"]
    assert first_difference(seal(record)) == "analysis.rounds[1].counts.flagged: it is missing"


def test_key_order_spacing_and_the_spelling_of_numbers_are_no_edit(sealed):
    rewritten = json.loads(
        sealed,
        object_pairs_hook=lambda pairs: dict(reversed(pairs)),
        parse_float=lambda text: int(float(text)) if text.endswith(".0") else float(text),
    )
    data = json.dumps(rewritten, indent=3).encode("utf-8-sig")
    assert first_difference(read_record(data)) is None


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), "other", "not a meeting's record"),
        (("version",), 99, "is in format 99, .* needs a later release"),
        (("version",), "2", "version must be a whole number"),
        (("method_version",), 99, "method version 99, .* needs a later release"),
        (("question", "kind"), "dream", "kind 'dream'; it needs a later release"),
        (("analysis", "rounds", 0, "answered"), 7, r"analysis.rounds\[0\].answered: "),
        (("analysis",), None, "both a panel and an analysis"),
        (("log", 0, "at"), "2030-06-03 08:00", r"log\[0\].at: expected a time"),
        (("meeting", "time_zone"), "../zone", "meeting.time_zone: expected a time zone"),
        (("meeting", "title"), "x" * 40_000, "meeting.title: string should have at most"),
        (("meeting", "settings", "quorum"), 7, "meeting.settings: setting quorum"),
        (("meeting", "seats", 1, "id"), "seat01", "meeting.seats: two have the same id"),
        (("meeting", "rounds", 0, "voided"), "Yes", "round 1 has a result, but is voided"),
        (("panel", "rounds", 0, "seat01"), {"ranking": ["Tanks"]}, "panel: round 1.*Tanks"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_record_is_refused_with_the_place_and_cause(record, path, value, message):
    with pytest.raises(InputError, match=message):
        read_record(edited(record, path, value))


def test_deep_nesting_is_refused(sealed):
    with pytest.raises(InputError, match="nested too deeply"):
        read_record(sealed[:-1] + b',"x":' + b"[" * 500 + b"]" * 500 + b"}")


def paths(value, path=()):
    """To every field, and to the first and last item of every list."""
    if isinstance(value, dict):
        steps = [key for key in value if key[:4] != "seat" or key in ("seat", "seats", "seat01")]
    else:
        steps = sorted({0, len(value) - 1}) if isinstance(value, list) and value else []
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


def test_whatever_is_put_in_a_record_it_is_refused_or_it_renders(sealed):
    chance = random.Random(6)
    whole = orjson.loads(sealed)
    inside, around = ([p for p in paths(whole) if (p[0] == "analysis") == k] for k in (True, False))
    values = [None, True, -1, 0, 2.5, 1e300, "", "Boats", [], [[]], {}, {"a": 1}, ...]
    rendered = 0
    for path in chance.sample(inside, 20) + chance.sample(around, 90):
        record, value = orjson.loads(sealed), chance.choice(values)
        if value is ...:
            del holder(record, path)[path[-1]]
        else:
            holder(record, path)[path[-1]] = value
        try:
            record = read_record(record_bytes(seal(record)))
            if first_difference(record):
                continue
        except InputError as error:
            assert "\n" not in str(error)
            continue
        if record["analysis"]:
            panel = panel_of(record["panel"], record["analysis"])
            record["analysis"] = analysis_of(panel, play(panel), ())
        assert all(
            EXPORTS[name].build(record) for name in ("report.html", "brief.html", "tables.zip")
        )
        rendered += 1
    assert rendered > 5
