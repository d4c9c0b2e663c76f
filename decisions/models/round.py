from collections.abc import Collection

import orjson
from django.db import models
from django.utils import timezone

from decisions.kinds import KINDS
from decisions.kinds.parts import Asking, Stored


class Round(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        COMPUTING = "computing"
        CLOSED = "closed"

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="rounds")
    question = models.ForeignKey("Question", models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=8)
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN, db_index=True)
    # The keys of the options that it asks about, for an itemwise kind.
    asks = models.JSONField(null=True)
    deadline = models.DateTimeField(null=True)
    # Its deadline was given as a moment, and not as a length of time.
    dated = models.BooleanField(default=False)
    # While it has a deadline: when the server last saw itself running, and able to write.
    watched_at = models.DateTimeField(default=timezone.now)
    # Its timer ran out with nothing to compute.
    lapsed = models.BooleanField(default=False)
    close_when_complete = models.BooleanField(default=False)
    # Why it does not count: a moderator's words, or none where the decision overtook it.
    voided = models.TextField(null=True)

    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    opened_revision = models.BigIntegerField()
    closed_revision = models.BigIntegerField(null=True)
    # Fixed at the close: its `Terms`.
    terms = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "number"], name="round_number")]

    @property
    def asking(self) -> Asking:
        return Asking(self.kind, self.status, self.opened_revision, self.asks)

    @property
    def standing_answers(self) -> models.QuerySet["Answer"]:
        return self.answers.filter(body__isnull=False)

    def latest_answers(self, seats: Collection[str] | None = None) -> dict[str, Stored]:
        """By seat, the answer that counts."""
        rows = self.standing_answers.order_by("id")
        if seats is not None:
            rows = rows.filter(seat__among=seats)
        found: dict[str, Stored] = {}
        fields = "seat", "body", "revision", "entered", "round__question__kind_name"
        for seat, body, revision, entered, kind in rows.values_list(*fields):
            answer = orjson.loads(body)
            if seat in found:
                answer = KINDS[kind].joined(found[seat].answer, answer)
            found[seat] = Stored(answer, revision, entered)
        return found


class Answer(models.Model):
    """What counts is a seat's answers in a round, each joined to those before by their kind."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="answers")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="answers", db_index=False)
    # The sender's own id for it, by which a repeat is known.
    message = models.TextField(null=True)
    # JSON, with options' keys for their names. Null once a later row holds it all, so that a
    # list that was saved in a hundred pieces is read as one.
    body = models.TextField(null=True)
    abstains = models.BooleanField(default=False)
    entered = models.BooleanField(default=False)
    revision = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "message"], name="answer_message")]
        indexes = [
            models.Index(
                fields=["round", "seat"],
                condition=models.Q(body__isnull=False),
                name="answer_standing",
            )
        ]
