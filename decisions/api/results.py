"""What a meeting has produced: charts, conduct, the log, the record and its exports."""

from functools import partial
from typing import Literal, cast

from ninja import Router
from pydantic import Field

from decisions import child
from decisions.access import access_job
from decisions.actions import jobs, reasons, remarks
from decisions.api.base import (
    AT_FRONT,
    MODERATOR,
    ONE,
    Body,
    Page,
    Request,
    meeting_of,
    who,
)
from decisions.api.meetings import Text
from decisions.api.replies import Download, Encoded
from decisions.contracts import kinds
from decisions.contracts.charts import Charts
from decisions.contracts.history import FlagPage, JobProgress, LogPage, ReasonPage
from decisions.contracts.refusal import Done
from decisions.errors import Conflict
from decisions.formats.languages import read_language
from decisions.formats.record_schema import RecordFile
from decisions.method.errors import InputError
from decisions.models import Job
from decisions.models.chunk import joined
from decisions.reports.exports import EXPORTS
from decisions.state import charts, conduct, history, record, wording
from decisions.state.analysis import insight_shown
from decisions.words import Message, language, later
from decisions.words.wording import translating

router = Router(tags=["Results"], auth=MODERATOR)


class WholeRecord(RecordFile):
    """A record, with the analysis that its question's kind writes."""

    analysis: kinds.Analysis | None  # type: ignore[misc]


class Hiding(Body):
    hidden: bool


class Export(Body):
    format: str = Field(json_schema_extra={"enum": [*EXPORTS]})
    names: bool = Field(default=False, description="Name the experts, in place of pseudonyms")
    language: str = Field(default="", description="Such as `es`. By default the caller's")


@router.get(ONE + "/charts", auth=AT_FRONT)
def read_charts(request: Request, meeting_id: str) -> Encoded[Charts]:
    """Plotly figures by name, each with its reading and its table."""
    return Encoded(charts.charts_json(meeting_of(request), request.auth.role))


@router.get(ONE + "/insight")
def read_insight(request: Request, meeting_id: str) -> kinds.Insight | Done:
    """How firm the latest result is. Empty until a worker has worked it out."""
    meeting = meeting_of(request)
    with translating(wording.of_reader(meeting)):
        insight = insight_shown(meeting.question)
    return cast(kinds.Insight, insight) if insight else Done()


@router.get(ONE + "/flags")
def read_flags(request: Request, meeting_id: str, page: Page = 1) -> FlagPage:
    return conduct.flags(meeting_of(request).question, page)


@router.get(ONE + "/reasons")
def read_reasons(
    request: Request,
    meeting_id: str,
    show: Literal["all", "shown"] = "all",
    about: str | None = None,
    page: Page = 1,
) -> ReasonPage:
    """Reasons, by name unless anonymous. `shown` keeps those that the room can read now, and
    `about` those about the option of that name."""
    return history.reasons(meeting_of(request), page, only_shown=show == "shown", about=about)


@router.put(ONE + "/reasons/{int:reason_id}")
def hide_reason(request: Request, meeting_id: str, reason_id: int, body: Hiding) -> None:
    reasons.set_reason_hidden(meeting_id, who(request), reason_id, hidden=body.hidden)


@router.post(ONE + "/objections/{int:objection_id}/note")
def note_objection(request: Request, meeting_id: str, objection_id: int) -> None:
    remarks.note_objection(meeting_id, who(request), objection_id)


@router.put(ONE + "/objections/{int:objection_id}/response")
def respond_to_objection(request: Request, meeting_id: str, objection_id: int, body: Text) -> None:
    """Its author sees it at once, and the reports print it beside the objection."""
    remarks.respond_to_objection(meeting_id, who(request), objection_id, body.text)


@router.get(ONE + "/log")
def read_log(request: Request, meeting_id: str, page: Page = 1) -> LogPage:
    """The log in words, the newest entry first."""
    return history.log(meeting_of(request), page)


@router.get(ONE + "/record")
def read_record(
    request: Request, meeting_id: str, names: bool = False, question: int | None = None
) -> Encoded[WholeRecord]:
    """All that `lsgdm verify` needs, by seat id. To pass it on, export `record.json` instead.

    `question` stands at the top level, by default the current one, and the rest in
    `other_questions`.
    """
    meeting = meeting_of(request)
    file = partial(record.file_by_seat, meeting, meeting.numbered(question).number, names=names)
    return Encoded(child.run_in_turn(file) if meeting.large else file())


@router.post(ONE + "/exports")
def start_export(request: Request, meeting_id: str, body: Export) -> JobProgress:
    """Start a job that makes a file. Follow it at `jobs/ID`, and fetch `jobs/ID/output`."""
    if body.format not in EXPORTS:
        raise InputError("format must be one of %(formats)s.", formats=", ".join(EXPORTS))
    wanted = body.dict() | {"language": read_language(body.language or language())}
    return history.job(jobs.request_job(meeting_id, who(request), Job.Kind.EXPORT, **wanted))


@router.post(ONE + "/diagnostics")
def start_diagnostics(request: Request, meeting_id: str) -> JobProgress:
    """Start a job that compares the clustering and the penalties with their alternatives."""
    return history.job(jobs.request_job(meeting_id, who(request), Job.Kind.DIAGNOSTICS))


@router.get(ONE + "/jobs/{job_id}")
def read_job(request: Request, meeting_id: str, job_id: str) -> JobProgress:
    return history.job(access_job(meeting_id, job_id))


@router.post(ONE + "/jobs/{job_id}/retry")
def retry_job(request: Request, meeting_id: str, job_id: str) -> None:
    jobs.retry(meeting_id, who(request), job_id)


@router.get(ONE + "/jobs/{job_id}/output")
def read_output(
    request: Request, meeting_id: str, job_id: str
) -> Encoded[kinds.Diagnostics | WholeRecord] | Download:
    """It is kept for an hour."""
    job = access_job(meeting_id, job_id)
    if job.output is None:
        raise Conflict(
            Message.from_json(job.problem) if job.problem else later("It is not ready yet.")
        )
    if job.kind != Job.Kind.EXPORT:
        return Encoded(joined(job.output))
    name = job.arguments["format"]
    saved_as = f"meeting-{meeting_id}-{'named-' * job.arguments['names']}{name}"
    return Download(joined(job.output), EXPORTS[name].content_type, saved_as)
