from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from django.db import models
from django.utils import timezone

from decisions.contracts.question import SuggestionStatus
from decisions.kinds import KINDS, Kind
from decisions.kinds.options import Options
from decisions.kinds.parts import Asked, Played
from decisions.method.lazy import Lazy
from decisions.models.result import Result, computed
from decisions.privacy.anonymous import Draw


class Question(models.Model):
    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="questions", db_index=False)
    # It never changes, since calls and phones name a question by it. Reordering changes `position`.
    number = models.PositiveIntegerField()
    position = models.PositiveIntegerField(default=1)
    skipped = models.BooleanField(default=False)
    suggesting = models.BooleanField(default=False)
    # Only an anonymous question has this secret, from which its experts' labels are drawn.
    lot = models.TextField(default="")
    kind_name = models.CharField(max_length=20, default="choose")
    title = models.TextField()
    stored_options = models.JSONField(default=list)
    first_settings = models.JSONField(default=dict)
    stored_settings = models.JSONField(default=dict)

    # The latest round, voided or not, and the latest result that counts.
    round = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    result = models.ForeignKey("Result", models.SET_NULL, null=True, related_name="+")
    decision = models.JSONField(null=True)

    # The meeting's revision when each last happened. `state.agenda` sets them against rounds.
    options_revision = models.BigIntegerField(default=0)
    fresh_look_revision = models.BigIntegerField(default=0)
    recluster_revision = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["meeting", "number"], name="question_number")
        ]

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_name]

    @property
    def anonymous(self) -> bool:
        return bool(self.lot)

    @property
    def draw(self) -> Draw:
        return Draw(self.lot)

    @property
    def settled(self) -> bool:
        return self.skipped or self.decision is not None

    @property
    def begun(self) -> bool:
        """Voiding all its rounds takes a question back to before it began."""
        return bool(self.decision or self.result_id or (self.round and self.round.voided is None))

    @property
    def options(self) -> Options:
        return Options(self.stored_options)

    @property
    def settings(self) -> dict[str, Any]:
        """With any that a later release has added."""
        return self.kind.rules(self.stored_settings, {})

    @property
    def spare_options(self) -> int:
        """How many more are on offer than a round needs. It is under 0 while some are lacking."""
        return len(self.options.offered) - self.kind.options_needed(self.settings)

    def outcome_of(self, suggestion: "Suggestion") -> SuggestionStatus:
        lapsed = self.settled and suggestion.status == Suggestion.Status.WAITING
        return "lapsed" if lapsed else cast(SuggestionStatus, suggestion.status)

    def asked(self) -> Asked:
        latest = self.round
        asking = latest.asking if latest else None
        return Asked(self.options, self.settings, asking, self.latest_result(), self.anonymous)

    def played(self, result_id: int) -> Played:
        return computed(self.kind, self.meeting_id, result_id)

    def latest_result(self) -> Played | None:
        return self.played(self.result_id) if self.result_id else None

    def result_of(self, number: int | None) -> Played | None:
        found = self.results.filter(round__number=number or 0).values_list("pk", flat=True).first()
        return self.played(found) if found else None

    def counted(self) -> models.QuerySet[Result]:
        """Up to the result that this was read with, should another have come since."""
        return self.results.filter(pk__lte=self.result_id or 0, round__voided=None).order_by("pk")

    def counted_results(self) -> Sequence[Played]:
        """Each is read when it is asked for, so go through them in order and make no list."""
        read = partial(computed, self.kind, self.meeting_id, passing=True)
        return Lazy(read, list(self.counted().values_list("pk", flat=True)))


class Waiver(models.Model):
    """A seat's latest penalty, undone at the first close after `revision`."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="waivers")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="+")
    revision = models.BigIntegerField()


class Dissent(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="dissent", db_index=False)
    # Null only where an anonymous question was imported.
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="dissents")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "seat"], name="dissent_seat")]


class Suggestion(models.Model):
    """An option that a seat would like. Only moderators and its author see it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        MERGED = "merged"
        DECLINED = "declined"

    question = models.ForeignKey(Question, models.CASCADE, related_name="suggestions")
    # Null only where an anonymous question was imported.
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="suggestions")
    # The sender's own id for it, by which a retry is known.
    message = models.TextField(null=True)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    # The key of the option that it became, or was merged into.
    option = models.TextField(null=True)

    class Meta:
        ordering = ["id"]
