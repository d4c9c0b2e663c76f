"""The drill: a flood, three rescue plans, and fifteen simulated experts who follow a script.

The room starts `open`, is `split` after revising, and is `agreed` after the focus round.
"""

from decisions.simulation.casts import Cast, simulated_name
from decisions.simulation.experts import Expert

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
# Lenient within a camp, so that a visitor who holds out does not derail the script.
SETTINGS = {"clusters": 2, "cluster_threshold": 0.75, "group_threshold": 0.85}

# Behaviour, then the first preference for Boats over Medics, Boats over Scouts and Medics over
# Scouts, then the reason for it.
_RESCUERS = (
    ("altruist", 0.85, 0.9, 0.45, "The ground floors will be under water before dark."),
    ("altruist", 0.8, 0.95, 0.7, "Boats can still launch from the school car park."),
    ("altruist", 0.85, 0.85, 0.5, "Everyone we leave now has to be fetched at night."),
    ("follower", 0.8, 0.9, 0.6, "The care home has no lift once the power goes."),
    ("follower", 0.8, 0.8, 0.55, "The current in the side streets is still slow enough."),
    ("follower", 0.75, 0.95, 0.65, "We have six boats and the crews know these streets."),
    ("holder", 1.0, 0.95, 0.3, "Nobody should be sent wading through moving water."),
    ("drifter", 0.9, 0.6, 0.2, "Boats, I think, though we know little about the streets."),
)
_CARERS = (
    ("altruist", 0.25, 0.6, 0.9, "Moving frail residents in the cold is a risk of its own."),
    ("altruist", 0.05, 0.6, 0.85, "Several people there need oxygen or insulin today."),
    ("follower", 0.2, 0.8, 0.9, "The upper floors are dry, and people are safe there for now."),
    ("follower", 0.15, 0.55, 0.75, "Medics can be there in half an hour; boats take longer."),
    ("follower", 0.15, 0.7, 0.95, "Debris under the bridge could capsize a loaded boat."),
    ("follower", 0.15, 0.6, 0.8, "Treat first, and move only those who must be moved."),
    ("sinker", 0.1, 0.7, 1.0, "The shelter is not ready for 300 people."),
)
_REVISING = {
    "holder": "I have seen a team swept off its feet. I am keeping my answer.",
    "drifter": "The reports keep changing, and so does my view.",
    "sinker": "I no longer think that the leading plan can work at all.",
}
_COMING_ROUND = (
    "If the water reaches the upper floors tonight, staying put is no longer safe.",
    "A medic can ride in each boat, which answers my worry.",
    "I had not weighed the loss of power at the care home.",
)


def cast() -> Cast:
    boats, medics, scouts = names = tuple(OPTIONS)
    script = _RESCUERS + _CARERS
    experts = []
    for at, (behaviour, first, second, third, reason) in enumerate(script):
        rescuer = at < len(_RESCUERS)
        camp = range(len(_RESCUERS)) if rescuer else range(len(_RESCUERS), len(script))
        reasons = {"first": reason, "focus": reason}
        if behaviour in _REVISING:
            reasons["revision"] = _REVISING[behaviour]
        if not rescuer and behaviour != "sinker":
            reasons["focus"] = _COMING_ROUND[at % len(_COMING_ROUND)]
        trust = {
            other: 0.8
            for other in camp
            if other != at and (behaviour == "altruist" or (other - at) % len(camp) < 3)
        }
        if behaviour == "follower":
            # Each also knows somebody in the other camp.
            trust[(at + len(_CARERS) if rescuer else at - len(_CARERS))] = 0.5
        pairs = [[boats, medics, first], [boats, scouts, second], [medics, scouts, third]]
        experts.append(
            Expert(
                name=simulated_name(at),
                options=names,
                first={"pairs": pairs},
                behaviour=behaviour,
                trust={simulated_name(other): value for other, value in trust.items()},
                # Followers go a little beyond the advice, which makes up for those who refuse it.
                share=1.4 if behaviour == "follower" else 0.8,
                noise=0.0,
                persuaded=None if behaviour == "sinker" else boats,
                reasons=reasons,
            )
        )
    return Cast(names, tuple(experts))
