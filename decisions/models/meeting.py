from functools import cached_property

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from decisions import tokens
from decisions.errors import NotFound
from decisions.models.question import Question
from decisions.words import language

# From here on, making or reading a record takes longer than starting a process for it.
LARGE_RECORD_BYTES = 4 * 2**20


class Meeting(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=tokens.new_id)
    code = models.CharField(max_length=12, unique=True, default=tokens.new_code)
    briefing = models.TextField(default="")
    # Those from which an expert picks on joining.
    groups = models.JSONField(default=list)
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

    locked = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Restored from a record, and so read-only.
    imported = models.BooleanField(default=False)
    seats_made = models.PositiveIntegerField(default=0)
    # Rounds are numbered through the meeting, so a late answer cannot land in another question.
    rounds_made = models.PositiveIntegerField(default=0)
    # About how much its results add to its record, voided ones too.
    record_bytes = models.BigIntegerField(default=0)
    # What `texts.gist` makes of each hidden reason, so that the same words stay hidden.
    hidden_words = models.JSONField(default=list)

    # The first that is not settled, or else the last. It is null only while the meeting is made.
    current_question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")

    # Every write raises `revision`. `room_revision` is the last that changed what all seats see.
    revision = models.BigIntegerField(default=0)
    room_revision = models.BigIntegerField(default=0)

    @property
    def question(self) -> Question:
        assert self.current_question
        return self.current_question

    @property
    def title(self) -> str:
        return self.question.title

    def translated(self, *texts: str) -> list[str]:
        """In the reader's language, where the moderator has given them in it."""
        given = self.translations.filter(language=language(), original__in=texts)
        wording = dict(given.values_list("original", "text"))
        return [wording.get(text, text) for text in texts]

    @cached_property
    def translated_title(self) -> str:
        return self.translated(self.title)[0]

    @property
    def decided(self) -> bool:
        """Every question is, but for those that were skipped."""
        return self.question.settled

    @property
    def large(self) -> bool:
        return self.record_bytes > LARGE_RECORD_BYTES

    def agenda(self) -> list[Question]:
        return list(self.questions.select_related("round").defer("round__terms"))

    def numbered(self, number: int | None) -> Question:
        """By default the current question."""
        if number in (None, self.question.number):
            return self.question
        if question := self.questions.filter(number=number).first():
            return question
        raise NotFound("There is no question %(number)s.", number=number)

    @classmethod
    def with_questions(cls) -> models.QuerySet["Meeting"]:
        """Each with its question and round, read in one query and so at one moment."""
        rounds = "current_question__round"
        return cls.objects.select_related(rounds).defer(f"{rounds}__terms", "hidden_words")

    @classmethod
    def current(cls, meeting_id: str) -> "Meeting":
        try:
            return cls.with_questions().get(pk=meeting_id)
        except cls.DoesNotExist:
            raise NotFound from None


class Update(models.Model):
    """New facts, from a moderator to the room."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="updates")
    revision = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        ordering = ["id"]


class Translation(models.Model):
    """One of the moderator's texts in one more language, wherever those very words stand."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="translations")
    language = models.TextField()
    original = models.TextField()
    text = models.TextField()


class Addendum(models.Model):
    """Outcomes and lessons, written after a decision. It is never changed."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="addenda")
    # The number of the question that it is about, unless it is about the whole meeting.
    question = models.PositiveIntegerField(null=True)
    by = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        ordering = ["id"]
