"""An answer. `method/answers.py` checks it, for calls, sockets and files alike."""

from typing import Annotated, Literal

from annotated_types import Interval
from typing_extensions import TypedDict

Preference = tuple[str, str, Annotated[float, Interval(ge=0, le=1)]]
Ratio = tuple[str, str, Annotated[float, Interval(ge=0.11, le=9)]]


class ChooseAnswer(TypedDict, total=False):
    """One of ranking, pairs, scores, ratios, criteria, follow, hold and abstain; or `new` alone.

    A first answer cannot be follow or hold. After it, pairs and ratios change only the pairs that
    they name, and pairs may go with follow or hold.
    """

    ranking: list[str | list[str]]
    """Best first; a list is a tie."""
    pairs: list[Preference]
    """[a, b, p]: 1 is wholly for a, and 0.5 is equal."""
    scores: dict[str, float]
    """With `scale`."""
    ratios: list[Ratio]
    """[a, b, r]: a is r times as good as b, from 1/9 to 9."""
    criteria: dict[str, dict[str, float | None]]
    """By criterion, each option's rating on `scale`. High is good, and null is "cannot judge"."""
    follow: Annotated[float, Interval(ge=0, le=2)]
    """Move by this share of the advice."""
    hold: Literal[True]
    """Keep the last opinion."""
    abstain: Literal[True]
    """Count no opinion of this seat until it gives one."""
    scale: tuple[float, float]
    """The lowest and highest score."""
    among: list[str]
    """The options that were on offer when it was given."""
    new: list[Preference]
    """Pairs about an added option, on top of any form."""
    implied: list[Preference]
    """What its pairs implied through an option that has been withdrawn. The server adds these."""
    reason: str
    about: dict[Literal["for", "against"], str]
    """The one option that the reason is for or against. By default it is for the first choice."""


EXAMPLES: dict[str, ChooseAnswer] = {
    "A ranking with a tie": {"ranking": ["Boats", ["Medics", "Scouts"]]},
    "Pairs": {"pairs": [("Boats", "Medics", 0.7), ("Medics", "Scouts", 0.4)]},
    "Scores": {"scores": {"Boats": 8, "Medics": 3, "Scouts": 5}, "scale": (0, 10)},
    "Ratios": {"ratios": [("Boats", "Medics", 3), ("Boats", "Scouts", 0.5)]},
    "Following advice": {"follow": 0.75},
    "Holding": {"hold": True, "reason": "Boats cannot pass the bridge."},
}
