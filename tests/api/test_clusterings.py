"""Each clustering carries a live meeting to its decision."""

import pytest

from decisions.method.settings import CLUSTERINGS

BOATS, SCOUTS = ["Boats", "Medics", "Scouts"], ["Scouts", "Medics", "Boats"]


@pytest.mark.parametrize("trusting", [True, False])
@pytest.mark.parametrize("clustering", CLUSTERINGS)
def test_two_camps_are_found_advised_and_brought_to_a_decision(site, clustering, trusting):
    meeting = site.moderator().create(settings={"clustering": clustering})
    experts = meeting.seat(7)
    camps = experts[:4], experts[4:]
    for camp in camps if trusting else ():
        for expert in camp:
            expert.call("PUT", "/trust", {other.id: 0.8 for other in camp if other is not expert})

    first = meeting.play((e, {"ranking": BOATS if e in camps[0] else SCOUTS}) for e in experts)
    assert first["result"]["verdict"] == "open"
    meeting.play((expert, {"follow": 1}) for expert in experts)
    last = meeting.play((expert, {"ranking": BOATS}) for expert in experts)
    assert last["result"]["verdict"] == "agreed"
    meeting.decide()

    analysis = meeting.record()["analysis"]
    found = analysis["rounds"][-1]["clusters"]
    assert list(map(set, found)) == [{expert.id for expert in camp} for camp in camps]
    assert analysis["insight"]["sentences"][0] == "The lead of Boats is firm."
