"""Hiding goes for the words: whoever said them, and in whichever round, voided ones too."""

from collections.abc import Iterator

from decisions import texts
from decisions.formats.record_schema import Json, Record, Round
from decisions.privacy.reader import Reader


def hidden_reasons(record: Record, kind: Reader) -> set[tuple[int, str]]:
    """The round and seat of each."""
    said = [
        (held, seat, reason)
        for held, answers in _answers(record)
        for seat, answer in answers.items()
        if (reason := kind.reason(answer))
    ]
    unsaid = {texts.gist(reason) for held, seat, reason in said if seat in held["hidden"]}
    return {
        (held["number"], seat)
        for held, seat, reason in said
        if unsaid and texts.gist(reason) in unsaid
    }


def without_hidden_words(record: Record, kind: Reader) -> Record:
    """Each round's `hidden` then lists all whose reason was taken out."""
    hidden = hidden_reasons(record, kind)
    rounds, counted = [], {}
    for held, answers in _answers(record):
        number = held["number"]
        seats = [seat for seat in answers if (number, seat) in hidden]
        kept = counted[number] = answers | {s: kind.without_reason(answers[s]) for s in seats}
        rounds.append(held | {"hidden": seats})
        if "answers" in held:
            rounds[-1]["answers"] = kept
    printable = record | {"meeting": record["meeting"] | {"rounds": rounds}}
    if record["panel"] and record["analysis"]:
        played = [counted[each["round"]] for each in record["analysis"]["rounds"]]
        printable["panel"] = record["panel"] | {"rounds": played}
    return printable


def _answers(record: Record) -> Iterator[tuple[Round, dict[str, Json]]]:
    counted = {}
    if record["panel"] and record["analysis"]:
        numbers = (each["round"] for each in record["analysis"]["rounds"])
        counted = dict(zip(numbers, record["panel"]["rounds"], strict=True))
    for held in record["meeting"]["rounds"]:
        yield held, counted.get(held["number"], held.get("answers", {}))
