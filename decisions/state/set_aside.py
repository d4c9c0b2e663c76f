"""What was said of an option that was then withdrawn or reworded before its round closed.

No result counts it, so no panel holds it. The record keeps it with the round.
"""

from collections.abc import Iterator

from decisions import texts
from decisions.formats.record_schema import SetAside
from decisions.kinds.parts import Json
from decisions.models import Meeting, Question, Round

_WITHDRAWALS = "option_withdrawn", "option_reworded"


def by_round(
    meeting: Meeting, question: Question, *, every_answer: bool
) -> Iterator[tuple[int, list[SetAside]]]:
    """Unless `every_answer`, an anonymous question has only what points at nobody."""
    kind, hidden = question.kind, set(meeting.hidden_words)

    def entry(seat: str | None, answer: Json) -> SetAside:
        unsaid = {said.text for said in kind.reasons(answer) if texts.gist(said.text) in hidden}
        kept: SetAside = {"seat": seat, "answer": kind.without_reasons(answer, unsaid)}
        return kept | {"hidden": True} if unsaid else kept

    counted = question.rounds.filter(status=Round.Status.CLOSED, voided=None)
    for past in counted.filter(number__in=_interrupted(meeting)):
        given = _uncounted(question, past)
        if question.anonymous:
            answers = given.values() if every_answer else kind.untraceable(list(given.values()))
            by_lot = sorted(answers, key=question.draw.label)
            yield past.number, [entry(None, answer) for answer in by_lot]
        else:
            yield past.number, [entry(seat, given[seat]) for seat in sorted(given)]


def _interrupted(meeting: Meeting) -> list[int]:
    """The rounds during which an option went. It spares reading the answers of all the others."""
    log = meeting.log.filter(event__in=("round_opened", "round_closed", *_WITHDRAWALS))
    numbers, under_way = [], None
    for event, detail in log.values_list("event", "detail"):
        if event not in _WITHDRAWALS:
            under_way = detail["round"] if event == "round_opened" else None
        elif under_way:
            numbers.append(under_way)
    return numbers


def _uncounted(question: Question, past: Round) -> dict[str, Json]:
    """Where each option stands alone, the part about those that went. Otherwise the whole."""
    assert past.terms
    kind, names, removed = question.kind, question.options.names, set(past.terms["removed"])
    offered = {key: names[key] for key in past.terms["alternatives"]}
    gone = {key: name for key, name in names.items() if key not in offered}

    def part(answer: Json) -> Json:
        if kind.itemwise:
            return kind.renamed(answer, gone)
        whole = kind.renamed(answer, names)
        return {} if whole == kind.renamed(answer, offered) else whole

    return {
        seat: found
        for seat, stored in past.latest_answers().items()
        if seat not in removed and (found := part(stored.answer))
    }
