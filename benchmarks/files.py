"""Reading a table of ranks beside pandas, and the whole of `analyse`, in new processes."""

import csv
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import xlsxwriter

from benchmarks.rows import Row

ROOT = Path(__file__).parents[1]
OURS = """
import sys
from decisions.formats.read import read_panel
read_panel(open(sys.argv[1], "rb").read(), sys.argv[1])
"""
# The least that gives the same rankings: it is told the layout, and checks nothing.
PANDAS = """
import sys
import pandas
path = sys.argv[1]
if path.endswith(".csv"):
    frame = pandas.read_csv(path, index_col=0)
else:
    frame = pandas.read_excel(path, index_col=0, engine="calamine")
orders = frame.columns.to_numpy()[frame.to_numpy().argsort(axis=1)].tolist()
{expert: {"ranking": order} for expert, order in zip(frame.index, orders)}
"""


def measure(seed: int, files: list[Path]) -> list[Row]:
    rng = np.random.default_rng(seed)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for experts, options in (15, 5), (5000, 8), (10_000, 40):
            size = f"{experts} experts x {options} options"
            table = [["expert", *(f"Plan {n}" for n in range(options))]]
            table += [[f"e{h}", *(rng.permutation(options) + 1).tolist()] for h in range(experts)]
            text, book = _written(table, Path(folder))
            for path in text, book:
                ours, theirs = _cpu("-c", OURS, path), _cpu("-c", PANDAS, path)
                rows.append(Row(f"Read {path.suffix}, {size}", ours, "pandas", theirs))
            rows.append(
                Row(f"analyse --json, {size}", _cpu("manage.py", "analyse", "--json", text))
            )
    return rows


def _written(table: list[list[str]], folder: Path) -> tuple[Path, Path]:
    text, book = folder / "ranks.csv", folder / "ranks.xlsx"
    with text.open("w", newline="") as file:
        csv.writer(file).writerows(table)
    with xlsxwriter.Workbook(book) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(table):
            sheet.write_row(number, 0, row)
    return text, book


def _cpu(*arguments: str | Path) -> float:
    """The least CPU time of three runs, start-up included."""
    spent = [sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])]
    for _ in range(3):
        subprocess.run(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        spent.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
    return float(np.diff(spent).min())
