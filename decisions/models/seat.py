from django.db import models

from decisions import tokens


class Seat(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited"
        WAITING = "waiting"  # Came while the door was locked.
        SEATED = "seated"
        REMOVED = "removed"

    # Those who may answer, and so count towards the quorum.
    ENTITLED = (Status.INVITED, Status.SEATED)

    id = models.CharField(primary_key=True, max_length=12, default=tokens.new_id)
    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveIntegerField()
    # The number in its pseudonym, drawn by lot.
    alias = models.PositiveIntegerField()
    name = models.TextField()
    # The name without case or accents, which SQLite cannot disregard by itself.
    sort_name = models.TextField()
    email = models.TextField(default="")
    simulated = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.SEATED)
    token_digest = models.CharField(max_length=64, unique=True)
    address = models.CharField(max_length=64, default="")
    joined_at = models.DateTimeField(null=True)
    online_until = models.DateTimeField(null=True)

    # JSON of {seat: value}. It is text, since a round reads thousands at once.
    trust = models.TextField(default="{}")
    # The last round that this seat answered.
    answered_round = models.PositiveIntegerField(default=0)
    dissent = models.TextField(default="")
    dissented_at = models.DateTimeField(null=True)
    # The meeting's revision when this seat's own state last changed.
    revision = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["meeting", "number"], name="seat_number"),
            models.UniqueConstraint(fields=["meeting", "alias"], name="seat_alias"),
        ]
        indexes = [
            models.Index(
                fields=["online_until"],
                condition=models.Q(online_until__isnull=False),
                name="seat_online",
            )
        ]

    @property
    def pseudonym(self) -> str:
        return f"{'Simulated expert' if self.simulated else 'Expert'} {self.alias}"
