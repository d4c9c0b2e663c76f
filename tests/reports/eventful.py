"""A meeting in which everything happens, as the record that the server would build of it.

`python -m tests.reports.eventful` writes the golden record again, for a new format.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from decisions.formats.record_schema import pseudonym
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play_round
from decisions.method.settings import Settings
from decisions.reports.from_panel import record_of_panel
from decisions.reports.record import record_bytes, seal
from decisions.simulation import drill
from decisions.simulation.meetings import collect, sights

GOLDEN = Path(__file__).with_name("golden.json")
START = datetime(2030, 6, 3, 8, 0, tzinfo=UTC)
OWNER = "duty-officer"
UPDATE = "The east bridge has been closed to traffic."
VOIDED = "Several experts read “first” as “most urgent”."
WAIVER = "They were out of signal for most of the round."


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat()


def eventful_panel():
    """Round 2 is voided; round 4 has a latecomer, an added option, a waiver and a new rule."""
    cast = drill.cast()
    experts = cast.fresh_experts()
    seats = {expert.name: f"seat{number:02}" for number, expert in enumerate(experts, 1)}
    trust = [(one.name, other, value) for one in experts for other, value in one.trust.items()]
    settings = Settings().changed(drill.SETTINGS | {"verdict_from": "scores"})
    answers = {expert.name: expert.first for expert in experts}
    rounds, result = [], None
    for number in 1, 3, 4:
        rounds.append(RoundInput(cast.options, answers, settings, trust, number, len(experts)))
        result = play_round(result, rounds[-1])
        answers = collect(experts, sights(result, experts))
    first, second, last = (
        replace(
            given,
            answers={seats[name]: answer for name, answer in given.answers.items()},
            trust=[(seats[a], seats[b], value) for a, b, value in trust],
        )
        for given in rounds
    )
    added = [["Boats", "Helicopter", 0.8], ["Helicopter", "Scouts", 0.6]]
    answers = {seat: answer | {"new": added} for seat, answer in last.answers.items()}
    del answers["seat05"]
    answers["seat16"] = {"ranking": ["Helicopter", "Boats"], "reason": "Rude words."}
    last = replace(
        last,
        alternatives=(*cast.options, "Helicopter"),
        answers=answers,
        seats=16,
        waived=("seat15",),
        settings=replace(settings, quorum=0.6),
    )
    return Panel("Which rescue plan goes first?", (first, second, last))


def eventful_record():
    record = record_of_panel(eventful_panel())
    meeting, latest = record["meeting"], record["analysis"]["rounds"][-1]
    first, second, last = meeting["rounds"]
    voided = first | {"number": 2, "kind": "revision", "voided": VOIDED, "answered": 1}
    voided["answers"] = {"seat01": {"hold": True, "reason": "Said in the voided round."}}
    last |= {"entered": ["seat02"], "hidden": ["seat16"]}
    rounds = [first, voided, second, last]
    events = [(0, "meeting_created", {"title": meeting["title"], "options": [*drill.OPTIONS]})]
    for held in rounds:
        number = held["number"]
        held |= {"opened_at": at(5 * number - 3), "closed_at": at(5 * number)}
        closing = {"cause": "moderator", "answered": held["answered"], "seats": held["seats"]}
        events.append((5 * number - 3, "round_opened", {"round": number, "kind": held["kind"]}))
        events.append((5 * number, "round_closed", {"round": number, **closing}))
    reason = "Boats have clear backing, and there are four hours of daylight."
    events += [
        (10.5, "round_voided", {"round": 2, "reason": VOIDED}),
        (11, "update_posted", {"text": UPDATE}),
        (16, "option_added", {"option": "Helicopter"}),
        (16, "settings_changed", {"changes": {"quorum": [0.5, 0.6]}}),
        (16.5, "penalty_waived", {"seat": "seat15", "reason": WAIVER}),
        (18, "answer_entered", {"seat": "seat02", "round": 4}),
        (21, "reason_hidden", {"seat": "seat16", "round": 4}),
        (22, "decision_recorded", {"choice": "Boats", "reason": reason}),
    ]
    record["log"] = [
        {"at": at(minutes), "who": OWNER, "event": event, "detail": detail}
        for minutes, event, detail in sorted(events, key=lambda event: event[0])
    ]
    for option in meeting["options"]:
        option["description"] = drill.OPTIONS.get(option["name"], "Winch people from the roofs.")
    for number, seat in enumerate(meeting["seats"], 1):
        simulated = seat["id"] != "seat16"
        seat |= {"name": f"Expert {number}", "joined_at": at(1), "simulated": simulated}
        seat |= {"alias": number, "pseudonym": pseudonym(number, simulated)}
    objection = "No boat can pass under the bridge at this level."
    meeting |= {
        "id": "golden",
        "briefing": drill.BRIEFING,
        "drill": True,
        "time_zone": "Europe/London",
        "created_at": at(0),
        "owner": OWNER,
        "deputies": ["deputy"],
        "rounds": rounds,
        "updates": [{"at": at(11), "text": UPDATE}],
        "objections": [
            {"at": at(13), "seat": "seat15", "round": 3, "option": "Boats", "text": objection}
        ],
        "dissent": [{"at": at(23), "seat": "seat15", "text": "The shelter is still not ready."}],
        "decision": {
            "choice": "Boats",
            "reason": reason,
            "by": OWNER,
            "at": at(22),
            "round": 4,
            "verdict": latest["verdict"],
            "recommended": latest["recommended"],
        },
    }
    return seal(record)


if __name__ == "__main__":
    GOLDEN.write_bytes(record_bytes(eventful_record()))
