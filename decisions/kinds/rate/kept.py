"""Between what a meeting keeps and what the method takes and gives."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import orjson

from decisions.kinds.parts import Asked, Given, Played, stated_terms
from decisions.method.rating.answers import renamed
from decisions.method.rating.rounds import RatingPanel, RatingResult, RatingRound, play_round
from decisions.method.rating.settings import RatingSettings
from decisions.method.rating.verdicts import SETTLED


@dataclass(frozen=True, eq=False)
class Kept:
    """A result, with what a meeting must remember of the rounds up to it."""

    result: RatingResult
    offered: dict[str, int]
    """By item, its `added` when it was last asked. Reopening an item raises that."""
    raters: list[dict[str, dict[str, int]]]
    """For each round, by item and then by group, how many held a rating."""


def round_input(given: Given) -> RatingRound:
    terms = given.terms
    items = tuple(terms["alternatives"])
    return RatingRound(
        items=items,
        answers=given.answers,
        settings=RatingSettings(**terms["settings"]),
        groups=given.groups,
        number=terms["number"],
        seats=terms["seats"],
        asked=tuple(items[at] for at in terms["asked"]) if "asked" in terms else None,
        removed=tuple(terms["removed"]),
    )


def rounds_given(panel: RatingPanel) -> list[Given]:
    rounds, number = [], 0
    for given in panel.rounds:
        number = given.number or number + 1
        terms = stated_terms(number, given.items, given)
        if given.asked is not None:
            terms["asked"] = list(map(given.items.index, given.asked))
        rounds.append(Given(terms, given.answers, (), given.groups))
    return rounds


def play(previous: Kept | None, given: Given) -> Kept:
    result = play_round(previous.result if previous else None, round_input(given))
    added, rated = given.terms["added"], result.ratings >= 0
    asked = zip(result.items, result.asked.tolist(), strict=True)
    offered = {item: added.get(item, 0) for item, now in asked if now}
    raters = {name: rated[rows].sum(axis=0) for name, rows in result.members.items()}
    raters[""] = rated.sum(axis=0) - sum(raters.values())
    by_item = {
        item: {name: int(counts[at]) for name, counts in raters.items() if counts[at]}
        for at, item in enumerate(result.items)
    }
    if previous is None:
        return Kept(result, offered, [by_item])
    return Kept(result, previous.offered | offered, [*previous.raters, by_item])


def played(kept: Kept) -> Played:
    result = kept.result
    return Played(
        number=result.number,
        count=len(result.passes),
        experts=result.experts,
        ever_counted=result.ever_counted,
        verdict=result.verdict,
        recommended=result.judged("accepted"),
        decide=result.decide,
        next_round="again",
        whole=kept,
    )


def waiting(asked: Asked) -> list[str]:
    """The items that were added, reworded or reopened, and have not been asked since."""
    offered = asked.result.whole.offered if asked.result else {}
    return [o.key for o in asked.options.offered if o.added > offered.get(o.key, -1)]


def to_ask(asked: Asked) -> list[str]:
    """Those, and what is unsettled: in the result, or by rules that have changed since."""
    settled: set[str] = set()
    if asked.result:
        result = asked.result.whole.result
        today = replace(result, settings=RatingSettings(**asked.settings))
        settled = {*result.judged(*SETTLED)}
        if today.settings != result.settings:
            settled.intersection_update(today.judged(*SETTLED))
    settled.difference_update(waiting(asked))
    return [option.key for option in asked.options.offered if option.key not in settled]


def freeze(kept: Kept) -> bytes:
    values = {f.name: getattr(kept.result, f.name) for f in fields(RatingResult)}
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    plain = {name: value for name, value in values.items() if name not in arrays}
    structure = np.frombuffer(orjson.dumps([plain, kept.offered, kept.raters]), np.uint8)
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, structure=structure, **arrays)
    return buffer.getvalue()


def thaw(data: bytes) -> Kept:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        arrays = dict(archive)
    plain, offered, raters = orjson.loads(arrays.pop("structure").tobytes())
    plain["settings"] = RatingSettings(**plain["settings"])
    return Kept(RatingResult(**plain, **arrays), offered, raters)


def named(result: RatingResult, names: Mapping[str, str]) -> RatingResult:
    items, dropped = ([names[key] for key in keys] for keys in (result.items, result.dropped))
    return replace(result, items=items, dropped=dropped)


def named_panel(title: str, rounds: Sequence[Given], names: Mapping[str, str]) -> RatingPanel:
    inputs = (
        replace(
            given,
            items=tuple(names[key] for key in given.items),
            asked=given.asked and tuple(names[key] for key in given.asked),
            answers={seat: renamed(answer, names) for seat, answer in given.answers.items()},
        )
        for given in map(round_input, rounds)
    )
    return RatingPanel(title, tuple(inputs))
