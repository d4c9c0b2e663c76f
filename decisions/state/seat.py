"""What an expert sees: their own seat, what their question's kind adds to it, and the room."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

import orjson

from decisions.contracts.room import OwnSeat
from decisions.kinds.parts import Stored
from decisions.models import Meeting, Round, Seat
from decisions.state.remarks import NOTHING_SAID, own_remarks
from decisions.state.room import Room
from decisions.words import speaking

# By language and whether the seat waits at the door: serialised once, and spliced into each state.
_shared: WeakKeyDictionary[Room, dict[tuple[str, bool], bytes]] = WeakKeyDictionary()


class SeatRow(NamedTuple):
    id: str
    name: str
    status: str
    revision: int
    trust: str
    token_digest: str
    handed_over: datetime | None


class SeatState(NamedTuple):
    seat_id: str
    token_digest: str
    revision: int
    own: bytes
    room: Room
    waiting: bool

    def json(self, language: str) -> bytes:
        shared, key = _shared.setdefault(self.room, {}), (language, self.waiting)
        if key not in shared:
            with speaking(language):
                shared[key] = b"," + _dumps(_for_all(self.room, self.waiting))[1:]
        return self.own + shared[key]


def _dumps(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def _for_all(room: Room, waiting: bool) -> dict[str, object]:
    public = room.public()
    state: dict[str, object] = {**public, **room.view.seats(with_result=not room.withheld)}
    if waiting:
        # Someone at the locked door is told only what they are waiting for.
        state = {name: [] if isinstance(v, list) else None for name, v in state.items()}
        state |= {"meeting": {**public["meeting"], "briefing": ""}, "question": public["question"]}
        state["anonymous"] = public["anonymous"]
        state["translations"] = room.translations_of(public["question"]["title"])
    return state | {"role": "seat"}


def _step_between_rounds(room: Room) -> str | None:
    current = room.round
    if current is None or (current.status == Round.Status.CLOSED and not room.asked.result):
        return "lobby"
    if current.status == Round.Status.OPEN:
        return None
    return "computing" if current.status == Round.Status.COMPUTING else "result"


def seat_states(meeting: Meeting, seat_ids: Collection[str]) -> Iterator[SeatState]:
    """These seats' states, in a few queries however many they are. Removed seats have none."""
    room, question = Room.of(meeting), meeting.question
    seats = Seat.objects.filter(pk__among=seat_ids).exclude(status=Seat.Status.REMOVED)
    rows = [SeatRow._make(row) for row in seats.values_list(*SeatRow._fields)]
    answers: dict[str, Stored] = {}
    if question.round and question.round.voided is None:
        answers = question.round.latest_answers(seat_ids)
    remarks = own_remarks(room, seat_ids)
    between = _step_between_rounds(room)

    def render(seat: SeatRow) -> SeatState:
        revision, stored = room.revision + seat.revision, answers.get(seat.id)
        waiting = seat.status == Seat.Status.WAITING
        said = remarks.get(seat.id, NOTHING_SAID)
        dissent = (each["text"] for each in said["dissents"] if each["question"] == question.number)
        own: OwnSeat = {
            **said,
            "revision": revision,
            "seat": {"id": seat.id, "name": seat.name, "status": seat.status},
            "answer_revision": stored.revision if stored else 0,
            "entered": bool(stored and stored.entered),
            "handed_over": seat.handed_over,
            "trust": cast("dict[str, float]", orjson.Fragment(seat.trust)),
            "dissent": next(dissent, None),
        }
        state = {**own, **room.view.seat(seat.id, stored)}
        if step := "over" if room.over else "door" if waiting else between:
            state["step"] = state["task"] = step
        return SeatState(seat.id, seat.token_digest, revision, _dumps(state)[:-1], room, waiting)

    return map(render, rows)
