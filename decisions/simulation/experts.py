"""How a simulated expert answers. These are assumptions about people, not findings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random

from decisions.method.answers import renamed
from decisions.method.panel import Answer
from decisions.simulation import phone
from decisions.simulation.outlook import Outlook, point
from decisions.simulation.sight import Matrix, Pairs, RatingSight, Sight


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
    """How much of the advice they mean to take, when they take it."""
    noise: float = 0.05
    """The standard deviation of their hand on each pair that they set."""
    openness: float = 0.25
    """How far being advised, and seeing the group's opinion, shift what they really think."""
    outlook: Outlook = field(default_factory=Outlook)
    """For whatever `first` does not speak of."""
    group: str = ""
    suggestion: str = ""
    """What they put forward when the room is asked for options."""
    persuaded: str | None = None
    """For a script: the alternative that the reasons win them over to, once it is disputed."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    """What they write on the question of `first`, by kind of round."""
    about: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The option that each of those reasons is for or against."""
    comments: Mapping[str, str] = field(default_factory=dict)
    """What they write beside a rating, by item."""
    objections: Mapping[str, str] = field(default_factory=dict)
    """On safety, by option."""
    conviction: Pairs = field(default_factory=dict, repr=False)
    """Their memory of their own first opinion on this question."""

    def afresh(self) -> "Expert":
        """A copy who remembers no question."""
        return replace(self, conviction={})

    def answer(self, sight: Sight | RatingSight) -> Answer | None:
        """Their answer to an open round, in the panel file's form. None is absence."""
        if isinstance(sight, RatingSight):
            return self._rate(sight)
        if sight.opinion is None:
            return self._first_answer(sight) | self._reason(sight, "first")
        behaviour = BEHAVIOURS[self.behaviour]
        if behaviour is None:
            return None
        chance = Random(f"{self.seed} {self.name} {sight.number}")
        answer = (_by_heads if sight.by_heads else _by_scores)(self, behaviour, sight, chance)
        return answer | self._on_added(sight) | self._reason(sight, sight.kind)

    def _prepared(self, offered: Sequence[str]) -> dict[str, str]:
        """What each of their `options` is now called. Empty if this is another question."""
        kept = {name: name for name in self.options if name in offered}
        if len(kept) < min(2, len(self.options)):
            return {}
        gone, new = ([n for n in names if n not in kept] for names in (self.options, offered))
        return kept | dict(zip(gone, new, strict=True)) if len(gone) == len(new) else kept

    def _first_answer(self, sight: Sight) -> Answer:
        offered, names, outlook = (
            sight.alternatives,
            self._prepared(sight.alternatives),
            self.outlook,
        )
        # Whoever has views of their own can give them in any form, and on further options.
        outgrown = self.options[0] in outlook.known and (
            sight.criteria or len(offered) > len(names)
        )
        if not outgrown and "ratings" not in self.first and (first := renamed(self.first, names)):
            return first
        if not sight.criteria:
            return {"ranking": sorted(offered, key=outlook.view, reverse=True)}
        ratings = {
            name: {each: point(outlook.view_on(name, each), sight.scale) for each in offered}
            for name in sight.criteria
        }
        return {"criteria": ratings, "scale": list(sight.scale)}

    def _on_added(self, sight: Sight) -> Answer:
        """Each added option, set against one that they have judged."""
        view = self.outlook.view
        judged = [name for name in sight.alternatives if name not in sight.unjudged]
        other = (judged or sight.alternatives)[0]
        rows = [
            [name, other, phone.tapped(0.5 + (view(name) - view(other)) / 2)]
            for name in sight.unjudged
            if name != other
        ]
        return {"new": rows} if rows else {}

    def _reason(self, sight: Sight, kind: str) -> Answer:
        if kind not in self.reasons or not (names := self._prepared(sight.alternatives)):
            return {}
        about = {side: names.get(option) for side, option in self.about.get(kind, {}).items()}
        if None in about.values():
            return {}
        return {"reason": self.reasons[kind]} | ({"about": about} if about else {})

    def _rate(self, sight: RatingSight) -> Answer | None:
        """Rate what is asked. An open mind moves towards the last round's median."""
        if sight.last and BEHAVIOURS[self.behaviour] is None:
            return None
        filed = self.first.get("ratings")
        was = {now: then for then, now in self._prepared(sight.items).items() if filed}
        ratings: dict[str, int | None] = {}
        for item in sight.asked:
            if (last := sight.last.get(item)) is not None:
                pull = self.openness * (self.behaviour not in STUBBORN)
                ratings[item] = round(last + pull * (sight.medians.get(item, last) - last))
            elif not filed or item not in was:
                ratings[item] = point(self.outlook.view(item), sight.scale)
            elif was[item] in filed:
                ratings[item] = filed[was[item]]
        comments = {item: text for item, text in self.comments.items() if item in ratings}
        if not ratings:
            return None
        return {"ratings": ratings} | ({"comments": comments} if comments else {})


# The error of the hand on one pair.
Slip = Callable[[], float]
# The pairs that someone sets in a revision round, from their own opinion.
Behaviour = Callable[[Expert, Sight, Pairs, Random, Slip], Pairs]


def _by_scores(expert: Expert, behaviour: Behaviour, sight: Sight, chance: Random) -> Answer:
    """A round either advises or asks, and any value can be set."""
    own = dict.fromkeys(combinations(sight.alternatives, 2), 0.5) | sight.pairs(sight.opinion)
    expert.conviction = own | expert.conviction
    act = behaviour if sight.kind == "revision" else _judge_again
    return _with_pairs({}, act(expert, sight, own, chance, lambda: chance.gauss(0, expert.noise)))


def _by_heads(expert: Expert, behaviour: Behaviour, sight: Sight, chance: Random) -> Answer:
    """One round does both. They make up their mind, and then find the taps that say it."""

    def slip() -> float:
        return chance.gauss(0, expert.noise)

    own = sight.pairs(sight.opinion)
    expert.conviction = own | expert.conviction
    answer: Answer = {}
    changes: Pairs = {}
    if sight.kind == "revision" and behaviour is _cover:
        answer, changes = phone.further(sight, own)
    elif sight.kind == "revision":
        meant = behaviour(expert, sight, own, chance, _steady)
        answer, changes = phone.nearest_offer(sight, own, meant, slip)
    if sight.focus or sight.kind != "revision":
        for pair, view in _judge_again(expert, sight, own, chance, _steady).items():
            said = changes.get(pair, own.get(pair, 0.5))
            if phone.tapped(view) != phone.tapped(own.get(pair, 0.5)):
                changes[pair] = phone.tapped(view, slip())
            elif phone.side(view) != phone.side(said):
                del changes[pair]
    return _with_pairs(answer, changes)


def _steady() -> float:
    return 0.0


def _with_pairs(answer: Answer, changes: Pairs) -> Answer:
    rows = [[a, b, min(1.0, max(0.0, value))] for (a, b), value in changes.items()]
    return answer | {"pairs": rows} if rows else answer or {"hold": True}


def _shown(sight: Sight, own: Pairs, *matrices: Matrix | None) -> Pairs:
    """The first of `matrices` that the seat is shown."""
    return own | next((sight.pairs(matrix) for matrix in matrices if matrix), {})


def _follow(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    return {
        pair: own[pair] + expert.share * (advised - own[pair]) + slip()
        for pair, advised in sight.advised().items()
    }


def _hold(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    return {}


def _drift(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    """Jump by an erratic step on every pair, away from the group."""
    group = _shown(sight, own, sight.group)
    return {
        pair: value + chance.uniform(0.05, 0.35) * (1 if value > group[pair] else -1)
        for pair, value in own.items()
    }


def _sink(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    """Put the leader under everything else, and look co-operative on the other pairs."""
    changes = _follow(expert, sight, own, chance, slip)
    for pair, value in own.items():
        if sight.leader in pair:
            low = chance.uniform(0, 0.2)
            changes[pair] = min(value, low) if sight.leader == pair[0] else max(value, 1 - low)
    return changes


def _cover(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    """Take all the advice, then go on towards their cluster on every pair."""
    centre = _shown(sight, own, sight.cluster, sight.group)
    changes = {}
    for pair, value in (own | sight.advised()).items():
        rest = centre[pair] - value
        undoes_advice = rest * (value - own[pair]) < 0
        changes[pair] = value if undoes_advice else value + expert.share * rest
    return changes


def _judge_again(expert: Expert, sight: Sight, own: Pairs, chance: Random, slip: Slip) -> Pairs:
    """What they now think of the disputed pairs, or else of the whole question."""
    asked = [sight.in_order(a, b) for a, b in sight.focus] or list(own)
    group = _shown(sight, own, sight.group)
    changes = {}
    for pair in asked:
        view = expert.conviction.get(pair, 0.5)
        if expert.persuaded in pair and sight.focus:
            firmly = chance.uniform(0.65, 0.85)
            view = max(view, firmly) if expert.persuaded == pair[0] else min(view, 1 - firmly)
        elif expert.behaviour not in STUBBORN:
            view += expert.openness * (own.get(pair, view) - view)
            view += expert.openness * (group.get(pair, view) - view) + slip()
        changes[pair] = view
    return changes


# What each does in a revision round. None gives a first answer and is never heard from again.
BEHAVIOURS: dict[str, Behaviour | None] = {
    "follower": _follow,
    "holder": _hold,
    "drifter": _drift,
    "sinker": _sink,
    "altruist": _cover,
    "absentee": None,
    "bloc-holds": _hold,
    "bloc-silent": None,
    "bloc-distrusts": _hold,
    "bloc-hides": _follow,
}
BLOCS = tuple(name for name in BEHAVIOURS if name.startswith("bloc"))
# Neither reasons nor the group's opinion change what these think.
STUBBORN = ("holder", "sinker", *BLOCS)
