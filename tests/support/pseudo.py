"""Pseudo-languages, in which a sentence that was not translated stands out."""

import re
from collections.abc import Callable
from pathlib import Path

from babel.messages import Catalog, pofile

from scripts import sentences


def struck(text: str) -> str:
    """With no Latin letter, but for those of its placeholders and tags."""
    return re.sub(r"(%\(\w+\)[.\d]*\w|</?\w+[^>]*>)|[A-Za-z]", lambda found: found[1] or "ж", text)


def write_pseudo_language(folder: Path, code: str, worded: Callable[[str], str] = struck) -> Path:
    pseudo = Catalog(code, fuzzy=False)
    for text in (message.id for message in sentences.template() if message.id):
        if isinstance(text, str):
            pseudo.add(text, worded(text))
        else:
            pseudo.add(text, [worded(text[min(form, 1)]) for form in range(pseudo.num_plurals)])
    path = folder / f"{code}.po"
    with path.open("wb") as file:
        pofile.write_po(file, pseudo)
    return path
