"""A meeting's log as the record holds it."""

from django.db.models import QuerySet

from decisions.formats.record_schema import Entry
from decisions.models import LogEntry, Meeting
from decisions.reports.log_sentences import OF_THE_MEETING
from decisions.state.agenda import rounds_by_question


def entries(meeting: Meeting, logged: QuerySet[LogEntry]) -> list[Entry]:
    """Where there are several questions, each that is about one says which."""
    rows = list(logged.values_list("at", "who", "event", "detail", "question"))
    positions = dict(meeting.questions.values_list("number", "position")) if rows else {}
    several = len(positions) > 1
    rounds = {
        held: (question, ordinal)
        for question, numbers in (rounds_by_question(meeting) if several else {}).items()
        for ordinal, held in enumerate(numbers, 1)
    }
    found = []
    for at, who, event, detail, question in rows:
        entry: Entry = {"at": at.isoformat(), "who": who, "event": event, "detail": detail}
        # A result may come, or a reason be hidden, after the meeting has moved on.
        if detail.get("round") in rounds:
            question, entry["ordinal"] = rounds[detail["round"]]
        if "ordinal" in entry or (several and event not in OF_THE_MEETING):
            entry["question"], entry["position"] = question, positions[question]
        found.append(entry)
    return found
