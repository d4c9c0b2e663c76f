"""A caller's state, whatever their role."""

import orjson

from decisions.access import Viewer
from decisions.errors import NotFound
from decisions.models import Meeting
from decisions.state.moderator import moderator_state, screen_state
from decisions.state.seat import seat_states
from decisions.words import language

GROUP_STATES = {"moderator": moderator_state, "screen": screen_state}


def state_json(viewer: Viewer) -> bytes:
    meeting = Meeting.current(viewer.meeting_id)
    if viewer.role != "seat":
        return orjson.dumps(GROUP_STATES[viewer.role](meeting))
    for state in seat_states(meeting, [viewer.seat_id]):
        return state.json(language())
    raise NotFound
