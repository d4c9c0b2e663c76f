from django.db import models
from django.utils import timezone

from decisions.words.catalogue import SOURCE


class Mail(models.Model):
    """One message to a seat. Its words and its link are made only as it is sent."""

    class Purpose(models.TextChoices):
        INVITATION = "invitation"
        LINK = "link"
        OPENING = "opening"
        REMINDER = "reminder"

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        FAILED = "failed"

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="mail")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="mail")
    purpose = models.CharField(max_length=10, choices=Purpose)
    # The number of the round that it is about, or 0 where it only brings a link.
    round = models.PositiveIntegerField(default=0)
    # Among those queued with it. The lowest goes first, so a few never wait behind thousands.
    place = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=6, choices=Status, default=Status.QUEUED)
    # When it came to have that status.
    at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    # Why its last attempt failed, as `Message.as_json` gives it.
    problem = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "place", "id"], name="mail_turn")]


def usual_reminders() -> list[int]:
    return [72, 24]


class Mailing(models.Model):
    """How a meeting's mail is written, and what goes out by itself in a long round."""

    meeting = models.OneToOneField("Meeting", models.CASCADE, primary_key=True)
    # Both are from a moderator's request, since a worker has none.
    site_url = models.TextField(default="")
    language = models.TextField(default=SOURCE)

    on_opening = models.BooleanField(default=True)
    hours_before = models.JSONField(default=usual_reminders)
    # The number of the latest round that was found to be long.
    long_round = models.PositiveIntegerField(default=0)
    # A reminder that is scheduled for before this has been seen to, or would come too soon.
    quiet_until = models.DateTimeField(default=timezone.now)


class Outbox(models.Model):
    """The one row by which all workers take turns at the mail server, and so keep to one rate."""

    holder = models.CharField(max_length=12, default="")
    held_until = models.DateTimeField(default=timezone.now)
    # When the sweep may next ask for a worker.
    ask_at = models.DateTimeField(default=timezone.now)
    send_at = models.DateTimeField(default=timezone.now)
    # How many times running the server itself has failed.
    failures = models.PositiveIntegerField(default=0)
