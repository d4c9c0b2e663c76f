from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from decisions import tokens
from decisions.errors import NotFound
from decisions.method.result import RoundResult
from decisions.method.settings import Settings
from decisions.models.options import Options
from decisions.models.result import computed


class Meeting(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=tokens.new_id)
    code = models.CharField(max_length=12, unique=True, default=tokens.new_code)
    title = models.TextField()
    briefing = models.TextField(default="")
    drill = models.BooleanField(default=False)
    time_zone = models.TextField(default="UTC")
    created_at = models.DateTimeField(default=timezone.now)

    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    chair = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The owner and the deputies.
    moderators = models.ManyToManyField(User, related_name="meetings")
    screen_digest = models.CharField(max_length=64, null=True, unique=True)
    # Where it was created, as `throttle.address` gives it.
    address = models.CharField(max_length=64, default="")

    stored_options = models.JSONField(default=list)
    stored_settings = models.JSONField(default=dict)
    locked = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Restored from a record, and so read-only.
    imported = models.BooleanField(default=False)
    seats_made = models.PositiveIntegerField(default=0)

    # The latest round, voided or not, and the latest result that counts.
    round = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    result = models.ForeignKey("Result", models.SET_NULL, null=True, related_name="+")
    decision = models.JSONField(null=True)

    # Every write raises `revision`. `room_revision` is the last that changed what all seats see.
    revision = models.BigIntegerField(default=0)
    room_revision = models.BigIntegerField(default=0)

    @property
    def options(self) -> Options:
        return Options(self.stored_options)

    @property
    def settings(self) -> Settings:
        return Settings(**self.stored_settings)

    @classmethod
    def current(cls, meeting_id: str) -> "Meeting":
        """The meeting with its round, read in one query and so at one moment."""
        meetings = cls.objects.select_related("round").defer("round__terms")
        try:
            return meetings.get(pk=meeting_id)
        except cls.DoesNotExist:
            raise NotFound from None

    def latest_result(self) -> RoundResult | None:
        return computed(self.pk, self.result_id) if self.result_id else None
