"""Every sentence of the code, the templates and the scripts, as one gettext template.

.venv/bin/python -m scripts.sentences > lsgdm.pot
.venv/bin/python -m scripts.sentences --update    # brings the shipped catalogues into line
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract
from django.utils.translation.template import templatize

from decisions.words.catalogue import SHIPPED

ROOT = Path(__file__).resolve().parents[1]
_PACKAGES = "decisions", "experts", "lsgdm_site"
_PLURALS = "ngettext", "later_plural"
Found = tuple[int, str | tuple[str, str]]


def modules() -> dict[Path, ast.Module]:
    files = (file for package in _PACKAGES for file in sorted((ROOT / package).rglob("*.py")))
    return {file: ast.parse(file.read_bytes()) for file in files}


def calls(trees: dict[Path, ast.Module]) -> Iterator[tuple[Path, str, ast.Call]]:
    """Those that take a sentence: `_` and its kin, and every error that is written for a person."""
    classes = [n for tree in trees.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
    errors = {"WordedError"}
    while more := {c.name for c in classes if errors & set(map(_name, c.bases))} - errors:
        errors |= more
    for file, tree in trees.items():
        worded = (n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name in errors)
        within = {node for error in worded for node in ast.walk(error)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.args:
                name = _name(node.func)
                inherited = name == "__init__" and node in within
                if inherited or name in errors or name in ("_", "later", *_PLURALS):
                    yield file, name, node


def _name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _in_python() -> Iterator[tuple[Path, Found]]:
    for file, name, call in calls(modules()):
        first: Any = [getattr(arg, "value", None) for arg in call.args[: 1 + (name in _PLURALS)]]
        if all(isinstance(text, str) for text in first):
            yield file, (call.lineno, tuple(first) if name in _PLURALS else first[0])


def _in_pages() -> Iterator[tuple[Path, Found]]:
    keywords: Any = {"_": None, "gettext": None, "ngettext": (1, 2)}
    for file in sorted([*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/js/**/*.js")]):
        source, script = file.read_text("utf-8"), file.suffix == ".js"
        # Django turns a template into calls among filler, which is Python once each line is flush.
        lines = source.splitlines() if script else map(str.strip, templatize(source).splitlines())
        text = io.BytesIO("\n".join(lines).encode())
        options = {"jsx": False, "parse_template_string": True}
        for line, message, *_ in extract(
            "javascript" if script else "python", text, keywords, options=options
        ):
            yield file, (line, message)


def template() -> Catalog:
    catalogue = Catalog(project="lsgdm", fuzzy=False)
    for file, (line, message) in (*_in_python(), *_in_pages()):
        # A catalogue knows a plural by its first form, so one would get the other's translation.
        if (known := catalogue.get(message)) and known.id != message:
            raise ValueError(f"{file}:{line}: {message!r} clashes with {known.id!r}")
        catalogue.add(message, locations=[(file.relative_to(ROOT).as_posix(), line)])
    return catalogue


def update() -> None:
    sentences = template()
    for path in SHIPPED.glob("*.po"):
        catalogue = pofile.read_po(io.BytesIO(path.read_bytes()))
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        update()
    else:
        pofile.write_po(sys.stdout.buffer, template())
