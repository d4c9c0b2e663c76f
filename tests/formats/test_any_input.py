"""Any panel reads back from any dialect, and any damage gives a clean error."""

import csv
import io
import json
import os
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.formats.choices import ChoiceNeeded, Choices
from decisions.formats.lists import read_options, read_roster
from decisions.formats.panel_file import panel_from_json, panel_to_json
from decisions.formats.trust import read_trust
from decisions.method.errors import InputError
from tests.support.files import EXAMPLES, answers, read

NAMES = ["Boats", "Médecins", "Plan 2", "Wall, 3 m", 'The "big" one', "Dig; wait", "=1+1", "5 m"]
EXPERTS = ["e1", "Lee, Ann", "Zoë", "17", "O'Neil", "a@example.org"]
DECLARED = {
    "ranks": {"values": "ranks"},
    "scores": {"scale": "0,1"},
    **{shape: {"values": "preferences"} for shape in ("wide", "long")},
}
FUZZ_CASES = int(os.environ.get("FUZZ_CASES", 150))


def some(names, least):
    return st.lists(st.sampled_from(names), min_size=least, max_size=5, unique=True)


@st.composite
def written(draw, rows):
    delimiter, mark = draw(st.sampled_from([",.", ",,", ";.", ";,", "\t.", "\t,"]))
    pad = draw(st.sampled_from(["", " "]))
    titles = [[], [["Flood panel"], []], [["Flood, May; draft"], ["Exported", "3 May"]]]
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=delimiter,
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    writer.writerows(draw(st.sampled_from(titles)))
    for row in rows:
        writer.writerow(pad + (c if isinstance(c, str) else str(c).replace(".", mark)) for c in row)
        writer.writerows([[]] * draw(st.integers(0, 1)))
    return text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))


@settings(max_examples=FUZZ_CASES, derandomize=True, deadline=None, database=None)
@given(
    st.data(),
    some(NAMES, 2),
    some(EXPERTS, 1),
    st.sampled_from(["ranks", "scores", "wide", "long"]),
)
def test_a_panel_reads_back_from_every_shape_and_dialect(data, names, experts, shape):
    pairs = list(pairwise(names))
    share = st.integers(0, 100).map(lambda n: n / 100)
    header = {"wide": [f"{a} vs {b}" for a, b in pairs], "long": ["a", "b", "preference"]}
    rows, expected = [["expert", *header.get(shape, names)]], {}
    for expert in experts:
        values = [data.draw(share) for _ in names]
        judged = [[*pair, value] for pair, value in zip(pairs, values, strict=False)]
        if shape == "ranks":
            order = data.draw(st.permutations(names))
            expected[expert] = {"ranking": order}
            rows.append([expert, *(order.index(name) + 1 for name in names)])
        elif shape == "scores":
            expected[expert] = {"scale": [0, 1], "scores": dict(zip(names, values, strict=True))}
            rows.append([expert, *values])
        else:
            expected[expert] = {"pairs": judged}
            rows += [[expert, *values[:-1]]] if shape == "wide" else [[expert, *j] for j in judged]
    assert answers(data.draw(written(rows)), **DECLARED[shape]) == expected


PIECES = [
    *(bytes([byte]) for byte in b",;\t\n\r\"'[]{}:>=@#-.019 \0\xff\xe9"),
    *(
        text.encode()
        for text in ("null", "true", "1e999", "[]", "{}", " vs ", "1st", "1/3", "²", "٣", "%")
    ),
    *(
        text.encode()
        for text in ("expert", "round", "Total", "n/a", "agree", "Timestamp", "to", "-99")
    ),
    b"9" * 5000,
]


def damaged(data, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        elsewhere = data[(other := rng.randrange(len(data) + 1)) : other + rng.randint(1, 40)]
        insert = rng.choice([rng.choice(PIECES), rng.choice(PIECES), elsewhere, b""])
        data = data[:start] + insert + data[start + rng.choice([0, 1, 1, 3, 8, 40, 400]) :]
    return data


def read_through(data, name, rng):
    choices = rng.choice([{}, {}, {"scale": "0,10"}, {"values": "ranks"}, {"columns": "2-3"}])
    try:
        panel = read(data, name, **choices).panel
    except ChoiceNeeded as needed:
        ways = [way.choices for way in needed.candidates if way.choices.get("values") != "ratings"]
        panel = read(data, name, **choices | rng.choice(ways or [{}])).panel
    # Whatever a reader accepts must be a valid panel.
    assert panel_from_json(json.dumps(panel_to_json(panel), allow_nan=False).encode()) == panel


def trust_through(data, name, rng):
    choices = Choices(trust_scale=rng.choice([None, (10, 0)]))
    assert all(0 <= value <= 1 for _, _, value in read_trust(data, name, choices).statements)


@pytest.mark.parametrize(
    "name",
    [
        *("flood.json", "rankings.toi", "ranks.csv", "scores.csv", "pairs.csv", "long.csv"),
        *("survey.csv", "trust.csv", "trust-matrix.csv"),
    ],
)
def test_a_damaged_file_is_read_or_refused_in_one_line(name):
    rng, original = random.Random(name), (EXAMPLES / name).read_bytes()
    readers = (
        read_through,
        trust_through,
        lambda d, *_: read_roster(d),
        lambda d, *_: read_options(d),
    )
    for _ in range(FUZZ_CASES):
        data = damaged(original, rng)
        for reader in readers:
            try:
                reader(data, name, rng)
            except InputError as error:
                assert len(str(error).splitlines()) == 1
                assert len(str(error)) < 700
