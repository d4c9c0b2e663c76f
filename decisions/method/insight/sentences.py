"""How firm a result is, for a moderator in a hurry: the answer first, then its grounds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from decisions.method.insight.firmness import ACCEPT
from decisions.method.opinions import TOLERANCE
from decisions.method.result import RoundResult
from decisions.method.words import percent

Insight = Mapping[str, Any]

_RULES = {
    "equal_weights": "with equal weights",
    "no_penalties": "with no penalties",
    "majority": "by majority votes between pairs",
}
# Under this many experts, drawing the panel again can only repeat the same few people.
_FEW = 5
_NAMED = 4


def sentences(insight: Insight, result: RoundResult) -> list[str]:
    return [
        *_overall(insight, result),
        *_stability(insight["stability"]),
        *_other_rules(insight["other_rankings"], result),
        *_chances(insight["resampling"], result),
        *_fewest(insight["fewest_changes"]),
        *_divisions(insight),
    ]


def _overall(insight: Insight, result: RoundResult) -> Iterator[str]:
    outcome, names = result.outcome, result.alternatives
    if outcome.leader is None or outcome.rival is None or outcome.backing is None:
        yield f"There is no leader: {_listed([names[i] for i in outcome.ranking[0]])} are tied."
        return
    leader = names[outcome.leader]
    if outcome.backing < 0.5 - TOLERANCE:
        yield (
            f"A majority ({percent(1 - outcome.backing)}) prefers {names[outcome.rival]} to "
            f"{leader}, so the lead is not firm."
        )
    elif len(result.experts) < _FEW or not outcome.quorate:
        yield f"{leader} leads, but too few took part to call that firm."
    elif insight["resampling"]["accept"] != [leader] or any(
        other["leader_changes"] for other in insight["other_rankings"].values()
    ):
        yield f"{leader} leads, but the lead is not firm."
    elif outcome.verdict == "agreed":
        yield f"The lead of {leader} is firm."
    else:
        yield f"The lead of {leader} is firm, but the room has not agreed on it."


def _stability(stability: Insight) -> Iterator[str]:
    if not stability["rounds"]:
        return
    last = stability["rounds"][-1]
    if stability["unlikely_to_help"]:
        yield "This round changed little, so another round is unlikely to help."
    elif last["leader_changes"]:
        yield "First place changed in this round."
    elif last["ws"] is not None and last["ws"] > 1 - TOLERANCE:
        yield "The ranking is the same as in the round before."
    else:
        yield "First place is the same as in the round before; lower places changed."


def _other_rules(others: Insight, result: RoundResult) -> Iterator[str]:
    penalised = bool((result.standing < 1).any())
    rules = {rule: words for rule, words in _RULES.items() if penalised or rule != "no_penalties"}
    same = [words for rule, words in rules.items() if not others[rule]["leader_changes"]]
    for rule, words in rules.items():
        if others[rule]["leader_changes"]:
            yield f"{words.capitalize()}, {_first(others[rule]['ranking'][0])}."
    if same:
        yield f"First place is the same {_listed(same)}."


def _chances(resampling: Insight, result: RoundResult) -> Iterator[str]:
    if len(result.experts) < _FEW:
        return
    running = resampling["accept"] + resampling["defer"]
    shares = [percent(resampling["chances"][name], ACCEPT) for name in running]
    others = [f"{name} in {share}" for name, share in zip(running[1:3], shares[1:], strict=False)]
    first = f"{running[0]} leads in {shares[0]}"
    yield (
        f"In {resampling['draws']} panels drawn at random from these experts, "
        f"{_listed([first, *others])}."
    )
    if resampling["defer"] and resampling["reject"]:
        yield (
            f"Still in the running: {_listed(resampling['defer'])}. "
            f"Can be set aside: {_listed(resampling['reject'])}."
        )


def _fewest(fewest: Insight | None) -> Iterator[str]:
    if fewest and fewest["of"] > 1:
        yield (
            f"If {fewest['experts']} of the {fewest['of']} experts changed sides to "
            f"{fewest['towards']}, {_first(fewest['then_first'])}."
        )


def _divisions(insight: Insight) -> Iterator[str]:
    for divided in insight["dividing_pairs"][:1]:
        (more, fewer), shares = divided["pair"], list(map(percent, divided["shares"]))
        yield f"The sharpest division is {more} ({shares[0]}) against {fewer} ({shares[1]})."
    if ground := insight["common_ground"]:
        options = _listed(ground["alternatives"][:3], "or")
        if ground["suits_every_camp"]:
            yield f"Every camp could live with {options}."
        else:
            yield f"No option suits every camp. The closest to doing so is {options}."


def _first(names: Sequence[str]) -> str:
    return f"{names[0]} would lead" if len(names) == 1 else f"{_listed(names)} would tie"


def _listed(names: Sequence[str], word: str = "and") -> str:
    if len(names) > _NAMED:
        names = [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"]
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
