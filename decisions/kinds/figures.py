"""Comparing the figures that a record states with those that its answers give."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from decisions.kinds.parts import Figures
from decisions.words import Message, later

# Processors and BLAS builds round differently in the last digits.
TOLERANCE = 1e-7

Path = Sequence[str | int]


def differences(
    stated: Any, computed: Any, figures: Figures | None, path: Path = ()
) -> Iterator[Message]:
    """Each names its place. Without `figures`, all of the value is compared."""
    if _json(stated) == _json(computed):
        return
    if isinstance(stated, dict) and isinstance(computed, dict):
        yield from _in_fields(stated, computed, figures or {"*": None}, path)
    elif isinstance(stated, list) and isinstance(computed, list | tuple):
        for index, (own, again) in enumerate(zip(stated, computed, strict=False)):
            yield from differences(own, again, figures, (*path, index))
        if len(stated) != len(computed):
            yield later(
                "%(place)s: the record has %(stated)s items, recomputed %(computed)s",
                place=place_of(path),
                stated=len(stated),
                computed=len(computed),
            )
    elif not (
        type(stated) in (int, float)
        and isinstance(computed, float)
        and math.isclose(stated, computed, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    ):
        yield later(
            "%(place)s: the record has %(stated)s, recomputed %(computed)s",
            place=place_of(path),
            stated=_brief(stated),
            computed=_brief(computed),
        )


def _in_fields(stated: Any, computed: Any, figures: Figures, path: Path) -> Iterator[Message]:
    if "*" in figures:
        compared = dict.fromkeys({**computed, **stated}, figures["*"])
    else:
        compared = {
            name.removesuffix("?"): inner
            for name, inner in figures.items()
            if not name.endswith("?") or name[:-1] in stated
        }
    for name, inner in compared.items():
        here = (*path, name)
        if name not in stated:
            yield later("%(place)s: it is missing", place=place_of(here))
        elif name not in computed:
            yield later("%(place)s: it does not come from the panel", place=place_of(here))
        else:
            yield from differences(stated[name], computed[name], inner, here)


def place_of(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step:.60}" for step in path)
    return "".join(steps).removeprefix(".")


def _json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _brief(value: Any) -> str:
    text = _json(value).decode()
    return text if len(text) <= 80 else text[:79] + "…"
