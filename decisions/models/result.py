from dataclasses import replace
from functools import lru_cache
from typing import Any

import orjson
from django.db import models

from decisions.method.frozen import freeze, thaw
from decisions.method.panel import RoundInput
from decisions.method.result import METHOD_VERSION, RoundResult
from decisions.method.settings import Settings


def round_input(terms: dict[str, Any], answers: Any, trust: Any) -> RoundInput:
    """What the method takes, from the terms that a round was closed on."""
    return RoundInput(
        alternatives=tuple(terms["alternatives"]),
        answers=answers,
        settings=Settings(**terms["settings"]),
        trust=trust,
        number=terms["number"],
        seats=terms["seats"],
        fresh_look=terms["fresh_look"],
        excused=terms["excused"],
        recluster=terms["recluster"],
        waived=tuple(terms["waived"]),
        removed=tuple(terms["removed"]),
    )


class Result(models.Model):
    """A round's one result, frozen with what it was computed from. Options stand as keys."""

    meeting = models.ForeignKey("Meeting", models.CASCADE, related_name="results")
    round = models.OneToOneField("Round", models.CASCADE, related_name="result")
    method_version = models.PositiveIntegerField(default=METHOD_VERSION)
    # JSON of the answers and the trust; the round's terms hold the rest.
    inputs = models.BinaryField()
    frozen = models.BinaryField()
    # How firm it is. It is worked out afterwards, and again when an option is renamed.
    insight = models.JSONField(null=True)

    @classmethod
    def of(cls, given: RoundInput, computed: RoundResult, **links: Any) -> "Result":
        inputs = orjson.dumps({"answers": given.answers, "trust": given.trust})
        return cls(inputs=inputs, frozen=freeze(computed), **links)

    def given(self) -> RoundInput:
        inputs = orjson.loads(self.inputs)
        trust = [tuple(statement) for statement in inputs["trust"]]
        return round_input(self.round.terms or {}, inputs["answers"], trust)


@lru_cache(maxsize=64)
def computed(meeting_id: str, result_id: int) -> RoundResult:
    """A stored result. It never changes, so each process reads it once."""
    stored = Result.objects.filter(meeting=meeting_id).values_list("frozen", flat=True)
    return thaw(bytes(stored.get(pk=result_id)))


def named(result: RoundResult, names: dict[str, str]) -> RoundResult:
    return replace(result, alternatives=tuple(names[key] for key in result.alternatives))


class Reason(models.Model):
    """The reason given with an answer that counted."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="reasons")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="reasons")
    text = models.TextField()
    hidden = models.BooleanField(default=False)


class ImportedRecord(models.Model):
    """The file that a read-only meeting came from, byte for byte."""

    meeting = models.OneToOneField("Meeting", models.CASCADE, related_name="+")
    data = models.BinaryField()
