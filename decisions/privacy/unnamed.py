"""A record without names, and without the ids, orders and events that would give them away.

Experts know each other's seat ids, and who came when. So an export keys them afresh, by lot.
The same record always draws the same lot, since a report prints the SHA-256 of its record.
"""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Any

import orjson

from decisions.formats.record_schema import Entry, Json, Meeting, Record, Round, Seat, pseudonym
from decisions.privacy.reader import Label, Lot, Reader

# The time of one of these, or its place in the log, tells whoever was in the room whose it is.
_SEEN_BY_THE_ROOM = (
    *("seat_admitted", "seat_reissued", "seat_told_apart", "seat_left", "seat_merged"),
    *("seat_removed", "claim_confirmed", "answer_entered"),
)
_SEATS_IN_A_ROUND = "absent", "entered", "hidden", "doubles"
_MOST_DRAWS, _FEWEST_DRAWS, _EXPERTS_REPLAYED = 400, 8, 20_000


def without_names(record: Record) -> Record:
    """It keeps its seat ids, for a moderator's own scripts. A file's name may be a person's."""
    # Anyone who saw an expert arrive could name them by the time.
    seats = [_without(seat, "name") | {"joined_at": None} for seat in record["meeting"]["seats"]]
    log = [entry | {"detail": _without(entry["detail"], "file")} for entry in record["log"]]
    return record | {"log": log, "meeting": record["meeting"] | {"seats": seats}}


def _without_what_the_room_saw(record: Record) -> Record:
    """Of those whom a moderator answered for, only the count. Nor whose seat a second one was."""
    meeting = record["meeting"]
    entered = {seat for held in meeting["rounds"] for seat in held["entered"]}
    absent = {s["id"] for s in meeting["seats"] if s["status"] == "invited" and s["id"] in entered}

    def seat(listed: Seat) -> Seat:
        if "merged_into" in listed:
            listed = _without(listed, "merged_into") | {"merged": True}
        return listed | {"status": "seated"} if listed["id"] in absent else listed

    def held(listed: Round) -> Round:
        count = len(listed["entered"])
        return listed | {"entered": [], "entered_count": count} if count else listed

    def entry(logged: Entry) -> Entry:
        if logged["event"] not in _SEEN_BY_THE_ROOM:
            return logged
        return logged | {"detail": _anywhere(logged["detail"], seats, lambda seat: None)}

    seats = {seat["id"] for seat in meeting["seats"]} | _logged_seats(record)
    meeting = meeting | {
        "seats": list(map(seat, meeting["seats"])),
        "rounds": list(map(held, meeting["rounds"])),
    }
    if absent:
        meeting["entered_seats"] = len(absent)
    return record | {"meeting": meeting, "log": list(map(entry, record["log"]))}


def file_aliases(panel: Json) -> dict[str, int]:
    """The numbers of the pseudonyms in a file, which has no seats and no secret to draw with.

    The lot is a digest of each expert's answers, so it tells no more than they do.
    """
    said = defaultdict(list)
    for number, answers in enumerate(panel["rounds"]):
        for expert, answer in answers.items():
            said[expert].append((number, answer))
    whole = _digest(panel)
    drawn = sorted(said, key=lambda expert: (_digest(said[expert]), _digest([whole, expert])))
    return {expert: number for number, expert in enumerate(drawn, 1)}


def keyed_by_lot(record: Record, kind: Reader) -> Record:
    """Its results are those of `record`, and it verifies if that does."""
    record = _without_what_the_room_saw(_with_seats_by_lot(without_names(record)))
    lots, panel, analysis = _lots(record, kind), record["panel"], record["analysis"]
    if panel and analysis:
        # The notes on how a file was read quote its names and its rows.
        lot, panel, analysis = kind.by_lot(_without(panel, "notes"), analysis, lots)
    else:
        lot = next(lots)
    meeting = _in_meeting(record["meeting"], lot.__getitem__)
    log = [e | {"detail": _anywhere(e["detail"], lot, lot.__getitem__)} for e in record["log"]]
    return record | {
        "keyed_by_lot": True,
        "meeting": meeting,
        "log": log,
        "panel": panel,
        "analysis": analysis,
    }


def labels_in(record: Record, kind: Reader) -> set[str]:
    """Every one. A file may state trust in someone who has no seat."""
    found = _logged_seats(record)

    def seen(expert: str) -> str:
        found.add(expert)
        return expert

    _in_meeting(record["meeting"], seen)
    if record["panel"]:
        kind.relabelled_panel(record["panel"], seen)
    return found


def _logged_seats(record: Record) -> set[str]:
    return {seat for entry in record["log"] if (seat := entry["detail"].get("seat"))}


def _without(part: Any, name: str) -> Any:
    return {key: value for key, value in part.items() if key != name}


def _digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()


def _with_seats_by_lot(record: Record) -> Record:
    """A meeting's seats already stand in the order of their pseudonyms, which it drew by lot."""
    meeting = record["meeting"]
    if meeting["created_at"] or not record["panel"]:
        return record
    known = {seat["id"]: seat for seat in meeting["seats"]}
    seats = [
        seat | {"alias": alias, "pseudonym": pseudonym(alias, seat["simulated"])}
        for expert, alias in file_aliases(record["panel"]).items()
        if (seat := known.get(expert))
    ]
    return record | {"meeting": meeting | {"seats": seats}}


def _lots(record: Record, kind: Reader) -> Iterator[Lot]:
    experts = [seat["id"] for seat in record["meeting"]["seats"]]
    if unlisted := labels_in(record, kind).difference(experts):
        whole = _digest([record["panel"], experts])
        experts += sorted(unlisted, key=lambda expert: _digest([whole, expert]))
    digits, lot = len(str(len(experts))), random.Random(0)
    for _ in range(max(_FEWEST_DRAWS, min(_MOST_DRAWS, _EXPERTS_REPLAYED // (len(experts) or 1)))):
        yield {expert: f"lot-{number:0{digits}}" for number, expert in enumerate(experts, 1)}
        lot.shuffle(experts)


def _in_meeting(meeting: Meeting, label: Label) -> Meeting:
    def seat(each: Any) -> Any:
        return each | {name: label(each[name]) for name in ("id", "merged_into") if name in each}

    def held(each: Any) -> Any:
        lists = {name: sorted(map(label, each[name])) for name in _SEATS_IN_A_ROUND if name in each}
        if "answers" in each:
            each = each | {"answers": {label(seat): a for seat, a in each["answers"].items()}}
        return each | lists

    return meeting | {
        "seats": list(map(seat, meeting["seats"])),
        "rounds": list(map(held, meeting["rounds"])),
        "objections": [said | {"seat": label(said["seat"])} for said in meeting["objections"]],
        "dissent": [said | {"seat": label(said["seat"])} for said in meeting["dissent"]],
    }


def _anywhere(value: Any, experts: Container[str], label: Callable[[str], Any]) -> Any:
    """For the detail of a log entry, where each event has keys of its own."""
    if isinstance(value, dict):
        return {key: _anywhere(item, experts, label) for key, item in value.items()}
    if isinstance(value, list):
        return [_anywhere(item, experts, label) for item in value]
    return label(value) if isinstance(value, str) and value in experts else value
