from collections.abc import Collection

import orjson
from django.db import models
from django.utils import timezone

from decisions.kinds.parts import Stored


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
    deadline = models.DateTimeField(null=True)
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

    def latest_answers(self, seats: Collection[str] | None = None) -> dict[str, Stored]:
        """By seat, the answer that counts."""
        rows = self.answers.order_by("id")
        if seats is not None:
            rows = rows.filter(seat__among=seats)
        return {
            seat: Stored(orjson.loads(body), revision, entered)
            for seat, body, revision, entered in rows.values_list(
                "seat", "body", "revision", "entered"
            )
        }


class Answer(models.Model):
    """Never changed once stored. A seat's latest in a round is the one that counts."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="answers")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="answers", db_index=False)
    # The sender's own id for it, by which a repeat is known.
    message = models.TextField(null=True)
    # JSON, with options' keys for their names.
    body = models.TextField()
    abstains = models.BooleanField(default=False)
    entered = models.BooleanField(default=False)
    revision = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "message"], name="answer_message")]
