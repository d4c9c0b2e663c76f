"""An expert's way to a seat, by code or by link, and away from it."""

import itertools

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions import tokens
from decisions.access import Role, access_seat, seat_with
from decisions.actions import groups, seats, throttle, typed
from decisions.actions.change import Change, changing
from decisions.actions.seats import Person, Ticket
from decisions.errors import Conflict, NotFound
from decisions.models import Meeting, Seat, SeatClaim
from decisions.names import likeness
from decisions.state.namesakes import key_in_use
from decisions.words import later

# Wrong codes from one address within the throttle's window.
GUESSES = 30
AT_THE_DOOR = 1000
_TOO_MANY = later(
    "Too many wrong codes have come from this network. Try again in five minutes, "
    "or ask the moderator for a personal link."
)
_CROWDED = later("Too many are waiting at the door. Ask the moderator for a link.")


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(later("A seat in this meeting already has that name."))

    def extra(self) -> dict[str, bool]:
        return {"name_taken": True}


def meeting_with_code(code: str, address: str) -> Meeting:
    """Past its allowance an address learns nothing, but of meetings that it is already in.

    So one person who guesses cannot lock out the rest of a hall.
    """
    allowances = {throttle.key("code", address): GUESSES}
    meetings = Meeting.objects.filter(code=tokens.typed_code(code), imported=False, archived=False)
    if throttle.used_up(allowances):
        there = Q(meeting=OuterRef("pk"), address=address)
        neighbours = Exists(Seat.objects.filter(there)) | Exists(SeatClaim.objects.filter(there))
        meetings = meetings.filter(Q(address=address) | neighbours)
    if meeting := meetings.first():
        return meeting
    with throttle.guess("code", allowances, _TOO_MANY):
        raise NotFound("No meeting has that code. Check it against the moderator's screen.")


def _keyed(meeting_id: str, name: str, key: str | None) -> tuple[str, Seat | None]:
    """The token that a key stands for under this name, and its seat if it has one.

    Once that token is revoked the key moves on to another, or joining again would revive it.
    """
    if key is None:
        return tokens.new_token(), None
    for turn in itertools.count():
        secret = f"{meeting_id} {turn} {likeness(name).letters} {key}"
        token = salted_hmac("seat", secret, algorithm="sha256").hexdigest()
        seat = seat_with(token)
        if seat or not Seat.objects.filter(pk=tokens.id_from(token)).exists():
            break
    return token, seat


def _claimable(meeting: Meeting, name: str) -> str | None:
    """A locked door treats every name alike, or trying names would tell who is inside."""
    return None if meeting.locked else key_in_use(meeting.pk, name)


def _take_seat(
    change: Change,
    name: str,
    token: str,
    address: str,
    group: str,
    *,
    simulated: bool = False,
    someone_else: bool = False,
) -> Ticket:
    meeting = change.meeting
    waiting = meeting.seats.filter(status=Seat.Status.WAITING)
    if meeting.locked and waiting.count() >= AT_THE_DOOR:
        raise Conflict(_CROWDED)
    [ticket] = seats.new_seats(
        change,
        {token: Person(name, group=groups.picked(meeting, group))},
        self_chosen=not simulated,
        id=tokens.id_from(token),
        status=Seat.Status.WAITING if meeting.locked else Seat.Status.SEATED,
        simulated=simulated,
        someone_else=someone_else,
        address=address,
        joined_at=timezone.now(),
    )
    return ticket


def join(
    code: str,
    name: str,
    address: str,
    *,
    key: str | None = None,
    group: str = "",
    simulated: bool = False,
    unless_taken: bool = False,
    someone_else: bool = False,
) -> Ticket:
    """Take a new seat. The same `key` and name give the same seat, so a retry makes no double."""
    meeting_id = meeting_with_code(code, address).pk
    name = typed.NAME(name)
    with changing(meeting_id) as change:
        token, seat = _keyed(meeting_id, name, key)
        if seat:
            change.discard()
            return Ticket(seat, token)
        if unless_taken and _claimable(change.meeting, name):
            raise NameTaken
        if key:
            # A claim whose reply was lost, and which its sender then thought better of.
            change.meeting.claims.filter(token_digest=tokens.digest(token)).delete()
        return _take_seat(
            change, name, token, address, group, simulated=simulated, someone_else=someone_else
        )


def claim(code: str, name: str, address: str, key: str, group: str) -> tuple[str, str]:
    """Ask for the seat that has this name. Gives the meeting, and a token that opens nothing yet.

    Where there is no seat to ask for, it is a join.
    """
    meeting_id = meeting_with_code(code, address).pk
    name = typed.NAME(name)
    with changing(meeting_id) as change:
        meeting = change.meeting
        token, seat = _keyed(meeting_id, name, key)
        if seat or meeting.claims.filter(token_digest=tokens.digest(token)).exists():
            change.discard()
        elif name_key := _claimable(meeting, name):
            if meeting.claims.filter(seat=None).count() >= AT_THE_DOOR + meeting.seats_made:
                raise Conflict(_CROWDED)
            meeting.claims.create(
                token_digest=tokens.digest(token),
                name=name,
                name_key=name_key,
                code=meeting.code,
                address=address,
            )
        else:
            _take_seat(change, name, token, address, group)
        return meeting_id, token


def withdraw_claim(claim: SeatClaim) -> None:
    with changing(claim.meeting_id, over=True) as change:
        change.meeting.claims.filter(pk=claim.pk, seat=None).delete()


def enter(token: str) -> tuple[Role, str]:
    """Follow a personal or a projector's link. Gives the role and the meeting; it is reusable."""
    digest = tokens.digest(token)
    if seat := seat_with(token):
        mailed = seat.claims.filter(token_digest=digest, unopened=True)
        if mailed.exists():
            with changing(seat.meeting_id, over=True) as change:
                if mailed.update(unopened=False):
                    seats.note_arrival(change, [seat.pk])
        elif seat.status == Seat.Status.INVITED or seat.link_unused:
            with changing(seat.meeting_id, over=True) as change:
                seats.take_up(change, [seat.pk])
                opened = change.meeting.seats.filter(token_digest=digest)
                opened.update(link_unused=False, left=False)
        return "seat", seat.meeting_id
    if meeting := Meeting.objects.filter(screen_digest=digest).first():
        return "screen", meeting.pk
    raise NotFound("This link no longer works. Ask the moderator for a new one.")


def leave(meeting_id: str, seat_id: str, token_digest: str) -> None:
    """Revoke one browser's token. A seat that nobody holds then counts only if it has answered."""
    with changing(meeting_id, over=True) as change:
        meeting = change.meeting
        meeting.claims.filter(token_digest=token_digest).delete()
        meeting.seats.filter(token_digest=token_digest).update(token_digest=F("id"))
        seat = access_seat(meeting_id, seat_id)
        by_own_link = not (seat.token_digest == seat.pk or seat.link_unused)
        held = by_own_link or seat.claims.filter(unopened=False).exists()
        change.tell_seats([seat_id], left=not held)
        if held or meeting.decided or meeting.archived:
            return
        change.log("seat_left", seat=seat_id)
        if not seat.answers.filter(round__voided=None).exists():
            seats.unseat(change, [seat_id])
