"""Exports read back as their users would read them."""

import csv
import html
import io
import re
import subprocess
import zipfile

from decisions.reports.exports import EXPORTS


def pdf_text(data, in_reading_order=False):
    """As it is drawn, Arabic comes out last letter first."""
    command = ["pdftotext", *([] if in_reading_order else ["-raw"]), "-", "-"]
    done = subprocess.run(command, input=data, capture_output=True, check=True)
    return done.stdout.decode()


def csv_tables(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {
            name.removesuffix(".csv"): list(
                csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"), newline=""))
            )
            for name in archive.namelist()
        }


def text_of(record, name):
    """All the words of an export, on one line."""
    return words_in(EXPORTS[name].build(record), name)


def words_in(data, name):
    if name.endswith(".pdf"):
        text = pdf_text(data)
    elif name.endswith(".html"):
        text = html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", data.decode()))
    elif name.endswith((".zip", ".xlsx")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            text = " ".join(archive.read(part).decode() for part in archive.namelist())
    else:
        text = data.decode()
    return " ".join(text.split())
