"""Whole rooms of simulated experts: generated, or with the opinions of a real panel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from decisions.method.answers import renamed
from decisions.method.errors import InputError
from decisions.method.opinions import scores
from decisions.method.ordering import rank
from decisions.method.panel import Answer, Panel, RoundInput
from decisions.method.result import Floats, Ints, RoundResult
from decisions.method.rounds import play_round
from decisions.method.settings import Settings
from decisions.simulation.experts import BEHAVIOURS, BLOCS, Expert
from decisions.simulation.outlook import CAMP_ERROR, PERSONAL_ERROR, Outlook
from decisions.words import listed, shown

SHAPES = ("camps", "divided", "random")
# Shares of the panel, beside the followers, in a room where people are merely people.
EVERYDAY = {"holder": 0.07, "drifter": 0.03, "sinker": 0.03, "altruist": 0.1, "absentee": 0.07}

# What the first few put forward when asked for options. Two are alike, for the moderator to merge.
SUGGESTIONS = (
    "Act at once (simulated)",
    "Wait and watch (simulated)",
    "Ask for outside help (simulated)",
    "Try it on a small scale (simulated)",
    "Just wait and watch (simulated)",
)
COLLEAGUES_NAMED = 4
BLOC_NAMES = 20


@dataclass(frozen=True)
class Cast:
    options: tuple[str, ...]
    experts: tuple[Expert, ...]
    best: str | None = None
    """The option that really is best, where there is one."""
    bloc_choice: str | None = None

    @property
    def first_answers(self) -> dict[str, Answer]:
        return {expert.name: expert.first for expert in self.experts}

    def fresh_experts(self) -> list[Expert]:
        """Copies who remember no meeting, so that one cast can sit through many."""
        return [expert.afresh() for expert in self.experts]


def simulated_name(position: int) -> str:
    return f"Simulated expert {position + 1}"


def generate(
    experts: int,
    options: int | Sequence[str],
    *,
    seed: int = 0,
    shape: str = "camps",
    mix: Mapping[str, float] | None = None,
) -> Cast:
    """A room of camps whose members mostly trust each other. Half rank and half give scores.

    `camps` has a best option, and one to three camps that each misjudge the options in their own
    way. `divided` has two equal camps with opposite views. In `random` nobody knows anything.
    `mix` gives the share of each behaviour; the rest are followers.
    """
    if isinstance(options, int):
        options = [f"Option {number + 1}" for number in range(options)]
    names, n = tuple(options), len(options)
    chance = np.random.default_rng([seed, 0])
    second = 0.8 - chance.uniform(0.05, 0.25)
    merit = chance.permutation([0.8, second, *chance.uniform(0.2, second, n - 2)])
    camps = np.arange(experts) % (2 if shape == "divided" else chance.integers(1, 4))
    views = chance.normal(0, PERSONAL_ERROR, (experts, n))
    if shape == "camps":
        views += merit + chance.normal(0, CAMP_ERROR, (3, n))[camps]
    elif shape == "divided":
        views += np.stack([merit, 1 - merit])[camps]
    else:
        views = chance.random((experts, n))
    ranks = chance.random(experts) < 0.5
    firsts = [_first_answer(names, *each) for each in zip(views, ranks, strict=True)]
    outlooks = [
        Outlook(seed, shape, camp, at, dict(zip(names, view, strict=True)))
        for at, (camp, view) in enumerate(zip(camps.tolist(), views.tolist(), strict=True))
    ]
    people = _people(names, firsts, _camp_trust(camps, chance), outlooks, seed, mix or {})
    cast = _colluding(people, seed, Settings())
    return replace(cast, best=names[int(merit.argmax())]) if shape == "camps" else cast


def from_panel(
    panel: Panel,
    *,
    seed: int = 0,
    mix: Mapping[str, float] | None = None,
    options: Sequence[str] | None = None,
    experts: int | None = None,
) -> Cast:
    """The panel's first answers and trust, given to experts who behave as `mix` says.

    `options` are a meeting's alternatives, matched to the panel's by name or else by position.
    `experts` draws that many at random, and repeats answers only once all have been used.
    """
    given = panel.rounds[0]
    names = given.alternatives
    people = [name for name, answer in given.answers.items() if not answer.get("abstain")]
    if not people:
        raise InputError("nobody gives an opinion in the file's first round")
    if experts is not None and experts != len(people):
        order = np.random.default_rng([seed, 2]).permutation(len(people))
        people = [people[at] for at in np.resize(order, experts)]
    firsts = [given.answers[name] for name in people]
    if options is not None and set(options) != set(names):
        if len(options) != len(names):
            raise InputError(
                "the file has %(count)s alternatives, but the meeting has %(offered)s",
                count=len(names),
                offered=len(options),
            )
        called = dict(zip(names, options, strict=True))
        firsts = [_renamed(first, called) for first in firsts]
    position = {name: at for at, name in enumerate(people)}
    trust: list[dict[int, float]] = [{} for _ in people]
    for source, target, value in given.trust:
        if source in position and target in position and source != target:
            trust[position[source]][position[target]] = value
    outlooks = [Outlook(seed, person=at) for at in range(len(people))]
    seated = _people(tuple(options or names), firsts, trust, outlooks, seed, mix or {})
    for expert, name in zip(seated, people, strict=True):
        expert.group = given.groups.get(name, "")
    if any("ratings" in first for first in firsts):
        return Cast(seated[0].options, tuple(seated))
    return _colluding(seated, seed, given.settings)


def _renamed(first: Answer, called: Mapping[str, str]) -> Answer:
    if "ratings" in first:
        return {"ratings": {called[item]: rating for item, rating in first["ratings"].items()}}
    return renamed(first, called)


def check_mix(mix: Mapping[str, float]) -> None:
    for behaviour, share in mix.items():
        if behaviour not in BEHAVIOURS:
            raise InputError(
                "there is no behaviour %(name)s; there are %(known)s",
                name=shown(behaviour),
                known=listed(BEHAVIOURS, most=len(BEHAVIOURS)),
            )
        if not 0 <= share <= 1:
            raise InputError(
                "the share of %(name)s must be from 0 to 1, not %(share)g",
                name=behaviour,
                share=share,
            )
    if sum(mix.values()) > 1 + 1e-9:
        raise InputError(
            "the behaviours' shares add up to %(total)g, which is over 1", total=sum(mix.values())
        )
    if sum(mix.get(bloc, 0) for bloc in BLOCS) > 0.5:
        raise InputError("a bloc is a minority: its share must be at most 0.5")


def _first_answer(names: tuple[str, ...], view: Floats, ranks: bool) -> Answer:
    if ranks:
        return {"ranking": [names[at] for at in np.argsort(-view)]}
    marks = np.clip(10 * view, 0, 10).round(1).tolist()
    return {"scores": dict(zip(names, marks, strict=True)), "scale": [0, 10]}


def _camp_trust(camps: Ints, chance: Generator) -> list[dict[int, float]]:
    """Each names a few colleagues, four in five of them from their own camp."""
    m, count = len(camps), int(camps.max()) + 1
    shape = m, COLLEAGUES_NAMED
    named = chance.integers(0, m, shape)
    # Camps take turns along the list, so this is the nearest member of the expert's own.
    own = np.minimum(named - named % count + camps[:, None], m - 1)
    named = np.where(chance.random(shape) < 0.8, own, named)
    inside = camps[named] == camps[:, None]
    values = np.where(inside, chance.uniform(0.6, 1, shape), chance.uniform(0.2, 0.7, shape))
    return [
        {other: value for other, value in zip(others, row, strict=True) if other != at}
        for at, (others, row) in enumerate(
            zip(named.tolist(), values.round(2).tolist(), strict=True)
        )
    ]


def _people(
    names: tuple[str, ...],
    firsts: list[Answer],
    trust: list[dict[int, float]],
    outlooks: list[Outlook],
    seed: int,
    mix: Mapping[str, float],
) -> list[Expert]:
    check_mix(mix)
    m = len(firsts)
    chance = np.random.default_rng([seed, 1])
    # Rounding the running total keeps the counts within the panel.
    ends = np.round(np.cumsum([*mix.values()]) * m)
    roles = np.searchsorted(ends, chance.permutation(m), side="right")
    behaviours = np.array([*mix, "follower"])[roles].tolist()
    shares, openness = chance.uniform(0.6, 1, m).tolist(), chance.uniform(0, 0.5, m).tolist()
    return [
        Expert(
            name=simulated_name(at),
            options=names,
            first=firsts[at],
            behaviour=behaviours[at],
            trust={simulated_name(other): value for other, value in trust[at].items()},
            seed=seed,
            share=shares[at],
            openness=openness[at],
            outlook=outlooks[at],
            suggestion=SUGGESTIONS[at] if at < len(SUGGESTIONS) else "",
        )
        for at in range(m)
    ]


def read_alone(
    options: tuple[str, ...],
    answers: dict[str, Answer],
    settings: Settings,
    previous: RoundResult | None = None,
) -> RoundResult:
    """A round with equal weights and nothing to meet, which only turns answers into opinions."""
    rules = replace(settings, winners=1, clusters=1, cluster_threshold=0, group_threshold=0)
    return play_round(previous, RoundInput(options, answers, rules))


def _colluding(experts: list[Expert], seed: int, settings: Settings) -> Cast:
    """The cast, in which any bloc backs the others' second choice against their first."""
    names = experts[0].options
    bloc = [expert for expert in experts if expert.behaviour in BLOCS]
    others = {expert.name: expert.first for expert in experts if expert.behaviour not in BLOCS}
    if not bloc or not others:
        return Cast(names, tuple(experts))
    poll = read_alone(names, others, settings).outcome
    wins = (poll.head_to_head > 0.5).sum(axis=1)
    first, second = np.lexsort((-poll.scores, -wins))[:2]
    favourite, choice = names[first], names[second]
    rest = [name for name in names if name not in (favourite, choice)]
    extremes = [[choice, name, 1.0] for name in (favourite, *rest)]
    extremes += [[name, favourite, 1.0] for name in rest]
    insiders, outsiders = [expert.name for expert in bloc], list(others)
    sincere = read_alone(names, {member.name: member.first for member in bloc}, settings)
    chance = np.random.default_rng([seed, 3])

    def some(people: list[str], value: float) -> dict[str, float]:
        return {people[at]: value for at in chance.permutation(len(people))[:BLOC_NAMES]}

    for member, own in zip(bloc, scores(sincere.opinions), strict=True):
        if member.behaviour == "bloc-hides":
            places = rank(own, (at for at in range(len(names)) if at != second))
            member.first = {"ranking": [choice, *([names[at] for at in each] for each in places)]}
            continue
        member.first = {"pairs": extremes}
        trust = some(insiders, 1.0)
        trust.pop(member.name, None)
        member.trust = trust | (
            some(outsiders, 0.0) if member.behaviour == "bloc-distrusts" else {}
        )
    return Cast(names, tuple(experts), bloc_choice=choice)
