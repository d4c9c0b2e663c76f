"""The record of a meeting: sealing it, writing it, reading it back and recomputing it."""

import codecs
import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import orjson

from decisions.method.errors import InputError
from decisions.method.panel import Panel
from decisions.method.result import RoundResult
from decisions.method.settings import METHOD_VERSION

Record = dict[str, Any]

FORMAT = "lsgdm-record"
VERSION = 2
# Processors and BLAS builds round differently in the last digits.
TOLERANCE = 1e-7


def digest(record: Record) -> str:
    """The SHA-256 of what a record says, whatever its key order, spacing or spelling of numbers."""
    content = _json({key: value for key, value in record.items() if key != "digest"})
    # JavaScript and jq write 1.0 as 1, which is no edit.
    return hashlib.sha256(_json(json.loads(content, parse_int=float))).hexdigest()


def seal(record: Record) -> Record:
    return {**record, "digest": digest(record)}


def record_bytes(record: Record) -> bytes:
    """The exported file. A seal is never renewed here, so an edited record stays failing."""
    return _json(record if "digest" in record else seal(record)) + b"\n"


def read_record(data: bytes) -> Record:
    """A record from a file that anyone may have written, checked so that it can be recomputed.

    The inside of its analysis is checked by `first_difference`, against the one that the panel
    gives. Render a record from outside only once both have passed it.
    """
    from pydantic import ValidationError

    from decisions.reports.schema import RECORD

    try:
        # A Windows editor puts a byte order mark first.
        record = orjson.loads(data.removeprefix(codecs.BOM_UTF8))
        _json(record)
    except orjson.JSONDecodeError as error:
        raise InputError(f"not JSON: {error}") from None
    except orjson.JSONEncodeError:
        raise InputError("not a meeting's record: its values are nested too deeply") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f'not a meeting\'s record: it lacks "format": "{FORMAT}"')
    if record.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"the record has version {record.get('version')!r:.20}; this release reads {VERSION}"
        )
    try:
        RECORD.validate_python(record, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{_place(fault['loc'])}: {cause[0].lower()}{cause[1:]}") from None
    if (record["panel"] is None) != (record["analysis"] is None):
        raise InputError("a record has both a panel and an analysis, or neither")
    if record["panel"] is not None:
        listed = {held["number"] for held in record["meeting"]["rounds"] if held["voided"] is None}
        for each in record["analysis"]["rounds"]:
            if each["round"] not in listed:
                raise InputError(
                    f"meeting.rounds: round {each['round']} has a result, but is voided or missing"
                )
        panel_of(record)
    return upgraded(record)


def upgraded(record: Record) -> Record:
    """In today's format. A seal that held is renewed, and one that did not stays broken."""
    if record["version"] == VERSION:
        return record
    from decisions.method.rounds import play

    intact = record.get("digest") == digest(record)
    record |= {"version": 2, "question": {"number": 1, "kind": "choose"}}
    record["meeting"]["settings"]["method_version"] = 1
    if record["panel"]:
        record["panel"]["settings"] = {
            **(record["panel"].get("settings") or {}),
            "method_version": 1,
        }
        for each, result in zip(record["analysis"]["rounds"], play(panel_of(record)), strict=False):
            each["noted"] = list(result.notes)
            if isinstance(each.get("settings"), dict):
                each["settings"]["method_version"] = 1
    return seal(record) if intact else record


def panel_of(record: Record) -> Panel:
    """The record's panel, with its experts in the order of its analysis.

    That order is the order of keys in the panel, which JSON does not promise to keep.
    """
    from decisions.formats.panel_file import panel_from_json

    try:
        panel = panel_from_json(record["panel"])
    except InputError as error:
        raise InputError(f"panel: {error}") from None
    rounds = list(panel.rounds)
    for at, (given, stated) in enumerate(zip(rounds, record["analysis"]["rounds"], strict=False)):
        first = {seat: given.answers[seat] for seat in stated["answered"] if seat in given.answers}
        rounds[at] = replace(given, answers={**first, **given.answers})
    return replace(panel, rounds=tuple(rounds))


def analysis_of(
    panel: Panel, results: list[RoundResult], notes: Sequence[str], with_insight: bool = True
) -> dict[str, Any]:
    from decisions.method.analysis import analysis_json

    insight = None
    if with_insight:
        from decisions.method.insight import insight_json

        insight = insight_json(results, panel.rounds[-1].trust)
    return analysis_json(results, notes, insight=insight)


def first_difference(record: Record) -> str | None:
    """Where the record parts from its own recomputation or its seal; None if all agrees."""
    from decisions.method.rounds import play

    if (stated := record["analysis"]) is not None:
        panel = panel_of(record)
        computed = analysis_of(panel, play(panel), (), "insight" in stated)
        # Notes tell how a file was read, which the panel no longer shows. The seal covers them.
        # A later method may well give the same figures, so its version alone is no difference.
        computed |= {key: stated.get(key) for key in ("notes", "method_version")}
        difference = next(differences(stated, computed, ("analysis",)), None)
        if difference and record["method_version"] != METHOD_VERSION:
            return (
                f"{difference} (the record was made with method version "
                f"{record['method_version']}, and this release has {METHOD_VERSION})"
            )
        if difference:
            return difference
    if "digest" not in record:
        return "digest: it is missing, so the record may have been edited"
    if record["digest"] != digest(record):
        return "digest: the figures recompute, but the record was edited after it was exported"
    return None


def differences(stated: Any, computed: Any, path: tuple[str | int, ...] = ()) -> Iterator[str]:
    """Keys and types must agree as well as figures, since a record that passes is rendered."""
    if _json(stated) == _json(computed):
        return
    if isinstance(stated, dict) and isinstance(computed, dict):
        for key in {**computed, **stated}:
            if key in stated and key in computed:
                yield from differences(stated[key], computed[key], (*path, key))
            else:
                fault = "does not come from the panel" if key in stated else "is missing"
                yield f"{_place((*path, key))}: it {fault}"
    elif isinstance(stated, list) and isinstance(computed, list | tuple):
        for index, pair in enumerate(zip(stated, computed, strict=False)):
            yield from differences(*pair, (*path, index))
        if len(stated) != len(computed):
            yield f"{_place(path)}: the record has {len(stated)} items, recomputed {len(computed)}"
    elif not (
        type(stated) in (int, float)
        and isinstance(computed, float)
        and math.isclose(stated, computed, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    ):
        yield f"{_place(path)}: the record has {_brief(stated)}, recomputed {_brief(computed)}"


def _json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _brief(value: Any) -> str:
    text = _json(value).decode()
    return text if len(text) <= 80 else text[:79] + "…"


def _place(path: Sequence[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step:.60}" for step in path)
    return "".join(steps).removeprefix(".")
