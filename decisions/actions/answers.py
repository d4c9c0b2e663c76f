"""Storing answers and trust. Whatever this returns as saved has been committed."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

import orjson
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.utils import timezone

from decisions.access import access_seat
from decisions.actions import intent, seats
from decisions.actions.change import Change, changing
from decisions.actions.pieces import Pieces, Row
from decisions.actions.questions import MovedOn
from decisions.errors import Conflict, DoorLocked, Forbidden, NotFound, Refusal
from decisions.method.errors import InputError
from decisions.models import Answer, Meeting, Seat
from decisions.state.agenda import ordinal
from decisions.words import _, shown

MESSAGE_ID_LENGTH = 200
TRUSTED_COLLEAGUES = 500
# Every answer is kept, so this bounds what one seat can make the server store in a round.
ANSWERS_PER_ROUND, BYTES_PER_ROUND = 1000, 2 * 2**20
# A long list is saved as it is rated.
ANSWERS_PER_ITEM = 10

_ROWS_OF_JSON = {
    "postgresql": "value->>0, value->>1, value->>2, (value->>3)::boolean "
    "FROM json_array_elements(%s::json)",
    "sqlite": ", ".join(f"json_extract(value, '$[{n}]')" for n in range(4)) + " FROM json_each(%s)",
}

# Why an answer was not stored; None where it was.
Refused = Refusal | InputError | None


@dataclass(frozen=True, slots=True)
class Submission:
    seat_id: str
    round: int
    answer: Any
    message: str | None = None
    token_digest: str | None = None
    """Given by a socket, whose link may have been revoked since it connected."""


def _why_closed(meeting: Meeting, number: int) -> Refusal:
    if not 1 <= number <= meeting.rounds_made:
        return Conflict("Round %(number)s has not been opened.", number=number)
    held = meeting.rounds.defer("terms").filter(number=number).first()
    if held and held.question_id != meeting.current_question_id:
        return MovedOn(
            "The meeting has moved on from “%(title)s”, so this answer was not counted.",
            held.question,
        )
    return Conflict(
        "Round %(number)s is closed, so this answer was not counted.",
        number=ordinal(held) if held else number,
    )


def _why_not_entitled(status: str | None) -> Refusal | None:
    if status == Seat.Status.WAITING:
        return DoorLocked()
    return None if status in Seat.ENTITLED else NotFound("This seat is no longer in the meeting.")


def _used_up(meeting: Meeting, seat_ids: Collection[str]) -> set[str]:
    """Those of these seats that may change their answer no more in this round."""
    question = meeting.question
    most = ANSWERS_PER_ROUND
    if question.kind.itemwise:
        most += ANSWERS_PER_ITEM * len(question.stored_options)
    answers = Answer.objects.filter(seat__among=seat_ids, round=question.round_id)
    tallies = answers.values_list("seat").annotate(count=Count("pk"), size=Sum(Length("body")))
    return {s for s, count, size in tallies if count >= most or size > BYTES_PER_ROUND}


def store_answers(
    change: Change, batch: Sequence[Submission], *, may_be_stale: bool = False
) -> list[Refused]:
    """Check and store a batch, in a number of queries that does not grow with it.

    `may_be_stale`: its authors may not have heard of an option that was added during the round.
    """
    meeting = change.meeting
    if change.who and change.question.anonymous:
        raise Conflict("This question is anonymous, so only its experts can give their answers.")
    current, ids = change.question.round, {item.seat_id for item in batch}
    found = Seat.objects.filter(pk__among=ids).values_list(
        "id", "meeting", "status", "token_digest", "answered_round"
    )
    known = {s: (status, digest) for s, of, status, digest, _ in found if of == meeting.pk}
    again = {s for s, *_, last in found if current and last == current.number}
    pieces = Pieces(change, ids)
    again.update(pieces.whole)
    used_up = _used_up(meeting, again) if again and change.who is None else ()
    named = Answer.objects.filter(seat__among=ids, message__isnull=False)
    seen = set(named.values_list("seat", "message"))
    kind, asked = change.question.kind, change.question.asked()
    check = kind.checker(asked, [o.key for o in asked.added_this_round] if may_be_stale else ())
    open_number = current.number if current and asked.open else None
    rows: list[Row] = []
    why_closed = cache(partial(_why_closed, meeting))

    @cache
    def saved_by_doubles() -> set[tuple[Any, str | None]]:
        """A merge leaves a closed round's answers with the seat that gave them."""
        named = Answer.objects.filter(seat__merged_into__among=ids, message__isnull=False)
        return set(named.values_list("seat__merged_into", "message"))

    def take(item: Submission) -> Refused:
        status, digest = known.get(item.seat_id, (None, None))
        if refusal := _why_not_entitled(status if item.token_digest in (None, digest) else None):
            return refusal
        # Before the round is looked at: the first copy may have been saved just before the close.
        if (item.seat_id, item.message) in seen:
            return None
        if item.round != open_number:
            saved = (item.seat_id, item.message) in saved_by_doubles()
            return None if saved else why_closed(item.round)
        if item.seat_id in used_up:
            return Forbidden("This seat has changed its answer too often. Its latest one stands.")
        try:
            answer = pieces.joined(item.seat_id, check(item.seat_id, item.answer))
        except InputError as error:
            return error
        if item.message is not None:
            seen.add((item.seat_id, item.message))
        body = orjson.dumps(answer).decode()
        rows.append((item.seat_id, item.message, body, kind.abstains(answer)))
        return None

    outcomes = [take(item) for item in batch]
    if not rows:
        change.discard()
        return outcomes
    answered = {row[0] for row in rows}
    stored, entered = pieces.superseding(rows), change.who is not None
    insert(stored, change.question.round_id, change.revision, timezone.now(), entered=entered)
    finished = pieces.finished(answered, asked.asks)
    change.tell_seats(finished, answered_round=open_number)
    if unfinished := answered - finished:
        change.tell_seats(unfinished)
    if change.who is None and any(known[s][0] == Seat.Status.INVITED for s in answered):
        seats.take_up(change, answered)
    return outcomes


def insert(
    rows: Sequence[Row], round_id: int | None, revision: int, at: datetime, *, entered: bool
) -> None:
    """One statement of plain SQL: a model or a statement for each row costs more than the rest."""
    shared = round_id, entered, revision, connection.ops.adapt_datetimefield_value(at)
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO decisions_answer"
            " (round_id, entered, revision, at, seat_id, message, body, abstains)"
            f" SELECT %s, %s, %s, %s, {_ROWS_OF_JSON[connection.vendor]}",
            [*shared, orjson.dumps(rows).decode()],
        )


def save_answers(meeting_id: str, batch: Sequence[Submission]) -> list[Refused]:
    """Experts' own answers, in one transaction."""
    with changing(meeting_id, over=True) as change:
        return store_answers(change, batch, may_be_stale=True)


def enter_answer(meeting_id: str, who: User, seat_id: str, number: int, answer: Any) -> None:
    """An answer that came by radio or on paper. It is marked as the moderator's entry."""
    with changing(meeting_id, who) as change:
        seat, seen = access_seat(meeting_id, seat_id), intent.seen_revision()
        if seen is not None and seat.answers.filter(revision__gt=seen, entered=False).exists():
            raise intent.Stale(_("%(name)s has answered from their own phone.", name=seat.name))
        [refusal] = store_answers(change, [Submission(seat_id, number, answer)], may_be_stale=True)
        if refusal:
            raise refusal
        change.log("answer_entered", seat=seat_id, round=number)


def check_message_id(message: Any) -> str:
    if not isinstance(message, str) or not message or not message.isprintable():
        raise InputError("An id must be some unique text.")
    if len(message) > MESSAGE_ID_LENGTH:
        raise InputError("An id takes at most %(limit)s characters.", limit=MESSAGE_ID_LENGTH)
    return message


class Statement(NamedTuple):
    """All that a seat now says of its colleagues."""

    seat_id: str
    trust: Mapping[str, float]
    token_digest: str | None = None
    """As in a `Submission`."""


def _check_trust(trust: Mapping[str, float]) -> None:
    if len(trust) > TRUSTED_COLLEAGUES:
        raise InputError(
            "Trust can be stated in at most %(limit)s colleagues.", limit=TRUSTED_COLLEAGUES
        )
    for colleague, value in trust.items():
        if not 0 <= value <= 1:
            raise InputError(
                "Trust in %(seat)s must be from 0 to 1, not %(value)g.",
                seat=shown(colleague),
                # A whole number from a socket may be too large for a float.
                value=max(-sys.float_info.max, min(value, sys.float_info.max)),
            )


def save_trust(meeting_id: str, batch: Sequence[Statement]) -> list[Refused]:
    """Each replaces all that its seat has said, in one transaction."""
    with changing(meeting_id) as change:
        # One that names too many is refused, so its names are not worth looking up.
        named = (islice(each.trust, TRUSTED_COLLEAGUES) for each in batch)
        ids = {each.seat_id for each in batch}.union(filter(str.isalnum, chain(*named)))
        found = Seat.objects.filter(pk__among=ids)
        rows = found.values_list("id", "meeting", "status", "token_digest")
        known = {seat: (status, digest) for seat, of, status, digest in rows if of == meeting_id}
        stated = {}

        def take(seat_id: str, trust: Mapping[str, float], presented: str | None) -> Refused:
            try:
                _check_trust(trust)
            except InputError as error:
                return error
            status, digest = known.get(seat_id, (None, None))
            if refusal := _why_not_entitled(status if presented in (None, digest) else None):
                return refusal
            for other in trust:
                if other not in known:
                    return InputError(
                        "There is no seat %(seat)s in this meeting.", seat=shown(other)
                    )
            stated[seat_id] = {
                other: float(value) for other, value in trust.items() if other != seat_id
            }
            return None

        outcomes = [take(*statement) for statement in batch]
        if stated:
            seats.store_trust(change, stated)
        else:
            change.discard()
        return outcomes
