from django.db import models
from django.utils import timezone

from decisions import tokens
from decisions.formats.record_schema import pseudonym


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
    # Seats whose names are alike share a key: the letters of the first, from `names.likeness`.
    name_key = models.TextField(default="")
    name_words = models.TextField(default="")
    # It came with a name that was there already, and no moderator has said whose it is.
    doubted = models.BooleanField(default=False)
    # Asked "Is this you?" on joining, its expert said no.
    someone_else = models.BooleanField(default=False)
    email = models.TextField(default="")
    # For its mail: the one that it last used, or was invited in. Empty where neither is known.
    language = models.TextField(default="")
    # Such as an agency, or a kind of stakeholder.
    group = models.TextField(default="")
    simulated = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.SEATED)
    token_digest = models.CharField(max_length=64, unique=True)
    # It was taken up by a claim, and its own link is still to be opened.
    link_unused = models.BooleanField(default=False)
    # Its expert has given it up in every browser.
    left = models.BooleanField(default=False)
    # Where a removed seat was a double, the one that remains.
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="doubles", db_index=False
    )
    address = models.CharField(max_length=64, default="")
    joined_at = models.DateTimeField(null=True)
    online_until = models.DateTimeField(null=True)
    # When a moderator last gave someone a way into it, and so to its anonymous answers.
    handed_over = models.DateTimeField(null=True)

    # JSON of {seat: value}. It is text, since a round reads thousands at once.
    trust = models.TextField(default="{}")
    # The last round that this seat answered.
    answered_round = models.PositiveIntegerField(default=0)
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
            ),
            models.Index(
                fields=["merged_into"],
                condition=models.Q(merged_into__isnull=False),
                name="seat_merged",
            ),
            models.Index(fields=["meeting", "name_key"], name="seat_name_key"),
            models.Index(fields=["meeting", "name_words"], name="seat_name_words"),
        ]

    @property
    def pseudonym(self) -> str:
        return pseudonym(self.alias, self.simulated)


class SeatClaim(models.Model):
    """A browser that says it belongs at a seat. Once confirmed, its token opens that seat too.

    A link that is mailed is one of these, confirmed from the start.
    """

    id = models.CharField(primary_key=True, max_length=12, default=tokens.new_id)
    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="claims")
    token_digest = models.CharField(max_length=64, unique=True)
    # Null until a moderator confirms it. Among namesakes, it is they who say which seat.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="claims")
    refused = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)
    unopened = models.BooleanField(default=False)
    name = models.TextField()
    name_key = models.TextField()
    # The code that it came with. Its page must not give away a newer one.
    code = models.CharField(max_length=12, default="")
    address = models.CharField(max_length=64, default="")
    at = models.DateTimeField(default=timezone.now)

    WAITING = models.Q(seat=None, refused=False)
