"""A round's result as it is stored: JSON for its structure, NumPy's own format for its arrays.

The format is the fields of `RoundResult` and its parts, by name. A field that is added with a
default needs nothing here. Any other change raises `FORMAT` and adds to `_UPGRADES` the step from
the format before. The next start freezes stored results again, so that the step runs once.
"""

import io
import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from decisions.method.errors import InputError
from decisions.method.result import RoundResult
from decisions.method.settings import Settings

FORMAT = 2

Structure = dict[str, Any]
Arrays = dict[str, Any]
"""By path, such as `result.advice.values`. The structure has null in their places."""
_FREE, _ADVICE = "result.free", "result.advice.values"


def _from_1(structure: Structure, arrays: Arrays) -> None:
    """Its notes were sentences. Playing the round again gives them as codes."""
    structure["notes"] = []
    structure["settings"]["method_version"] = 1


_UPGRADES: dict[int, Callable[[Structure, Arrays], None]] = {1: _from_1}


# These two are no closures: one that calls itself holds its arrays until the collector next runs.
def _plain(value: Any, path: str, arrays: Arrays) -> Any:
    if isinstance(value, np.ndarray):
        arrays[path] = value
        return None
    if isinstance(value, Settings):
        return value.as_json()
    if is_dataclass(value):
        return {
            f.name: _plain(getattr(value, f.name), f"{path}.{f.name}", arrays)
            for f in fields(value)
        }
    return value


def _built(kind: Any, value: Any, path: str, arrays: Arrays) -> Any:
    if kind is Settings:
        return Settings.stored(value)
    if isinstance(value, dict) and isinstance(kind, type) and is_dataclass(kind):
        stored = (f for f in fields(kind) if f.name in value)
        return kind(
            **{f.name: _built(f.type, value[f.name], f"{path}.{f.name}", arrays) for f in stored}
        )
    return arrays.get(path, _tuples(value))


def freeze(result: RoundResult) -> bytes:
    arrays: Arrays = {}
    plain = {"format": FORMAT, **_plain(result, "result", arrays)}
    # These are two thirds of a result. Where they say nothing, `thaw` makes them again.
    if np.array_equal(result.free, result.opinions):
        del arrays[_FREE]
    if np.isnan(result.advice.values).all():
        del arrays[_ADVICE]
    structure = json.dumps(plain, allow_nan=False).encode()
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, structure=np.frombuffer(structure, np.uint8), **arrays)
    return buffer.getvalue()


def thaw(data: bytes) -> RoundResult:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        arrays = dict(archive)
    structure = json.loads(arrays["structure"].tobytes())
    # The first format bore no number.
    if (written := structure.get("format", 1)) > FORMAT:
        raise InputError("this result was stored by a later release")
    for step in range(written, FORMAT):
        _UPGRADES[step](structure, arrays)
    opinions = arrays["result.opinions"]
    arrays.setdefault(_FREE, opinions)
    if _ADVICE not in arrays:
        arrays[_ADVICE] = np.full(opinions.shape, np.nan)
    result: RoundResult = _built(RoundResult, structure, "result", arrays)
    return result


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
