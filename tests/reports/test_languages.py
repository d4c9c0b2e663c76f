"""Exports in a language whose every word is struck out, so that any English stands out."""

import hashlib
import json
import re
from zoneinfo import ZoneInfo

import httpx
import pytest

from decisions.formats.panel_file import panel_to_json
from decisions.reports.exports import EXPORTS
from decisions.reports.letters import Letter
from decisions.reports.log_sentences import SENTENCES
from decisions.reports.log_words import describe
from decisions.words import catalogue, later, speaking
from lsgdm_site.cli import run_command
from tests.reports.eventful import START, eventful_panel
from tests.reports.reading import csv_tables, pdf_text, text_of, words_in
from tests.support.pseudo import struck, write_pseudo_language

CODE = "ru"
TYPED = {
    *("title", "briefing", "description", "text", "reason", "voided", "review"),
    *("name", "group", "owner", "deputies", "what", "time", "labels"),
}
NOT_FROM_THE_CATALOGUE = re.compile(
    "Consensus Room|Europe/London|BST|UTC|SHA|auto|(?i:ptc|k-?means)"
)


def english(text):
    return set(re.findall(r"\b[A-Za-z]{3,}\b", NOT_FROM_THE_CATALOGUE.sub("", text)))


@pytest.fixture(scope="module", autouse=True)
def translated(tmp_path_factory):
    path = write_pseudo_language(tmp_path_factory.mktemp("translations"), CODE)
    with pytest.MonkeyPatch.context() as patch:
        shipped = catalogue.files()
        patch.setattr(catalogue, "files", lambda: shipped | {CODE: path})
        catalogue.translations.cache_clear()
        yield
    catalogue.translations.cache_clear()


def retyped(record, change):
    """With all that people typed changed, wherever it stands, as a value or as a key."""

    def typed(value, key=None):
        if isinstance(value, dict | list):
            inner = value.items() if isinstance(value, dict) else ((key, each) for each in value)
            return {text for name, item in inner for text in typed(item, name)}
        return {value} if key in TYPED and isinstance(value, str) else set()

    def changed(value):
        if isinstance(value, dict):
            return {
                name if name in TYPED else changed(name): changed(item)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return list(map(changed, value))
        return change(value) if isinstance(value, str) and value in texts else value

    texts = typed(record)
    return changed(record)


def in_cyrillic(text):
    """Letter for letter, so that different names stay different."""
    return re.sub("[A-Za-z]", lambda letter: chr(0x410 + ord(letter[0]) - 65), text)


@pytest.mark.parametrize("name", ["brief.pdf", "brief.html", "report.pdf", "report.html"])
def test_no_word_of_a_document_goes_round_the_catalogue(record, dam, name):
    for seat in record["meeting"]["seats"]:
        del seat["name"]
    for each in record, dam.named, dam.unnamed:
        with speaking(CODE):
            text = text_of(retyped(each, in_cyrillic), name)
        assert struck("Support") in text
        assert english(text) == set()


@pytest.mark.parametrize(
    "panel",
    [
        panel_to_json(eventful_panel()),
        {
            "kind": "rate",
            "scale": [1, 9],
            "alternatives": ["Boats", "Medics"],
            "rounds": [
                {
                    f"e{n}": {"ratings": {"Boats": 1 + n % 2 * 8, "Medics": n + more}}
                    for n in range(6)
                }
                for more in (1, 3)
            ],
        },
    ],
    ids=["choose", "rate"],
)
def test_nor_of_the_command_whose_record_is_one_in_every_language(panel, tmp_path, capfd):
    def analyse(report, *options):
        arguments = tmp_path / "1.json", "--report", tmp_path / report, *options
        assert run_command("analyse", list(map(str, arguments))) == 0
        return (tmp_path / report).read_bytes()

    names = "Boats|Medics|Scouts|Helicopter|seat(?=\\d)"
    text = json.dumps(retyped(panel, in_cyrillic) | {"title": ""})
    (tmp_path / "1.json").write_text(
        re.sub(names, lambda name: in_cyrillic(name[0]), text), "utf-8"
    )
    more = [] if "kind" in panel else ["--diagnose"]
    page = words_in(analyse("2.html", "--language", CODE, *more), "2.html")
    assert english(page + capfd.readouterr().out.replace(str(tmp_path / "2.html"), "")) == set()
    assert hashlib.sha256(analyse("3.json")).hexdigest() in page
    source, tables = (csv_tables(analyse("4.zip", "--language", c, *more)) for c in ("en", "es"))
    assert {name: figures(rows) for name, rows in tables.items()} == {
        name: figures(rows) for name, rows in source.items()
    }


def figures(rows):
    return [[(column, cell) for column, cell in row.items() if not english(cell)] for row in rows]


@pytest.mark.parametrize("purpose", ["invitation", "link", "opening", "reminder"])
def test_nor_of_a_mail(purpose):
    closes = START.astimezone(ZoneInfo("Europe/London"))
    for drill in True, False:
        with speaking(CODE):
            letter = Letter(purpose, "Паводок", drill, closes, "/1#2").written()
        assert english(f"{letter.subject} {letter.text}") == set()


@pytest.mark.parametrize(
    ("code", "threshold", "date"),
    [
        ("es", "0,85", "3 de junio de 2030"),
        ("zh-hans", "0.85", "2030年6月3日"),
        ("ar", "0.85", "يونيو"),
    ],
)
def test_a_pdf_reads_back_in_its_language_and_the_brief_is_one_page(record, code, threshold, date):
    with speaking(code):
        brief, report = (EXPORTS[name].build(record) for name in ("brief.pdf", "report.pdf"))
        headings = [str(later(text)) for text in ("Decision brief", "Minority report", "The log")]
    assert "The log" not in headings
    assert pdf_text(brief).count("\f") == 1
    assert b"pdfaid:part" in report
    text = pdf_text(brief, in_reading_order=True) + pdf_text(report, in_reading_order=True)
    # Lam and alef are one glyph, whose two letters pdftotext gives back to front.
    text += re.sub("([اأإآ])ل", r"ل\1", text)
    words = " ".join([*headings, date, threshold]).casefold().split()
    assert [word for word in words if word not in text.casefold().replace(" ", "")] == []


def test_a_seat_and_an_export_each_have_their_own_language(dam):
    cookies = {f"seat_{dam.meeting.id}": dam.expert.token}
    for code, declared in ("ar", 'lang="ar" dir="rtl"'), ("es", 'lang="es" dir="ltr"'):
        address, headers = f"{dam.meeting.url}/m/{dam.meeting.id}/brief", {"Accept-Language": code}
        assert (
            declared in httpx.get(address, cookies=cookies, headers=headers, trust_env=False).text
        )
    assert b'lang="zh-Hans"' in dam.meeting.export("brief.html", language="zh-hans")
    assert dam.meeting.export("record.json", language="ar") == dam.meeting.export("record.json")
    refused = dam.meeting.request("POST", "/exports", {"format": "brief.pdf", "language": "xx"})
    assert (refused.status_code, "zh-hans" in refused.text) == (422, True)


def test_a_page_declares_its_language(record):
    assert b'<html lang="en-GB" dir="ltr">' in EXPORTS["brief.html"].build(record)
    with speaking(CODE):
        assert b'<html lang="ru" dir="ltr">' in EXPORTS["brief.html"].build(record)


def test_every_entry_of_the_log_is_translated():
    with speaking(CODE):
        for event in SENTENCES:
            assert not english(describe({"who": None, "event": event, "detail": {}}, str)), event


def test_tables_keep_their_columns_and_codes_and_translate_only_words(record):
    for seat in record["meeting"]["seats"]:
        seat["simulated"] = False
    source = csv_tables(EXPORTS["tables.zip"].build(record))
    with speaking(CODE):
        tables = csv_tables(EXPORTS["tables.zip"].build(record))
    with speaking("ar"):
        assert "\u2068" not in text_of(record, "tables.zip") + text_of(record, "workbook.xlsx")
    assert [name for name in source if tables[name] != source[name]] == [
        "summary",
        "experts",
        "log",
    ]
    for name, column in ("summary", "item"), ("experts", "status"), ("log", "event"):
        assert [row[column] for row in tables[name]] == [row[column] for row in source[name]]
