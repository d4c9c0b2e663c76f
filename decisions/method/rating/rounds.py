"""A round of rating: the ratings that stood, changed by its answers, and what they come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from decisions.method.panel import Answer
from decisions.method.rating.camps import find_camps
from decisions.method.rating.settings import RatingSettings
from decisions.method.rating.verdicts import (
    CANNOT_JUDGE,
    SETTLED,
    UNANSWERED,
    Ratings,
    Tally,
    count,
    overall,
    tally,
)
from decisions.method.result import Bools, Floats, Ints

# An item is stable when less than this share of its distribution moved between two rounds.
STABLE_SHIFT = 0.15


@dataclass(frozen=True)
class RatingRound:
    """One round's answers, with all that was in force when it closed."""

    items: tuple[str, ...]
    answers: Mapping[str, Answer]
    settings: RatingSettings = field(default_factory=RatingSettings)
    groups: Mapping[str, str] = field(default_factory=dict)
    number: int | None = None
    seats: int | None = None
    """How many could have answered; by default, all who have rated anything so far."""
    asked: tuple[str, ...] | None = None
    """By default, what is unsettled. Whatever an answer names counts as asked too."""
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class RatingPanel:
    title: str
    rounds: tuple[RatingRound, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class RatingResult:
    """Of m experts and n items. The figures follow from these fields, and are not stored."""

    number: int
    played: int
    settings: RatingSettings
    seats: int
    items: list[str]
    experts: list[str]
    """Those who hold a rating, sorted."""
    ever_counted: list[str]
    groups: list[str]
    """(m,) empty for none."""
    ratings: Ratings
    before: Ratings
    """Those that stood before this round."""
    named: Bools
    """(m, n) what this round's answers rated."""
    verdicts_before: list[str | None]
    """None for an item that is new."""
    stuck_before: Bools
    dropped: list[str]
    first_answered: Ints
    """(m,) as `played` counts rounds."""
    last_asked: Ints
    """(n,) likewise; 0 for never."""
    seats_asked: Ints
    """(n,) the seats then. So those who come later cannot unsettle what they are not asked."""
    camps: Ints
    answered_before: list[str]
    passes: list[int]
    """The rounds by which every unsettled item (or, with none, every item) had been asked once
    more. These count towards the limit, so votes on single items take up one between them."""

    @cached_property
    def tally(self) -> Tally:
        return tally(self.ratings, self.seats_asked, self.settings)

    @cached_property
    def members(self) -> dict[str, Bools]:
        """(m,) for each group."""
        groups = np.array(self.groups, str)
        return {name: groups == name for name in sorted(set(self.groups) - {""})}

    @cached_property
    def by_group(self) -> dict[str, Tally]:
        """A group's quorum is of its members who had come by the time that an item was asked."""

        def alone(rows: Bools) -> Tally:
            there = (self.first_answered[rows, None] <= self.last_asked).sum(axis=0)
            return tally(self.ratings[rows], there, self.settings)

        return {name: alone(rows) for name, rows in self.members.items()}

    @property
    def asked(self) -> Bools:
        return np.asarray(self.last_asked == self.played)

    @cached_property
    def answered(self) -> list[str]:
        return [self.experts[row] for row in np.flatnonzero(self.named.any(axis=1)).tolist()]

    @cached_property
    def compared(self) -> Bools:
        """(m, n) the ratings that were given both before and in this round."""
        return self.named & (self.before >= 0) & (self.ratings >= 0)

    @cached_property
    def shift(self) -> Floats:
        """(n,) the share of the compared ratings by which their distribution moved; else NaN."""
        then, now = (
            count(np.where(self.compared, each, UNANSWERED), len(self.settings.points))[0]
            for each in (self.before, self.ratings)
        )
        compared = now.sum(axis=1)
        return np.asarray(np.abs(now - then).sum(axis=1) / 2 / np.where(compared, compared, np.nan))

    @property
    def same_verdict(self) -> Bools:
        now, then = np.array([self.tally.verdicts, self.verdicts_before], object)
        return np.asarray(now == then)

    @property
    def stable(self) -> Bools:
        return self.same_verdict & (self.shift < STABLE_SHIFT)

    @cached_property
    def stuck(self) -> Bools:
        """(n,) stable when last asked, so that a vote on one item says nothing of the others."""
        # Ratings that merely stand, since few came back, are no sign that the room is stuck.
        heard = self.named.sum(axis=0) >= self.settings.quorum * self.seats
        still = np.where(self.asked, self.stable & heard, self.stuck_before & self.same_verdict)
        return still & self.tally.quorate

    @property
    def verdict(self) -> str:
        return overall(self.tally.verdicts)

    @cached_property
    def decide(self) -> str | None:
        """Why no further round is called for."""
        unsettled = ~np.isin(self.tally.verdicts, SETTLED)
        if not unsettled.any():
            return "agreed"
        if self.stuck[unsettled].all():
            return "deadlock"
        return "max_rounds" if len(self.passes) >= self.settings.max_rounds else None

    def judged(self, *verdicts: str) -> list[str]:
        each = zip(self.items, self.tally.verdicts, strict=True)
        return [item for item, verdict in each if verdict in verdicts]


def play(panel: RatingPanel) -> list[RatingResult]:
    results: list[RatingResult] = []
    for given in panel.rounds:
        results.append(play_round(results[-1] if results else None, given))
    return results


def play_round(previous: RatingResult | None, given: RatingRound) -> RatingResult:
    items, played = list(given.items), previous.played + 1 if previous else 1
    experts = sorted({*(previous.experts if previous else ()), *given.answers} - {*given.removed})
    stated = _stated([given.answers.get(e, {}).get("ratings", {}) for e in experts], given)
    named = stated != UNANSWERED
    before = np.full(stated.shape, UNANSWERED, np.int8)
    first_answered = np.full(len(experts), played)
    last_asked, seats_asked = np.zeros((2, len(items)), int)
    stuck = np.zeros(len(items), bool)
    verdicts: dict[str, str] = {}
    if previous:
        rows, rows_then = _in_both(experts, previous.experts)
        columns, columns_then = _in_both(items, previous.items)
        before[np.ix_(rows, columns)] = previous.ratings[np.ix_(rows_then, columns_then)]
        first_answered[rows] = previous.first_answered[rows_then]
        last_asked[columns] = previous.last_asked[columns_then]
        seats_asked[columns] = previous.seats_asked[columns_then]
        stuck[columns] = previous.stuck[columns_then]
        verdicts = dict(zip(previous.items, previous.tally.verdicts, strict=True))
    ratings = np.where(named, stated, before)
    kept = (ratings != UNANSWERED).any(axis=1)
    experts = [experts[row] for row in np.flatnonzero(kept).tolist()]
    seats = max(given.seats or 0, len(experts))
    unsettled = {item for item in items if verdicts.get(item) not in SETTLED}
    wanted = unsettled if given.asked is None else set(given.asked)
    asked = named.any(axis=0) | [item in wanted for item in items]
    last_asked = np.where(asked, played, last_asked)
    passes = previous.passes if previous else []
    due = [item in unsettled or not unsettled for item in items]
    if (last_asked[due] > max(passes, default=0)).all():
        passes = [*passes, played]
    return RatingResult(
        number=given.number or (previous.number + 1 if previous else 1),
        played=played,
        settings=given.settings,
        seats=seats,
        items=items,
        experts=experts,
        ever_counted=sorted({*(previous.ever_counted if previous else ()), *experts}),
        groups=[given.groups.get(expert, "") for expert in experts],
        ratings=ratings[kept],
        before=before[kept],
        named=named[kept],
        verdicts_before=[verdicts.get(item) for item in items],
        stuck_before=stuck,
        dropped=[item for item in verdicts if item not in given.items],
        first_answered=first_answered[kept],
        last_asked=last_asked,
        seats_asked=np.where(asked, seats, np.minimum(seats_asked, seats)),
        camps=find_camps(ratings[kept], given.settings),
        answered_before=previous.answered if previous else [],
        passes=passes,
    )


def _stated(answers: Sequence[Mapping[str, int | None]], given: RatingRound) -> Ratings:
    """Through `map` and `bytes`, since a Python loop over half a million ratings is too slow."""
    places: dict[object, int] = {point: at for at, point in enumerate(given.settings.points)}
    places |= {None: CANNOT_JUDGE % 256, ...: UNANSWERED % 256}
    cells = chain.from_iterable(map(each.get, given.items, repeat(...)) for each in answers)
    flat = np.frombuffer(bytes(map(places.__getitem__, cells)), np.int8)
    return flat.reshape(len(answers), len(given.items))


def _in_both(now: Sequence[str], then: Sequence[str]) -> tuple[Ints, Ints]:
    """The positions, in each, of the labels that both have."""
    at = {label: position for position, label in enumerate(then)}
    was = np.array([at.get(label, -1) for label in now], np.intp)
    return np.flatnonzero(was >= 0), was[was >= 0]
