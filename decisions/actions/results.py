"""What a worker does for each kind of job. Each may run twice, and stores its result once."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
from django.db import connection
from django.utils import timezone

from decisions.actions import chunks, exports, jobs
from decisions.actions.change import changing
from decisions.actions.reasons import keep_reasons
from decisions.errors import Conflict
from decisions.kinds.parts import Given
from decisions.models import Job, Meeting, Question, Result, Round, Seat
from decisions.reports.exports import EXPORTS
from decisions.state import record
from decisions.state.analysis import insight_of
from decisions.state.roster import name_lookup

Progress = Callable[[float], None]

# Hold the firmness back for about as long as the advice takes to go out.
_SECONDS_PER_PUSH = 2e-4


def _given(closed: Round) -> Given:
    terms: Any = closed.terms
    question, removed = closed.question, set(terms["removed"])
    # By id, as the record writes them: its panel then replays to the very same analysis.
    answers, in_record = closed.latest_answers(), question.draw.label if question.anonymous else str
    stored = {seat: answers[seat] for seat in sorted(answers.keys() - removed, key=in_record)}
    stated = Seat.objects.filter(meeting=closed.meeting_id).exclude(trust="{}").order_by("number")
    trust = [
        (seat, colleague, value)
        # Weights that followed from trust would show, in any total, who took which side.
        for seat, text in ([] if question.anonymous else stated.values_list("id", "trust"))
        if seat not in removed
        for colleague, value in orjson.loads(text).items()
        if colleague not in removed
    ]
    grouped = Seat.objects.filter(meeting=closed.meeting_id).exclude(group="").order_by("id")
    groups = {
        seat: group for seat, group in grouped.values_list("id", "group") if seat not in removed
    }
    return Given(terms, question.kind.counted(question.options, terms, stored), trust, groups)


def compute_round(job: Job, progress: Progress) -> None:
    rounds = Round.objects.filter(pk=job.arguments["round"], status=Round.Status.COMPUTING)
    closed = rounds.select_related("question").first()
    if closed is None:
        return
    question, kind, given = closed.question, closed.question.kind, _given(closed)
    played = kind.play(question.latest_result(), given)
    result = Result.of(kind, given, played, question=question, round=closed)
    adds = kind.recorded(played, bytes(result.inputs), question.options.names)
    said = [(seat, each) for seat, answer in given.answers.items() for each in kind.reasons(answer)]
    with changing(job.meeting_id, over=True) as change:
        # Another worker may have finished it, or a moderator voided it.
        if not rounds.update(status=Round.Status.CLOSED):
            change.discard()
            return
        result.save()
        change.save(record_bytes=change.meeting.record_bytes + adds)
        keep_reasons(change.meeting, result, said)
        change.save_question(question, result=result)
        change.log("round_computed", round=closed.number, verdict=played.verdict)
        pause = len(played.experts) * _SECONDS_PER_PUSH
        jobs.create_job(change, Job.Kind.INSIGHT, after=pause, question=question.pk)
    if len(result.frozen) > chunks.BYTES:
        # SQLite keeps a copy of what a statement last wrote, and PostgreSQL the memory for it.
        connection.close()
    # A result and its question hold each other until a full collection, and those are rare.
    del result.frozen, result.inputs


def compute_insight(job: Job, progress: Progress) -> None:
    found = Question.objects.filter(pk=job.arguments["question"])
    question = found.first()
    if question is None or question.result_id is None:
        return
    insight, result = insight_of(question), question.played(question.result_id)
    with changing(job.meeting_id, over=True) as change:
        # After a rename, that rename's own job has the right names. Adding an option starts none.
        if question.options.names.items() <= found.get().options.names.items():
            Result.objects.filter(pk=question.result_id).update(insight=insight)
        if change.meeting.large and result.decide and _ends_with(change.meeting, result.number):
            # The decision changes nothing in the record's bulk, so its brief need not wait for it.
            jobs.create_job(change, Job.Kind.RECORD)


def _ends_with(meeting: Meeting, number: int) -> bool:
    """Whether all that is left of it is the decision on this round."""
    left = [each.round for each in meeting.agenda() if not each.settled]
    return [each and (each.number, each.voided) for each in left] == [(number, None)]


def compute_diagnostics(job: Job, progress: Progress) -> bytes:
    question = Meeting.current(job.meeting_id).question
    given, names = record.rounds_given(question), question.options.names
    name_of = None if question.anonymous else name_lookup(job.meeting_id)
    return orjson.dumps(question.kind.diagnostics(given, names, name_of))


def prepare_record(job: Job, progress: Progress) -> None:
    exports.record_for(Meeting.current(job.meeting_id), outline=True)


def build_export(job: Job, progress: Progress) -> bytes:
    meeting, name = Meeting.current(job.meeting_id), job.arguments["format"]
    brief = name.startswith("brief.")
    whole = exports.record_for(meeting, names=job.arguments["names"], outline=brief)
    return EXPORTS[name].build(whole, lambda share: progress(0.3 + 0.7 * share))


WORK: dict[str, Callable[[Job, Progress], bytes | None]] = {
    Job.Kind.ROUND: compute_round,
    Job.Kind.INSIGHT: compute_insight,
    Job.Kind.DIAGNOSTICS: compute_diagnostics,
    Job.Kind.EXPORT: build_export,
    Job.Kind.RECORD: prepare_record,
}


def is_long(job: Job) -> bool:
    """Whether a job that makes a file is worth a process of its own."""
    meeting = Meeting.current(job.meeting_id)
    # The job itself will say why a record cannot be read.
    with suppress(Conflict):
        if job.kind == Job.Kind.RECORD:
            return not exports.is_ready(meeting)
    return meeting.large


def work(job: Job) -> bytes | None:
    """Gives what the job's row is to hold as its output."""
    output = WORK[job.kind](job, lambda share: jobs.renew(job, progress=share))
    # The chunks must not go before the row does.
    until = timezone.now() + jobs.KEEP_OUTPUT * 1.1
    return output and chunks.for_a_column(job.meeting_id, output, until)
