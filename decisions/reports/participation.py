"""The report's section on who took part, and in which rounds."""

from collections import Counter
from collections.abc import Iterator

from decisions.charts.figure import Json, paragraph
from decisions.reports.document import Block, Points, Table, Terms, Text
from decisions.reports.facts import Facts, Minutes
from decisions.reports.kinds import part_of
from decisions.reports.terms import duration, round_kind_name
from decisions.words import _, isolated, later, listed, ngettext, percent

_NAMES = 12
_STATUSES = {
    "voided": later("voided"),
    "counted": later("counted"),
    "open": later("still open"),
    "no result": later("no result"),
}


def participation(facts: Facts) -> Iterator[Block]:
    if not facts.minutes.several:
        yield people(facts.minutes)
    if not (rounds := facts.meeting["rounds"]):
        return
    columns = [
        _("Round"),
        _("Kind"),
        _("Open for"),
        _("Seats"),
        _("Answered"),
        _("Response rate"),
        _("Status"),
    ]
    yield Table(
        _("By round"), columns, [_row(facts, held) for held in rounds]
    ).without_blank_columns()
    if notes := list(_round_notes(facts)):
        yield Points(notes)
    yield Text(
        _("An expert who misses a round keeps their last opinion and their weight."), "aside"
    )


def people(minutes: Minutes) -> Terms:
    return Terms(list(_people(minutes)))


def _people(minutes: Minutes) -> Iterator[tuple[str, str]]:
    seats = minutes.statuses
    groups = {
        "seated": ngettext("%(count)s seated", "%(count)s seated", seats["seated"]),
        "entered": ngettext(
            "%(count)s whose answers a moderator entered or imported",
            "%(count)s whose answers a moderator entered or imported",
            seats["entered"],
        ),
        "invited": ngettext(
            "%(count)s invited who never joined",
            "%(count)s invited who never joined",
            seats["invited"],
        ),
        "waiting": ngettext("%(count)s not admitted", "%(count)s not admitted", seats["waiting"]),
        "left": ngettext(
            "%(count)s who left without answering",
            "%(count)s who left without answering",
            seats["left"],
        ),
        "removed": ngettext("%(count)s removed", "%(count)s removed", seats["removed"]),
    }
    yield _("Experts"), listed(text for key, text in groups.items() if seats[key]) or _("none")
    if seats["merged"]:
        merged = ngettext(
            "%(count)s seat merged into a person's other seat",
            "%(count)s seats merged into a person's other seat",
            seats["merged"],
        )
        yield _("Doubles"), merged
    grouped = Counter(
        seat["group"]
        for key, seat in minutes.seats.items()
        if seat.get("group") and minutes.seat_status(key) in ("seated", "entered")
    )
    if sizes := [
        _("%(group)s (%(size)s)", group=isolated(g), size=n) for g, n in sorted(grouped.items())
    ]:
        yield _("Groups"), listed(sizes, most=len(sizes))
    if minutes.held:
        deputies = minutes.meeting["deputies"]
        yield _("Owner"), minutes.meeting["owner"]
        yield _("Deputies"), listed(deputies, most=len(deputies)) or _("none")


def _row(facts: Facts, held: Json) -> list[object]:
    seats, answered, lasted = held["seats"], held["answered"], None
    if held["opened_at"] and held["closed_at"]:
        opened, closed = (facts.local(held[end]).timestamp() for end in ("opened_at", "closed_at"))
        lasted = duration(closed - opened)
    return [
        held["number"],
        round_kind_name(held["kind"]),
        lasted,
        seats,
        answered,
        percent(answered / seats) if seats else None,
        str(_STATUSES[facts.status(held)]),
    ]


def _round_notes(facts: Facts) -> Iterator[str]:
    known: set[str] = set()
    results = {each["round"]: each for each in facts.rounds}
    for held in facts.meeting["rounds"]:
        number = held["number"]
        if held["voided"] is not None:
            yield _(
                "Round %(round)s was voided, and its answers do not count: “%(reason)s”",
                round=number,
                reason=held["voided"],
            )
        if number not in results:
            continue
        counted = part_of(facts).counted(results[number])
        # Beside the names of those who were absent, a label would be a name.
        late = [seat for seat in counted if known and seat not in known and not facts.anonymous]
        known.update(counted)
        if said := paragraph(*_attendance(facts, held, late)):
            yield said
        if len(doubles := facts.doubles(results[number])) > (_NAMES if facts.named else 0):
            yield ngettext(
                "Round %(round)s counted %(count)s second seat, which was merged later.",
                "Round %(round)s counted %(count)s second seats, which were merged later.",
                len(doubles),
                round=number,
            )
        elif doubles:
            yield _(
                "Round %(round)s counted second seats, which were merged later: %(who)s.",
                round=number,
                who=_names(facts, doubles),
            )


def _attendance(facts: Facts, held: Json, late: list[str]) -> Iterator[str]:
    number, absent, entered = held["number"], held["absent"], held["entered"]
    if len(late) > _NAMES:
        yield ngettext(
            "In round %(round)s, %(count)s expert gave their first opinion.",
            "In round %(round)s, %(count)s experts gave their first opinion.",
            len(late),
            round=number,
        )
    elif late:
        yield ngettext(
            "In round %(round)s, %(who)s gave their first opinion.",
            "In round %(round)s, %(who)s gave their first opinion.",
            len(late),
            round=number,
            who=_names(facts, late),
        )
    # The table already counts them.
    if 0 < len(absent) <= _NAMES:
        yield ngettext(
            "%(who)s did not answer in round %(round)s.",
            "%(who)s did not answer in round %(round)s.",
            len(absent),
            round=number,
            who=_names(facts, absent),
        )
    # A record without names has only the count.
    if (count := held.get("entered_count", len(entered))) > len(entered[:_NAMES]):
        yield ngettext(
            "%(count)s expert had their answer entered by a moderator in round %(round)s.",
            "%(count)s experts had their answer entered by a moderator in round %(round)s.",
            count,
            round=number,
        )
    elif entered:
        yield ngettext(
            "%(who)s had their answer entered by a moderator in round %(round)s.",
            "%(who)s had their answer entered by a moderator in round %(round)s.",
            len(entered),
            round=number,
            who=_names(facts, entered),
        )


def _names(facts: Facts, seats: list[str]) -> str:
    return listed((isolated(facts.name_of(s)) for s in facts.in_seat_order(seats)), most=_NAMES)
