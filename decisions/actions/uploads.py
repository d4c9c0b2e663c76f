"""Putting what a file holds into a meeting.

A preview is the same change, rolled back. So it shows exactly what would happen, and meets every
refusal that the real thing would.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.contrib.auth.models import User
from django.db import transaction

from decisions import texts
from decisions.actions import answers, groups, matching, meetings, options, questions, rounds, seats
from decisions.actions.change import Change, changing, writing
from decisions.actions.seats import Person, Ticket
from decisions.errors import Conflict
from decisions.formats import lists
from decisions.formats.read import Reading
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.method.panel import Answer, RoundInput, Statement
from decisions.models import Round, Seat
from decisions.words import later, shown


@dataclass
class Effects:
    """What an upload does. People and options are named as the file names them."""

    round: int | None = None
    opens_round: bool = False
    answers: int = 0
    statements: int = 0
    matched: int = 0
    """People who have a seat already."""
    invited: list[str] = field(default_factory=list)
    addressed: int = 0
    """Of the invited, those who have an email address."""
    amended: list[str] = field(default_factory=list)
    """They have a seat, which gains an email address or a group."""
    namesakes: list[str] = field(default_factory=list)
    """Invited, though a seat with another address has their name."""
    replaced: list[str] = field(default_factory=list)
    """They had answered in this round."""
    removed: list[str] = field(default_factory=list)
    """Left out, having been removed from the meeting."""
    strangers: list[str] = field(default_factory=list)
    """Named in trust and left out, having no seat."""
    silent: list[str] = field(default_factory=list)
    """Left out, having judged none of the options that were kept."""
    options_added: list[str] = field(default_factory=list)
    options_left_out: list[str] = field(default_factory=list)
    options_missing: list[str] = field(default_factory=list)
    """On offer in the meeting, and not in the file."""


@dataclass
class Upload:
    change: Change
    filename: str
    effects: Effects = field(default_factory=Effects)
    tickets: list[Ticket] = field(default_factory=list)

    def log(self, event: str, count: int) -> None:
        self.change.log(event, count=count, file=texts.printable(self.filename))


@contextmanager
def uploading(meeting_id: str, who: User, filename: str, *, preview: bool) -> Iterator[Upload]:
    with changing(meeting_id, who) as change:
        yield Upload(change, filename)
        if preview:
            change.discard()


@contextmanager
def starting(
    who: User,
    filename: str,
    reading: Reading,
    number: int,
    *,
    preview: bool,
    title: str,
    **about: Any,
) -> Iterator[Upload]:
    """An upload into a new meeting, which takes the options and rules of the file's round."""
    with writing():
        listed = [(name, "") for name in reading.panel.rounds[number].alternatives]
        settings = (reading.rated or reading.panel).rounds[number].settings.as_json()
        question = questions.draft(title, listed, settings, "rate" if reading.rated else "choose")
        meeting = meetings.create_meeting(who, question, **about)
        with changing(meeting.pk, who) as change:
            yield Upload(change, filename)
        transaction.set_rollback(preview)


def _invite(upload: Upload, people: matching.People, listed: Mapping[str, Person]) -> None:
    """Give a seat to each who has none."""
    newcomers = [listed[name] for name in people.unknown]
    tickets = seats.add_invited(upload.change, newcomers)
    people.seats |= {name: t.seat for name, t in zip(people.unknown, tickets, strict=True)}
    upload.tickets += tickets
    upload.effects.invited += people.unknown
    upload.effects.addressed += sum(bool(person.email) for person in newcomers)
    upload.effects.namesakes += people.namesakes


def _seat(upload: Upload, listed: Mapping[str, Person]) -> dict[str, Seat]:
    """A seat of their own for each name, but for those who were removed."""
    change, effects = upload.change, upload.effects
    people = matching.match_people(change.meeting, ((n, each.email) for n, each in listed.items()))
    holders: dict[str, str] = {}
    for name, seat in people.seats.items():
        if holders.setdefault(seat.pk, name) != name:
            raise InputError(
                "%(one)s and %(other)s are the same seat",
                one=shown(holders[seat.pk]),
                other=shown(name),
            )
    effects.matched += len(people.seats)
    effects.removed += people.removed
    # An address that a seat has is kept, since its personal link may have gone there.
    known = [(listed[name], seat) for name, seat in people.seats.items()]
    emails = {seat.pk: each.email for each, seat in known if each.email and not seat.email}
    moved = {
        seat.pk: each.group
        for each, seat in known
        if each.group and key(each.group) != key(seat.group)
    }
    effects.amended += [each.name for each, seat in known if seat.pk in emails or seat.pk in moved]
    if emails:
        seats.set_emails(change, emails)
    if moved:
        groups.assign(change, moved)
    seats.suggest_languages(change, {seat.pk: each.language for each, seat in known})
    _invite(upload, people, listed)
    return people.seats


def import_roster(upload: Upload, roster: lists.Roster) -> None:
    """Namesakes are seated in turn. One who has no address is told apart by their group."""
    turns: dict[int, dict[str, Person]] = defaultdict(dict)
    uses = Counter(key(person.name) for person in roster.people)
    met: Counter[str] = Counter()
    for person in roster.people:
        name = person.name
        if uses[key(name)] > 1 and not person.email:
            name = f"{name} ({person.group or '?'})"
        met[key(name)] += 1
        turns[met[key(name)]][name] = Person(name, person.email, person.group, person.language)
    for listed in turns.values():
        _seat(upload, listed)


def import_options(upload: Upload, listed: Sequence[lists.ListedOption]) -> None:
    """Add those that the meeting lacks, and note those that the file lacks."""
    before = upload.change.question.options
    found = {option: matching.option_called(before, option.name) for option in listed}
    for option in (option for option, known in found.items() if known is None):
        options.offer_option(upload.change, option.name, option.description)
        upload.effects.options_added.append(option.name)
    upload.effects.options_missing = [
        option.name for option in before.offered if option.name not in found.values()
    ]


def _open_round(upload: Upload) -> int:
    meeting = upload.change.meeting
    current = meeting.question.round
    if current and current.status == Round.Status.OPEN:
        return current.number
    if current and meeting.question.result_id:
        raise Conflict(
            "Round %(number)s has closed. Open the next round, then import the answers.",
            number=current.number,
        )
    upload.effects.opens_round = True
    return rounds.begin_round(upload.change)


def _in_meetings_words(
    upload: Upload, given: RoundInput, names: Mapping[str, str]
) -> dict[str, Answer]:
    effects, kind = upload.effects, upload.change.question.kind
    worded = {
        person: answer
        for person, original in given.answers.items()
        if (answer := kind.from_file(original, names, all_offered=not effects.options_missing))
    }
    effects.silent = [person for person in given.answers if person not in worded]
    return worded


def _check_asked(upload: Upload, reading: Reading) -> None:
    question = upload.change.question
    if bool(reading.rated) != (question.kind_name == "rate"):
        if reading.rated:
            raise InputError("the file rates each item, but this question chooses among options")
        raise InputError("this question rates each item, so the file's values must be ratings")
    if reading.rated and (ends := sorted(reading.scale or ())) != (
        asked := question.stored_settings["scale"]
    ):
        raise InputError(
            "the file's scale is %(low)g to %(high)g, but this question's is %(least)s to %(most)s",
            low=ends[0],
            high=ends[1],
            least=asked[0],
            most=asked[1],
        )


def import_opinions(
    upload: Upload, reading: Reading, given: RoundInput, said: Mapping[str, str | None]
) -> None:
    """One round of a file, into the open round. `said` maps options whose names differ."""
    change, effects = upload.change, upload.effects
    _check_asked(upload, reading)
    names = matching.match_options(change.question.options, given.alternatives, said)
    effects.options_left_out = [name for name in given.alternatives if name not in names]
    import_options(upload, [lists.ListedOption(name) for name in names.values()])
    worded = _in_meetings_words(upload, given, names)
    seated = _seat(
        upload, {n: Person(n, reading.emails.get(n, ""), given.groups.get(n, "")) for n in worded}
    )
    if not seated:
        raise InputError("no answer in the file can be counted in this meeting")
    number = effects.round = _open_round(upload)
    effects.replaced = [person for person, seat in seated.items() if seat.answered_round == number]
    batch = [answers.Submission(seat.pk, number, worded[person]) for person, seat in seated.items()]
    for person, refusal in zip(seated, answers.store_answers(change, batch), strict=True):
        if seated[person].status == Seat.Status.WAITING:
            raise Conflict("%(name)s is waiting at the door. Admit them first.", name=shown(person))
        if refusal:
            raise InputError(refusal.message).at(
                later("the answer of %(name)s", name=shown(person))
            )
    effects.answers = len(batch)
    upload.log("answers_imported", len(batch))
    if given.trust:
        import_trust(upload, given.trust, invite=False)


def import_trust(upload: Upload, statements: Sequence[Statement], *, invite: bool | None) -> None:
    """It adds to what seats have stated, and wins where both speak of one colleague.

    A name that matches no seat is more likely a slip than a newcomer, so it gets no seat unless
    `invite` says so, or no name matches at all.
    """
    effects = upload.effects
    named = dict.fromkeys(name for statement in statements for name in statement[:2])
    people = matching.match_people(upload.change.meeting, ((name, "") for name in named))
    effects.matched = effects.matched if effects.answers else len(people.seats)
    effects.removed = list(dict.fromkeys(effects.removed + people.removed))
    if invite or (invite is None and not people.seats):
        _invite(upload, people, {n: Person(n, n if "@" in n else "") for n in people.unknown})
    else:
        effects.strangers = people.unknown
    stated: dict[str, dict[str, float]] = defaultdict(dict)
    ids = {name: seat.pk for name, seat in people.seats.items()}
    for source, target, value in statements:
        giver, receiver = ids.get(source), ids.get(target)
        if giver is None or receiver is None or giver == receiver:
            continue
        if stated[giver].setdefault(receiver, value) != value:
            raise InputError(
                "the trust of %(a)s in %(b)s has two values", a=shown(source), b=shown(target)
            )
    effects.statements = sum(map(len, stated.values()))
    if stated:
        _add_trust(upload.change, stated)
        upload.log("trust_imported", effects.statements)


def _add_trust(change: Change, stated: Mapping[str, Mapping[str, float]]) -> None:
    whole = {}
    for seat_id, name, earlier in change.meeting.seats.values_list("id", "name", "trust"):
        if seat_id in stated:
            trust = {**orjson.loads(earlier), **stated[seat_id]}
            if len(trust) > answers.TRUSTED_COLLEAGUES:
                raise InputError(
                    "%(name)s would state trust in %(count)s colleagues; "
                    "a meeting takes at most %(limit)s for each seat",
                    name=shown(name),
                    count=len(trust),
                    limit=answers.TRUSTED_COLLEAGUES,
                )
            whole[seat_id] = trust
    seats.store_trust(change, whole)
