"""Taking a record apart into its questions, and putting it together again."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from decisions.formats.record_schema import Computed, OtherQuestion, Proceedings, Record


def _only(part: Mapping[str, Any], shape: type) -> Any:
    return {name: value for name, value in part.items() if name in shape.__annotations__}


def _as_other(one: Record) -> OtherQuestion:
    other: OtherQuestion = _only(one, Computed) | {"meeting": _only(one["meeting"], Proceedings)}
    return other


def apart(record: Record) -> list[Record]:
    """Each question as a record of its own, in the agenda's order. All have the whole log."""
    shared: Any = {name: part for name, part in record.items() if name != "other_questions"}
    sitting = {k: v for k, v in record["meeting"].items() if k not in Proceedings.__annotations__}
    others = [
        shared
        | _only(other, Computed)
        | {"meeting": sitting | _only(other["meeting"], Proceedings)}
        for other in record.get("other_questions", ())
    ]
    return sorted([shared, *others], key=lambda one: one["question"].get("position", 0))


def together(questions: Iterable[Record], top: int) -> Record:
    """With the question numbered `top` at the top level. The meeting's own fields are its."""
    numbered = {one["question"]["number"]: one for one in questions}
    return numbered.pop(top) | {"other_questions": list(map(_as_other, numbered.values()))}


def each_question(record: Record, changed: Callable[[Record], Record]) -> Record:
    return together(map(changed, apart(record)), record["question"]["number"])


def alone(one: Record) -> Record:
    """One of `apart`, with nothing in its log or its addenda that is about another question."""
    number, meeting = one["question"]["number"], one["meeting"]
    log: Any = [
        {name: value for name, value in entry.items() if name != "position"}
        for entry in one["log"]
        if entry.get("question", number) == number
    ]
    if "addenda" in meeting:
        meeting = meeting | {
            "addenda": [each for each in meeting["addenda"] if each["question"] in (None, number)]
        }
    return one | {"log": log, "meeting": meeting}


def is_anonymous(one: Record) -> bool:
    return one["question"].get("anonymous", False)


def answers_withheld(one: Record) -> bool:
    """It has results, but not the answers behind them, which would have told who gave some."""
    return is_anonymous(one) and one["panel"] is None and one["analysis"] is not None
