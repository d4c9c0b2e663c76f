"""All that a crowd asks of the database, by socket or by HTTP, as batches."""

from django.http import HttpRequest

from decisions.access import Claim, Role, Viewer, admit_all, claim_of
from decisions.actions import throttle
from decisions.actions.answers import Statement, Submission, save_answers, save_trust
from decisions.actions.joining import Entry, Newcomer, Typed, join_all, meetings_with_codes
from decisions.contracts.roster import Colleagues
from decisions.errors import NotFound, Refusal
from decisions.live.threads import BATCH, READERS, WRITERS, Batcher
from decisions.models import Meeting
from decisions.state import directory
from decisions.state.caller import states_of
from decisions.state.seat import SeatState

door: Batcher[Claim, Viewer | None] = Batcher(READERS, admit_all, gather=0.1)
codes: Batcher[Typed, Meeting] = Batcher(READERS, meetings_with_codes, gather=0.15)

# These are by meeting, and joins by its code too.
joins: Batcher[Newcomer, Entry] = Batcher(WRITERS, join_all, gather=0.25, most=5 * BATCH)
answers: Batcher[Submission, None] = Batcher(WRITERS, save_answers, gather=0.2)
trust: Batcher[Statement, None] = Batcher(WRITERS, save_trust, gather=0.25)
states: Batcher[str, SeatState | None] = Batcher(READERS, states_of, gather=0.1)
colleagues: Batcher[directory.Search, Colleagues] = Batcher(
    READERS, directory.colleagues, gather=0.25
)


def admitted(request: HttpRequest, meeting_id: str, *roles: Role) -> Viewer:
    """The caller, in one of `roles`. Anyone else is told that there is no such meeting."""
    viewer = door.ask(claim_of(request, meeting_id, roles))
    if viewer is None:
        raise NotFound
    return viewer


def meeting_with_code(request: HttpRequest, code: str) -> Meeting:
    # The scope outlasts a request that starts again in a thread, so a guess is charged only once.
    scope = getattr(request, "scope", {})
    if refusal := scope.get("lsgdm.wrong_code"):
        raise refusal
    try:
        return codes.ask(Typed(code, throttle.address(request)))
    except Refusal as refusal:
        scope["lsgdm.wrong_code"] = refusal
        raise
