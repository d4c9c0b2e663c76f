"""A module and all that it imports as one script, with its sentences in one language.

This reads only what our own modules write: `import { a, b as c } from "./d.js";`, and `export`
before a `function`, `class` or `const`. Any other form is left in, where it is a syntax error.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from pathlib import Path

from decisions.words import catalogue

EVERY_PAGE = "js/shared/language.js"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) ([\w$]+))", re.MULTILINE)
# Only what begins a line, which cannot be inside a string.
_UNREAD = re.compile(r"^\s*(?://.*\n|/\*(?s:.*?)\*/\s*)?", re.MULTILINE)
_TEXT = r'("(?:[^"\\]|\\.)*")'
_SENTENCE = re.compile(rf"(?<![\w$])_\(\s*{_TEXT}")
_PLURAL = re.compile(rf"\bngettext\(\s*{_TEXT},\s*{_TEXT}")


def joined(files: Mapping[str, Path], entry: str, language: str) -> str:
    """It exports what `entry` does."""
    sources: dict[str, str] = {}
    order: TopologicalSorter[str] = TopologicalSorter()

    def add(name: str) -> str:
        """The variable that holds the module's exports."""
        if name not in sources:
            sources[name] = ""
            order.add(name)

            def taken(found: re.Match[str]) -> str:
                other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
                order.add(name, other)
                return f"const {found[1].replace(' as ', ': ')} = {add(other)};"

            sources[name] = _IMPORT.sub(taken, files[name].read_text("utf-8"))
        return f"${list(sources).index(name)}"

    def exports(name: str) -> str:
        return "{" + ",".join(found[2] for found in _EXPORT.finditer(sources[name])) + "}"

    add(EVERY_PAGE), add(entry)
    lines = []
    for name in order.static_order():
        body = _UNREAD.sub("", _EXPORT.sub(r"\1", sources[name]))
        lines.append(f"const {add(name)} = (() => {{\n{body}\nreturn {exports(name)};}})();")
    lines.append(f"export const {exports(entry)} = {add(entry)};")
    return _translated("\n".join(lines), language)


def _translated(script: str, language: str) -> str:
    if language == catalogue.SOURCE:
        return script
    messages = catalogue.messages(language)

    def quoted(texts: object) -> str:
        return json.dumps(texts, ensure_ascii=False, separators=(",", ":"))

    def sentence(found: re.Match[str]) -> str:
        message = messages.get(json.loads(found[1]))
        return f"_({quoted(message.string)}" if message and not message.pluralizable else found[0]

    def plural(found: re.Match[str]) -> str:
        message = messages.get(json.loads(found[1]))
        if not message or not message.pluralizable:
            return found[0]
        return f"ngettext({quoted(message.string)},$form"

    # A catalogue's rule is written in C, and reads the same in JavaScript.
    rule = f"const $form = (n) => Number({messages.plural_expr});\n"
    return rule + _PLURAL.sub(plural, _SENTENCE.sub(sentence, script))
