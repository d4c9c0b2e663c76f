from typing import Any

import orjson
from django.db import models

from decisions import kept
from decisions.kinds import Kind
from decisions.kinds.parts import Given, Played
from decisions.method.lazy import weight
from decisions.models.chunk import joined


class Result(models.Model):
    """A round's one result, frozen with what it was computed from. Options stand as keys.

    Binary columns, here and in `ImportedRecord`, are read through `joined`.
    """

    question = models.ForeignKey("Question", models.CASCADE, related_name="results")
    round = models.OneToOneField("Round", models.CASCADE, related_name="result")
    # JSON of the answers, the trust and the groups; the round's terms hold the rest.
    inputs = models.BinaryField()
    frozen = models.BinaryField()
    # Of `frozen`, as its kind numbers them.
    format = models.PositiveIntegerField(default=1)
    # How firm it is. It is worked out afterwards, and again when an option is renamed.
    insight = models.JSONField(null=True)

    @classmethod
    def of(cls, kind: Kind, given: Given, played: Played, **links: Any) -> "Result":
        inputs = orjson.dumps(
            {"answers": given.answers, "trust": given.trust, "groups": given.groups}
        )
        return cls(inputs=inputs, frozen=kind.freeze(played), format=kind.format, **links)

    def given(self) -> Given:
        inputs = orjson.loads(joined(self.inputs))
        terms: Any = self.round.terms
        trust = [tuple(statement) for statement in inputs["trust"]]
        return Given(terms, inputs["answers"], trust, inputs.get("groups", {}))


def computed(kind: Kind, meeting_id: str, result_id: int, *, passing: bool = False) -> Played:
    """A stored result. It never changes, so a process may keep it."""

    def read() -> Played:
        stored = Result.objects.filter(question__meeting=meeting_id).values_list(
            "frozen", flat=True
        )
        return kind.thaw(joined(stored.get(pk=result_id)))

    return kept.made(meeting_id, ("result", result_id), read, weight, passing=passing)


def bytes_kept(meeting_id: str, result_id: int | None) -> int:
    """For whoever holds on to what `computed` gave."""
    return kept.size_of(meeting_id, ("result", result_id))


class Reason(models.Model):
    """A reason given with an answer that counted."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="reasons")
    # Null only where an anonymous question was imported.
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="reasons")
    text = models.TextField()
    # As in `Said`.
    option = models.TextField(null=True)
    stance = models.CharField(max_length=7, null=True)
    hidden = models.BooleanField(default=False)


class ImportedRecord(models.Model):
    """What a read-only meeting came from."""

    meeting = models.OneToOneField("Meeting", models.CASCADE, related_name="+")
    # The file, byte for byte.
    data = models.BinaryField()
    # It again as JSON in `format`, without the analysis, which the question's results give.
    record = models.BinaryField(default=b"")
    format = models.PositiveIntegerField(default=0)
