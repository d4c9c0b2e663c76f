"""What was said and done in a meeting, kept with none of the product's code."""

from dataclasses import dataclass, field
from itertools import combinations


@dataclass(eq=False)
class Option:
    name: str
    offered: bool = True


@dataclass(frozen=True)
class Said:
    """An answer's meaning, whatever its options are called and however it is written."""

    claims: frozenset
    """Each is a form, the options that it is about, and a value."""
    reason: str | None

    @classmethod
    def read(cls, answer, options, shown=()):
        """A ranking puts the rest of its `among`, or else of the `shown` options, last."""
        by_name = {option.name: option for option in options}
        places = [p if isinstance(p, list) else [p] for p in answer.get("ranking", ())]
        place_of = {by_name[name]: at for at, place in enumerate(places) for name in place}
        among = [by_name[name] for name in answer["among"]] if "among" in answer else shown
        scores = {by_name[name]: score for name, score in answer.get("scores", {}).items()}
        claims = {
            *((form, (), answer[form]) for form in ("follow", "hold", "abstain") if form in answer),
            *(
                ("ranking", (a, b), place_of[a] == place_of.get(b))
                for a in place_of
                for b in {*place_of, *among} - {a}
                if place_of[a] <= place_of.get(b, len(places))
            ),
            *(
                ("scores", (a, b), (scores[a], scores[b], *answer["scale"]))
                for a, b in combinations(sorted(scores, key=id), 2)
            ),
            *(
                (form, (by_name[a], by_name[b]), value)
                for form in ("pairs", "ratios", "new")
                for a, b, value in answer.get(form, ())
            ),
        }
        return cls(frozenset(claims), answer.get("reason"))

    def about(self, options):
        """What is left of it once other options have gone, if anything."""
        left = frozenset(claim for claim in self.claims if set(claim[1]) <= set(options))
        return Said(left, self.reason) if left else None

    def takes(self, *forms):
        return any(form in forms for form, _, _ in self.claims)


@dataclass
class Round:
    number: int
    said: dict = field(default_factory=dict)
    """By seat, the latest answer, in the order that those came."""
    entered: set = field(default_factory=set)
    open: bool = True
    voided: bool = False
    # Fixed at the close.
    options: list = field(default_factory=list)
    seats: int = 0
    counted: dict = field(default_factory=dict)
    holders: set = field(default_factory=set)
    """The seats that have an opinion after it."""


class Model:
    def __init__(self, title, options):
        self.question = {"title": title, "briefing": ""}
        self.options = [Option(name) for name in options]
        self.seats, self.removed, self.merged = [], set(), set()
        self.rounds, self.updates, self.hidden = [], [], set()
        self.decision = None

    @property
    def offered(self):
        return [option for option in self.options if option.offered]

    @property
    def seated(self):
        return [seat for seat in self.seats if seat not in self.removed]

    @property
    def open_round(self):
        return self.rounds[-1] if self.rounds and self.rounds[-1].open else None

    @property
    def results(self):
        return [past for past in self.rounds if not past.open and not past.voided]

    @property
    def holders(self):
        return self.results[-1].holders if self.results else set()

    @property
    def reasons(self):
        """Round, seat and text, the oldest first."""
        return [
            (past.number, seat, said.reason)
            for past in self.results
            for seat, said in past.counted.items()
            if said.reason
        ]

    def standing_answers(self):
        """The latest round's answers, of those still seated and about the options still offered."""
        said = self.rounds[-1].said if self.rounds else {}
        left = {seat: said[seat].about(self.offered) for seat in self.seated if seat in said}
        return {seat: answer for seat, answer in left.items() if answer}

    def holders_at_a_close(self):
        answers = self.standing_answers()
        abstaining = {seat for seat, said in answers.items() if said.takes("abstain")}
        return (self.holders | answers.keys()) - abstaining - self.removed

    def open(self):
        self.rounds.append(Round(len(self.rounds) + 1))

    def answer(self, seat, said, entered=False):
        current = self.open_round
        current.said.pop(seat, None)
        current.said[seat] = said
        (current.entered.add if entered else current.entered.discard)(seat)

    def merge(self, kept, dropped):
        self.removed.add(dropped)
        self.merged.add(dropped)
        if (current := self.open_round) and dropped in current.said:
            latest = [seat for seat in current.said if seat in (kept, dropped)][-1]
            self.answer(kept, current.said[latest], latest in current.entered)
            del current.said[dropped]

    def close(self):
        current = self.open_round
        current.options, current.seats = self.offered, len(self.seated)
        current.counted, current.holders = self.standing_answers(), self.holders_at_a_close()
        current.open = False

    def void(self, past):
        past.open, past.voided = False, True

    def decide(self, choice, reason):
        seen = self.results[-1].number if self.results else None
        self.decision = {"choice": choice, "reason": reason, "round": seen}
        if self.open_round and self.holders_at_a_close() and self.standing_answers():
            self.close()
        elif self.open_round:
            self.void(self.open_round)
