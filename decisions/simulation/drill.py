"""The drill: a flood, two questions, and fifteen simulated experts who follow a script.

At the default rules the first round is `open`. The second has each behaviour and cover for a
colleague, and is `agreed`. The follow-up is settled in one round.
"""

from typing import NamedTuple

from decisions.simulation.casts import Cast, simulated_name
from decisions.simulation.experts import STUBBORN, Expert
from decisions.simulation.outlook import Outlook

TITLE = "The river has broken its bank. Which rescue plan goes first?"
BRIEFING = (
    "This is a drill with simulated experts. The river broke through the east embankment an hour "
    "ago and is rising by 20 cm an hour. About 300 people are cut off in the lower town, 40 of "
    "them in a care home. The east road is under water, and there are four hours of daylight. "
    "There are crews for only one plan at a time."
)
# Each plan's name and description.
OPTIONS = {
    "Boats": "Take people out of the lower town by boat, starting with the care home.",
    "Medics": "Wade medical teams in, and look after people on the upper floors.",
    "Scouts": "Survey the streets by drone first, then commit the crews.",
}
FOLLOW_UP = "Which of these go ahead before dark?"
MEASURES = {
    "Open the school as a shelter": "It is on high ground, and has room for 350.",
    "Cut the power to the lower town": "The substation is 30 cm above the water.",
    "Send lorries along the east road": "The water on it is 60 cm deep, and moving.",
}
FOLLOW_UP_SETTINGS = {"preset": "go-no-go"}
GROUPS = ("Fire and rescue", "Police", "Health", "Social care")

_BOATS, _MEDICS, _SCOUTS = OPTIONS
_SHELTER, _POWER, _LORRIES = MEASURES
_FIRE, _POLICE, _HEALTH, _CARE = GROUPS


class _Part(NamedTuple):
    behaviour: str
    group: str
    preferences: tuple[float, float, float]
    """For Boats over Medics, Boats over Scouts, and Medics over Scouts."""


class _Reason(NamedTuple):
    stance: str
    option: str
    text: str


_RESCUERS = {
    _Part("altruist", _FIRE, (0.9, 1.0, 0.1)): _Reason(
        "for", _BOATS, "The ground floors will be under water before dark."
    ),
    _Part("follower", _FIRE, (0.9, 0.7, 0.1)): _Reason(
        "for", _BOATS, "Boats can still launch from the school car park."
    ),
    _Part("follower", _POLICE, (1.0, 0.7, 0.1)): _Reason(
        "for", _BOATS, "Everyone we leave now has to be fetched at night."
    ),
    _Part("follower", _FIRE, (0.9, 0.8, 0.0)): _Reason(
        "against", _MEDICS, "The care home has no lift or heating once the power goes."
    ),
    _Part("follower", _POLICE, (1.0, 0.8, 0.1)): _Reason(
        "against", _SCOUTS, "A survey would use up an hour of the daylight."
    ),
    _Part("follower", _FIRE, (1.0, 0.9, 0.0)): _Reason(
        "for", _BOATS, "We have six boats and the crews know these streets."
    ),
    _Part("follower", _FIRE, (1.0, 0.8, 0.0)): _Reason(
        "against", _MEDICS, "Nobody should be sent wading through moving water."
    ),
    _Part("follower", _POLICE, (1.0, 0.7, 0.0)): _Reason(
        "for", _BOATS, "The current in the side streets is still slow enough."
    ),
}
# Advice goes mostly to the lighter camp, and nobody is judged on the disputed pair. So those who
# are to be flagged sit here, and stand out on Medics against Scouts.
_CARERS = {
    _Part("altruist", _CARE, (0.1, 0.55, 0.9)): _Reason(
        "against", _BOATS, "Moving frail residents in the cold is a risk of its own."
    ),
    _Part("altruist", _HEALTH, (0.0, 1.0, 0.9)): _Reason(
        "for", _MEDICS, "Several people there need oxygen or insulin today."
    ),
    _Part("altruist", _CARE, (0.1, 1.0, 1.0)): _Reason(
        "for", _MEDICS, "The upper floors are dry, and people are safe there for now."
    ),
    _Part("follower", _HEALTH, (0.0, 0.7, 0.9)): _Reason(
        "for", _MEDICS, "Medics can be there in half an hour; boats take longer."
    ),
    _Part("holder", _HEALTH, (0.1, 0.7, 0.85)): _Reason(
        "against", _BOATS, "An open boat is no place for someone on oxygen."
    ),
    _Part("drifter", _HEALTH, (0.1, 0.6, 0.9)): _Reason(
        "for", _MEDICS, "Medics, I think, though we know little about the streets."
    ),
    _Part("sinker", _CARE, (0.2, 0.8, 1.0)): _Reason(
        "against", _BOATS, "The shelter is not ready for 300 people."
    ),
}
# From here on, experts go by their place in the cast.
_HOLDER = 12
_SECOND_ROUND = {
    6: _Reason("against", _MEDICS, "I have seen a team swept off its feet in less water."),
    8: _Reason("against", _MEDICS, "If the water reaches the upper floors, staying is not safe."),
    9: _Reason("for", _BOATS, "A medic can ride in each boat, which answers my worry."),
    10: _Reason("for", _BOATS, "I had not weighed the loss of power at the care home."),
    _HOLDER: _Reason("for", _MEDICS, "Two residents cannot be moved until they are treated."),
    13: _Reason("for", _SCOUTS, "The reports keep changing, so we should look before we commit."),
    14: _Reason("against", _BOATS, "I no longer think that this plan can work at all."),
}
_OBJECTIONS = {3: {_BOATS: "Debris under the Mill Street bridge could capsize a loaded boat."}}
_VOTES = {_SHELTER: 1.0, _POWER: 1.0, _LORRIES: 0.0}
_OTHER_VOTES = {4: {_LORRIES: 1.0}, 10: {_POWER: 0.0}, 14: {_SHELTER: 0.0}}
_COMMENTS = {
    0: {_POWER: "Live cables in the water would put every crew at risk."},
    4: {_LORRIES: "A high lorry could bring out thirty at a time."},
    6: {_LORRIES: "The road may be washed out under the water."},
    10: {_POWER: "The care home's oxygen runs on the mains. Move those residents first."},
    14: {_SHELTER: "It has no beds yet."},
}


def cast() -> Cast:
    names, script = tuple(OPTIONS), [*_RESCUERS.items(), *_CARERS.items()]
    pairs = (_BOATS, _MEDICS), (_BOATS, _SCOUTS), (_MEDICS, _SCOUTS)
    experts = []
    for at, (part, reason) in enumerate(script):
        said = {"first": reason} | ({"revision": _SECOND_ROUND[at]} if at in _SECOND_ROUND else {})
        stated = [[*pair, value] for pair, value in zip(pairs, part.preferences, strict=True)]
        experts.append(
            Expert(
                name=simulated_name(at),
                options=names,
                first={"pairs": stated},
                behaviour=part.behaviour,
                trust=_trust(at, part.behaviour),
                share=1.0,
                noise=0.0,
                outlook=Outlook(person=at, known=_VOTES | _OTHER_VOTES.get(at, {})),
                group=part.group,
                persuaded=None if part.behaviour in STUBBORN else _BOATS,
                reasons={kind: each.text for kind, each in said.items()},
                about={kind: {each.stance: each.option} for kind, each in said.items()},
                comments=_COMMENTS.get(at, {}),
                objections=_OBJECTIONS.get(at, {}),
            )
        )
    return Cast(names, tuple(experts))


def _trust(at: int, behaviour: str) -> dict[str, float]:
    """Everyone trusts the rescuers, which keeps theirs the heavier camp when visitors join."""
    carers = range(len(_RESCUERS), len(_RESCUERS) + len(_CARERS))
    trust = dict.fromkeys(range(len(_RESCUERS)), 0.8 if at in carers else 0.9)
    if behaviour == "altruist" and at in carers:
        trust |= {other: 0.9 if other == _HOLDER else 0.4 for other in carers}
    return {simulated_name(other): value for other, value in trust.items() if other != at}
