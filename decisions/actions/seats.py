"""Making seats: inviting, admitting and removing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

import orjson
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F, Q
from django.utils import timezone

from decisions import texts, tokens
from decisions.access import access_seat
from decisions.actions import groups, mail, record_size, typed
from decisions.actions.aliases import draw_aliases
from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.method import limits
from decisions.models import Meeting, Reason, Seat, SeatClaim
from decisions.models.mail import Mail, Mailing
from decisions.state.namesakes import Names
from decisions.words import number as grouped


@dataclass(frozen=True)
class Ticket:
    seat: Seat
    token: str


class Person(NamedTuple):
    name: str
    email: str = ""
    group: str = ""
    language: str = ""


def unused_code() -> str:
    while Meeting.objects.filter(code=(code := tokens.new_code())).exists():
        pass
    return code


def _ever_counted(meeting: Meeting) -> set[str]:
    results = (question.latest_result() for question in meeting.questions.all())
    return {seat for result in results if result for seat in result.ever_counted}


def full(meeting: Meeting) -> Conflict:
    if (most := record_size.most_seats(meeting)) < limits.EXPERTS:
        return Conflict(
            "To keep the meeting's record within its limit, this round takes at most %(most)s "
            "seats. Try again once it has closed.",
            most=grouped(most),
        )
    return Conflict("A meeting takes at most %(most)s seats.", most=grouped(most))


def room_for(meeting: Meeting, count: int) -> int:
    """How many of `count` more seats it has room for.

    A removed seat gives its place up, unless a result, and so the record, has counted it.
    """
    if (room := limits.EXPERTS - meeting.seats_made) < count:
        removed = meeting.seats.filter(status=Seat.Status.REMOVED)
        room += removed.exclude(pk__among=_ever_counted(meeting)).count()
    return min(room, record_size.room_for(meeting, count))


def _require_room(meeting: Meeting, count: int) -> None:
    if room_for(meeting, count) < count:
        raise full(meeting)


def store_new(change: Change, made: Sequence[Seat]) -> None:
    """Number and store seats whose names are enrolled, and for which there is room."""
    meeting = change.meeting
    numbers = range(meeting.seats_made + 1, meeting.seats_made + len(made) + 1)
    aliases = draw_aliases(meeting, numbers)
    their_groups = groups.tidied(meeting, [seat.group for seat in made])
    for seat, number, alias, group in zip(made, numbers, aliases, their_groups, strict=True):
        seat.meeting_id, seat.number, seat.alias, seat.group = meeting.pk, number, alias, group
        seat.sort_name = texts.sortable(seat.name)
        # So that a page which still shows this browser's last seat takes it for the newer.
        seat.revision = change.revision
    Seat.objects.bulk_create(made)
    change.save(seats_made=meeting.seats_made + len(made))


def add_invited(change: Change, people: Sequence[tuple[str, ...]]) -> list[Ticket]:
    """Seats for `people`, each of whom has the fields of a `Person`."""
    _require_room(change.meeting, len(people))
    listed = [Person(typed.NAME(name), *rest) for name, *rest in people]
    names = Names(change.meeting.pk, [person.name for person in listed])
    tickets = []
    for person in listed:
        token = tokens.new_token()
        seat = Seat(
            **person._replace(email=typed.EMAIL(person.email))._asdict(),
            **names.enrol(person.name),
            status=Seat.Status.INVITED,
            token_digest=tokens.digest(token),
        )
        tickets.append(Ticket(seat, token))
    store_new(change, [ticket.seat for ticket in tickets])
    if tickets:
        change.log("seats_invited", count=len(tickets))
    return tickets


def invite(meeting_id: str, who: User, people: Sequence[Person]) -> list[Ticket]:
    with changing(meeting_id, who) as change:
        return add_invited(change, people)


def copy_roster(change: Change, past: Meeting) -> None:
    """Its people are invited afresh, in their groups."""
    change.save(groups=change.meeting.groups or past.groups)
    kept = "site_url", "language", "on_opening", "hours_before"
    if mailing := Mailing.objects.filter(meeting=past).values(*kept).first():
        Mailing.objects.create(meeting=change.meeting, **mailing)
    people = past.seats.filter(status__in=Seat.ENTITLED, simulated=False).order_by("number")
    add_invited(change, list(people.values_list(*Person._fields)))


def hand_over(change: Change, seat_ids: Collection[str]) -> None:
    """Whoever holds a seat reads what it said, so its expert is told of each new way into it."""
    if not change.meeting.questions.exclude(lot="").exists():
        return
    used = Seat.objects.filter(Q(joined_at__isnull=False) | Q(answered_round__gt=0))
    ids = list(used.filter(pk__among=seat_ids).values_list("pk", flat=True))
    change.tell_seats(ids, handed_over=timezone.now())
    for seat_id in ids:
        change.log("seat_handed_over", seat=seat_id)


def set_emails(change: Change, by_seat: Mapping[str, str]) -> int:
    """Gives how many seats changed."""
    seats = list(change.meeting.seats.filter(pk__among=by_seat).values_list("pk", "email"))
    rows = [(new, pk) for pk, old in seats if (new := typed.EMAIL(by_seat[pk])) != old]
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE decisions_seat SET email = %s WHERE id = %s", rows)
        # Or the roster would say that the new address had been written to.
        Mail.objects.filter(seat__among={pk for _, pk in rows}, status=Mail.Status.SENT).delete()
        change.log("emails_changed", count=len(rows))
        hand_over(change, [pk for email, pk in rows if email])
    return len(rows)


def suggest_languages(change: Change, by_seat: Mapping[str, str]) -> None:
    """For those who have not come yet. Whoever has come has shown their own."""
    for code in set(by_seat.values()) - {""}:
        those = {seat for seat, given in by_seat.items() if given == code}
        change.meeting.seats.filter(pk__among=those, joined_at=None).update(language=code)


def amend(
    meeting_id: str,
    who: User,
    sender: mail.Sender,
    seat_id: str,
    email: str | None,
    group: str | None,
) -> None:
    """None leaves either as it is."""
    with changing(meeting_id, who) as change:
        access_seat(meeting_id, seat_id)
        if email is not None:
            set_emails(change, {seat_id: email})
            mail.note_sender(change, sender)
        if group is not None:
            groups.assign(change, {seat_id: group})


def take_up(change: Change, seat_ids: Collection[str]) -> None:
    """Invited seats among these have now come, unless there is nothing left to come to."""
    if change.meeting.decided or change.meeting.archived:
        return
    Seat.objects.filter(pk__among=seat_ids, status=Seat.Status.INVITED).update(
        status=Seat.Status.SEATED, joined_at=timezone.now(), revision=change.revision
    )


def note_arrival(change: Change, seat_ids: Sequence[str]) -> None:
    """Someone is at these seats, by another token than the seat's own."""
    invited = Seat.objects.filter(pk__among=seat_ids, status=Seat.Status.INVITED)
    invited.update(link_unused=True)
    take_up(change, seat_ids)
    change.tell_seats(seat_ids, left=False)


def set_door(meeting_id: str, who: User, *, locked: bool) -> None:
    with changing(meeting_id, who) as change:
        if change.meeting.locked == locked:
            return change.discard()
        change.save(locked=locked)
        change.log("door_locked" if locked else "door_unlocked")
        waiting = change.meeting.seats.filter(status=Seat.Status.WAITING)
        if not locked and (ids := list(waiting.values_list("pk", flat=True))):
            change.tell_seats(ids, status=Seat.Status.SEATED)
            change.log("waiting_admitted", count=len(ids))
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
        unseat(change, [seat_id])
        change.log("seat_removed", seat=seat_id)
    return None


def unseat(change: Change, seat_ids: Collection[str]) -> None:
    # An id is unique, and is the digest of no token.
    change.tell_seats(seat_ids, status=Seat.Status.REMOVED, token_digest=F("id"), online_until=None)
    meeting = change.meeting
    SeatClaim.objects.filter(seat__among=seat_ids).delete()
    present = meeting.seats.exclude(status=Seat.Status.REMOVED).values("name_key")
    meeting.claims.filter(SeatClaim.WAITING).exclude(name_key__in=present).update(refused=True)
    tell_room_if_counted(change, seat_ids)


def tell_room_if_counted(change: Change, seat_ids: Collection[str]) -> None:
    """The room is shown their reasons, and whether its result counts a seat that is in doubt."""
    result = change.question.latest_result()
    counted = result and not set(seat_ids).isdisjoint(result.experts)
    if counted or Reason.objects.filter(seat__among=seat_ids).exists():
        change.tell_room()


def change_code(meeting_id: str, who: User, address: str, remove_minutes: int) -> tuple[str, int]:
    """For a code that has leaked. Gives the new one, and how many newcomers were removed."""
    with changing(meeting_id, who) as change:
        since = timezone.now() - timedelta(minutes=remove_minutes)
        # Only those who came with a code have an address.
        newcomers = change.meeting.seats.filter(joined_at__gt=since).exclude(address="")
        ids = list(newcomers.exclude(status=Seat.Status.REMOVED).values_list("pk", flat=True))
        unseat(change, ids)
        claims = change.meeting.claims.filter(at__gt=since).exclude(address="")
        change.tell_seats(list(claims.exclude(seat=None).values_list("seat", flat=True)))
        claims.delete()
        change.save(code=unused_code(), address=address)
        change.log("code_changed")
        if ids:
            change.log("newcomers_removed", count=len(ids), seconds=60 * remove_minutes)
        return change.meeting.code, len(ids)


def _reissue(change: Change, seats: Sequence[Seat]) -> list[Ticket]:
    tickets = [Ticket(seat, tokens.new_token()) for seat in seats]
    for ticket in tickets:
        change.tell_seats([ticket.seat.pk], token_digest=tokens.digest(ticket.token), left=False)
    ids = [seat.pk for seat in seats]
    SeatClaim.objects.filter(seat__among=ids).delete()
    hand_over(change, ids)
    # What is sent is now void, and what is queued would bring a link that works.
    Mail.objects.filter(seat__among=ids).delete()
    return tickets


def _bring_back(change: Change, seat: Seat) -> None:
    change.require_undecided()
    if seat.merged_into_id:
        raise Conflict("This seat was merged into another. Make a new link for that one.")
    _require_room(change.meeting, int(seat.pk not in _ever_counted(change.meeting)))
    # Its expert may have joined again meanwhile.
    change.tell_seats([seat.pk], status=Seat.Status.INVITED, doubted=True)
    tell_room_if_counted(change, [seat.pk])


def reissue(meeting_id: str, who: User, seat_id: str) -> Ticket:
    """A new link in place of the old. It also brings a removed seat back."""
    with changing(meeting_id, who, over=True) as change:
        seat = access_seat(meeting_id, seat_id)
        if change.meeting.imported:
            change.require_undecided()
        if seat.status == Seat.Status.REMOVED:
            _bring_back(change, seat)
        change.log("seat_reissued", seat=seat_id)
        return _reissue(change, [seat])[0]


def reissue_invitations(meeting_id: str, who: User) -> list[Ticket]:
    """New links for all who have not come yet. Links are stored hashed, so cannot be reshown."""
    with changing(meeting_id, who) as change:
        seats = list(change.meeting.seats.filter(status=Seat.Status.INVITED).order_by("number"))
        change.log("invitations_reissued", count=len(seats))
        return _reissue(change, seats)


def store_trust(change: Change, stated: Mapping[str, Mapping[str, float]]) -> None:
    """By seat, all that it now says of its colleagues."""
    rows = [(orjson.dumps(trust).decode(), change.revision, seat) for seat, trust in stated.items()]
    # Plain SQL, because `bulk_update` builds a CASE with a branch for every seat.
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE decisions_seat SET trust = %s, revision = %s WHERE id = %s", rows
        )
