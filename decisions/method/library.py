"""The whole method for a researcher's arrays, with no file, database or server."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from decisions import words
from decisions.method import limits, variants
from decisions.method.analysis import analysis_json, findings_json, summary_json
from decisions.method.answers import check_answer
from decisions.method.errors import InputError, place
from decisions.method.insight import diagnostics_json, insight_json
from decisions.method.panel import Answer, Panel, RoundInput, Statement
from decisions.method.result import Floats, RoundResult
from decisions.method.rounds import play
from decisions.method.settings import Settings
from decisions.method.words import headline

_SHAPES = {
    "ranks": "(experts, alternatives)",
    "scores": "(experts, alternatives)",
    "preferences": "(experts, alternatives, alternatives)",
}
_MISCOUNTED = {
    "experts": words.later("there must be %(least)s to %(most)s experts, not %(count)s"),
    "alternatives": words.later("there must be %(least)s to %(most)s alternatives, not %(count)s"),
}


@dataclass(frozen=True, repr=False)
class Analysis:
    panel: Panel
    rounds: tuple[RoundResult, ...]

    @classmethod
    def of(cls, panel: Panel) -> "Analysis":
        """For a panel read from a file."""
        return cls(panel, tuple(play(panel)))

    @property
    def latest(self) -> RoundResult:
        return self.rounds[-1]

    @property
    def leader(self) -> str | None:
        leader = self.latest.outcome.leader
        return None if leader is None else self.latest.alternatives[leader]

    @property
    def leaders(self) -> list[str]:
        """The first `winners` of the ranking."""
        return findings_json(self.latest)["leaders"]

    @property
    def headline(self) -> str:
        return headline(summary_json(self.latest))

    def insight(self) -> dict[str, Any]:
        """How firm the latest result is."""
        return insight_json(self.rounds, self.panel.rounds[-1].trust)

    def diagnostics(self) -> dict[str, Any]:
        return diagnostics_json(self.panel)

    def as_json(self) -> dict[str, Any]:
        """What `lsgdm analyse --json` prints."""
        return analysis_json(self.rounds, self.panel.notes, self.insight())

    def __repr__(self) -> str:
        return f"<Analysis of round {self.latest.number}: {self.headline}>"


def analyse(
    *,
    ranks: ArrayLike | None = None,
    scores: ArrayLike | None = None,
    preferences: ArrayLike | None = None,
    scale: Sequence[float] | None = None,
    later: Sequence[ArrayLike] = (),
    trust: ArrayLike | None = None,
    alternatives: Sequence[str] | None = None,
    experts: Sequence[str] | None = None,
    **settings: Any,
) -> Analysis:
    """Play the method on one of `ranks` (m, n), `scores` (m, n) or `preferences` (m, n, n).

    The lowest rank is best, and so is the highest score on `scale`. `later` holds further rounds in
    the same form. `trust` is (m, m), and its rows give trust. NaN is whatever was not said, and an
    expert who says nothing is absent from that round. Other keywords are the meeting's settings.
    """
    forms = {"ranks": ranks, "scores": scores, "preferences": preferences}
    given = {form: values for form, values in forms.items() if values is not None}
    if len(given) != 1:
        raise InputError("give exactly one of ranks, scores and preferences")
    [(form, values)] = given.items()
    if (form == "scores") != (scale is not None):
        raise InputError("scores need a scale, such as scale=(0, 10), and nothing else takes one")
    first = _array(values, form)
    if first.ndim != 2 + (form == "preferences") or len(set(first.shape[1:])) != 1:
        raise _misshapen(form, _SHAPES[form], first)
    people = _names(experts, first.shape[0], "experts", "e", range(1, limits.EXPERTS + 1))
    options = _names(
        alternatives, first.shape[1], "alternatives", "A", range(2, limits.ALTERNATIVES + 1)
    )
    rules = Settings().changed(variants.load(settings))
    statements = () if trust is None else _statements(trust, people)
    ends = None if scale is None else _array(scale, "scale", (2,)).tolist()

    rounds = []
    for number, each in enumerate((first, *later), 1):
        answers = {}
        with place(words.later("round %(number)s", number=number)):
            rows = _array(each, form, first.shape)
        for expert, row in zip(people, rows, strict=True):
            try:
                if answer := _answer(form, row, options, ends):
                    answers[expert] = check_answer(answer, options, first=False)
            except InputError as error:
                error.at(
                    words.later(
                        "round %(number)s, expert %(name)s", number=number, name=words.shown(expert)
                    )
                )
                raise
        rounds.append(RoundInput(options, answers, rules, statements))
    return Analysis.of(Panel("", tuple(rounds)))


def _array(values: ArrayLike, field: str, shape: tuple[int, ...] | None = None) -> Floats:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "%(field)s must hold only numbers, in rows of equal length", field=field
        ) from None
    if shape is not None and array.shape != shape:
        raise _misshapen(field, str(shape), array)
    if np.isinf(array).any():
        raise InputError(
            "%(field)s has an infinite value at %(index)s",
            field=field,
            index=str(np.argwhere(np.isinf(array))[0]),
        )
    return array


def _misshapen(field: str, wanted: str, array: Floats) -> InputError:
    return InputError(
        "%(field)s must have the shape %(wanted)s, not %(shape)s",
        field=field,
        wanted=wanted,
        shape=str(array.shape),
    )


def _names(
    given: Sequence[str] | None, count: int, field: str, prefix: str, allowed: range
) -> tuple[str, ...]:
    if count not in allowed:
        raise InputError(_MISCOUNTED[field].text, least=allowed[0], most=allowed[-1], count=count)
    if given is None:
        return tuple(f"{prefix}{number + 1}" for number in range(count))
    names = tuple(map(str, given))
    if not len(names) == len(set(names)) == count:
        raise InputError(
            "%(field)s must be %(count)s different names, to match the array",
            field=field,
            count=count,
        )
    return names


def _statements(trust: ArrayLike, experts: tuple[str, ...]) -> list[Statement]:
    matrix = _array(trust, "trust", (len(experts), len(experts)))
    stated = ~np.isnan(matrix)
    np.fill_diagonal(stated, False)
    if stated.sum() > limits.TRUST_STATEMENTS:
        raise InputError(
            "trust has over %(limit)s statements; mark the unstated NaN",
            limit=limits.TRUST_STATEMENTS,
        )
    statements = [(experts[a], experts[b], float(matrix[a, b])) for a, b in np.argwhere(stated)]
    for a, b, value in statements:
        if not 0 <= value <= 1:
            raise InputError(
                "the trust of %(a)s in %(b)s is %(value)g, not from 0 to 1",
                a=words.shown(a),
                b=words.shown(b),
                value=value,
            )
    return statements


def _answer(form: str, row: Floats, names: tuple[str, ...], scale: list[float] | None) -> Answer:
    """One expert's part of an array as the panel file writes it; empty if they said nothing."""
    said = ~np.isnan(row)
    if form == "preferences":
        np.fill_diagonal(said, False)
    if not said.any():
        return {}
    if form == "preferences":
        return {"pairs": [[names[i], names[j], row[i, j]] for i, j in np.argwhere(said)]}
    values = {names[i]: float(row[i]) for i in np.flatnonzero(said)}
    if form == "scores":
        return {"scores": values, "scale": scale}
    best_first = sorted(values, key=values.__getitem__)
    return {"ranking": [list(tied) for _, tied in groupby(best_first, values.__getitem__)]}
