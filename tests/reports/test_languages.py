"""Exports in a language whose every word is struck out, so that any English stands out."""

import re

import pytest
from babel.messages import Catalog, pofile

from decisions.reports.exports import EXPORTS
from decisions.reports.log_sentences import SENTENCES
from decisions.reports.log_words import describe
from decisions.words import catalogue, speaking
from scripts.sentences import template
from tests.reports.reading import csv_tables, text_of

CODE = "de"
TYPED = {"title", "briefing", "description", "text", "reason", "voided"}
# Names, the values of settings, and what the conventions of the language supply.
NOT_FROM_THE_CATALOGUE = (
    "Boats Medics Scouts Helicopter duty officer deputy Europe London BST SHA Consensus Room "
    "ptc kmeans auto und oder Juni"
)


def struck(text):
    return re.sub(r"(%\(\w+\)s)|[A-Za-z]", lambda found: found[1] or "ж", text)


def english(text):
    return set(re.findall(r"\b[A-Za-z]{3,}\b", text))


@pytest.fixture(scope="module", autouse=True)
def translated(tmp_path_factory):
    messages = Catalog(CODE)
    for text in (message.id for message in template() if message.id):
        messages.add(text, struck(text) if isinstance(text, str) else [*map(struck, text)])
    path = tmp_path_factory.mktemp("translations") / f"{CODE}.po"
    with path.open("wb") as file:
        pofile.write_po(file, messages)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "files", lambda: {CODE: path})
        catalogue.translations.cache_clear()
        yield
    catalogue.translations.cache_clear()


def without_typed_english(value, key=None):
    if isinstance(value, dict):
        return {name: without_typed_english(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(without_typed_english, value))
    return struck(value) if key in TYPED and isinstance(value, str) else value


@pytest.mark.parametrize("name", ["brief.pdf", "brief.html", "report.pdf", "report.html"])
def test_no_word_of_a_document_goes_round_the_catalogue(record, name):
    for seat in record["meeting"]["seats"]:
        del seat["name"]
    with speaking(CODE):
        text = text_of(without_typed_english(record), name)
    assert struck("Support") in text
    assert english(text) - english(NOT_FROM_THE_CATALOGUE) == set()


def test_a_page_declares_its_language(record):
    assert b'<html lang="en-GB">' in EXPORTS["brief.html"].build(record)
    with speaking(CODE):
        assert b'<html lang="de">' in EXPORTS["brief.html"].build(record)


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
    assert [name for name in source if tables[name] != source[name]] == [
        "summary",
        "experts",
        "log",
    ]
    for name, column in ("summary", "item"), ("experts", "status"), ("log", "event"):
        assert [row[column] for row in tables[name]] == [row[column] for row in source[name]]
