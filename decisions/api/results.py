"""What a meeting has produced: charts, conduct, the log, the record and its exports."""

from typing import Any, Literal

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from decisions.access import access_job
from decisions.actions import jobs, reasons, remarks
from decisions.api.base import (
    AT_FRONT,
    MODERATOR,
    ONE,
    Body,
    Page,
    Request,
    json_response,
    meeting_of,
    who,
)
from decisions.api.description import GIVES_RECORD
from decisions.errors import Conflict
from decisions.method.errors import InputError
from decisions.models import Job
from decisions.reports.exports import EXPORTS
from decisions.reports.record import record_bytes
from decisions.state import charts, conduct, history, record

router = Router(tags=["Results"], auth=MODERATOR)


class Hiding(Body):
    hidden: bool


class Export(Body):
    format: str = Field(json_schema_extra={"enum": [*EXPORTS]})
    names: bool = Field(default=False, description="Name the experts, in place of pseudonyms")


@router.get(ONE + "/charts", auth=AT_FRONT)
def read_charts(request: Request, meeting_id: str) -> HttpResponse:
    """Plotly figures by name, each with its reading and its table."""
    return json_response(charts.charts_json(meeting_of(request).question, request.auth.role))


@router.get(ONE + "/insight")
def read_insight(request: Request, meeting_id: str) -> dict[str, Any] | None:
    """How firm the latest result is. Empty until a worker has worked it out."""
    analysis = record.analysis_of(meeting_of(request).question, whole=False)
    return analysis and analysis.get("insight")


@router.get(ONE + "/flags")
def read_flags(request: Request, meeting_id: str, page: Page = 1) -> dict[str, Any]:
    return conduct.flags(meeting_of(request).question, page)


@router.get(ONE + "/reasons")
def read_reasons(
    request: Request, meeting_id: str, show: Literal["all", "shown"] = "all", page: Page = 1
) -> dict[str, Any]:
    """Experts' reasons, by name. `shown` keeps those that the room can read now."""
    return history.reasons(meeting_of(request), page, only_shown=show == "shown")


@router.put(ONE + "/reasons/{int:reason_id}")
def hide_reason(request: Request, meeting_id: str, reason_id: int, body: Hiding) -> None:
    reasons.set_reason_hidden(meeting_id, who(request), reason_id, hidden=body.hidden)


@router.post(ONE + "/objections/{int:objection_id}/note")
def note_objection(request: Request, meeting_id: str, objection_id: int) -> None:
    remarks.note_objection(meeting_id, who(request), objection_id)


@router.get(ONE + "/log")
def read_log(request: Request, meeting_id: str, page: Page = 1) -> dict[str, Any]:
    """The log in words, the newest entry first."""
    return history.log(meeting_of(request), page)


@router.get(ONE + "/record", openapi_extra=GIVES_RECORD)
def read_record(request: Request, meeting_id: str, names: bool = False) -> HttpResponse:
    """All that `lsgdm verify` needs, by seat id. To pass it on, export `record.json` instead."""
    return json_response(record_bytes(record.record_by_seat(meeting_of(request), names=names)))


@router.post(ONE + "/exports")
def start_export(request: Request, meeting_id: str, body: Export) -> dict[str, Any]:
    """Start a job that makes a file. Follow it at `jobs/ID`, and fetch `jobs/ID/output`."""
    if body.format not in EXPORTS:
        raise InputError(f"format must be one of {', '.join(EXPORTS)}.")
    return history.job(jobs.request_job(meeting_id, who(request), Job.Kind.EXPORT, **body.dict()))


@router.post(ONE + "/diagnostics")
def start_diagnostics(request: Request, meeting_id: str) -> dict[str, Any]:
    """Start a job that compares the clustering and the penalties with their alternatives."""
    return history.job(jobs.request_job(meeting_id, who(request), Job.Kind.DIAGNOSTICS))


@router.get(ONE + "/jobs/{job_id}")
def read_job(request: Request, meeting_id: str, job_id: str) -> dict[str, Any]:
    return history.job(access_job(meeting_id, job_id))


@router.post(ONE + "/jobs/{job_id}/retry")
def retry_job(request: Request, meeting_id: str, job_id: str) -> None:
    jobs.retry(meeting_id, who(request), job_id)


@router.get(ONE + "/jobs/{job_id}/output")
def read_output(request: Request, meeting_id: str, job_id: str) -> HttpResponse:
    """It is kept for an hour."""
    job = access_job(meeting_id, job_id)
    if job.output is None:
        raise Conflict(job.error or "It is not ready yet.")
    if job.kind != Job.Kind.EXPORT:
        return json_response(bytes(job.output))
    name = job.arguments["format"]
    response = HttpResponse(bytes(job.output), content_type=EXPORTS[name].content_type)
    saved_as = f"meeting-{meeting_id}-{'named-' * job.arguments['names']}{name}"
    response["Content-Disposition"] = f'attachment; filename="{saved_as}"'
    return response
