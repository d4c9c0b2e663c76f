"""`lsgdm` with another kind of question, a show of hands. It edits nothing of the product."""

import json
import sys
from collections import Counter

from decisions.kinds import KINDS
from decisions.kinds.kind import Kind, View
from decisions.kinds.parts import Played
from decisions.method.errors import InputError
from lsgdm_site import cli


class PollView(View):
    def __init__(self, asked):
        self.played, self.names = asked.result, asked.options.names

    def result(self):
        hands = Counter(self.names[key] for key in self.played.whole["hands"].values())
        return {"round": self.played.number, "headline": "Hands were counted", "hands": hands}

    def seat(self, seat_id, stored):
        answer = stored and Poll().renamed(stored.answer, self.names)
        return {"answer": answer, "step": "answered" if answer else "raise", "task": "raise"}


class Poll(Kind):
    format = 1

    def rules(self, stored, changes):
        return {"quorum": 0.5, "max_rounds": 1, "method_version": 1, **(stored or {}), **changes}

    def checker(self, asked, unheard):
        def check(seat_id, data):
            if not (option := asked.options.named(str(data.get("hand")))):
                raise InputError("Raise your hand for an option.")
            return {"hand": option.key}

        return check

    def renamed(self, answer, names):
        return {"hand": names[answer["hand"]]}

    def abstains(self, answer):
        return False

    def gives_opinion(self, asked, stored):
        return True

    def counted(self, options, terms, stored):
        return {seat: each.answer for seat, each in stored.items()}

    def play(self, previous, given):
        hands = {seat: answer["hand"] for seat, answer in given.answers.items()}
        return self.thaw(json.dumps({"number": given.terms["number"], "hands": hands}))

    def freeze(self, result):
        return json.dumps(result.whole).encode()

    def thaw(self, data):
        whole = json.loads(data)
        seats, [(most, _)] = list(whole["hands"]), Counter(whole["hands"].values()).most_common(1)
        return Played(whole["number"], 1, seats, seats, "agreed", [most], "agreed", "extra", whole)

    def view(self, asked, **circumstances):
        return PollView(asked)

    def unrecorded(self, *parts, **options):
        raise InputError("A show of hands has no record.")

    panel = analysis = rounds_in = relabelled_panel = relabelled_analysis = by_lot = unrecorded


if __name__ == "__main__":
    KINDS["poll"] = Poll()
    sys.exit(cli.main())
