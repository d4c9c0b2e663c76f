"""Between what a meeting keeps and what the method takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from decisions.kinds.parts import Given, Played, stated_terms
from decisions.method.answers import renamed
from decisions.method.panel import Panel, RoundInput
from decisions.method.result import RoundResult
from decisions.method.settings import Settings
from decisions.method.verdict import put_forward


def round_input(given: Given) -> RoundInput:
    terms = given.terms
    return RoundInput(
        alternatives=tuple(terms["alternatives"]),
        answers=given.answers,
        settings=Settings.stored(terms["settings"]),
        trust=given.trust,
        number=terms["number"],
        seats=terms["seats"],
        fresh_look=terms["fresh_look"],
        excused=terms["excused"],
        recluster=terms["recluster"],
        waived=tuple(terms["waived"]),
        removed=tuple(terms["removed"]),
        groups=given.groups,
    )


def rounds_given(panel: Panel) -> list[Given]:
    rounds, number = [], 0
    for given in panel.rounds:
        number = given.number or number + 1
        terms = stated_terms(number, given.alternatives, given)
        terms["fresh_look"], terms["excused"] = given.fresh_look, given.excused
        terms["recluster"], terms["waived"] = given.recluster, list(given.waived)
        rounds.append(Given(terms, given.answers, given.trust, given.groups))
    return rounds


def played(result: RoundResult) -> Played:
    outcome = result.outcome
    return Played(
        number=result.number,
        count=result.played,
        experts=result.experts,
        ever_counted=result.ledger.experts,
        verdict=outcome.verdict,
        recommended=[result.alternatives[i] for i in put_forward(outcome, result.settings)],
        decide=outcome.decide,
        next_round=outcome.next_round,
        whole=result,
    )


def named(result: RoundResult, names: Mapping[str, str]) -> RoundResult:
    return replace(result, alternatives=tuple(names[key] for key in result.alternatives))


def named_panel(title: str, rounds: Sequence[Given], names: Mapping[str, str]) -> Panel:
    inputs = (
        replace(
            given,
            alternatives=tuple(names[key] for key in given.alternatives),
            answers={seat: renamed(answer, names) for seat, answer in given.answers.items()},
        )
        for given in map(round_input, rounds)
    )
    return Panel(title, tuple(inputs))
