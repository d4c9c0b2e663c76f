"""How a simulated expert answers. These are assumptions about people, not findings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from decisions.method.answers import renamed
from decisions.method.panel import Answer
from decisions.simulation.sight import Matrix, Sight

# Preferences by pair of alternatives, each pair in the order of `Sight.alternatives`.
Pairs = dict[tuple[str, str], float]


@dataclass
class Expert:
    name: str
    options: tuple[str, ...]
    """The alternatives that `first` speaks of."""
    first: Answer
    behaviour: str = "follower"
    """A key of `BEHAVIOURS`."""
    trust: Mapping[str, float] = field(default_factory=dict)
    """By colleague's name."""
    seed: int = 0
    share: float = 0.8
    """How much of the advice they take, when they take it."""
    noise: float = 0.05
    """The standard deviation of their hand on each pair that they set."""
    openness: float = 0.25
    """How far being advised, and seeing the group's opinion, shift what they really think."""
    persuaded: str | None = None
    """For a scripted drill: the alternative that a focus round's reasons win them over to."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    """What they write, by kind of round."""
    conviction: Pairs = field(default_factory=dict, repr=False)
    """Their memory of their own first opinion."""

    def answer(self, sight: Sight) -> Answer | None:
        """Their answer to an open round, in the panel file's form. None is absence."""
        if sight.opinion is None:
            return self._with_reason(self._first_answer(sight), "first")
        behaviour = BEHAVIOURS[self.behaviour]
        if behaviour is None:
            return None
        own = _pairs(sight, sight.opinion)
        self.conviction = own | self.conviction
        chance = Random(f"{self.seed} {self.name} {sight.number}")
        act = behaviour if sight.kind == "revision" else _judge_again
        changes = act(self, sight, own, chance)
        rows = [[a, b, min(1.0, max(0.0, value))] for (a, b), value in changes.items()]
        return self._with_reason({"pairs": rows} if rows else {"hold": True}, sight.kind)

    def _first_answer(self, sight: Sight) -> Answer:
        offered = sight.alternatives
        if set(self.options) <= set(offered):
            return self.first
        # The moderator has renamed or withdrawn an alternative since the cast was made.
        if len(offered) == len(self.options):
            return renamed(self.first, dict(zip(self.options, offered, strict=True)))
        return renamed(self.first, {name: name for name in offered})

    def _with_reason(self, answer: Answer, kind: str) -> Answer:
        return answer | {"reason": self.reasons[kind]} if kind in self.reasons else answer


def _pairs(sight: Sight, matrix: Matrix) -> Pairs:
    """An alternative added since the last round has no figures yet, and counts as equal."""
    return {
        (a, b): 0.5 if (value := matrix[i][j]) is None else value
        for (i, a), (j, b) in combinations(enumerate(sight.alternatives), 2)
    }


def _advice(sight: Sight, own: Pairs) -> Pairs:
    return dict(((a, b), p) if (a, b) in own else ((b, a), 1 - p) for a, b, p in sight.advice)


def _shown(sight: Sight, own: Pairs, *matrices: Matrix | None) -> Pairs:
    """The first of `matrices` that the seat is shown."""
    return next((_pairs(sight, matrix) for matrix in matrices if matrix), own)


def _follow(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    return {
        pair: own[pair] + expert.share * (advised - own[pair]) + chance.gauss(0, expert.noise)
        for pair, advised in _advice(sight, own).items()
    }


def _hold(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    return {}


def _drift(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    """Jump by an erratic step on every pair, away from the group."""
    group = _shown(sight, own, sight.group)
    return {
        pair: value + chance.uniform(0.05, 0.35) * (1 if value > group[pair] else -1)
        for pair, value in own.items()
    }


def _sink(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    """Put the leader under everything else, and look co-operative on the other pairs."""
    changes = _follow(expert, sight, own, chance)
    for pair, value in own.items():
        if sight.leader in pair:
            low = chance.uniform(0, 0.2)
            changes[pair] = min(value, low) if sight.leader == pair[0] else max(value, 1 - low)
    return changes


def _cover(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    """Take all the advice, then go on towards their cluster on every pair."""
    centre = _shown(sight, own, sight.cluster, sight.group)
    advice = _advice(sight, own)
    changes = {}
    for pair, value in (own | advice).items():
        rest = centre[pair] - value
        undoes_advice = rest * (value - own[pair]) < 0
        changes[pair] = value if undoes_advice else value + expert.share * rest
    return changes


def _judge_again(expert: Expert, sight: Sight, own: Pairs, chance: Random) -> Pairs:
    """Answer a round that brings no advice: the focus pairs, or else the whole question."""
    asked = [(a, b) if (a, b) in own else (b, a) for a, b in sight.focus] or list(own)
    group = _shown(sight, own, sight.group)
    changes = {}
    for pair in asked:
        view = expert.conviction[pair]
        if expert.persuaded in pair and sight.kind == "focus":
            firmly = chance.uniform(0.65, 0.85)
            view = max(view, firmly) if expert.persuaded == pair[0] else min(view, 1 - firmly)
        elif expert.behaviour not in STUBBORN:
            view += expert.openness * (own[pair] - view)
            view += expert.openness * (group[pair] - view) + chance.gauss(0, expert.noise)
        changes[pair] = view
    return changes


# What each does in a revision round. None gives a first answer and is never heard from again.
BEHAVIOURS: dict[str, Callable[[Expert, Sight, Pairs, Random], Pairs] | None] = {
    "follower": _follow,
    "holder": _hold,
    "drifter": _drift,
    "sinker": _sink,
    "altruist": _cover,
    "absentee": None,
    "bloc-holds": _hold,
    "bloc-silent": None,
    "bloc-distrusts": _hold,
}
BLOCS = tuple(name for name in BEHAVIOURS if name.startswith("bloc"))
# Neither reasons nor the group's opinion change what these think.
STUBBORN = ("holder", "sinker", *BLOCS)
