"""Joining, inviting, admitting and removing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions import texts, tokens
from decisions.access import Role, access_seat
from decisions.actions import throttle
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound, Throttled
from decisions.method import limits
from decisions.models import Meeting, Seat

# Wrong codes from one address within the throttle's window.
GUESSES = 30


@dataclass(frozen=True)
class Ticket:
    seat: Seat
    token: str


def meeting_with_code(code: str, address: str) -> Meeting:
    """Past its allowance an address learns nothing, but of meetings that it is already in.

    So one person who guesses cannot lock out the rest of a hall.
    """
    code, key = tokens.typed_code(code), throttle.key("code", address)
    meeting = Meeting.objects.filter(code=code, imported=False, archived=False).first()
    if meeting and meeting.address == address:
        return meeting
    if throttle.failures(key) >= GUESSES and not (
        meeting and meeting.seats.filter(address=address).exists()
    ):
        raise Throttled(
            "Too many wrong codes have come from this network. Try again in five minutes, "
            "or ask the moderator for a personal link."
        )
    if meeting is None:
        throttle.count_failure(key)
        raise NotFound("No meeting has that code. Check it against the moderator's screen.")
    return meeting


def _new_seats(
    change: Change, people: Sequence[tuple[str, str, str]], **fields: object
) -> list[Ticket]:
    """`people` are names, emails and tokens."""
    made = change.meeting.seats_made
    if made + len(people) > limits.EXPERTS:
        raise Conflict(f"A meeting takes at most {limits.EXPERTS:,} seats.")
    tickets = []
    for number, (typed, email, token) in enumerate(people, start=made + 1):
        name = texts.line(typed, "The name")
        seat = Seat(
            meeting=change.meeting,
            number=number,
            name=name,
            sort_name=texts.folded(name),
            email=texts.line(email, "The email address", required=False, limit=254),
            token_digest=tokens.digest(token),
            **fields,
        )
        tickets.append(Ticket(seat, token))
    Seat.objects.bulk_create(ticket.seat for ticket in tickets)
    change.save(seats_made=made + len(people))
    return tickets


def join(
    code: str, name: str, address: str, *, key: str | None = None, simulated: bool = False
) -> Ticket:
    """Take a seat. The same `key` gives the same seat, so a retry makes no double."""
    meeting_id = meeting_with_code(code, address).pk
    token = tokens.new_token()
    if key:
        token = salted_hmac("seat", f"{meeting_id} {key}", algorithm="sha256").hexdigest()
    with changing(meeting_id) as change:
        if key and (seat := Seat.objects.filter(token_digest=tokens.digest(token)).first()):
            change.discard()
            return Ticket(seat, token)
        [ticket] = _new_seats(
            change,
            [(name, "", token)],
            status=Seat.Status.WAITING if change.meeting.locked else Seat.Status.SEATED,
            simulated=simulated,
            address=address,
            joined_at=timezone.now(),
        )
        return ticket


def add_invited(change: Change, people: Sequence[tuple[str, str]]) -> list[Ticket]:
    """Seats for `people`, who are names and emails."""
    named = [(name, email, tokens.new_token()) for name, email in people]
    tickets = _new_seats(change, named, status=Seat.Status.INVITED)
    if tickets:
        change.log("seats_invited", count=len(tickets))
    return tickets


def invite(meeting_id: str, who: User, people: Sequence[tuple[str, str]]) -> list[Ticket]:
    with changing(meeting_id, who) as change:
        return add_invited(change, people)


def take_up(change: Change, seat_ids: Sequence[str]) -> None:
    """Invited seats among these have now come."""
    Seat.objects.filter(pk__in=seat_ids, status=Seat.Status.INVITED).update(
        status=Seat.Status.SEATED, joined_at=timezone.now(), revision=change.revision
    )


def enter(token: str) -> tuple[Role, str]:
    """Follow a personal or a projector's link. Gives the role and the meeting; it is reusable."""
    digest = tokens.digest(token)
    if seat := Seat.objects.filter(token_digest=digest).first():
        if seat.status == Seat.Status.INVITED:
            with changing(seat.meeting_id, over=True) as change:
                if not change.meeting.decision:
                    take_up(change, [seat.pk])
        return "seat", seat.meeting_id
    if meeting := Meeting.objects.filter(screen_digest=digest).first():
        return "screen", meeting.pk
    raise NotFound("This link no longer works. Ask the moderator for a new one.")


def admit(meeting_id: str, who: User, seat_id: str) -> None:
    with changing(meeting_id, who) as change:
        if access_seat(meeting_id, seat_id).status != Seat.Status.WAITING:
            return change.discard()
        change.tell_seats([seat_id], status=Seat.Status.SEATED)
        change.log("seat_admitted", seat=seat_id)
    return None


def remove(meeting_id: str, who: User, seat_id: str) -> None:
    """Its link stops working, and from the next close its opinion no longer counts."""
    with changing(meeting_id, who) as change:
        if access_seat(meeting_id, seat_id).status == Seat.Status.REMOVED:
            return change.discard()
        change.tell_seats(
            [seat_id],
            status=Seat.Status.REMOVED,
            token_digest=tokens.digest(tokens.new_token()),
            online_until=None,
        )
        change.log("seat_removed", seat=seat_id)
    return None


def _reissue(change: Change, seats: Sequence[Seat]) -> list[Ticket]:
    tickets = [Ticket(seat, tokens.new_token()) for seat in seats]
    for ticket in tickets:
        seat = ticket.seat
        status = Seat.Status.INVITED if seat.status == Seat.Status.REMOVED else seat.status
        change.tell_seats([seat.pk], token_digest=tokens.digest(ticket.token), status=status)
    return tickets


def reissue(meeting_id: str, who: User, seat_id: str) -> Ticket:
    """A new link in place of the old. It also brings a removed seat back."""
    with changing(meeting_id, who, over=True) as change:
        seat = access_seat(meeting_id, seat_id)
        if seat.status == Seat.Status.REMOVED:
            change.require_undecided()
        change.log("seat_reissued", seat=seat_id)
        return _reissue(change, [seat])[0]


def reissue_invitations(meeting_id: str, who: User) -> list[Ticket]:
    """New links for all who have not come yet. Links are stored hashed, so cannot be reshown."""
    with changing(meeting_id, who) as change:
        seats = list(change.meeting.seats.filter(status=Seat.Status.INVITED).order_by("number"))
        change.log("invitations_reissued", count=len(seats))
        return _reissue(change, seats)
