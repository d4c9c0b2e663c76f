"""Each meeting so far is one question of choosing, under version 1 of the method."""

import json
from typing import Any

from django.db import migrations
from django.db.models import Max

from decisions import texts

_VERSION = {"method_version": 1}


def _question(apps: Any, meeting: Any) -> Any:
    def last(*events: str) -> int:
        return meeting.log.filter(event__in=events).aggregate(last=Max("revision"))["last"] or 0

    created = meeting.log.filter(event="meeting_created").first()
    # An imported meeting has no rules until it is unpacked, after the migrations.
    settings = meeting.stored_settings and meeting.stored_settings | _VERSION
    return apps.get_model("decisions", "Question").objects.create(
        meeting=meeting,
        number=1,
        title=meeting.title,
        stored_options=meeting.stored_options,
        first_settings=created.detail["settings"] | _VERSION if created else settings,
        stored_settings=settings,
        round_id=meeting.round_id,
        result_id=meeting.result_id,
        decision=meeting.decision,
        options_revision=last("option_added", "option_withdrawn"),
        fresh_look_revision=last("fresh_look_asked"),
        recluster_revision=last("recluster_asked"),
    )


def _fill(apps: Any, meeting: Any) -> None:
    question = _question(apps, meeting)
    for rows in (meeting.rounds, meeting.results, meeting.objections):
        rows.update(question=question)
    for closed in meeting.rounds.filter(terms__isnull=False):
        closed.terms["settings"] |= _VERSION
        closed.save(update_fields=["terms"])
    for seat in meeting.seats.exclude(dissent=""):
        question.dissent.create(seat=seat, text=seat.dissent, at=seat.dissented_at)
    for entry in meeting.log.filter(event="penalty_waived"):
        question.waivers.create(seat_id=entry.detail["seat"], revision=entry.revision)
    for entry in meeting.log.filter(event="update_posted"):
        meeting.updates.create(revision=entry.revision, at=entry.at, text=entry.detail["text"])
    for job in meeting.jobs.defer("output"):
        job.problem = {"text": job.error, "values": {}, "plural": None} if job.error else None
        job.arguments |= {"question": question.pk} if job.kind == "insight" else {}
        job.save(update_fields=["arguments", "problem"] if job.problem else ["arguments"])

    # Hiding once went for one reason, and now goes for its words.
    reasons = apps.get_model("decisions", "Reason").objects.filter(result__meeting=meeting)
    hidden = set(map(texts.gist, reasons.filter(hidden=True).values_list("text", flat=True)))
    for reason in reasons.filter(hidden=False) if hidden else ():
        if texts.gist(reason.text) in hidden:
            reasons.filter(pk=reason.pk).update(hidden=True)
    meeting.hidden_words, meeting.current_question = sorted(hidden), question
    meeting.rounds_made = meeting.rounds.aggregate(last=Max("number"))["last"] or 0
    meeting.save(update_fields=["hidden_words", "current_question", "rounds_made"])


def fill(apps: Any, schema_editor: Any) -> None:
    meetings = apps.get_model("decisions", "Meeting").objects
    for meeting_id in list(meetings.values_list("pk", flat=True)):
        _fill(apps, meetings.get(pk=meeting_id))
    answers = apps.get_model("decisions", "Answer").objects
    for pk, body in list(answers.filter(body__contains="abstain").values_list("pk", "body")):
        answers.filter(pk=pk).update(abstains="abstain" in json.loads(body))


class Migration(migrations.Migration):
    dependencies = [("decisions", "0007_questions")]

    operations = [migrations.RunPython(fill)]
