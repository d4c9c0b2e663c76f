"""A question's analysis and insight, from its stored results."""

from typing import Any

from decisions.models import Question, Result


def insight_of(question: Question, *, wait: bool = True) -> dict[str, Any] | None:
    """The stored insight. Where its job has not run yet, `wait` works it out here."""
    latest = Result.objects.filter(pk=question.result_id or 0)
    insight: dict[str, Any] | None = latest.values_list("insight", flat=True).first()
    if insight is not None or not wait:
        return insight
    given = latest.defer("frozen").get().given()
    return question.kind.insight(question.counted_results(), given, question.options.names)


def analysis_of(question: Question, *, whole: bool = True) -> dict[str, Any] | None:
    """Unless `whole` it is for charts: it leaves out the bulk, and waits for no insight."""
    if question.result_id is None:
        return None
    results, insight = question.counted_results(), insight_of(question, wait=whole)
    return question.kind.analysis(results, question.options.names, insight, whole=whole)


def insight_shown(question: Question) -> dict[str, Any] | None:
    analysis = analysis_of(question, whole=False)
    if analysis and question.anonymous:
        analysis = question.kind.without_experts(analysis)
    return analysis.get("insight") if analysis else None
