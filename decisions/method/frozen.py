"""A round's result as bytes: JSON for its structure, NumPy's own format for its arrays."""

import io
import json
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from decisions.method.result import RoundResult


def freeze(result: RoundResult) -> bytes:
    arrays = {}

    def plain(value: Any, path: str) -> Any:
        if isinstance(value, np.ndarray):
            arrays[path] = value
            return None
        if is_dataclass(value):
            return {
                f.name: plain(getattr(value, f.name), f"{path}.{f.name}") for f in fields(value)
            }
        return value

    structure = json.dumps(plain(result, "result"), allow_nan=False).encode()
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, structure=np.frombuffer(structure, np.uint8), **arrays)
    return buffer.getvalue()


def thaw(data: bytes) -> RoundResult:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        arrays = dict(archive)

    def built(kind: Any, value: Any, path: str) -> Any:
        if isinstance(value, dict):
            return kind(
                **{f.name: built(f.type, value[f.name], f"{path}.{f.name}") for f in fields(kind)}
            )
        return arrays.get(path, _tuples(value))

    return built(RoundResult, json.loads(arrays["structure"].tobytes()), "result")


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
