"""Answers that come in pieces, as those of an itemwise kind do."""

from collections.abc import Collection, Sequence

from decisions.actions.change import Change
from decisions.kinds.parts import Json
from decisions.models import Round, Seat

# The seat, the sender's id, the answer as JSON, and whether it abstains.
Row = tuple[str, str | None, str | None, bool]


class Pieces:
    """A batch's answers, each joined to what its seat had said, so that one row holds it all."""

    def __init__(self, change: Change, seats: Collection[str]):
        self.question, self.kind = change.question, change.question.kind
        current = self.question.round if self.kind.itemwise else None
        stored = current.latest_answers(seats) if current else {}
        self.whole = {seat: each.answer for seat, each in stored.items()}

    def joined(self, seat_id: str, answer: Json) -> Json:
        self.whole[seat_id] = self.kind.joined(self.whole.get(seat_id, {}), answer)
        return self.whole[seat_id]

    def superseding(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows to store. Each seat's last then has a body, and none before it."""
        if not (self.kind.itemwise and self.question.round):
            return rows
        last = {row[0]: row for row in rows}
        self.question.round.standing_answers.filter(seat__among=last.keys()).update(body=None)
        return [row if row is last[row[0]] else (row[0], row[1], None, row[3]) for row in rows]

    def finished(self, seats: Collection[str], asks: Collection[str]) -> set[str]:
        return {seat for seat in seats if self.kind.finished(asks, self.whole[seat])}


def recount(change: Change, seats: Collection[str] | None = None) -> None:
    """Who has answered the open round, once it asks about other items or seats have merged."""
    question, current = change.question, change.question.round
    if current is None or current.status != Round.Status.OPEN:
        return
    asks, stored = question.asked().asks, current.latest_answers(seats)
    done = {seat for seat, each in stored.items() if question.kind.finished(asks, each.answer)}
    change.tell_seats(done, answered_round=current.number)
    undone = Seat.objects.filter(pk__among=stored.keys() - done, answered_round=current.number)
    undone.update(answered_round=current.number - 1)
