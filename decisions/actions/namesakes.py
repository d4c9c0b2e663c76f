"""A moderator says who is who: confirming claims, merging doubles and telling namesakes apart."""

from collections.abc import Mapping, Sequence

import orjson
from django.contrib.auth.models import User
from django.db.models import Max, Q
from django.utils import timezone

from decisions.access import ID, access_seats
from decisions.actions import pieces, seats
from decisions.actions.change import Change, changing
from decisions.errors import Conflict
from decisions.method.errors import InputError
from decisions.models import Answer, Dissent, Meeting, Round, Seat, SeatClaim, Suggestion
from decisions.state.agenda import ordinal
from decisions.state.namesakes import people


def settle_claims(meeting_id: str, who: User, seat_for: Mapping[str, str | None]) -> None:
    """By claim: the seat to confirm it for, or None to refuse it. All are settled, or none."""
    with changing(meeting_id, who) as change:
        claims = change.meeting.claims.in_bulk(filter(ID.fullmatch, seat_for))
        wanted = people(meeting_id).in_bulk(s for s in seat_for.values() if s and ID.fullmatch(s))
        refused, confirmed = [], []
        for claim_id, seat_id in seat_for.items():
            claim, seat = claims.get(claim_id), wanted.get(seat_id)
            # Withdrawn, or settled this way already.
            if claim is None or (claim.seat_id, claim.refused) == (seat_id, seat_id is None):
                continue
            if claim.seat_id or claim.refused:
                raise Conflict(
                    "The claim of %(name)s has already been settled otherwise.", name=claim.name
                )
            if seat_id is None:
                refused.append(claim_id)
            elif seat is None or seat.name_key != claim.name_key:
                raise Conflict("That is not a seat that %(name)s has asked for.", name=claim.name)
            else:
                change.meeting.claims.filter(pk=claim_id).update(seat=seat)
                change.log("claim_confirmed", seat=seat_id)
                confirmed.append(seat_id)
        seats.hand_over(change, confirmed)
        seats.note_arrival(change, confirmed)
        if refused:
            change.meeting.claims.filter(pk__among=refused).update(refused=True)
            change.log("claims_refused", count=len(refused))


def _several(meeting: Meeting, seat_ids: Sequence[str]) -> list[Seat]:
    found = access_seats(meeting.pk, seat_ids)
    if len(found) < 2:
        raise InputError("Name at least two different seats.")
    return sorted(found.values(), key=lambda seat: seat.number)


def tell_apart(meeting_id: str, who: User, seat_ids: Sequence[str]) -> None:
    with changing(meeting_id, who) as change:
        named = _several(change.meeting, seat_ids)
        if any(seat.merged_into_id for seat in named):
            raise Conflict("One of these seats has already been merged into another.")
        for seat in (seat for seat in named if seat.doubted):
            change.log("seat_told_apart", seat=seat.pk)
        Seat.objects.filter(pk__among=seat_ids).update(doubted=False)
        seats.tell_room_if_counted(change, seat_ids)


def merge(meeting_id: str, who: User, seat_ids: Sequence[str]) -> str:
    """Gives the seat that remains, which takes the name of the earliest.

    The others are removed, so results so far stay as they are.
    """
    with changing(meeting_id, who, over=True) as change:
        meeting = change.meeting
        # After the decision, one person could still dissent twice.
        if meeting.archived or meeting.imported:
            raise Conflict("This meeting is archived or imported, so its seats cannot be changed.")
        named = _several(meeting, seat_ids)
        remaining = {seat.merged_into_id or seat.pk for seat in named}
        if len(remaining) == 1:
            change.discard()
            return remaining.pop()
        _require_mergeable(meeting, named)
        kept = _merge(change, named, named[0])
        seats.hand_over(change, [kept])
        return kept


def _merge(change: Change, named: Sequence[Seat], known_as: Seat) -> str:
    kept = _to_keep(change.meeting, named)
    dropped = [seat for seat in named if seat != kept]
    _move_answers(change, kept, dropped)
    _move_trust(change, kept, dropped)
    _move_remarks(change, kept, dropped)
    _move_places(change, kept, dropped)
    # They change places, so that a file may still call this person by either.
    for seat, other in (kept, known_as), (known_as, kept):
        change.tell_seats([seat.pk], name=other.name, sort_name=other.sort_name)
    seats.tell_room_if_counted(change, [kept.pk])
    for seat in dropped:
        change.log("seat_merged", seat=seat.pk, into=kept.pk)
    return kept.pk


def follow_opinions(change: Change) -> None:
    """A void can leave a merged person's opinion with a dropped seat. That one is then kept."""
    result = change.question.latest_result()
    counted = result.experts if result else ()
    doubles = change.meeting.seats.filter(merged_into__isnull=False, pk__among=counted)
    doubles = doubles.exclude(merged_into__status=Seat.Status.REMOVED)
    for kept, double in dict(doubles.values_list("merged_into", "pk")).items():
        if kept not in counted:
            change.tell_seats([double], status=Seat.Status.SEATED, merged_into=None)
            named = _several(change.meeting, [double, kept])
            _merge(change, named, next(seat for seat in named if seat.pk == kept))


def _require_mergeable(meeting: Meeting, named: Sequence[Seat]) -> None:
    # It may be the last of an earlier question.
    if current := meeting.rounds.filter(status=Round.Status.COMPUTING).last():
        raise Conflict(
            "Round %(number)s is being computed. Merge once it has its result.",
            number=ordinal(current),
        )
    if any(seat.status == Seat.Status.REMOVED for seat in named):
        raise Conflict("One of these seats has been removed, or merged into another.")
    if len({seat.simulated for seat in named}) > 1:
        raise Conflict("A simulated expert cannot be merged with a person.")


def _to_keep(meeting: Meeting, named: Sequence[Seat]) -> Seat:
    """The one that holds the person's newest opinion, which only its own id can carry on.

    So an answer that builds on an opinion, such as holding it, never changes seats.
    """
    result = meeting.question.latest_result()
    with_opinion = set(result.experts if result else ())
    answers = Answer.objects.filter(seat__in=named, round__voided=None)
    latest = dict(answers.values_list("seat").annotate(Max("pk")))
    return max(named, key=lambda seat: (seat.pk in with_opinion, latest.get(seat.pk, 0)))


def _move_answers(change: Change, kept: Seat, dropped: Sequence[Seat]) -> None:
    """Those of the open round. They keep their order, so the latest of them all counts."""
    current = change.question.round
    if current is None or current.status != Round.Status.OPEN:
        return
    for seat in dropped:
        given = current.answers.filter(seat=seat)
        given.filter(message__in=kept.answers.values("message")).update(message=None)
        given.update(seat=kept)
    pieces.recount(change, [kept.pk])


def _move_trust(change: Change, kept: Seat, dropped: Sequence[Seat]) -> None:
    """Where two values meet, the one that the kept seat gave, or was given, stands."""
    gone = {seat.pk for seat in dropped}
    stated: dict[str, dict[str, float]] = {}
    for seat_id, text in change.meeting.seats.exclude(trust="{}").values_list("id", "trust"):
        trust = orjson.loads(text)
        if moved := [trust.pop(colleague) for colleague in sorted(gone & trust.keys())]:
            stated[seat_id] = {kept.pk: moved[0], **trust}
    own = {
        colleague: value
        for seat in (*dropped, kept)
        for colleague, value in orjson.loads(seat.trust).items()
        if colleague not in gone and colleague != kept.pk
    }
    seats.store_trust(change, {**stated, **{seat_id: {} for seat_id in gone}, kept.pk: own})


def _move_remarks(change: Change, kept: Seat, dropped: Sequence[Seat]) -> None:
    change.meeting.objections.filter(seat__in=dropped).update(seat=kept)
    Suggestion.objects.filter(seat__in=dropped).update(seat=kept)
    said = Dissent.objects.filter(seat__in=(kept, *dropped))
    for question in set(said.values_list("question", flat=True)):
        *earlier, last = said.filter(question=question).order_by("at")
        last.text = "\n\n".join(dict.fromkeys(each.text for each in (*earlier, last)))
        said.filter(question=question).exclude(pk=last.pk).delete()
        last.seat = kept
        last.save()


def _move_places(change: Change, kept: Seat, dropped: Sequence[Seat]) -> None:
    """Every browser, link and name that led to one of the seats now leads to the kept one."""
    meeting, named, ids = change.meeting, (kept, *dropped), [seat.pk for seat in dropped]
    meeting.claims.filter(seat__in=dropped).update(seat=kept)
    if not kept.email:
        addressed = [seat for seat in dropped if seat.email]
        meeting.mail.filter(seat__in=addressed[:1]).update(seat=kept)
    SeatClaim.objects.bulk_create(
        SeatClaim(
            meeting=meeting,
            seat=kept,
            token_digest=seat.token_digest,
            name=seat.name,
            name_key=kept.name_key,
            address=seat.address,
            at=seat.joined_at or timezone.now(),
        )
        for seat in dropped
        if seat.token_digest != seat.pk
    )
    doubles = meeting.seats.filter(Q(pk__among=ids) | Q(merged_into__among=ids))
    doubles.update(merged_into=kept, doubted=False)
    seats.unseat(change, ids)
    still_in_use = people(meeting.pk).values("name_key")
    doubles.exclude(name_key__in=still_in_use).update(name_key=kept.name_key)
    if any(seat.status != Seat.Status.INVITED and not seat.left for seat in dropped):
        seats.note_arrival(change, [kept.pk])
    change.tell_seats(
        [kept.pk],
        email=next((seat.email for seat in named if seat.email), ""),
        # The earliest seat's, as that is the one that a moderator's list made.
        group=next((s.group for s in sorted(named, key=lambda s: s.number) if s.group), ""),
        doubted=all(seat.doubted for seat in named if seat.name_key == kept.name_key),
    )
    if kept.status == Seat.Status.WAITING and any(s.status in Seat.ENTITLED for s in dropped):
        change.tell_seats([kept.pk], status=Seat.Status.SEATED)
