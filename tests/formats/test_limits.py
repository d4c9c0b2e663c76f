"""Past a limit a file is refused cleanly, in a process with little memory and time to spend."""

import os
import resource
import subprocess
import sys

import pytest

from decisions.method import limits
from tests.support.files import ROOT, read, with_sheet

READER = """
import sys
from decisions.formats.read import read_file
from decisions.formats.text import read_bytes
from decisions.method.errors import InputError
try:
    read_file(read_bytes(sys.argv[1]), sys.argv[1])
except InputError as error:
    print(error)
"""
FAR_CELL = b'<row r="1"><c r="A1"><v>1</v></c></row><row r="%d"><c r="%s%d"><v>2</v></c></row>'
PREFLIB = b"# NUMBER ALTERNATIVES: %d\n%d: 1,2\n"
CASES = {
    "big.csv": (lambda: b"1" * (limits.FILE_BYTES + 1), "over the limit of 64 MB"),
    "experts.csv": (lambda: b"expert,A,B\n" + b"e,1,2\n" * 20_001, "over the limit of 20,000"),
    "wide.csv": (lambda: b"expert" + b",A" * 10**7 + b"\n", "columns"),
    "broad.csv": (lambda: b"expert" + b",A" * 9000 + b"\ne" + b",1" * 9000, "2,000 columns"),
    "ragged.csv": (lambda: b"a," * 16_000 + b"\n" + b"b,1\n" * 10**5, "25,000,000 cells"),
    "deep.json": (lambda: b"[" * 10**7, "nested more than 32"),
    "many.json": (lambda: b"[" + b"[]," * 10**7 + b"[]]", "over the limit of 6,000,000"),
    "voters.soc": (lambda: PREFLIB % (2, 10**15), "over the limit of 20,000"),
    "options.soc": (lambda: PREFLIB % (10**15, 1), "over the limit of 50"),
    "corners.xlsx": (lambda: with_sheet(FAR_CELL % (2**20, b"XFD", 2**20)), "stray cell"),
    "sparse.xlsx": (lambda: with_sheet(FAR_CELL % (2**20, b"K", 2**20)), "stray cell"),
    "bomb.xlsx": (lambda: with_sheet(*[b" " * 2**20] * 260), "unpacks to 260 MB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (800 * 2**20, 800 * 2**20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize("name", CASES)
def test_a_file_past_a_limit_is_refused_under_a_cap(name, tmp_path):
    make, message = CASES[name]
    (path := tmp_path / name).write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", READER, path],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    path.unlink()
    assert (done.returncode, done.stderr) == (0, "")
    assert message in done.stdout


def test_a_20_mb_export_of_10000_experts_and_40_alternatives_is_read():
    header = "expert,comment," + ",".join(f"Plan {n}" for n in range(40))
    ranks = ",".join(map(str, range(40, 0, -1)))
    data = "\n".join([header, *(f"e{n},{'word' * 500},{ranks}" for n in range(10_000))]).encode()
    assert len(data) > 20 * 2**20
    [given] = read(data).panel.rounds
    assert len(given.answers) == 10_000
    assert given.answers["e9999"]["ranking"][::39] == ["Plan 39", "Plan 0"]
