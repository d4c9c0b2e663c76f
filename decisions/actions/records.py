"""Bringing a record back as a read-only meeting."""

from django.contrib.auth.models import User

from decisions import texts
from decisions.actions.change import Change, writing
from decisions.method.errors import InputError
from decisions.models import ImportedRecord, Meeting, Option, Options
from decisions.reports.record import first_difference, read_record


def import_record(owner: User, data: bytes) -> Meeting:
    record = read_record(data)
    if difference := first_difference(record):
        raise InputError(f"This record does not recompute, so it was not imported. {difference}")
    source = record["meeting"]
    options = Options([])
    options.all = [
        Option(f"o{index}", texts.printable(option["name"]), withdrawn=option["withdrawn"])
        for index, option in enumerate(source["options"])
    ]
    decision = source["decision"] and {
        name: texts.printable(value) if isinstance(value, str) else value
        for name, value in source["decision"].items()
        if name in ("choice", "reason", "by", "at", "round", "verdict", "recommended")
    }
    with writing():
        meeting = Meeting.objects.create(
            title=texts.printable(source["title"]),
            briefing=texts.printable(source["briefing"]),
            drill=source["drill"],
            time_zone=source["time_zone"],
            stored_options=options.as_stored(),
            decision=decision,
            imported=True,
            owner=owner,
            chair=owner,
        )
        meeting.moderators.add(owner)
        ImportedRecord.objects.create(meeting=meeting, data=data)
        Change(meeting, owner).log("record_imported")
    return meeting
