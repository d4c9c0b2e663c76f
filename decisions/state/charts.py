"""A question's charts, drawn once for each result and language."""

from functools import partial

import orjson

from decisions import kept
from decisions.models import Meeting, Question, Result
from decisions.state import wording
from decisions.state.analysis import analysis_of
from decisions.state.roster import name_lookup
from decisions.words import language


def charts_json(meeting: Meeting, role: str) -> bytes:
    question = meeting.question
    # A newcomer can give a namesake a tag, and a merge can take it away.
    people = role == "moderator" and (
        meeting.seats_made,
        meeting.seats.exclude(merged_into=None).count(),
    )
    firm = Result.objects.filter(pk=question.result_id or 0, insight__isnull=False).exists()
    names = tuple(question.options.names.values())
    given = tuple(wording.of_reader(meeting).items())
    version = "charts", question.result_id, role, given, firm, names, people, language()
    return kept.made(meeting.pk, version, partial(_drawn, question, role, given), len)


def _drawn(question: Question, role: str, given: tuple[tuple[str, str], ...]) -> bytes:
    analysis = analysis_of(question, whole=False)
    if analysis and question.anonymous:
        analysis = question.kind.without_experts(analysis)
    if given:
        analysis = question.kind.in_analysis.translated(analysis, dict(given))
    name_of = name_lookup(question.meeting_id) if role == "moderator" else None
    return orjson.dumps(question.kind.charts(analysis, name_of) if analysis else {})
