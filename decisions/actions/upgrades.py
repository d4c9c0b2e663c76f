"""Bringing what an earlier release stored up to today's formats. Each thing is done once."""

from decisions.actions.change import writing
from decisions.actions.records import upgrade_imported
from decisions.kinds import KINDS
from decisions.models import Question, Result


def upgrade() -> None:
    for name, kind in KINDS.items():
        earlier = Question.objects.filter(kind_name=name, results__format__lt=kind.format)
        for question in earlier.distinct():
            _freeze_again(question)
    upgrade_imported()


def _freeze_again(question: Question) -> None:
    kind, previous = question.kind, None
    for stored in question.results.select_related("round").order_by("pk").iterator(1):
        result = kind.thaw(bytes(stored.frozen))
        if stored.round.voided is None:
            previous = result = kind.upgraded(result, previous, stored.given())
        with writing():
            frozen = kind.freeze(result)
            Result.objects.filter(pk=stored.pk).update(frozen=frozen, format=kind.format)
