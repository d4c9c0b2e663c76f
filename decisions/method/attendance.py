"""The room's opinions, carried from one round to the next and changed by the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from decisions.contracts.choose.analysis import Code, Note
from decisions.method.notes import NAMED
from decisions.method.opinions import (
    Statements,
    filled,
    from_utilities,
    linked,
    pair_positions,
    pairs,
    read_answers,
    same_side,
    scores,
    sign,
    touched,
    touching,
)
from decisions.method.panel import RoundInput
from decisions.method.result import Bools, Floats, Ints, RoundResult


@dataclass(frozen=True)
class Attendance:
    """Everyone who has an opinion once a round's answers are in. Arrays have a row for each."""

    experts: tuple[str, ...]
    was: Ints
    """(m,) the position in the last round; -1 for a latecomer."""
    opinions: Floats
    given: Bools
    free: Floats
    unseen: Bools
    advised: Bools
    """(m,) had advice in this round."""
    answered: Bools
    held: Bools
    outright: Bools
    """(m,) gave a whole opinion, and not single pairs."""
    ratings: Floats
    notes: list[Note]


def carry(values: Floats, old: Sequence[str], new: Sequence[str]) -> Floats:
    """(..., q) values over the `old` alternatives, for the `new` ones; NaN for an added pair."""
    if tuple(old) == tuple(new):
        return values
    was = _columns(old, new)
    a, b = (was[side] for side in pairs(len(new)))
    moved = values[..., pair_positions(len(old))[a, b]]
    return np.where((a < 0) | (b < 0), np.nan, np.where(a < b, moved, 1 - moved))


def carried(chosen: Bools, old: Sequence[str], new: Sequence[str]) -> Bools:
    """(..., q) the chosen pairs that the `new` alternatives still have."""
    return ~np.isnan(carry(np.where(chosen, 0.5, np.nan), old, new))


def gather(previous: RoundResult | None, given: RoundInput) -> Attendance:
    """Apply a round's answers to the opinions that stood before it."""
    gone = {*given.removed, *(e for e, answer in given.answers.items() if answer.get("abstain"))}
    seated = {label: h for h, label in enumerate(previous.experts if previous else ())}
    experts = [label for label in dict.fromkeys((*seated, *given.answers)) if label not in gone]
    was = np.array([seated.get(label, -1) for label in experts], np.intp)
    answers = [given.answers.get(label, {}) for label in experts]
    statements = read_answers(answers, given.alternatives, given.settings.criteria)
    share = np.array([answer.get("follow", np.nan) for answer in answers], float)
    held = np.array(["hold" in answer for answer in answers], bool)

    before = _carried(previous, given, was)
    advised = np.asarray((~np.isnan(before.advice)).any(axis=1))
    apply = _by_heads if given.settings.by_heads else _by_scores
    opinions, known, free, said, replaced = apply(before, statements, share, advised, was < 0)
    unseen = _still_unseen(before, statements, said, replaced)

    answered = said.any(axis=1) | ((was >= 0) & (held | ~np.isnan(share)))
    kept = answered | (was >= 0)
    spoke = np.array([label in given.answers for label in experts], bool)
    notes = [
        *_note("two_ways", experts, statements.two_ways),
        *_note("no_opinion", experts, spoke & ~answered),
    ]
    rows = slice(None) if kept.all() else kept
    return Attendance(
        experts=tuple(label for label, stays in zip(experts, kept, strict=True) if stays),
        was=was[rows],
        opinions=opinions[rows],
        given=known[rows],
        free=free[rows],
        unseen=unseen[rows],
        advised=advised[rows],
        answered=answered[rows],
        held=held[rows],
        outright=replaced[rows],
        ratings=_ratings(previous, given, was, statements.ratings)[rows],
        notes=notes,
    )


class _Before(NamedTuple):
    """The last round, for this round's rows and pairs. A latecomer's row means nothing."""

    opinions: Floats
    given: Bools
    free: Floats
    unseen: Bools
    advice: Floats

    @property
    def target(self) -> Floats:
        return np.where(np.isnan(self.advice), self.opinions, self.advice)

    def followed(self, share: Floats) -> Floats:
        step = np.nan_to_num(share)[:, None] * (self.target - self.opinions)
        return np.clip(self.opinions + step, 0, 1)


# The opinions, which pairs are given, the free answers, which pairs were said in this round, and
# whose whole opinion was replaced.
_After = tuple[Floats, Bools, Floats, Bools, Bools]


def _by_heads(
    before: _Before, statements: Statements, share: Floats, advised: Bools, new: Bools
) -> _After:
    """Only judged pairs count, and a change of side counts unless advice asked for it."""
    old, target = before.opinions, before.target
    outright = from_utilities(statements.utilities)
    replaced = new | ~np.isnan(outright).all(axis=1)
    followed, asked_to_turn = old, np.zeros(old.shape, bool)
    if advised.any():
        side = sign(target - 0.5)
        asked_to_turn = side != sign(old - 0.5)
        # However far someone takes it, advice that keeps their side takes them off it nowhere.
        followed = before.followed(share)
        followed = np.where(asked_to_turn, followed, followed.clip(*same_side(old)))
        # A ranking gives sides and no strengths, so it follows the advice wherever it can.
        in_step = (statements.ranked & advised)[:, None] & (sign(outright - 0.5) == side)
        outright = np.where(in_step & ~np.isnan(outright), target, outright)

    kept = before.given & ~replaced[:, None]
    judged_before = linked(kept) if kept.any() else kept
    stated = np.where(np.isnan(statements.listed), outright, statements.listed)
    stated = np.where(np.isnan(stated) & ~judged_before, statements.implied, stated)
    said = ~np.isnan(stated)
    known = kept | said
    judged = linked(known)
    # A later pair changes only itself, and places whatever it connects for the first time.
    opinions = filled(np.where(said, stated, followed), known, judged & ~known & ~judged_before)
    opinions[~judged] = 0.5

    free = opinions
    if not new.all():
        turned = sign(opinions - 0.5) != sign(old - 0.5)
        led = turned & asked_to_turn & ((opinions - old) * (target - old) > 0)
        # A side that advice led to counts once it is given again with no advice on that pair.
        lingers = ~turned & judged_before & ~(said & np.isnan(before.advice))
        lingers &= sign(before.free - 0.5) != sign(old - 0.5)
        free = np.where((led | lingers) & judged & ~np.isnan(before.free), before.free, opinions)
    return opinions, known, free, said, replaced


def _by_scores(
    before: _Before, statements: Statements, share: Floats, advised: Bools, new: Bools
) -> _After:
    """Every pair is filled in, and nothing that changes under advice counts in backing."""
    unseen, outright = before.unseen, from_utilities(statements.utilities)
    in_step = advised & _in_order(statements, outright, before.target, unseen)
    share[in_step], outright[in_step] = 1, np.nan

    stated = np.where(np.isnan(statements.listed), outright, statements.listed)
    said = ~np.isnan(stated)
    replaced = new | ~np.isnan(outright).all(axis=1)
    known = (before.given & ~replaced[:, None]) | said
    still_unseen = _still_unseen(before, statements, said, replaced)
    # A later pair changes only itself, but a first word on an added alternative places it.
    refit = ~known & (replaced[:, None] | touching(unseen & ~still_unseen))
    opinions = filled(np.where(said, stated, before.followed(share)), known, refit)

    # Under advice, only a first judgement of an added alternative is the expert's own.
    own = ~advised[:, None] | (touching(unseen) & np.isnan(before.advice))
    free = np.where((said | refit) & own, opinions, before.free)
    free = filled(free, known, refit & own & ~replaced[:, None])
    free[touching(still_unseen)] = 0.5
    return opinions, known, free, said, replaced


def _still_unseen(before: _Before, statements: Statements, said: Bools, replaced: Bools) -> Bools:
    return (before.unseen | (statements.unoffered & replaced[:, None])) & ~touched(said)


def _columns(old: Sequence[str], new: Sequence[str]) -> Ints:
    return np.array([old.index(label) if label in old else -1 for label in new], np.intp)


def _carried(previous: RoundResult | None, given: RoundInput, was: Ints) -> _Before:
    m, n = len(was), len(given.alternatives)
    shape = m, n * (n - 1) // 2
    nothing = np.broadcast_to(np.nan, shape)
    if previous is None:
        equal = np.broadcast_to(0.5, shape)
        return _Before(equal, np.zeros(shape, bool), equal, np.zeros((m, n), bool), nothing)
    old, new = previous.alternatives, given.alternatives
    opinions, free = (carry(v[was], old, new) for v in (previous.opinions, previous.free))
    known, unseen = previous.given[was], previous.unseen[was]
    if old != new:
        judged, known = carried(linked(known), old, new), carried(known, old, new)
        if given.settings.by_heads:
            # What was connected through a withdrawn alternative stays so.
            known |= judged & ~linked(known)
            opinions = np.nan_to_num(opinions, nan=0.5)
        opinions = filled(opinions, known, np.isnan(opinions))
        columns = _columns(old, new)
        unseen = unseen[:, columns] | (columns < 0)
    unseen[was < 0] = False
    if given.fresh_look:
        return _Before(opinions, known, free, unseen, nothing)
    advice = carry(previous.advice.values[was], old, new)
    advice[was < 0] = np.nan
    return _Before(opinions, known, free, unseen, advice)


def _ratings(previous: RoundResult | None, given: RoundInput, was: Ints, now: Floats) -> Floats:
    """(m, c, n) each expert's latest ratings on the criteria."""
    if previous is None or not given.settings.criteria:
        return now
    columns = _columns(previous.alternatives, given.alternatives)
    earlier = np.where(columns < 0, np.nan, previous.ratings[was][..., columns])
    stand = np.isnan(now).all(axis=(1, 2)) & (was >= 0)
    return np.where(stand[:, None, None], earlier, now)


def _in_order(statements: Statements, outright: Floats, advised: Floats, unseen: Bools) -> Bools:
    """(m,) who gave a ranking in the order of their advice, with the same ties."""
    matches = statements.ranked & ~np.isnan(outright).all(axis=1)
    matches &= ~(unseen & ~statements.unoffered).any(axis=1)
    first, second = pairs(unseen.shape[1])
    score, ranked = scores(advised[matches]), outright[matches]
    wanted = sign(score[:, first] - score[:, second])
    matches[matches] = ((wanted == sign(ranked - 0.5)) | np.isnan(ranked)).all(axis=1)
    return matches


def _note(code: Code, experts: Sequence[str], chosen: Bools) -> list[Note]:
    names = [experts[h] for h in np.flatnonzero(chosen).tolist()]
    return [{"code": code, "count": len(names), "experts": names[:NAMED]}] if names else []
