"""The record of a meeting: sealing it, writing it, reading it back and recomputing it."""

import codecs
import hashlib
import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import orjson
from pydantic import ValidationError

from decisions.formats.record_questions import alone, answers_withheld, apart
from decisions.formats.record_schema import RECORD, Json, Record
from decisions.formats.record_versions import FORMAT, upgrade
from decisions.kinds import KINDS, Kind
from decisions.kinds.figures import differences, place_of
from decisions.kinds.parts import Given
from decisions.method.errors import InputError, place
from decisions.privacy.unnamed import drawn
from decisions.reports.spelling import as_json, pieces
from decisions.words import Message, _, later, shown


def kind_of(record: Record) -> Kind:
    return KINDS[record["question"]["kind"]]


def _sha256(data: Iterable[bytes]) -> str:
    hashed = hashlib.sha256()
    for piece in data:
        hashed.update(piece)
    return hashed.hexdigest()


def digest(record: Mapping[str, Any]) -> str:
    """The SHA-256 of what a record says, whatever its key order, spacing or spelling of numbers."""
    content = {key: value for key, value in record.items() if key != "digest"}
    return _sha256(pieces(content, digested=True))


def seal(record: Record) -> Record:
    """It is a file of its own from here on, wherever it came from."""
    sealed = record.copy()
    sealed.pop("came_as", None)
    return sealed | {"digest": digest(sealed)}


def unnamed(record: Record) -> Record:
    """The export without names."""
    return record if record.get("keyed_by_lot") else seal(drawn(record, kind_of)[1])


def file_pieces(record: Record) -> Iterator[bytes]:
    """The exported file. A seal is never renewed here, so an edited record stays failing."""
    if "came_as" in record:
        yield from record["came_as"]()
    else:
        yield from pieces(record if "digest" in record else seal(record))
        yield b"\n"


def record_bytes(record: Record) -> bytes:
    file = io.BytesIO()
    file.writelines(file_pieces(record))
    return file.getvalue()


def fingerprint(record: Record) -> str:
    """The SHA-256 of its file, which reports print."""
    return _sha256(file_pieces(record))


def with_its_file(record: Record, source: Record | None = None) -> Record:
    """Whatever is then taken from it or left out, it is exported as `source`, or as it now is."""
    return record | {"came_as": partial(file_pieces, source or record)}


def questions_in(record: Record) -> list[Record]:
    """For reports: each question as a record of its own, whose file is still the whole record."""
    if not record.get("other_questions"):
        return [record]
    return list(map(alone, apart(with_its_file(record))))


def before_addenda(record: Record) -> Iterator[tuple[str, bytes]]:
    """Each addendum's time, and the file as it stood just before, which earlier reports cite."""
    addenda = record["meeting"].get("addenda", [])
    cuts = (at for at, entry in enumerate(record["log"]) if entry["event"] == "addendum_added")
    for earlier, (addendum, cut) in enumerate(zip(addenda, cuts, strict=False)):
        meeting = record["meeting"] | {"addenda": addenda[:earlier]}
        meeting.pop("translations", None)
        if given := _translations_before(record, cut):
            meeting["translations"] = given
        then = record | {"meeting": meeting, "log": record["log"][:cut]}
        yield addendum["at"], record_bytes(seal(then))


def _translations_before(record: Record, cut: int) -> dict[str, dict[str, str]]:
    """With those that the log changes from entry `cut` on put back as it had them until then."""
    given = {code: dict(own) for code, own in record["meeting"].get("translations", {}).items()}
    until_then: dict[tuple[str, str], str] = {}
    for at, entry in enumerate(record["log"]):
        match entry["detail"]:
            case {"language": str(code), "translations": dict(changed)} if at < cut:
                until_then |= {(code, original): text for original, text in changed.items()}
            case {"language": str(code), "translations": dict(changed)}:
                own = given.pop(code, {}) | {o: until_then.get((code, o), "") for o in changed}
                if own := {original: text for original, text in own.items() if text}:
                    given[code] = own
    return given


def _within(record: Record, one: Record) -> AbstractContextManager[None]:
    several = record.get("other_questions")
    return place(later("question %(number)s", number=one["question"]["number"]) if several else "")


def read_record(data: bytes) -> Record:
    """A record in today's format, from a file that anyone may have written.

    Its analysis is only what the file states. `first_difference` checks the declared figures, so
    whatever is shown must be computed from `rounds_in` the record, as an import does.
    """
    parsed = _parsed(data)
    upgrade(parsed)
    try:
        RECORD.validate_python(parsed, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        # Our own checks' sentences, or else the library's.
        cause = fault.get("ctx", {}).get("error") or fault["msg"][0].lower() + fault["msg"][1:]
        with place(place_of(fault["loc"])):
            raise InputError("%(problem)s", problem=str(cause)) from None
    record: Record = parsed | {"came_as": lambda: [data]}
    questions = apart(record)
    if len({one["question"]["number"] for one in questions}) < len(questions):
        raise InputError("other_questions: two questions have the same number")
    rounds = [held["number"] for one in questions for held in one["meeting"]["rounds"]]
    if len(set(rounds)) < len(rounds):
        raise InputError("other_questions: two rounds have the same number")
    for one in questions:
        with _within(record, one):
            _check_question(one)
    return record


def _check_question(record: Record) -> None:
    if (name := record["question"]["kind"]) not in KINDS:
        raise InputError(
            "the record's question is of the kind %(kind)s; it needs a later release",
            kind=shown(name),
        )
    with place("meeting.settings"):
        first_rules(record)
    _check_rounds(record)


def _parsed(data: bytes) -> Any:
    try:
        # A Windows editor puts a byte order mark first.
        record = orjson.loads(data.removeprefix(codecs.BOM_UTF8))
        as_json(record)
    except orjson.JSONDecodeError as error:
        raise InputError("not JSON: %(problem)s", problem=str(error)) from None
    except orjson.JSONEncodeError:
        raise InputError("not a meeting's record: its values are nested too deeply") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError('not a meeting\'s record: it lacks "format": "%(name)s"', name=FORMAT)
    return record


def _check_rounds(record: Record) -> None:
    if (record["panel"] is None) != (record["analysis"] is None) and not answers_withheld(record):
        raise InputError("a record has both a panel and an analysis, or neither")
    listed = {held["number"] for held in record["meeting"]["rounds"] if held["voided"] is None}
    for each in record["analysis"]["rounds"] if record["analysis"] else ():
        if each["round"] not in listed:
            raise InputError(
                "meeting.rounds: round %(number)s has a result, but is voided or missing",
                number=each["round"],
            )
    rules = [record["meeting"]["settings"], *(g.terms["settings"] for g in rounds_in(record))]
    if any(each.get("method_version") != record["method_version"] for each in rules):
        raise InputError("method_version: the record's settings give another")


def first_rules(record: Record) -> dict[str, Any]:
    """With any that a later release has added, as the record's method version has them."""
    return kind_of(record).rules(None, record["meeting"]["settings"])


def rounds_in(record: Record) -> list[Given]:
    """The rounds that count. Options stand as their names, and experts as the record's labels."""
    if record["panel"] is None or record["analysis"] is None:
        return []
    with place("panel"):
        return kind_of(record).rounds_in(record["panel"], record["analysis"])


def first_difference(record: Record) -> str | None:
    """Where the record parts from its own recomputation or its seal; None if all agrees."""
    if difference := different_figure(record):
        return str(difference)
    file = _parsed(record_bytes(record)) if "came_as" in record else record
    if "digest" not in file:
        return _("digest: it is missing, so the record may have been edited")
    if file["digest"] != digest(file):
        return _("digest: the figures recompute, but the record was edited after it was exported")
    if withheld := [one for one in apart(record) if answers_withheld(one)]:
        return _(
            "it leaves out the answers to “%(title)s” to keep them anonymous, so those results "
            "cannot be recomputed. All else agrees. The server's operator can give an inquiry the "
            "whole record, with `lsgdm record`",
            title=withheld[0]["meeting"]["title"],
        )
    return None


def different_figure(record: Record) -> Message | None:
    for one in apart(record):
        with _within(record, one):
            difference = _different_figure(one)
        if difference and record.get("other_questions"):
            number = one["question"]["number"]
            return later("question %(number)s: %(problem)s", number=number, problem=difference)
        if difference:
            return difference
    return None


def _different_figure(record: Record) -> Message | None:
    if (stated := record["analysis"]) is None or answers_withheld(record):
        return None
    return recomputed(record, stated)[1]


def recomputed(record: Record, stated: Json) -> tuple[Json, Message | None]:
    """The analysis that a question's answers give, and where `stated` first parts from it."""
    kind, rounds = kind_of(record), rounds_in(record)
    results = kind.replay(rounds)
    names = {name: name for given in rounds for name in given.terms["alternatives"]}
    insight = kind.insight(results, rounds[-1], names) if "insight" in stated else None
    computed = kind.analysis(results, names, insight, whole=True)
    return computed, next(differences(stated, computed, kind.figures, ("analysis",)), None)
