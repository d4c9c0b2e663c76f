"""A record's parts with other labels for the experts. Every list keeps its order."""

import re
from collections.abc import Callable, Container, Iterable
from typing import Any

from decisions.reports.record import Record

Label = Callable[[str], str]

UNLISTED = "An unlisted seat"
_BY_EXPERT = (
    "weights",
    "starting_weights",
    "standing",
    "consistency",
    "advice",
    "conduct",
    "flags",
)
LISTS_IN_A_RESULT = "answered", "left_out", "bridges"
LISTS_IN_A_ROUND = "absent", "entered", "hidden"


def _keys(by_expert: Record, label: Label) -> Record:
    return {label(expert): value for expert, value in by_expert.items()}


def _lists(part: Record, names: tuple[str, ...], label: Label) -> Record:
    return {name: list(map(label, part[name])) for name in names if part.get(name)}


def _links(links: list[list[Any]], label: Label) -> list[list[Any]]:
    return [[label(a), label(b), value] for a, b, value in links]


def in_panel(panel: Record, label: Label) -> Record:
    def terms(part: Record) -> Record:
        trust = {"trust": _links(part["trust"], label)} if part.get("trust") else {}
        return part | trust | _lists(part, ("waived", "removed"), label)

    changes = {"changes": list(map(terms, panel["changes"]))} if panel.get("changes") else {}
    return terms(panel) | changes | {"rounds": [_keys(each, label) for each in panel["rounds"]]}


def in_insight(insight: Record, label: Label) -> Record:
    plane, similarity = insight["map"], insight["similarity"]
    return insight | {
        "map": plane | _lists(plane, ("experts",), label),
        "similarity": similarity | {"experts": _keys(similarity["experts"], label)},
    }


def in_analysis(analysis: Record, label: Label) -> Record:
    """Its `notes` are sentences, and stay as they are."""

    def result(each: Record) -> Record:
        consensus = each["consensus"]
        return {
            **each,
            **{name: _keys(each[name], label) for name in _BY_EXPERT},
            **_lists(each, LISTS_IN_A_RESULT, label),
            **{name: _links(each[name], label) for name in ("broken_links", "cover")},
            "clusters": [list(map(label, members)) for members in each["clusters"]],
            "noted": [note | _lists(note, ("experts",), label) for note in each["noted"]],
            "consensus": consensus | {"experts": _keys(consensus["experts"], label)},
        }

    insight = {"insight": in_insight(analysis["insight"], label)} if "insight" in analysis else {}
    rounds = {"rounds": list(map(result, analysis["rounds"]))}
    return analysis | insight | rounds | _lists(analysis, ("experts",), label)


def any_of(texts: Iterable[str]) -> str:
    """A pattern that takes the longest of `texts` that fits."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def in_meeting(meeting: Record, label: Label) -> Record:
    def held(each: Record) -> Record:
        answers = {"answers": _keys(each["answers"], label)} if "answers" in each else {}
        return each | answers | _lists(each, LISTS_IN_A_ROUND, label)

    return meeting | {
        "seats": [
            seat | {name: label(seat[name]) for name in ("id", "merged_into") if name in seat}
            for seat in meeting["seats"]
        ],
        "rounds": list(map(held, meeting["rounds"])),
        **{
            kind: [said | {"seat": label(said["seat"])} for said in meeting[kind]]
            for kind in ("objections", "dissent")
        },
    }


def anywhere(value: Any, experts: Container[str], label: Callable[[str], Any]) -> Any:
    """For the detail of a log entry, where each event has keys of its own."""
    if isinstance(value, dict):
        return {key: anywhere(item, experts, label) for key, item in value.items()}
    if isinstance(value, list):
        return [anywhere(item, experts, label) for item in value]
    return label(value) if isinstance(value, str) and value in experts else value


def all_in(record: Record) -> set[str]:
    """Every label. A file may state trust in someone who has no seat."""
    found = {seat for entry in record["log"] if (seat := entry["detail"].get("seat"))}

    def seen(expert: str) -> str:
        found.add(expert)
        return expert

    in_meeting(record["meeting"], seen)
    if record["panel"]:
        in_panel(record["panel"], seen)
    return found
