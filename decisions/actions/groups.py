"""Putting seats in groups, and the list from which newcomers pick theirs.

The log gives only counts. It leaves the console, where a small group must not be told apart.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.contrib.auth.models import User

from decisions.access import access_seats
from decisions.actions.change import Change, changing
from decisions.actions.distinct import require_distinct
from decisions.actions.typed import Typed
from decisions.method.errors import InputError
from decisions.models import Meeting, Seat
from decisions.state.wording import by_language, groups_of
from decisions.words import later, shown

MOST = 100
NAME = Typed(
    100, later("A group's name has %(length)s characters; the limit is %(limit)s."), one_line=True
)


def _in_use(meeting: Meeting, but: Collection[str] = ()) -> list[str]:
    seats = meeting.seats.exclude(group="").exclude(status=Seat.Status.REMOVED)
    return list(seats.exclude(pk__among=but).values_list("group", flat=True).distinct())


def _spelt_alike(known: Sequence[str], names: Sequence[str]) -> list[str]:
    """Each as it was first spelt, or "fire" and "Fire" would be reported as two groups."""
    first = {name.casefold(): name for name in ("", *known)}
    spelt = [first.setdefault(name.casefold(), name) for name in map(NAME, names)]
    if len(first) - 1 > MOST:
        raise InputError("A meeting takes at most %(most)s groups.", most=MOST)
    return spelt


def tidied(meeting: Meeting, names: Sequence[str], leaving: Collection[str] = ()) -> list[str]:
    """As they are to be stored. The seats in `leaving` are about to give up their groups."""
    if not any(names):
        return list(names)
    return _spelt_alike([*_in_use(meeting, leaving), *meeting.groups], names)


def picked(meeting: Meeting, name: str) -> str:
    """What a newcomer chose, which may be none."""
    listed: dict[str, str] = {group.casefold(): group for group in ("", *meeting.groups)}
    if (name := NAME(name)).casefold() not in listed:
        raise InputError(
            "%(name)s is not among this meeting's groups. Reload the page to see its list.",
            name=shown(name),
        )
    return listed[name.casefold()]


def assign(change: Change, by_seat: Mapping[str, str]) -> int:
    """An empty name takes a seat out of its group. Gives how many seats changed."""
    before = dict(change.meeting.seats.filter(pk__among=by_seat).values_list("pk", "group"))
    moved = defaultdict(list)
    names = tidied(change.meeting, list(by_seat.values()), by_seat)
    for seat_id, name in zip(by_seat, names, strict=True):
        if name != before[seat_id]:
            moved[name].append(seat_id)
    for name, seat_ids in moved.items():
        change.tell_seats(seat_ids, group=name)
    if count := sum(map(len, moved.values())):
        require_distinct(by_language(change.meeting), groups_of(change.meeting))
        change.log("seats_grouped", count=count)
    return count


def put_in_group(meeting_id: str, who: User, seat_ids: Sequence[str], name: str) -> None:
    with changing(meeting_id, who) as change:
        assign(change, dict.fromkeys(access_seats(meeting_id, seat_ids), name))


def as_list(names: Sequence[str]) -> list[str]:
    return [name for name in dict.fromkeys(_spelt_alike([], names)) if name]


def set_list(meeting_id: str, who: User, names: Sequence[str]) -> None:
    """Seats keep a group that leaves the list, and take the list's spelling of one that stays."""
    listed = as_list(names)
    with changing(meeting_id, who) as change:
        if listed == change.meeting.groups:
            return change.discard()
        used = _in_use(change.meeting)
        for old, new in zip(used, _spelt_alike(listed, used), strict=True):
            if old != new:
                change.meeting.seats.filter(group=old).update(group=new, revision=change.revision)
        change.save(groups=listed)
        require_distinct(by_language(change.meeting), groups_of(change.meeting))
        change.log("groups_listed" if listed else "groups_unlisted", count=len(listed))
    return None
