"""A record without names, and without the ids, orders and events that would give them away.

Experts know each other's seat ids, and who came when. So an export keys them afresh, by lot.
The same record always draws the same lot, since a report prints the SHA-256 of its record.
One lot serves all its questions, as one pseudonym does.
"""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import orjson

from decisions.formats.record_questions import apart, each_question, is_anonymous, together
from decisions.formats.record_schema import Entry, Json, Meeting, Record, Round, Seat, pseudonym
from decisions.privacy.groups import with_groups
from decisions.privacy.reader import Label, Lot, Reader

# The time of one of these, or its place in the log, tells whoever was in the room whose it is.
_SEEN_BY_THE_ROOM = (
    *("seat_admitted", "seat_reissued", "seat_told_apart", "seat_left", "seat_merged"),
    *("seat_removed", "claim_confirmed", "answer_entered", "suggestion_made", "seat_handed_over"),
)
KindOf = Callable[[Record], Reader]
_SEATS_IN_A_ROUND = "absent", "entered", "hidden", "doubles"
_MOST_DRAWS, _FEWEST_DRAWS, _EXPERTS_REPLAYED = 400, 8, 20_000


def without_names(record: Record) -> Record:
    """It keeps its seat ids, for a moderator's own scripts. A file's name may be a person's."""
    # Anyone who saw an expert arrive could name them by the time.
    seats = [_without(seat, "name") | {"joined_at": None} for seat in record["meeting"]["seats"]]
    log = [entry | {"detail": _without(entry["detail"], "file")} for entry in record["log"]]
    return record | {"log": log, "meeting": record["meeting"] | {"seats": seats}}


def _without_what_the_room_saw(record: Record) -> Record:
    """Of those whom a moderator answered for, only the count. Nor whose seat a second one was.

    People say which option was their idea, and no other wording of theirs was ever the room's.
    """
    meeting, rounds = record["meeting"], (one["meeting"]["rounds"] for one in apart(record))
    entered = {seat for each in rounds for held in each for seat in held["entered"]}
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

    def question(one: Record) -> Record:
        own = one["meeting"] | {"rounds": list(map(held, one["meeting"]["rounds"]))}
        if "suggestions" in own:
            own["suggestions"] = [_without(_without(s, "seat"), "text") for s in own["suggestions"]]
        return one | {"meeting": own}

    seats = {seat["id"] for seat in meeting["seats"]} | _logged_seats(record)
    meeting = meeting | {"seats": list(map(seat, meeting["seats"]))}
    if absent:
        meeting["entered_seats"] = len(absent)
    log = list(map(entry, record["log"]))
    return each_question(record | {"meeting": meeting, "log": log}, question)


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


class Drawing(NamedTuple):
    """All that keying a record by lot takes from its panels and analyses."""

    lot: Lot
    groups: set[str]
    """Those that may be shown."""


def _discreet(record: Record) -> Record:
    return _without_what_the_room_saw(_with_seats_by_lot(without_names(record)))


def drawn_from(record: Record, kind_of: KindOf) -> tuple[list[str], list[str]]:
    """All else that a drawing depends on: the seats in their order, and every label."""
    record = _discreet(record)
    return [seat["id"] for seat in record["meeting"]["seats"]], sorted(labels_in(record, kind_of))


def under(drawing: Drawing, record: Record) -> Record:
    """Keyed as in an earlier drawing, but for its panels and analyses, which must be replaced."""
    return _labelled(drawing, _discreet(record))


def drawn(record: Record, kind_of: KindOf) -> tuple[Drawing, Record]:
    """With the record keyed by lot. Its results are the same, and it verifies if `record` does."""
    record = _discreet(record)
    # An anonymous question has a lot of its own, which nothing may tie to this one.
    questions = [one for one in apart(record) if not is_anonymous(one)]
    while True:
        lot, keyed = _under_one_lot(questions, kind_of, _lots(record, kind_of))
        # With one lot, a group that any question hides could be picked out by another's list.
        hidden = {
            group
            for before, after in zip(questions, keyed, strict=True)
            for group in _groups([before]) - _groups([after])
        }
        if not hidden & (shown := _groups(keyed)):
            break
        questions = [_without_groups(one, hidden) for one in questions]

    everything = [*keyed, *filter(is_anonymous, apart(record))]
    everything.sort(key=lambda one: one["question"].get("position", 0))
    drawing = Drawing(lot, shown)
    return drawing, _labelled(drawing, together(everything, record["question"]["number"]))


def _labelled(drawing: Drawing, record: Record) -> Record:
    lot, shown = drawing

    def seat(listed: Seat) -> Seat:
        return listed if listed.get("group") in shown else _without(listed, "group")

    def labelled(one: Record) -> Record:
        meeting = one["meeting"] | {"seats": list(map(seat, one["meeting"]["seats"]))}
        return one | {"meeting": _in_meeting(meeting, lot.__getitem__)}

    log = [e | {"detail": _anywhere(e["detail"], lot, lot.__getitem__)} for e in record["log"]]
    whole = each_question(record, labelled)
    if given := record["meeting"].get("translations"):
        groups = {listed.get("group") for listed in record["meeting"]["seats"]}
        untold = groups - shown - {*record["meeting"].get("groups", ())}
        whole["meeting"]["translations"] = {
            code: {original: text for original, text in own.items() if original not in untold}
            for code, own in given.items()
        }
    return whole | {"keyed_by_lot": True, "log": log}


def _under_one_lot(
    questions: Sequence[Record], kind_of: KindOf, lots: Iterator[Lot]
) -> tuple[Lot, list[Record]]:
    """The first that every question's kind accepts, or else the very first."""

    def keyed(lot: Lot) -> Iterator[tuple[Record, bool]]:
        for one in questions:
            if not (one["panel"] and one["analysis"]):
                yield one, True
                continue
            # A kind takes another only where the first will not do.
            offered = iter((lot, lot))
            # The notes on how a file was read quote its names and its rows.
            unnoted = _without(one["panel"], "notes")
            _, panel, analysis = kind_of(one).by_lot(unnoted, one["analysis"], offered)
            yield one | {"panel": panel, "analysis": analysis}, next(offered, None) is not None

    tried = list(keyed(first := next(lots)))
    for lot in () if all(accepted for _, accepted in tried) else lots:
        other = list(takewhile(lambda outcome: outcome[1], keyed(lot)))
        if len(other) == len(questions):
            return lot, [one for one, _ in other]
    return first, [one for one, _ in tried]


def _groups(questions: Iterable[Record]) -> set[str]:
    """Those that have results."""
    rounds = (each for one in questions if one["analysis"] for each in one["analysis"]["rounds"])
    return {group for each in rounds for group in each.get("groups", ())}


def _without_groups(one: Record, hidden: Container[str]) -> Record:
    panel, analysis = one["panel"], one["analysis"]
    if not (panel and analysis and _groups([one])):
        return one
    panel, analysis = with_groups(panel, analysis, lambda group: group not in hidden)
    return one | {"panel": panel, "analysis": analysis}


def labels_in(record: Record, kind_of: KindOf) -> set[str]:
    """Every one. A file may state trust in someone who has no seat."""
    found = _logged_seats(record)

    def seen(expert: str) -> str:
        found.add(expert)
        return expert

    for one in apart(record):
        _in_meeting(one["meeting"], seen)
        if one["panel"] and not is_anonymous(one):
            kind_of(one).relabelled_panel(one["panel"], seen)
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


def _lots(record: Record, kind_of: KindOf) -> Iterator[Lot]:
    experts = [seat["id"] for seat in record["meeting"]["seats"]]
    if unlisted := labels_in(record, kind_of).difference(experts):
        whole = _digest([*(one["panel"] for one in apart(record)), experts])
        experts += sorted(unlisted, key=lambda expert: _digest([whole, expert]))
    digits, lot = len(str(len(experts))), random.Random(0)
    for _ in range(max(_FEWEST_DRAWS, min(_MOST_DRAWS, _EXPERTS_REPLAYED // (len(experts) or 1)))):
        yield {expert: f"lot-{number:0{digits}}" for number, expert in enumerate(experts, 1)}
        lot.shuffle(experts)


def _in_meeting(meeting: Meeting, label: Label) -> Meeting:
    def seat(each: Any) -> Any:
        return each | {name: label(each[name]) for name in ("id", "merged_into") if name in each}

    def signed(each: Any) -> Any:
        return each | {"seat": label(each["seat"])} if each.get("seat") else each

    def held(each: Any) -> Any:
        lists = {name: sorted(map(label, each[name])) for name in _SEATS_IN_A_ROUND if name in each}
        if "answers" in each:
            each = each | {"answers": {label(seat): a for seat, a in each["answers"].items()}}
        if "set_aside" in each:
            aside = map(signed, each["set_aside"])
            each = each | {"set_aside": sorted(aside, key=lambda given: given["seat"] or "")}
        return each | lists

    parts: Any = meeting
    remarks: Any = {
        name: list(map(signed, said))
        for name in ("objections", "dissent", "suggestions")
        if (said := parts.get(name))
    }
    labelled: Meeting = meeting | remarks
    return labelled | {
        "seats": list(map(seat, meeting["seats"])),
        "rounds": list(map(held, meeting["rounds"])),
    }


def _anywhere(value: Any, experts: Container[str], label: Callable[[str], Any]) -> Any:
    """For the detail of a log entry, where each event has keys of its own."""
    if isinstance(value, dict):
        return {key: _anywhere(item, experts, label) for key, item in value.items()}
    if isinstance(value, list):
        return [_anywhere(item, experts, label) for item in value]
    return label(value) if isinstance(value, str) and value in experts else value
