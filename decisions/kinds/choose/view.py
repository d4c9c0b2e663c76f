"""What a question of choosing shows to the room, to each seat and to the console."""

from collections.abc import Collection
from functools import cached_property
from typing import cast

import numpy as np

from decisions.contracts.choose.analysis import RoundSummary
from decisions.contracts.choose.answer import ChooseAnswer
from decisions.contracts.choose.view import (
    ChooseAsking,
    ChooseConsole,
    ChooseResult,
    ChooseSeat,
    ChooseSeats,
    ChooseStanding,
    Judging,
    Matrix,
    Position,
    SomeExperts,
)
from decisions.kinds.choose.positions import Positions
from decisions.kinds.choose.results import named
from decisions.kinds.kind import View
from decisions.kinds.parts import Asked, Json, NameOf, Stored
from decisions.method import criteria, words
from decisions.method.analysis import findings_json, overview_json, summary_json
from decisions.method.answers import PAIR_LISTS, tiers
from decisions.method.judgement import group_opinion
from decisions.method.notes import worded
from decisions.method.opinions import contradictions
from decisions.method.result import RoundResult
from decisions.method.settings import Settings
from decisions.method.withdrawing import on_offer
from decisions.privacy import groups_to_show, too_few
from decisions.privacy.few import SMALLEST_SHOWN
from decisions.words.wording import in_a_sentence

_NO_OPINION = Position(opinion=None, cluster=None, advice=[], standing=None, ratings=None)
_NAMED = 8


class ChooseView(View):
    def __init__(self, asked: Asked, waived: Collection[str], excused: bool):
        self.asked, self.waived, self.excused = asked, waived, excused
        self.settings = Settings.stored(asked.settings)
        self.open, self.names = asked.open, asked.options.names
        self.offered = {option.key: option.name for option in asked.options.offered}
        self.late = [option for option in asked.options.offered if option.added]
        self.latest: RoundResult | None = asked.result.whole if asked.result else None

    @cached_property
    def positions(self) -> Positions | None:
        return Positions(self.asked, self.latest, self.waived) if self.latest else None

    @cached_property
    def summary(self) -> RoundSummary:
        assert self.latest
        return summary_json(named(self.latest, self.names))

    @cached_property
    def focus(self) -> list[list[str]]:
        asking = self.asked.round
        if not (self.latest and self.open and asking and asking.kind in ("focus", "revision")):
            return []
        keys = self.latest.alternatives
        pairs = [(keys[a], keys[b]) for a, b in self.latest.outcome.focus]
        return [[self.names[a], self.names[b]] for a, b in pairs if {a, b} <= self.offered.keys()]

    def result(self) -> ChooseResult:
        assert self.latest
        result = named(self.latest, self.names)
        summary, sizes = self.summary, np.bincount(result.clustering.labels)
        shown = groups_to_show(result.group_sizes)
        groups = {name: each for name, each in summary["groups"].items() if name in shown}
        return {
            **findings_json(result),
            "headline": words.headline(summary, in_a_sentence),
            "explanation": words.explanation(summary, in_a_sentence),
            "what_next": words.what_next(summary, in_a_sentence),
            "winners": result.settings.winners,
            "by_heads": result.settings.by_heads,
            "groups": groups,
            "differing": words.differing(groups, in_a_sentence),
            "criteria": criteria.for_the_room(result, SMALLEST_SHOWN),
            "experts": len(result.experts),
            "consensus": result.consensus.group,
            "consensus_if_followed": result.advice.group_if_followed,
            "group_threshold": result.settings.group_threshold,
            "cluster_threshold": result.settings.cluster_threshold,
            "backing_threshold": result.settings.backing_threshold,
            "camps": sorted((size for size in sizes.tolist() if not too_few(size)), reverse=True),
        }

    def round(self, *, with_result: bool) -> ChooseAsking:
        settings = self.settings
        judging: Judging = {
            "by_heads": settings.by_heads,
            "refusal_threshold": settings.refusal_threshold,
            "altruism": settings.altruism,
            "recovery": settings.recovery,
            "penalties": settings.penalties and not self.excused,
        }
        return {
            "focus": self.focus if with_result else [],
            "criteria": list(settings.criteria),
            "scale": list(settings.scale),
            "winners": settings.winners,
            "judging": judging,
        }

    def seats(self, *, with_result: bool) -> ChooseSeats:
        if not (with_result and self.positions):
            return {"group": None}
        return {"group": cast(Matrix, self.positions.matrix(group_opinion(self.positions.result)))}

    def console(self, name_of: NameOf) -> ChooseConsole:
        if self.latest is None:
            nobody = SomeExperts(count=0, names=[])
            return {
                "flagged": 0,
                "advised": nobody,
                "to_advise": nobody,
                "notes": [],
                "groups": {},
                "differing": [],
                "criteria": None,
            }
        experts = self.latest.experts

        def some(which: np.ndarray) -> SomeExperts:
            rows = np.flatnonzero(which)
            return {"count": len(rows), "names": [name_of(experts[row]) for row in rows[:_NAMED]]}

        return {
            "advised": some(self.latest.conduct.asked > 0),
            "to_advise": some((~np.isnan(self.latest.advice.values)).sum(axis=1)),
            "flagged": int(self.latest.conduct.flags.any(axis=1).sum()),
            "notes": [worded(note, name_of) for note in self.latest.notes],
            "groups": self.summary["groups"],
            "differing": words.differing(self.summary["groups"], in_a_sentence),
            "criteria": self.summary["criteria"],
        }

    def firmness(self, insight: Json) -> tuple[list[str], bool]:
        from decisions.method.insight import sentences

        assert self.latest
        said = sentences(insight, overview_json(named(self.latest, self.names)), in_a_sentence)
        return said, bool(insight["stability"]["unlikely_to_help"])

    def standing(self, seat_id: str) -> ChooseStanding | None:
        if self.positions is None or (row := self.positions.row.get(seat_id)) is None:
            return None
        result = self.positions.result
        return {
            "standing": result.standing[row].item(),
            "weight": result.weights[row].item(),
            "cluster": result.clustering.labels[row].item() + 1,
            "consensus": result.consensus.experts[row].item(),
        }

    def seat(self, seat_id: str, stored: Stored | None) -> ChooseSeat:
        positions = self.positions
        row = positions.row.get(seat_id) if positions else None
        own = cast(Position, positions.of(row)) if positions and row is not None else _NO_OPINION
        # An answer that was only about withdrawn options is asked for again.
        answer = (on_offer(stored.answer, self.offered, self.settings) or None) if stored else None
        unjudged = self._unjudged(row, stored) if self.late else []
        step = task = self._task(own)
        if unjudged and (answer or task == "review"):
            step = "new"
        elif answer:
            step = "answered"
        return {
            "step": step,
            "task": task,
            "answer": cast("ChooseAnswer | None", answer),
            "contradictions": self._contradictions(answer) if answer else [],
            "unjudged": unjudged,
            **own,
        }

    def _task(self, own: Position) -> str:
        """The step of a seat that has not answered, to which changing an answer goes back."""
        if own is _NO_OPINION:
            return "first"
        revising = self.asked.round and self.asked.round.kind == "revision"
        if revising and own["advice"]:
            return "advice"
        if self.focus and self.latest and not too_few(len(self.latest.experts)):
            return "focus"
        return "no-advice" if revising else "review"

    def _contradictions(self, answer: Json) -> list[tuple[str, str]]:
        """Only a loop of pairs can contradict itself, and only an open round can mend it."""
        pairs = answer.get("pairs") or answer.get("ratios") or ()
        options = {option for pair in pairs for option in pair[:2]}
        if len(pairs) < max(3, len(options)) or not self.open:
            return []
        return contradictions(answer, list(self.offered.values()))

    def _unjudged(self, row: int | None, stored: Stored | None) -> list[str]:
        """Options that were added after this expert gave their view."""
        if (row is None and stored is None) or (stored and "abstain" in stored.answer):
            return []
        judged = self.positions.judged if self.positions and row is not None else {}
        keys = {key: key for key in self.offered}
        answer = on_offer(stored.answer, keys, self.settings) if stored else {}
        return [
            option.name
            for option in self.late
            if not (option.key in judged and judged[option.key][row])
            and not (stored and _covers(answer, option.key, stored.revision > option.added))
        ]


def _covers(answer: Json, key: str, given_since: bool) -> bool:
    if any(key in pair[:2] for form in PAIR_LISTS for pair in answer.get(form, ())):
        return True
    if "ranking" in answer:
        ranked = any(key in place for place in tiers(answer["ranking"]))
        return ranked or (key in answer["among"] if "among" in answer else given_since)
    # Ratings name in `among` an option that could not be judged on any criterion.
    if "criteria" in answer and key in answer.get("among", ()):
        return True
    return any(
        key in each for each in (answer.get("scores", ()), *answer.get("criteria", {}).values())
    )
