"""An anonymous question: moderators know who answered, and must not learn who said what."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from decisions import tokens
from decisions.privacy.few import too_few
from decisions.privacy.reader import Lot
from decisions.words import later

ANONYMOUS = later("Anonymous")


@dataclass(frozen=True)
class Draw:
    """Labels and orders that tell nothing to someone without the question's secret."""

    secret: str

    def label(self, *about: object) -> str:
        """It has the form of a seat's id."""
        return tokens.id_from(f"{self.secret} {about}")

    def number(self, row: int) -> int:
        """In place of a row's id, which would tell when it came. JavaScript holds it exactly."""
        return int(tokens.digest(f"{self.secret} {row}")[:13], 16) + 1

    def lot(self, seats: Iterable[str]) -> Lot:
        drawn = sorted(seats, key=self.label)
        digits = len(str(len(drawn)))
        return {seat: f"anonymous-{number:0{digits}}" for number, seat in enumerate(drawn, 1)}


def singles_out(rounds: Iterable[Mapping[str, Hashable]], experts: Iterable[str]) -> bool:
    """Whether fewer than three of `experts` look alike, by what is known of each in every round.

    Rows that follow experts from round to round would then say whose they are.
    """
    known = defaultdict(list)
    for at, marks in enumerate(rounds):
        for seat, mark in marks.items():
            known[seat].append((at, mark))
    return any(map(too_few, Counter(tuple(known[seat]) for seat in experts).values()))
