"""What a worker does for each kind of job. Each may run twice, and stores its result once."""

from collections.abc import Callable

import orjson

from decisions.actions import jobs
from decisions.actions.change import changing
from decisions.actions.reasons import keep_reasons
from decisions.method import panel
from decisions.method.answers import renamed, without_knowing
from decisions.method.panel import RoundInput
from decisions.method.rounds import play_round
from decisions.models import Job, Meeting, Result, Round, Seat
from decisions.models.result import round_input
from decisions.reports.exports import EXPORTS
from decisions.state import record
from decisions.state.roster import seat_names

Progress = Callable[[float], None]

# Hold the firmness back for about as long as the advice takes to go out.
_SECONDS_PER_PUSH = 2e-4


def _given(closed: Round) -> RoundInput:
    terms = closed.terms or {}
    removed, added = set(terms["removed"]), terms["added"]
    offered = {key: key for key in terms["alternatives"]}
    withdrawn = len(offered) < len(closed.meeting.stored_options)
    late = {key: revision for key, revision in added.items() if revision}
    answers: dict[str, panel.Answer] = {}
    # By id, as the record writes them: its panel then replays to the very same analysis.
    for seat, (answer, revision, _) in sorted(closed.latest_answers().items()):
        if seat in removed:
            continue
        since = [key for key in late if late[key] > revision]
        answer = without_knowing(answer, terms["alternatives"], since)
        if remaining := renamed(answer, offered) if withdrawn else answer:
            answers[seat] = remaining
    stated = Seat.objects.filter(meeting=closed.meeting_id).exclude(trust="{}").order_by("number")
    trust = [
        (seat, colleague, value)
        for seat, text in stated.values_list("id", "trust")
        if seat not in removed
        for colleague, value in orjson.loads(text).items()
        if colleague not in removed
    ]
    return round_input(terms, answers, trust)


def compute_round(job: Job, progress: Progress) -> None:
    rounds = Round.objects.filter(pk=job.arguments["round"], status=Round.Status.COMPUTING)
    closed = rounds.select_related("meeting").first()
    if closed is None:
        return
    given = _given(closed)
    computed = play_round(closed.meeting.latest_result(), given)
    result = Result.of(given, computed, meeting=closed.meeting, round=closed)
    with changing(job.meeting_id, over=True) as change:
        # Another worker may have finished it, or a moderator voided it.
        if not rounds.update(status=Round.Status.CLOSED):
            change.discard()
            return
        result.save()
        said = {seat: a["reason"] for seat, a in given.answers.items() if "reason" in a}
        keep_reasons(result, said)
        change.tell_room(result=result)
        change.log("round_computed", round=closed.number, verdict=computed.outcome.verdict)
        jobs.create_job(change, Job.Kind.INSIGHT, after=len(computed.experts) * _SECONDS_PER_PUSH)


def compute_insight(job: Job, progress: Progress) -> None:
    meeting = Meeting.current(job.meeting_id)
    if meeting.result_id is None:
        return
    insight = record.insight_of(meeting)
    with changing(meeting.pk, over=True) as change:
        # After a rename, that rename's own job has the right names.
        if change.meeting.options.names == meeting.options.names:
            Result.objects.filter(pk=meeting.result_id).update(insight=insight)


def compute_diagnostics(job: Job, progress: Progress) -> bytes:
    from decisions.charts import diagnostic_charts
    from decisions.method.insight import diagnostics_json

    diagnostics = diagnostics_json(record.panel_of(Meeting.current(job.meeting_id)))
    names = seat_names(job.meeting_id)
    drawn = diagnostic_charts(diagnostics, lambda seat: names.get(seat, seat))
    charts = {name: chart.as_json() for name, chart in drawn.items()}
    return orjson.dumps({"diagnostics": diagnostics, "charts": charts})


def build_export(job: Job, progress: Progress) -> bytes:
    whole = record.record_of(Meeting.current(job.meeting_id), names=job.arguments["names"])
    return EXPORTS[job.arguments["format"]].build(whole, lambda share: progress(0.3 + 0.7 * share))


WORK: dict[str, Callable[[Job, Progress], bytes | None]] = {
    Job.Kind.ROUND: compute_round,
    Job.Kind.INSIGHT: compute_insight,
    Job.Kind.DIAGNOSTICS: compute_diagnostics,
    Job.Kind.EXPORT: build_export,
}
