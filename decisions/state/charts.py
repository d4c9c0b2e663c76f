"""A meeting's charts, drawn once for each result."""

from functools import lru_cache

import orjson

from decisions.models import Meeting, Result
from decisions.state import record
from decisions.state.roster import seat_names


def charts_json(meeting: Meeting, role: str) -> bytes:
    firm = Result.objects.filter(pk=meeting.result_id or 0, insight__isnull=False).exists()
    names = tuple(meeting.options.names.values())
    return _drawn(meeting, role, meeting.result_id, firm, names)


@lru_cache(maxsize=32)
def _drawn(meeting: Meeting, role: str, *version: object) -> bytes:
    from decisions.charts import charts_for

    analysis = record.analysis_of(meeting, overview=True)
    if analysis is None:
        return b"{}"
    if role == "moderator":
        names = seat_names(meeting.pk)
        charts = charts_for(analysis, lambda seat: names.get(seat, seat), "moderator")
    else:
        charts = charts_for(analysis, audience="room")
    return orjson.dumps({name: chart.as_json() for name, chart in charts.items()})
