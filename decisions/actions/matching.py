"""Which of a meeting's seats and options a file means. What is unclear is named, never guessed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from decisions import texts
from decisions.actions import typed
from decisions.formats.text import key, serial
from decisions.kinds.options import Options
from decisions.method.errors import InputError
from decisions.models import Meeting, Seat
from decisions.state.roster import seat_names, with_tag
from decisions.words import later, shown


class OptionsUnmatched(InputError):
    """The user must say what each of `names` is. `free` are the options that none has matched."""

    def __init__(self, names: list[str], free: list[str]):
        super().__init__(
            later("the meeting has no option called %(names)s", names=[*map(shown, names)])
        )
        self.names, self.free = names, free

    def extra(self) -> dict[str, object]:
        return {"choice": "options", "unmatched": self.names, "free": self.free}


def _spelling(name: str) -> str:
    return key(serial(texts.printable(name)))


def option_called(options: Options, name: str) -> str | None:
    """The option on offer that has, or once had, this name."""
    found = [
        option.name
        for option in options.offered
        if _spelling(name) in map(_spelling, (option.name, *option.former_names))
    ]
    return name if name in found else found[0] if len(found) == 1 else None


def match_options(
    options: Options, names: Sequence[str], said: Mapping[str, str | None]
) -> dict[str, str]:
    """From the file's names to the meeting's. `said` settles some; None leaves one out."""
    found = {name: option_called(options, name) for name in names if name not in said}
    if unknown := [name for name, option in found.items() if option is None]:
        free = [option.name for option in options.offered if option.name not in found.values()]
        raise OptionsUnmatched(unknown, free)
    meant: dict[str, str] = {}
    for name in names:
        if option := found.get(name) or said[name]:
            option = option_called(options, option) or typed.OPTION(option)
            if meant.setdefault(option, name) != name:
                raise InputError(
                    "%(one)s and %(other)s cannot both be %(option)s",
                    one=shown(meant[option]),
                    other=shown(name),
                    option=shown(option),
                )
    if len(meant) < 2:
        raise InputError("at least two of the file's options must be kept")
    return {name: option for option, name in meant.items()}


@dataclass
class People:
    """The people of a file, by the names that it gives them."""

    seats: dict[str, Seat] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    """Among the unknown: they share a name with a seat that has another address."""
    removed: list[str] = field(default_factory=list)


def match_people(meeting: Meeting, people: Iterable[tuple[str, str]]) -> People:
    """`people` are names and emails. An email decides; failing that, a name."""
    tagged = seat_names(meeting.pk)
    called: dict[str, list[Seat]] = defaultdict(list)
    fields = "meeting", "name", "email", "group", "status", "answered_round", "merged_into"
    by_id = {seat.pk: seat for seat in meeting.seats.only(*fields)}
    for seat in by_id.values():
        meant = by_id[seat.merged_into_id or seat.pk]
        known_as = seat.name, seat.email, seat.pk, with_tag(seat.name, seat.pk)
        for spelling in {*map(_spelling, known_as)} - {""}:
            called[spelling].append(meant)
    found = People()
    for name, email in people:
        named = called.get(_spelling(name), [])
        seats = called.get(_spelling(email)) or [s for s in named if not (s.email and email)]
        present = [seat for seat in dict.fromkeys(seats) if seat.status != Seat.Status.REMOVED]
        present = [seat for seat in present if seat.name == name] or present
        if len(present) > 1:
            raise InputError(
                "%(name)s could be any of %(count)s seats; give an email address, or "
                "write one of %(seats)s",
                name=shown(name),
                count=len(present),
                seats=[shown(tagged[seat.pk]) for seat in present],
            )
        if present:
            found.seats[name] = present[0]
        elif seats:
            found.removed.append(name)
        else:
            found.unknown.append(name)
            if named:
                found.namesakes.append(name)
    return found
