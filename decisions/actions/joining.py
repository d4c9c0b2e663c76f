"""An expert's way to a seat, by code or by link, and away from it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from decisions import tokens
from decisions.access import Role, access_seat, seat_viewers, seat_with
from decisions.actions import groups, seats, throttle
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound, Refusal, Throttled
from decisions.method.errors import InputError
from decisions.models import Meeting, Seat, SeatClaim
from decisions.names import likeness
from decisions.state.namesakes import Names
from decisions.words import later

# Wrong codes from one address within the throttle's window.
GUESSES = 30
AT_THE_DOOR = 1000
_TOO_MANY = later(
    "Too many wrong codes have come from this network. Try again in five minutes, "
    "or ask the moderator for a personal link."
)
_WRONG_CODE = later("No meeting has that code. Check it against the moderator's screen.")
_CROWDED = later("Too many are waiting at the door. Ask the moderator for a link.")


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(later("A seat in this meeting already has that name."))

    def extra(self) -> dict[str, bool]:
        return {"name_taken": True}


class Typed(NamedTuple):
    """A code, and the address that it came from."""

    code: str
    address: str


def meetings_with_codes(asked: Sequence[Typed]) -> list[Meeting | Refusal]:
    """Past its allowance an address learns nothing, but of meetings that it is already in.

    So one person who guesses cannot lock out the rest of a hall. A wrong code is charged here,
    before any reply: a later step could be turned away, or its sender hang up.
    """
    codes = {typed: tokens.typed_code(typed.code) for typed in set(asked)}
    meetings = Meeting.with_questions().filter(imported=False, archived=False)
    found = {meeting.code: meeting for meeting in meetings.filter(code__among={*codes.values()})}
    names = {address: throttle.key("code", address) for address in {t.address for t in codes}}
    failed, wrong = throttle.failures(set(names.values())), []

    @cache
    def inside(meeting: Meeting, address: str) -> bool:
        return meeting.address == address or any(
            those.filter(address=address).exists() for those in (meeting.seats, meeting.claims)
        )

    def judged(typed: Typed) -> Meeting | Refusal:
        meeting, name = found.get(codes[typed]), names[typed.address]
        if failed[name] >= GUESSES:
            return meeting if meeting and inside(meeting, typed.address) else Throttled(_TOO_MANY)
        if meeting:
            return meeting
        wrong.append(name)
        failed[name] += 1
        if failed[name] == GUESSES:
            throttle.note_spent("code")
        return NotFound(_WRONG_CODE)

    outcomes = list(map(judged, asked))
    if wrong:
        throttle.charge(wrong)
    return outcomes


@dataclass(frozen=True)
class Newcomer:
    name: str
    address: str
    key: str | None = None
    group: str = ""
    simulated: bool = False
    unless_taken: bool = False
    someone_else: bool = False


class Entry(NamedTuple):
    seat_id: str
    token: str


Outcome = Entry | Refusal | InputError


def _keyed(meeting_id: str, newcomers: Sequence[Newcomer]) -> tuple[list[str], dict[str, str]]:
    """The token that each one's key stands for under their name; and by token, any seat it has.

    Once that token is revoked the key moves on to another, or joining again would revive it.
    """
    given = [tokens.new_token() for _ in newcomers]
    held: dict[str, str] = {}
    looking = [at for at, newcomer in enumerate(newcomers) if newcomer.key]
    for turn in itertools.count():
        if not looking:
            break
        for at in looking:
            secret = (
                f"{meeting_id} {turn} {likeness(newcomers[at].name).letters} {newcomers[at].key}"
            )
            given[at] = salted_hmac("seat", secret, algorithm="sha256").hexdigest()
        digests = {tokens.digest(given[at]): given[at] for at in looking}
        held |= {digests[d]: viewer.seat_id for d, viewer in seat_viewers(set(digests)).items()}
        ids = {at: tokens.id_from(given[at]) for at in looking if given[at] not in held}
        revoked = set(Seat.objects.filter(pk__among={*ids.values()}).values_list("pk", flat=True))
        looking = [at for at, seat_id in ids.items() if seat_id in revoked]
    return given, held


class _Seating:
    """Seats for newcomers, each judged as if those before had been stored already."""

    def __init__(self, change: Change, code: str, newcomers: Sequence[Newcomer]):
        # A code that had leaked may have been changed while they waited for their turn.
        if code != change.meeting.code:
            raise NotFound(_WRONG_CODE)
        self.change, self.meeting = change, change.meeting
        self.tokens, self.held = _keyed(self.meeting.pk, newcomers)
        self.names = Names(self.meeting.pk, [each.name for each in newcomers], self_chosen=True)
        self.made: list[Seat] = []
        self.room = seats.room_for(self.meeting, len(newcomers))
        waiting = self.meeting.seats.filter(status=Seat.Status.WAITING)
        self.at_the_door = waiting.count() if self.meeting.locked else 0

    def claimable(self, name: str) -> str | None:
        """A locked door treats every name alike, or trying names would tell who is inside."""
        return None if self.meeting.locked else self.names.key_in_use(name)

    def take(self, newcomer: Newcomer, token: str) -> Entry:
        if token in self.held:
            return Entry(self.held[token], token)
        locked, simulated = self.meeting.locked, newcomer.simulated
        if newcomer.unless_taken and self.claimable(newcomer.name):
            raise NameTaken
        if locked and self.at_the_door + len(self.made) >= AT_THE_DOOR:
            raise Conflict(_CROWDED)
        group = groups.picked(self.meeting, newcomer.group)
        if len(self.made) >= self.room:
            raise seats.full(self.meeting)
        seat = Seat(
            id=tokens.id_from(token),
            name=newcomer.name,
            group=group,
            token_digest=tokens.digest(token),
            status=Seat.Status.WAITING if locked else Seat.Status.SEATED,
            simulated=simulated,
            someone_else=newcomer.someone_else,
            address=newcomer.address,
            joined_at=timezone.now(),
            **self.names.enrol(newcomer.name, self_chosen=not simulated, simulated=simulated),
        )
        self.made.append(seat)
        self.held[token] = seat.pk
        return Entry(seat.pk, token)

    def store(self) -> None:
        if not self.made:
            return self.change.discard()
        # A claim whose reply was lost, and which its sender then thought better of.
        lost = SeatClaim.objects.filter(token_digest__among={s.token_digest for s in self.made})
        if lost.exists():
            lost.delete()
        return seats.store_new(self.change, self.made)


def join_all(meeting_id: str, code: str, newcomers: Sequence[Newcomer]) -> list[Outcome]:
    """New seats, for names that `typed.NAME` has tidied, in one transaction.

    The same `key` and name give the same seat, so a retry makes no double.
    """
    outcomes: list[Outcome] = []
    with changing(meeting_id) as change:
        seating = _Seating(change, code, newcomers)
        for newcomer, token in zip(newcomers, seating.tokens, strict=True):
            try:
                outcomes.append(seating.take(newcomer, token))
            except (Refusal, InputError) as refusal:
                outcomes.append(refusal)
        seating.store()
    return outcomes


def claim(meeting_id: str, code: str, newcomer: Newcomer) -> str:
    """Ask for the seat that has this name. Gives a token that opens nothing yet.

    Where there is no seat to ask for, it is a join.
    """
    with changing(meeting_id) as change:
        meeting, seating = change.meeting, _Seating(change, code, [newcomer])
        [token] = seating.tokens
        if seating.held or meeting.claims.filter(token_digest=tokens.digest(token)).exists():
            change.discard()
        elif name_key := seating.claimable(newcomer.name):
            if meeting.claims.filter(seat=None).count() >= AT_THE_DOOR + meeting.seats_made:
                raise Conflict(_CROWDED)
            meeting.claims.create(
                token_digest=tokens.digest(token),
                name=newcomer.name,
                name_key=name_key,
                code=meeting.code,
                address=newcomer.address,
            )
        else:
            seating.take(newcomer, token)
            seating.store()
        return token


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
