"""What `lsgdm study` can inquire into."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from decisions.simulation.casts import EVERYDAY
from decisions.simulation.study import SIZES, Case, Inquiry
from decisions.words import percent

TACTICS = {
    "bloc-holds": "holds",
    "bloc-silent": "stays silent",
    "bloc-distrusts": "distrusts outsiders",
    "bloc-hides": "hides",
}
CRITICAL = (0.85, 0.9)
RIVALS = ("default", "version-1", "paper", "delphi", "vote")


def _at(room: Case, threshold: float, label: str = "") -> Case:
    settings = replace(room.settings, cluster_threshold=threshold, group_threshold=threshold)
    return replace(room, label=f"Thresholds {threshold:g}{label}", settings=settings)


def _with(methods: tuple[str, ...], cases: Iterable[Case]) -> tuple[Case, ...]:
    return tuple(replace(case, methods=methods) for case in cases)


def choosing(room: Case, thresholds: Sequence[float]) -> Inquiry:
    cases = (
        _at(replace(room, mix=room.mix or EVERYDAY), at)
        for at in thresholds or (0.75, 0.8, *CRITICAL)
    )
    shown = (
        "rounds",
        "change",
        "pairs",
        "burden",
        "agreed",
        "best",
        "bloc_wins",
        "honest_penalised",
    )
    return Inquiry(
        "thresholds", "What does each threshold cost?", shown, _with(("default",), cases)
    )


def rounds(room: Case, thresholds: Sequence[float]) -> Inquiry:
    cases = (_at(replace(room, mix=room.mix or EVERYDAY), at) for at in thresholds or (0.8, 0.9))
    shown = ("rounds", "agreed_first", "agreed", "change")
    return Inquiry("rounds", "How long does a meeting take?", shown, _with(RIVALS, cases))


def change(room: Case, thresholds: Sequence[float]) -> Inquiry:
    cases = (
        _at(replace(room, traits=traits), at, f", advice taken {how}")
        for how, traits in (("in full", {"share": 1.0, "noise": 0.0}), ("in part", {}))
        for at in thresholds or CRITICAL
    )
    return Inquiry(
        "change",
        "How much change is asked?",
        ("rounds", "change", "pairs", "burden"),
        _with(("default", "version-1", "halfway", "paper", "delphi"), cases),
        baseline="halfway",
    )


def divided(room: Case, thresholds: Sequence[float]) -> Inquiry:
    # In a smaller room, chance alone often gives one option two thirds.
    sizes = room.sizes or tuple(size for size in SIZES if size >= 50)
    cases = (
        replace(room, label=label, shape=shape, sizes=sizes, panels=())
        for shape, label in (("divided", "Two equal camps"), ("random", "Random answers"))
    )
    return Inquiry(
        "divided",
        "Is a divided room called agreed?",
        ("agreed_first", "agreed", "rounds"),
        _with(RIVALS, cases),
    )


def bloc(room: Case, thresholds: Sequence[float]) -> Inquiry:
    blocs = [(tactic, 0.2) for tactic in TACTICS]
    blocs += [("bloc-holds", share) for share in (0.1, 0.3, 0.4)]
    cases = [
        replace(room, label=f"A bloc of {percent(share)} {TACTICS[tactic]}", mix={tactic: share})
        for tactic, share in blocs
    ]
    unswayed = replace(
        cases[0], label=f"{cases[0].label}; nobody is swayed", traits={"openness": 0}
    )
    cases.insert(len(TACTICS), unswayed)
    shown = ("bloc_agreed", "bloc_wins", "bloc_heads", "bloc_gain", "rounds")
    return Inquiry("bloc", "Can a bloc steal the decision?", shown, _with(RIVALS, cases))


def best(room: Case, thresholds: Sequence[float]) -> Inquiry:
    whole = sum(EVERYDAY.values())
    cases = (
        replace(
            room,
            label=f"{percent(share)} are not followers",
            mix={behaviour: part * share / whole for behaviour, part in EVERYDAY.items()},
            panels=(),
        )
        for share in (0, 0.2, 0.4)
    )
    shown = ("best", "agreed", "rounds")
    return Inquiry("best", "Is the true best chosen?", shown, _with(RIVALS, cases))


def conduct(room: Case, thresholds: Sequence[float]) -> Inquiry:
    cases = (
        _at(replace(room, mix=room.mix or EVERYDAY), at) for at in thresholds or (0.8, *CRITICAL)
    )
    return Inquiry(
        "conduct",
        "Are the right people flagged?",
        (
            "honest_flagged",
            "honest_penalised",
            "holders_missed",
            "sinkers_missed",
            "drifters_missed",
        ),
        _with(("default", "version-1", "paper", "paper-no-altruism"), cases),
    )


# Each varies one room. Thresholds, where given, replace those that it would try.
INQUIRIES: dict[str, Callable[[Case, Sequence[float]], Inquiry]] = {
    "thresholds": choosing,
    "rounds": rounds,
    "change": change,
    "divided": divided,
    "bloc": bloc,
    "best": best,
    "conduct": conduct,
}
