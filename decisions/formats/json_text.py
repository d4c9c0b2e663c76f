"""Strict JSON: what a lenient parser would drop in silence or choke on is refused."""

import json
import re
from collections import Counter
from typing import Any, NoReturn

from decisions.formats.text import check_count, check_size
from decisions.method.errors import InputError
from decisions.words import later, shown

DEPTH = 32
CONTAINERS = 6_000_000

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(data: bytes | str) -> Any:
    check_size(data)
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        _check_nesting(text.encode())
        value = json.loads(text, object_pairs_hook=_unique, parse_constant=_refuse)
        if _SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeError:
        raise InputError("JSON must be valid Unicode; save the file as UTF-8") from None
    except ValueError:
        raise InputError("a number in the JSON has thousands of digits") from None
    return value


def _not_json(error: json.JSONDecodeError) -> InputError:
    where = later("line %(line)s, column %(column)s", line=error.lineno, column=error.colno)
    cause = error.msg.removesuffix(" at").lower()
    if near := error.doc[error.pos : error.pos + 20]:
        return InputError(
            "this is not valid JSON (%(cause)s, at %(near)s)", cause=cause, near=shown(near)
        ).at(where)
    return InputError("this is not valid JSON (%(cause)s, at the end)", cause=cause).at(where)


def _check_nesting(data: bytes) -> None:
    """Measure the structure before the parser spends stack and memory on it."""
    if data.count(b"[") + data.count(b"{") <= DEPTH:
        return
    import numpy as np

    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    brackets = marks[~(np.logical_xor.accumulate(quotes) | quotes)]
    opens = (brackets == ord("[")) | (brackets == ord("{"))
    # The depth moves by one at a time, so it passes the limit before eight bits can overflow.
    if np.cumsum(opens.view(np.int8) * 2 - 1, dtype=np.int8).max(initial=0) > DEPTH:
        raise InputError("the JSON is nested more than %(limit)s levels deep", limit=DEPTH)
    check_count(int(opens.sum()), CONTAINERS, "containers")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError("%(name)s is given twice in one JSON object", name=shown(name))
    return members


def _refuse(constant: str) -> NoReturn:
    raise InputError(
        "%(value)s is not a number that JSON allows; leave the value out", value=constant
    )
