"""A record's JSON a piece at a time: as its file spells it, and as its digest does."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson

# These hold the bulk, and so are taken apart. Anything else is spelled in one piece.
_BULKY = frozenset(("analysis", "panel", "other_questions", "rounds", "changes"))
# What a whole number leaves of its surroundings once its digits are gone.
_GAPS = b"[,", b"[]", b",,", b",]", b":,", b":}"


@dataclass(frozen=True)
class Spelled:
    """It stands in a record for a part whose JSON has been written already, in both spellings."""

    filed: Callable[[], Iterable[bytes]]
    digested: Callable[[], Iterable[bytes]]


def as_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _with_floats(text: bytes) -> bytes:
    """JavaScript and jq write 1.0 as 1, which is no edit."""
    rest = text.translate(None, b"-0123456789")
    if rest and not any(gap in rest for gap in _GAPS):
        return text
    return as_json(json.loads(text, parse_int=float))


def pieces(value: Any, *, digested: bool = False, bulky: bool = True) -> Iterator[bytes]:
    if isinstance(value, Spelled):
        yield from value.digested() if digested else value.filed()
    elif bulky and value and isinstance(value, dict):
        for at, name in enumerate(sorted(value)):
            yield b"%s%s:" % (b"," if at else b"{", as_json(name))
            yield from pieces(value[name], digested=digested, bulky=name in _BULKY)
        yield b"}"
    elif bulky and value and isinstance(value, list):
        for at, item in enumerate(value):
            yield b"," if at else b"["
            yield from pieces(item, digested=digested)
        yield b"]"
    else:
        yield _with_floats(as_json(value)) if digested else as_json(value)
