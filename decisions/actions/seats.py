"""Joining, inviting, admitting and removing."""

import itertools
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions import texts, tokens
from decisions.access import Role, access_seat
from decisions.actions import throttle
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound
from decisions.method import limits
from decisions.models import Meeting, Seat

# Wrong codes from one address within the throttle's window.
GUESSES = 30
AT_THE_DOOR = 1000
_TOO_MANY = (
    "Too many wrong codes have come from this network. Try again in five minutes, "
    "or ask the moderator for a personal link."
)


@dataclass(frozen=True)
class Ticket:
    seat: Seat
    token: str


def meeting_with_code(code: str, address: str) -> Meeting:
    """Past its allowance an address learns nothing, but of meetings that it is already in.

    So one person who guesses cannot lock out the rest of a hall.
    """
    allowances = {throttle.key("code", address): GUESSES}
    meetings = Meeting.objects.filter(code=tokens.typed_code(code), imported=False, archived=False)
    if throttle.used_up(allowances):
        neighbours = Seat.objects.filter(meeting=OuterRef("pk"), address=address)
        meetings = meetings.filter(Q(address=address) | Exists(neighbours))
    if meeting := meetings.first():
        return meeting
    with throttle.guess("code", allowances, _TOO_MANY):
        raise NotFound("No meeting has that code. Check it against the moderator's screen.")


def unused_code() -> str:
    while Meeting.objects.filter(code=(code := tokens.new_code())).exists():
        pass
    return code


def _require_room(meeting: Meeting, count: int) -> None:
    """A removed seat gives its place up, unless a result, and so the record, has counted it."""
    if (excess := meeting.seats_made + count - limits.EXPERTS) <= 0:
        return
    result = meeting.latest_result()
    removed = meeting.seats.filter(status=Seat.Status.REMOVED)
    if removed.exclude(pk__among=result.ledger.experts if result else ()).count() < excess:
        raise Conflict(f"A meeting takes at most {limits.EXPERTS:,} seats.")


def _aliases(meeting: Meeting, numbers: range) -> list[int]:
    """Numbers for pseudonyms, by lot: the order of arrival, or of a roster, would name people.

    They have the fewest digits that leave half of all such numbers free.
    """
    lot, aliases = secrets.SystemRandom(), []
    for digits, count in Counter(max(2, len(str(2 * n - 1))) for n in numbers).items():
        block, drawn = range(10 ** (digits - 1) if digits > 2 else 1, 10**digits), set[int]()
        while len(drawn) < count:
            lots = lot.sample(block, min(len(block), 2 * count + 4))
            taken = meeting.seats.filter(alias__among=lots).values_list("alias", flat=True)
            drawn |= set(lots).difference(taken)
        aliases += lot.sample(list(drawn), count)
    lot.shuffle(aliases)
    return aliases


def _new_seats(
    change: Change, people: Sequence[tuple[str, str, str]], **fields: object
) -> list[Ticket]:
    """`people` are names, emails and tokens."""
    made = change.meeting.seats_made
    _require_room(change.meeting, len(people))
    numbers = range(made + 1, made + len(people) + 1)
    aliases = _aliases(change.meeting, numbers)
    tickets = []
    for number, alias, (typed, email, token) in zip(numbers, aliases, people, strict=True):
        name = texts.line(typed, "The name")
        seat = Seat(
            meeting=change.meeting,
            number=number,
            alias=alias,
            name=name,
            sort_name=texts.sortable(name),
            email=texts.line(email, "The email address", required=False, limit=254),
            token_digest=tokens.digest(token),
            **fields,
        )
        tickets.append(Ticket(seat, token))
    Seat.objects.bulk_create(ticket.seat for ticket in tickets)
    change.save(seats_made=made + len(people))
    return tickets


def _keyed(meeting_id: str, key: str) -> tuple[str, Seat | None]:
    """The token that a key stands for, and its seat if it has one.

    Once that token is revoked the key moves on to another, or joining again would revive it.
    """
    for turn in itertools.count():
        token = salted_hmac("seat", f"{meeting_id} {turn} {key}", algorithm="sha256").hexdigest()
        seat = Seat.objects.filter(pk=tokens.id_from(token)).first()
        if seat is None or seat.token_digest == tokens.digest(token):
            break
    return token, seat


def join(
    code: str, name: str, address: str, *, key: str | None = None, simulated: bool = False
) -> Ticket:
    """Take a seat. The same `key` gives the same seat, so a retry makes no double."""
    meeting_id = meeting_with_code(code, address).pk
    with changing(meeting_id) as change:
        meeting = change.meeting
        token, seat = _keyed(meeting_id, key) if key else (tokens.new_token(), None)
        if seat:
            change.discard()
            return Ticket(seat, token)
        waiting = meeting.seats.filter(status=Seat.Status.WAITING)
        if meeting.locked and waiting.count() >= AT_THE_DOOR:
            raise Conflict("Too many are waiting at the door. Ask the moderator for a link.")
        [ticket] = _new_seats(
            change,
            [(name, "", token)],
            id=tokens.id_from(token),
            status=Seat.Status.WAITING if meeting.locked else Seat.Status.SEATED,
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
    Seat.objects.filter(pk__among=seat_ids, status=Seat.Status.INVITED).update(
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


def set_door(meeting_id: str, who: User, *, locked: bool) -> None:
    with changing(meeting_id, who) as change:
        if change.meeting.locked == locked:
            return change.discard()
        change.save(locked=locked)
        change.log("door_locked" if locked else "door_unlocked")
    return None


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
        _unseat(change, [seat_id])
        change.log("seat_removed", seat=seat_id)
    return None


def _unseat(change: Change, seat_ids: Sequence[str]) -> None:
    # An id is unique, and is the digest of no token.
    change.tell_seats(seat_ids, status=Seat.Status.REMOVED, token_digest=F("id"), online_until=None)


def change_code(meeting_id: str, who: User, address: str, remove_minutes: int) -> tuple[str, int]:
    """For a code that has leaked. Gives the new one, and how many newcomers were removed."""
    with changing(meeting_id, who) as change:
        since = timezone.now() - timedelta(minutes=remove_minutes)
        # Only those who came with a code have an address.
        newcomers = change.meeting.seats.filter(joined_at__gt=since).exclude(address="")
        ids = list(newcomers.exclude(status=Seat.Status.REMOVED).values_list("pk", flat=True))
        _unseat(change, ids)
        change.save(code=unused_code(), address=address)
        change.log("code_changed")
        if ids:
            change.log("newcomers_removed", count=len(ids), seconds=60 * remove_minutes)
        return change.meeting.code, len(ids)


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
            result = change.meeting.latest_result()
            _require_room(change.meeting, int(not result or seat_id not in result.ledger.experts))
        change.log("seat_reissued", seat=seat_id)
        return _reissue(change, [seat])[0]


def reissue_invitations(meeting_id: str, who: User) -> list[Ticket]:
    """New links for all who have not come yet. Links are stored hashed, so cannot be reshown."""
    with changing(meeting_id, who) as change:
        seats = list(change.meeting.seats.filter(status=Seat.Status.INVITED).order_by("number"))
        change.log("invitations_reissued", count=len(seats))
        return _reissue(change, seats)
