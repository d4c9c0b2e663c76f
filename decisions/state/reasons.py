"""Experts' reasons, for and against each option."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from decisions import tokens
from decisions.contracts.history import GivenReason
from decisions.contracts.room import Sample, Side
from decisions.models import Question, Reason, Seat
from decisions.privacy.reader import Said

# As many as someone will read on a phone: of a few options in dispute, and of any other.
SHOWN_PER_SIDE, FEW_OPTIONS, SHOWN_OF_OTHERS = 6, 4, 3


def all_reasons(question: Question) -> list[GivenReason]:
    """For moderators. The newest round comes first."""
    if question.result_id is None:
        return []
    names = question.options.names

    @cache
    def placer(result_id: int) -> Callable[[str, Said], Said]:
        return question.kind.placer(question.played(result_id))

    rows = Reason.objects.filter(result__in=question.counted().values("pk")).order_by(
        "-result__round__number", *(() if question.anonymous else ["seat_id"]), "pk"
    )
    fields = "pk", "result", "result__round__number", "seat", "hidden", *Said._fields
    reasons: list[GivenReason] = []
    for pk, result_id, number, seat, hidden, *words in rows.values_list(*fields):
        said = Said(*words)
        if said.stance is None:
            said = placer(result_id)(seat, said)
        reasons.append(
            {
                "id": pk,
                "round": number,
                "seat": None if question.anonymous else seat,
                "text": said.text,
                "hidden": hidden,
                "side": names.get(said.option or ""),
                "stance": said.stance or None,
            }
        )
    return reasons


def both_sides(question: Question) -> list[Side]:
    """For the room: seated experts' latest reasons, with the options in dispute first."""
    result = question.latest_result()
    if result is None:
        return []
    offered = {option.key: option.name for option in question.options.offered}
    if question.kind.itemwise:
        # Every save sends a seat its state, so it carries no comments on what is settled.
        asked = question.asked()
        wanted = {*question.kind.to_ask(asked), *(asked.asks if asked.open else ())}
        offered = {key: name for key, name in offered.items() if key in wanted}
    dispute = [offered[key] for key in question.kind.dispute(result) if key in offered]
    seats = Seat.objects.filter(meeting=question.meeting_id, status=Seat.Status.REMOVED)
    removed = set(seats.values_list("pk", flat=True))
    # With no seat, none is replaced or taken away: that would tell whose it was.
    latest = {
        (each["seat"] or each["id"], question.kind.reason_per_option and each["side"]): each
        for each in reversed(all_reasons(question))
    }
    texts = defaultdict(set)
    for reason in latest.values():
        if reason["seat"] not in removed and not reason["hidden"] and reason["stance"]:
            texts[reason["side"], reason["stance"]].add(reason["text"])
    spoken_of = {option for option, _ in texts}

    def side(option: str) -> Side:
        most = SHOWN_PER_SIDE if option in dispute[:FEW_OPTIONS] else SHOWN_OF_OTHERS
        against = _sample(texts[option, "against"], most)
        return {"option": option, **_sample(texts[option, "for"], most), "against": against}

    others = (name for name in offered.values() if name in spoken_of)
    return list(map(side, dict.fromkeys((*dispute, *others))))


def _sample(texts: set[str], most: int) -> Sample:
    """In an order that says nothing of who wrote them, and that every process agrees on."""
    return {"count": len(texts), "texts": sorted(texts, key=tokens.digest)[:most]}
