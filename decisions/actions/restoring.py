"""Amending a backup, so that it takes meetings back in time but undoes no revocation."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F, Min

from decisions.actions.change import Change, writing
from decisions.actions.reasons import hide_words, log_hiding
from decisions.actions.seats import unseat, unused_code
from decisions.models import (
    ApiToken,
    DeletedMeeting,
    Dissent,
    Link,
    LogEntry,
    Meeting,
    Question,
    Reason,
    Result,
    Round,
    Seat,
    SeatClaim,
)

Row = dict[str, Any]


def _by_id(rows: Any, *fields: str) -> dict[Any, Row]:
    return {row["pk"]: row for row in rows.values("pk", *fields)}


@dataclass(frozen=True)
class Rights:
    """Who may reach what, in the database that a restore replaces."""

    moderators: dict[int, User]
    tokens: list[ApiToken]
    sessions: list[Session]
    meetings: dict[str, Row]
    deputies: set[tuple[str, int]]
    seats: dict[str, Row]
    claims: set[str]
    mailed: list[SeatClaim]
    dissent: set[tuple[int, str]]
    deleted: set[str]
    log: set[tuple[str, Any]]

    @classmethod
    def read(cls) -> "Rights":
        return cls(
            moderators=User.objects.in_bulk(),
            tokens=list(ApiToken.objects.all()),
            sessions=list(Session.objects.all()),
            meetings=_by_id(
                Meeting.objects, "code", "address", "screen_digest", "locked", "hidden_words"
            ),
            deputies=set(Meeting.moderators.through.objects.values_list("meeting", "user")),
            seats=_by_id(Seat.objects, "status", "token_digest", "left", "merged_into", "email"),
            claims=set(SeatClaim.objects.values_list("token_digest", flat=True)),
            mailed=list(SeatClaim.objects.filter(mailed=True)),
            dissent=set(Dissent.objects.values_list("question__number", "seat")),
            deleted=set(DeletedMeeting.objects.values_list("pk", flat=True)),
            log=set(LogEntry.objects.values_list("meeting", "at")),
        )


@dataclass(frozen=True)
class Restored:
    revocations_kept: bool
    still_deleted: int


def resume(floor: int, replaced: Rights | None) -> Restored:
    """`floor` is above every revision and every id that has ever been given out."""
    with writing():
        _outrun(floor)
        # A deadline that has passed since would close the round before anyone could answer again.
        Round.objects.filter(status=Round.Status.OPEN).update(deadline=None)
        # A link that has been used since must not work a second time.
        Link.objects.all().delete()
        keeper = _Keeper(replaced) if replaced else None
        for meeting in Meeting.objects.filter(
            current_question__decision__isnull=True, current_question__skipped=False, imported=False
        ):
            Change(meeting, None).log("backup_restored")
        if keeper and keeper.moderators:
            return Restored(True, keeper.keep_revocations())
        Session.objects.all().delete()
        return Restored(False, 0)


def _outrun(floor: int) -> None:
    """So that nothing remembered from after the backup is taken for part of it."""
    # Pages ignore a state that is older than the one they hold.
    Meeting.objects.update(revision=floor, room_revision=floor)
    if connection.vendor != "sqlite":
        return
    # SQLite is restored under a running server. That keeps results by id, and a job under way
    # holds the id of its round.
    shift = floor - (Result.objects.aggregate(first=Min("pk"))["first"] or 0)
    Result.objects.update(id=F("id") + shift)
    for model in (Question, Reason):
        model.objects.update(result=F("result") + shift)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s)", [floor])


class _Keeper:
    """Carries revocations from the replaced database into the backup.

    Where the two differ over a secret, the replaced one's is the newer and is kept. But that
    database may itself have come from an older backup. Then neither secret can be trusted, and
    neither works.
    """

    def __init__(self, replaced: Rights):
        self.now = replaced
        # Another installation, or one that was started afresh, has other people under these ids.
        self.moderators = [
            (then, now)
            for then in User.objects.all()
            if (now := replaced.moderators.get(then.pk)) and now.date_joined == then.date_joined
        ]
        self.known = {then.pk for then, _ in self.moderators}
        shared = LogEntry.objects.filter(meeting__among=replaced.meetings)
        last = shared.values_list("meeting", "at").last()
        self.newer = (last is None or last in replaced.log) and all(
            not then.last_login or (now.last_login and now.last_login >= then.last_login)
            for then, now in self.moderators
        )

    def keep_revocations(self) -> int:
        """Gives the number of meetings that stay deleted."""
        _, deleted = Meeting.objects.filter(pk__among=self.now.deleted).delete()
        DeletedMeeting.objects.bulk_create(
            (DeletedMeeting(pk) for pk in self.now.deleted), ignore_conflicts=True
        )
        self._accounts()
        for meeting in Meeting.objects.filter(pk__among=self.now.meetings):
            change = Change(meeting, None)
            self._door(change)
            self._deputies(change)
            self._seats(change)
            self._dissent(change)
            self._reasons(change)
        if self.newer:
            self._mail()
        return deleted.get(Meeting._meta.label, 0)

    def _accounts(self) -> None:
        for then, now in self.moderators:
            if then.password != now.password:
                then.password = now.password if self.newer else make_password(None)
            if self.newer:
                then.last_login, then.is_superuser = now.last_login, now.is_superuser
            then.save()
        tokens = [token for token in self.now.tokens if token.moderator_id in self.known]
        theirs = ApiToken.objects.filter(moderator__in=self.known)
        theirs.exclude(digest__among=[token.digest for token in tokens]).delete()
        Session.objects.exclude(pk__among=[session.pk for session in self.now.sessions]).delete()
        if self.newer:
            for token in tokens:
                fields = {"moderator_id": token.moderator_id, "created_at": token.created_at}
                ApiToken.objects.get_or_create(digest=token.digest, defaults=fields)
            Session.objects.bulk_create(self.now.sessions, ignore_conflicts=True)

    def _door(self, change: Change) -> None:
        then, now = change.meeting, self.now.meetings[change.meeting.pk]
        if then.code != now["code"]:
            change.save(code=now["code"] if self.newer else unused_code(), address=now["address"])
            change.log("code_changed")
        if then.screen_digest != now["screen_digest"]:
            change.save(screen_digest=now["screen_digest"] if self.newer else None)
        if now["locked"] and not then.locked:
            change.save(locked=True)
            change.log("door_locked")

    def _deputies(self, change: Change) -> None:
        meeting = change.meeting
        for deputy in meeting.moderators.exclude(pk=meeting.owner_id):
            if (meeting.pk, deputy.pk) not in self.now.deputies:
                if meeting.chair_id == deputy.pk:
                    change.save(chair=meeting.owner)
                    change.log("chair_handed_over", name=meeting.owner.username)
                meeting.moderators.remove(deputy)
                change.log("deputy_removed", name=deputy.username)

    def _seats(self, change: Change) -> None:
        """A merge is no revocation, so it is undone. It kept each double's token as a claim."""
        meeting, claimed = change.meeting, self.now.claims
        meeting.claims.exclude(token_digest__among=claimed).delete()
        seats = meeting.seats.exclude(status=Seat.Status.REMOVED)
        removed = []
        for seat_id, then in _by_id(seats, "token_digest").items():
            if (now := self.now.seats.get(seat_id)) is None:
                continue
            merged = now["merged_into"]
            if self.now.seats[merged or seat_id]["status"] == Seat.Status.REMOVED:
                removed.append(seat_id)
                change.log("seat_removed", seat=seat_id)
            elif (
                then["token_digest"] != now["token_digest"] and then["token_digest"] not in claimed
            ):
                # An id is the digest of no token.
                digest = now["token_digest"] if self.newer else seat_id
                change.tell_seats([seat_id], token_digest=digest, left=now["left"])
        unseat(change, removed)

    def _mail(self) -> None:
        """Links that were mailed since still work, and none goes to an address since put right."""
        seats = dict(Seat.objects.exclude(status=Seat.Status.REMOVED).values_list("pk", "email"))
        links = (link for link in self.now.mailed if link.seat_id in seats)
        SeatClaim.objects.bulk_create(links, ignore_conflicts=True)
        for seat_id, email in seats.items():
            if (now := self.now.seats.get(seat_id)) and now["email"] != email:
                Seat.objects.filter(pk=seat_id).update(email=now["email"])

    def _dissent(self, change: Change) -> None:
        for said in Dissent.objects.filter(question__meeting=change.meeting):
            seat = self.now.seats.get(said.seat_id or "")
            withdrawn = (said.question.number, said.seat_id) not in self.now.dissent
            if self.newer and withdrawn and seat and not seat["merged_into"]:
                said.delete()

    def _reasons(self, change: Change) -> None:
        for words in self.now.meetings[change.meeting.pk]["hidden_words"]:
            for seat_id, number in hide_words(change, words, hidden=True):
                log_hiding(change, seat_id, number, hidden=True)
