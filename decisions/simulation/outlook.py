"""What a simulated expert makes of an option, an item or a criterion that nobody prepared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

# An option's merit runs from 0 to 1. These are standard deviations of how it is misjudged.
PERSONAL_ERROR = 0.15
CAMP_ERROR = 0.1
# The standard deviation of an option's merit on one criterion, about its merit on the whole.
CRITERION_SPREAD = 0.2


@dataclass(frozen=True)
class Outlook:
    """Experts with one `seed` see the same merit in the same words, and err as `generate` says."""

    seed: int = 0
    shape: str = "camps"
    camp: int = 0
    person: int = 0
    known: Mapping[str, float] = field(default_factory=dict)
    """Views that are already settled."""

    def view(self, option: str) -> float:
        """From about 0 to 1."""
        if option in self.known:
            return self.known[option]
        own = self._chance("person", self.person, option)
        if self.shape == "random":
            return own.random()
        merit = self._chance("merit", option).random()
        if self.shape == "divided":
            merit = 1 - merit if self.camp else merit
        else:
            merit += self._chance("camp", self.camp, option).gauss(0, CAMP_ERROR)
        return merit + own.gauss(0, PERSONAL_ERROR)

    def view_on(self, criterion: str, option: str) -> float:
        shared = self._chance("criterion", criterion, option).gauss(0, CRITERION_SPREAD)
        return self.view(option) + shared

    def _chance(self, *about: object) -> Random:
        return Random(repr((self.seed, *about)))


def point(view: float, scale: Sequence[int]) -> int:
    """The view on a scale of whole numbers, each of which takes an equal stretch of it."""
    low, high = scale
    return min(high, low + int(max(view, 0) * (high - low + 1)))
