from django.db import models
from django.utils import timezone

from decisions import tokens
from decisions.words import Message


class Job(models.Model):
    """Work for a Celery worker. It lives here, so the broker may lose or repeat its message."""

    class Kind(models.TextChoices):
        ROUND = "round"
        INSIGHT = "insight"
        DIAGNOSTICS = "diagnostics"
        EXPORT = "export"
        RECORD = "record"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (Status.QUEUED, Status.RUNNING)

    id = models.CharField(primary_key=True, max_length=12, default=tokens.new_id)
    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=12, choices=Kind)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=8, choices=Status, default=Status.QUEUED, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When the sweep enqueues it, or does so again because no worker has it.
    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    progress = models.FloatField(default=0)
    # Why it failed or was put back, as `Message.as_json` gives it.
    problem = models.JSONField(null=True)
    # As `each_chunk` reads it.
    output = models.BinaryField(null=True)

    @property
    def error(self) -> str:
        return str(Message.from_json(self.problem)) if self.problem else ""
