"""A caller's state, whatever their role."""

from collections.abc import Sequence

import orjson

from decisions.models import Meeting
from decisions.state.moderator import moderator_state, screen_state
from decisions.state.seat import SeatState, seat_states

GROUP_STATES = {"moderator": moderator_state, "screen": screen_state}


def group_state(meeting_id: str, role: str) -> bytes:
    return orjson.dumps(GROUP_STATES[role](Meeting.current(meeting_id)))


def states_of(meeting_id: str, seat_ids: Sequence[str]) -> list[SeatState | None]:
    """In their order. A removed seat has none."""
    found = {s.seat_id: s for s in seat_states(Meeting.current(meeting_id), frozenset(seat_ids))}
    return [found.get(seat_id) for seat_id in seat_ids]
