"""Putting a set-up through a list of faults."""

from random import Random

from tests.faults.installation import Installation
from tests.faults.meeting import RehearsedMeeting

ROUNDS_IN_A_MEETING = 12


def inject(folder, setup, faults, seed=0, longest_outage=0.0, acknowledge_early=False):
    """Yields each fault's outcome. The processes live through all of them, unless one is killed."""
    chance = Random(f"{setup} {seed}")
    with Installation(folder, scaled=setup == "scaled") as installation:
        if acknowledge_early:
            (installation.cues / "acknowledge-early").touch()
        installation.start()
        room = None
        for fault in faults:
            room = room or RehearsedMeeting(installation, chance.randrange(2**32), longest_outage)
            outcome = room.suffer(fault, chance)
            yield outcome
            if outcome.stuck or room.number >= ROUNDS_IN_A_MEETING:
                room.end()
                room = None
