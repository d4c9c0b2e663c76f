from django.db import models
from django.utils import timezone


class Objection(models.Model):
    """A safety concern. It goes straight to the moderators, whatever its author's weight."""

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="objections")
    # Null only where an anonymous question was imported.
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="objections")
    # The sender's own id for it, by which a retry is known.
    message = models.TextField(null=True)
    question = models.ForeignKey("Question", models.CASCADE, related_name="+")
    round = models.PositiveIntegerField(null=True)
    option = models.TextField(null=True)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    noted = models.BooleanField(default=False)
    # A moderator's `text`, `by` and `at`.
    response = models.JSONField(null=True)
