"""An anonymous question's part of the record."""

from collections.abc import Hashable
from typing import Any

from decisions.formats import record_schema as schema
from decisions.kinds.parts import Given, Json
from decisions.models import Question
from decisions.privacy.anonymous import singles_out
from decisions.state.reasons import all_reasons


def _traceable(question: Question) -> bool:
    """Voided results count too: a record may have been exported while they stood."""
    results = question.results.select_related("round")
    rounds = [result.given() for result in results.defer("frozen", "insight")]

    def marks(given: Given) -> dict[str, Hashable]:
        traces, removed = question.kind.traces(given), set(given.terms["removed"])
        return {
            seat: (traces.get(seat), given.groups.get(seat), seat in removed)
            for seat in {*traces, *given.groups, *removed}
        }

    return singles_out(map(marks, rounds), {seat for given in rounds for seat in given.answers})


def computed(
    question: Question, panel: Json, analysis: Json, *, whole: bool
) -> tuple[Json | None, Json]:
    """Under the question's own lot. Unless `whole`, with no panel where that would tell."""
    kind = question.kind
    mentioned: dict[str, str] = {}
    kind.relabelled_panel(panel, lambda seat: mentioned.setdefault(seat, seat))
    _, panel, analysis = kind.by_lot(panel, analysis, iter([question.draw.lot(mentioned)]))
    if whole:
        return panel, analysis
    of_enough = kind.without_few(analysis)
    if of_enough == analysis and not _traceable(question):
        return panel, analysis
    return None, kind.without_experts(of_enough)


def with_reasons(question: Question, rounds: list[schema.Round]) -> list[schema.Round]:
    """For a record without the answers that held them."""
    by_round: dict[int, list[Any]] = {held["number"]: [] for held in rounds}
    for each in all_reasons(question):
        text = None if each["hidden"] else each["text"]
        said = {"text": text, "option": each["side"], "stance": each["stance"]}
        by_round[each["round"]].append(said)
    return [held | {"reasons": by_round[held["number"]]} for held in rounds]
