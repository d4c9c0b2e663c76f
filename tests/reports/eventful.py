"""A meeting in which everything happens, as the record that the server would build of it.

`python -m tests.reports.eventful` writes the golden record again, for a new format.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import combinations, permutations
from pathlib import Path

from decisions.formats.record_schema import pseudonym
from decisions.method.panel import Panel, RoundInput
from decisions.method.settings import Settings
from decisions.reports.from_panel import record_of_panel
from decisions.reports.record import record_bytes, seal

GOLDEN = Path(__file__).with_name("golden.json")
START = datetime(2030, 6, 3, 8, 0, tzinfo=UTC)
OWNER = "duty-officer"
UPDATE = "The east bridge has been closed to traffic."
VOIDED = "Several experts read “first” as “most urgent”."
WAIVER = "They were out of signal for most of the round."
OPTIONS = {
    "Boats": "Take people out of the lower town by boat.",
    "Medics": "Look after people on the upper floors.",
    "Scouts": "Survey the streets by drone first.",
}
# A seat's preferences for each pair of the options: first, on advice, and on the dispute alone.
# The first eight seats are one camp, and the rest another.
SCRIPT = (
    ((0.85, 0.9, 0.45), (0.72, 0.87, 0.48), 0.85),
    ((0.8, 0.95, 0.7), (0.84, 0.88, 0.53), 0.8),
    ((0.85, 0.85, 0.5), (0.72, 0.86, 0.49), 0.85),
    ((0.8, 0.9, 0.6), (), 0.8),
    ((0.8, 0.8, 0.55), (), None),
    ((0.75, 0.95, 0.65), (), 0.75),
    ((1.0, 0.95, 0.3), (), 1.0),
    ((0.9, 0.6, 0.2), (1.0, 0.52, 0.0), 0.9),
    ((0.25, 0.6, 0.9), (0.44, 0.64, 0.75), 0.76),
    ((0.05, 0.6, 0.85), (0.44, 0.64, 0.87), 0.68),
    ((0.2, 0.8, 0.9), (0.54, None, 0.69), 0.76),
    ((0.15, 0.55, 0.75), (0.56, None, None), 0.75),
    ((0.15, 0.7, 0.95), (0.56, None, 0.67), 0.79),
    ((0.15, 0.6, 0.8), (0.56, None, None), 0.7),
    ((0.1, 0.7, 1.0), (0.04, 0.17, 0.8), 0.1),
)
GOING_FURTHER = 1, 2, 3, 9, 10
REASONS = {
    "seat01": "The ground floors will be under water before dark.",
    "seat15": "The shelter is not ready for 300 people.",
}


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat()


def answer(seat, values):
    pairs = zip(combinations(OPTIONS, 2), values, strict=False)
    given = [[a, b, value] for (a, b), value in pairs if value is not None]
    said = {"reason": REASONS[seat]} if seat in REASONS else {}
    return ({"pairs": given} if given else {"hold": True}) | said


def eventful_panel():
    """Round 2 is voided; round 4 has a latecomer, an added option, a waiver and a new rule."""
    script = {f"seat{number:02}": row for number, row in enumerate(SCRIPT, 1)}
    trust = [
        (f"seat{one:02}", f"seat{other:02}", 0.8)
        for camp in (range(1, 9), range(9, 16))
        for one, other in permutations(camp, 2)
        if one in GOING_FURTHER or (other - one) % len(camp) < 3
    ]
    settings = Settings(
        verdict_from="scores", clusters=2, cluster_threshold=0.75, group_threshold=0.85
    )

    def advised(number, column):
        answers = {seat: answer(seat, row[column]) for seat, row in script.items()}
        return RoundInput(tuple(OPTIONS), answers, settings, trust, number, len(script))

    added = {"new": [["Boats", "Helicopter", 0.8], ["Helicopter", "Scouts", 0.6]]}
    answers = {seat: answer(seat, row[2:]) | added for seat, row in script.items() if row[2]}
    answers["seat16"] = {"ranking": ["Helicopter", "Boats"], "reason": "Rude words."}
    last = RoundInput(
        (*OPTIONS, "Helicopter"),
        answers,
        replace(settings, quorum=0.6),
        trust,
        4,
        16,
        waived=("seat15",),
    )
    return Panel("Which rescue plan goes first?", (advised(1, 0), advised(3, 1), last))


def eventful_record():
    record = record_of_panel(eventful_panel())
    meeting, latest = record["meeting"], record["analysis"]["rounds"][-1]
    first, second, last = meeting["rounds"]
    voided = first | {"number": 2, "kind": "revision", "voided": VOIDED, "answered": 1}
    voided["answers"] = {"seat01": {"hold": True, "reason": "Said in the voided round."}}
    last |= {"entered": ["seat02"], "hidden": ["seat16"]}
    rounds = [first, voided, second, last]
    events = [(0, "meeting_created", {"title": meeting["title"], "options": [*OPTIONS]})]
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
        option["description"] = OPTIONS.get(option["name"], "Winch people from the roofs.")
    for number, seat in enumerate(meeting["seats"], 1):
        simulated = seat["id"] != "seat16"
        seat |= {"name": f"Expert {number}", "joined_at": at(1), "simulated": simulated}
        seat |= {"alias": number, "pseudonym": pseudonym(number, simulated)}
    objection = "No boat can pass under the bridge at this level."
    meeting |= {
        "id": "golden",
        "briefing": "The river has broken its bank, and the lower town is cut off.",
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
