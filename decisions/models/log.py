from django.db import models
from django.utils import timezone


class LogEntry(models.Model):
    """What was done to a meeting, by whom and when. Entries are only ever added."""

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="log")
    revision = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    # A moderator's name; null where an expert or the server acted.
    who = models.TextField(null=True)
    event = models.CharField(max_length=40)
    # The number of the question that it is about, or else of the one that was current.
    question = models.PositiveIntegerField(default=1)
    detail = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]
