"""Hiding goes for the words: whoever said them, and in whichever round, voided ones too."""

from collections.abc import Iterator

from decisions import texts
from decisions.formats.record_schema import Json, Record, Round
from decisions.privacy.reader import Reader


def hidden_words(record: Record, kind: Reader) -> set[str]:
    """The gist of each reason that a moderator hid."""
    return {
        gist
        for held, answers in _answers(record)
        for gist in held.get("hidden_words")
        or (
            texts.gist(said.text)
            for seat in answers.keys() & held["hidden"]
            for said in kind.reasons(answers[seat])
        )
    }


def without_hidden_words(record: Record, kind: Reader) -> Record:
    """Each round's `hidden` then lists all from whose answer a reason was taken out."""
    hidden = hidden_words(record, kind)
    rounds, counted = [], {}
    for held, answers in _answers(record):
        cleared = {
            seat: kind.without_reasons(answer, unsaid)
            for seat, answer in (answers.items() if hidden else ())
            if (unsaid := {s.text for s in kind.reasons(answer) if texts.gist(s.text) in hidden})
        }
        seats = list(cleared)
        kept = counted[held["number"]] = answers | cleared
        rounds.append(held | {"hidden": seats})
        rounds[-1].pop("hidden_words", None)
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
