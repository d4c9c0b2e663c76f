"""The room's opinions, carried from one round to the next and changed by the answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from decisions.contracts.choose.analysis import Code, Note
from decisions.method.notes import NAMED
from decisions.method.opinions import (
    Statements,
    filled,
    from_utilities,
    pair_positions,
    pairs,
    read_answers,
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
    notes: list[Note]


def carry(values: Floats, old: Sequence[str], new: Sequence[str]) -> Floats:
    """(..., q) values over the `old` alternatives, for the `new` ones; NaN for an added pair."""
    if tuple(old) == tuple(new):
        return values
    was = np.array([old.index(label) if label in old else -1 for label in new], np.intp)
    a, b = (was[side] for side in pairs(len(new)))
    moved = values[..., pair_positions(len(old))[a, b]]
    return np.where((a < 0) | (b < 0), np.nan, np.where(a < b, moved, 1 - moved))


def gather(previous: RoundResult | None, given: RoundInput) -> Attendance:
    """Apply a round's answers to the opinions that stood before it."""
    gone = {*given.removed, *(e for e, answer in given.answers.items() if answer.get("abstain"))}
    seated = {label: h for h, label in enumerate(previous.experts if previous else ())}
    experts = [label for label in dict.fromkeys((*seated, *given.answers)) if label not in gone]
    was = np.array([seated.get(label, -1) for label in experts], np.intp)
    answers = [given.answers.get(label, {}) for label in experts]
    statements = read_answers(answers, given.alternatives)
    share = np.array([answer.get("follow", np.nan) for answer in answers], float)
    held = np.array(["hold" in answer for answer in answers], bool)

    old, known, free, unseen, advice = _carried(previous, given, was)
    asked = ~np.isnan(advice)
    advised = np.asarray(asked.any(axis=1))
    target = np.where(asked, advice, old)
    outright = from_utilities(statements.utilities)
    in_step = advised & _in_order(statements, outright, target, unseen)
    share[in_step], outright[in_step] = 1, np.nan

    stated = np.where(np.isnan(statements.listed), outright, statements.listed)
    said = ~np.isnan(stated)
    replaced = (was < 0) | ~np.isnan(outright).all(axis=1)
    followed = np.clip(old + np.nan_to_num(share)[:, None] * (target - old), 0, 1)
    known = (known & ~replaced[:, None]) | said
    still_unseen = (unseen | (statements.unoffered & replaced[:, None])) & ~touched(said)
    # A later pair changes only itself, but a first word on an added alternative places it.
    refit = ~known & (replaced[:, None] | touching(unseen & ~still_unseen))
    opinions = filled(np.where(said, stated, followed), known, refit)

    # Under advice, only a first judgement of an added alternative is the expert's own.
    own = ~advised[:, None] | (touching(unseen) & ~asked)
    free = np.where((said | refit) & own, opinions, free)
    free = filled(free, known, refit & own & ~replaced[:, None])
    free[touching(still_unseen)] = 0.5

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
        unseen=still_unseen[rows],
        advised=advised[rows],
        answered=answered[rows],
        held=held[rows],
        notes=notes,
    )


def _carried(
    previous: RoundResult | None, given: RoundInput, was: Ints
) -> tuple[Floats, Bools, Floats, Bools, Floats]:
    """The last round's opinions, given, free, unseen and advice, for this round's rows and pairs.

    A latecomer's row holds nothing of meaning, and their answer replaces it.
    """
    m, n = len(was), len(given.alternatives)
    shape = m, n * (n - 1) // 2
    nothing = np.broadcast_to(np.nan, shape)
    unseen = np.zeros((m, n), bool)
    if previous is None:
        equal = np.broadcast_to(0.5, shape)
        return equal, np.zeros(shape, bool), equal, unseen, nothing
    old, new = previous.alternatives, given.alternatives
    opinions, free = (carry(v[was], old, new) for v in (previous.opinions, previous.free))
    known, unseen = previous.given[was], previous.unseen[was]
    if old != new:
        known = ~np.isnan(carry(np.where(known, 0.5, np.nan), old, new))
        opinions = filled(opinions, known, np.isnan(opinions))
        columns = [old.index(label) if label in old else -1 for label in new]
        unseen = unseen[:, columns] | (np.array(columns) < 0)
    unseen[was < 0] = False
    if given.fresh_look:
        return opinions, known, free, unseen, nothing
    advice = carry(previous.advice.values[was], old, new)
    advice[was < 0] = np.nan
    return opinions, known, free, unseen, advice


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
