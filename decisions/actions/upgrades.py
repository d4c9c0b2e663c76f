"""Bringing what an earlier release stored up to today's formats. Each thing is done once."""

from decisions.actions.change import writing
from decisions.actions.records import upgrade_imported
from decisions.kinds import KINDS
from decisions.models import Question
from decisions.models.chunk import joined


def upgrade() -> None:
    for name, kind in KINDS.items():
        earlier = Question.objects.filter(kind_name=name, results__format__lt=kind.format)
        for question in earlier.distinct():
            _freeze_again(question)
    upgrade_imported()


def _freeze_again(question: Question) -> None:
    kind, previous = question.kind, None
    for stored in question.results.select_related("round").order_by("pk").iterator(1):
        result = kind.thaw(joined(stored.frozen))
        if stored.round.voided is None:
            previous = result = kind.upgraded(result, previous, stored.given())
        # The first release kept the insight's sentences, which are now made for their reader.
        insight = stored.insight and {k: v for k, v in stored.insight.items() if k != "sentences"}
        stored.frozen, stored.format, stored.insight = kind.freeze(result), kind.format, insight
        with writing():
            stored.save(update_fields=["frozen", "format", "insight"])
