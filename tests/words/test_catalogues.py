"""Every sentence is marked, and every shipped language has each, with the same blanks."""

import ast
import re

import pytest
from babel.messages import pofile

from decisions import tokens
from decisions.method.errors import InputError
from decisions.method.settings import Settings
from decisions.words import _, catalogue, figure, listed, ngettext, number, percent, speaking
from scripts import sentences

BLANK = re.compile(r"%\(\w+\)[.\d]*\w|%%|</?\w+[^>]*>")
# What only an operator or a researcher reads.
PLAIN_ENGLISH = ("lsgdm_site", "decisions/simulation", "decisions/charts/ws_experiments.py")
# The API's reference, and names that are the same in every language.
NOT_FOR_A_PAGE = {"Field", "Query", "Form", "File", "ConfigDict", "with_config"}
IN_THE_API_REFERENCE = {"Boats cannot pass the bridge.", "To start a change from."}
SAME_EVERYWHERE = {"Consensus Room", "Enter", "Escape", "Tab", "Date"}


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


@pytest.fixture(scope="module")
def wanted():
    return {message.id for message in sentences.template() if message.id}


def faults(message, plurals):
    sources, translated = forms(message.id), forms(message.string or "")
    if message.fuzzy or not all(translated):
        yield "untranslated"
    if len(translated) != (plurals if message.pluralizable else 1):
        yield "forms"
    blanks = [set(BLANK.findall(text)) for text in sources]
    for at, text in enumerate(translated):
        # None, one and two may be said in words.
        in_words = at < {2: 1, 6: 3}.get(plurals, 0) and message.pluralizable
        needed = blanks[0] - {"%(count)s"} if in_words else blanks[-1]
        if not needed <= set(BLANK.findall(text)) <= set().union(*blanks):
            yield "placeholders"


@pytest.mark.parametrize("code", ["es", "zh-hans", "ar"])
def test_a_shipped_language_has_every_sentence_and_no_other(wanted, code):
    with catalogue.files()[code].open("rb") as file:
        messages = pofile.read_po(file)
    found = [message for message in messages if message.id]
    assert {m.id for m in found} ^ wanted == set(), "run python -m scripts.sentences --update"
    assert [(m.id, fault) for m in found for fault in faults(m, messages.num_plurals)] == []


def test_no_sentence_in_the_code_is_unmarked(wanted):
    known, found = {text for message in wanted for text in forms(message)}, []
    for file, tree in sentences.modules().items():
        if file.relative_to(sentences.ROOT).as_posix().startswith(PLAIN_ENGLISH):
            continue
        nodes = list(ast.walk(tree))
        calls = [n for n in nodes if getattr(getattr(n, "func", 0), "id", 0) in NOT_FOR_A_PAGE]
        apart = {n.value for n in nodes if isinstance(n, ast.Expr)}
        apart |= {node for call in calls for node in ast.walk(call)}
        texts = {str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in apart}
        found += [t for t in texts - known if re.fullmatch(r"[A-Z][a-z]* .* .*[.?]", t)]
    assert set(found) - IN_THE_API_REFERENCE == set()


def test_no_text_in_a_script_or_a_template_is_unmarked():
    found = set()
    for file in sentences.ROOT.glob("static/js/**/*.js"):
        code = re.sub(r"(?m)^\s*(//|throw new Error).*|/\*(?s:.*?)\*/", "", file.read_text())
        code = re.sub(r'\b(_|ngettext)\((\s*"([^"\\]|\\.)*",?)+', "", code)
        found |= set(re.findall(r'["`]([A-Z][a-z]+(?: [^"`$]*)?[.…]?)["`$]', code))
    for file in sentences.ROOT.glob("templates/**/*.html"):
        source = re.sub(
            r"(?s)\{% block (styles|script|\w+_class|home) .*?endblock %\}|<style>.*?</style>",
            "",
            file.read_text(),
        )
        source = re.sub(
            r"(?s)\{% blocktranslate.*?endblocktranslate %\}|\{[%{#].*?[%}#]\}", "", source
        )
        shown = re.findall(r'(?:alt|title|placeholder|aria-label)="([^"]*)"', source)
        if file.parent.name != "ninja":
            shown += re.split(r"<[^>]*>", source)
            found |= {text.strip(" ·\n") for text in shown if re.search("[A-Za-z]{2}", text)}
    assert found - SAME_EVERYWHERE == set()


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["0.50", "12.5%", "12,345", "A, B and C"]),
        ("es", ["0,50", "12,5%", "12.345", "A, B y C"]),
        ("zh-hans", ["0.50", "12.5%", "12,345", "A、B和C"]),
        ("ar", ["0.50", "12.5%", "12,345", "\u2068A\u2069 و\u2068B\u2069 و\u2068C\u2069"]),
    ],
)
def test_figures_and_lists_follow_the_language(code, said):
    with speaking(code):
        share = re.sub(r"\s", "", percent(0.125, places=1))
        assert [figure(0.5), share, number(12345), listed("ABC")] == said


def test_arabic_has_its_own_plurals_and_keeps_a_latin_name_whole():
    with speaking("ar"):
        said = [ngettext("%(count)s expert", "%(count)s experts", n) for n in (1, 2, 3, 11)]
        assert len({re.sub(r"\d", "", text) for text in said}) == 4
        assert _("%(name)s 3", name="Route 66") == "\u2068Route 66\u2069 3"


@pytest.mark.parametrize(
    "typed", ["0.75", "0,75", "0,750", "٠٫٧٥", "۰.۷۵", "０．７５", "０。７５", "٠،٧٥", "٣/٤"]
)
def test_a_number_may_be_typed_on_any_keyboard(typed):
    assert Settings().changed({"quorum": typed}).quorum == 0.75


def test_a_comma_that_could_mean_thousands_is_refused():
    with pytest.raises(InputError):
        Settings().changed({"criteria": [{"name": "Cost", "weight": "1,500"}]})


def test_a_code_may_be_typed_on_any_keyboard():
    assert tokens.typed_code("ａＢ３\u3000\u200f٤-۷k") == "AB347K"
