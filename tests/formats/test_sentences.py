"""The readers and the method speak through the catalogue, in whole sentences."""

import ast
import re

import pytest

from decisions.formats.choices import ChoiceNeeded
from decisions.method.answers import check_answer
from decisions.method.errors import InputError
from decisions.words import catalogue, speaking
from tests.support.files import ROOT, read

WORDING = {"_", "ngettext", "later", "later_plural", "InputError", "ChoiceNeeded"}
GERMAN = {
    "%(place)s: %(problem)s": "%(problem)s (%(place)s)",
    "row %(row)s, column %(column)s": "Spalte %(column)s, Zeile %(row)s",
    "%(cell)s is not a rank from %(low)s to %(high)s": "kein Rang bis %(high)s: %(cell)s",
    "%(field)s names %(name)s, which is not an alternative; there are %(known)s": (
        "%(field)s: nur %(known)s, nicht %(name)s"
    ),
    "a column for each alternative": "eine Spalte je Option",
    "Left out for giving no answer, or only one score: %(names)s.": "Ohne Antwort: %(names)s.",
    "ranks, 1 is best": "Platz 1 gewinnt",
}


@pytest.fixture
def german(tmp_path, monkeypatch):
    entries = (f'msgid "{source}"\nmsgstr "{text}"\n' for source, text in GERMAN.items())
    (tmp_path / "de.po").write_text("\n".join(entries))
    monkeypatch.setattr(catalogue, "files", lambda: {"de": tmp_path / "de.po"})
    catalogue.translations.cache_clear()
    yield
    catalogue.translations.cache_clear()


def test_an_error_is_worded_for_whoever_is_shown_it(german):
    with pytest.raises(InputError) as cell:
        read("expert,A,B\ne1,1,2\ne2,7,1", values="ranks")
    with pytest.raises(InputError) as answer:
        check_answer({"ranking": ["Z"]}, ["A", "B"], first=True)
    with speaking("de"):
        assert str(cell.value) == "kein Rang bis 2: '7' (Spalte 2, Zeile 3) (f.csv)"
        assert str(answer.value) == "ranking: nur 'A' und 'B', nicht 'Z'"
    assert str(cell.value) == "f.csv: row 3, column 2: '7' is not a rank from 1 to 2"


def test_a_file_is_accounted_for_in_the_language_of_its_reader(german):
    with speaking("de"):
        reading = read("expert,A,B\ne1,1,2\ne2,0,\ne3,,5", scale="0,5")
        assert (reading.arrangement, reading.shape) == ("alternatives", "eine Spalte je Option")
        assert reading.panel.notes == ("Ohne Antwort: e2 und e3.",)
        with pytest.raises(ChoiceNeeded) as needed:
            read("expert,A,B,C\ne1,3,3,3\ne2,1,3,3")
    assert needed.value.candidates[2].label == "Platz 1 gewinnt"


def test_a_percent_sign_in_a_file_stays_text():
    with pytest.raises(InputError, match=re.escape("5%(x)s.csv: row 3, column 2: '%(size)s'")):
        read("expert,A,B\ne1,1,2\ne2,%(size)s,1\ne3,2,1", "5%(x)s.csv", values="ranks")


def test_every_error_is_literal_and_is_given_its_values():
    faults = []
    for path in (*ROOT.glob("decisions/formats/*.py"), *ROOT.glob("decisions/method/**/*.py")):
        if "InputError" not in (source := path.read_text()):
            continue
        tree = ast.parse(source)
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        for call in {node for function in functions for node in ast.walk(function)}:
            if not isinstance(call, ast.Call) or getattr(call.func, "id", "") not in WORDING:
                continue
            text, given = call.args[0], {keyword.arg for keyword in call.keywords}
            if call.func.id in ("ngettext", "later_plural"):
                given.add("count")
            if call.func.id == "later":
                # With no values it is a pattern, filled in elsewhere. A table fills in its cell.
                given.add("cell" if given else None)
            wanted = set(re.findall(r"%\((\w+)\)", ast.unparse(text)))
            unfilled = None not in given and wanted - given
            if unfilled or isinstance(text, ast.JoinedStr | ast.BinOp):
                faults.append(f"{path.name}:{call.lineno}")
    assert not faults
