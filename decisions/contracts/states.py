"""Whole states: what any question has, with the fields that its kind adds."""

from decisions.contracts.choose.view import ChooseConsole, ChooseSeat, ChooseSeats
from decisions.contracts.console import AnyModeratorState
from decisions.contracts.rate.view import RateConsole, RateSeat
from decisions.contracts.room import AnySeatState, ScreenState


class ChooseSeatState(AnySeatState, ChooseSeat, ChooseSeats):
    """A seat's. One that waits at a locked door is told only of the meeting and the question."""


class ChooseModeratorState(AnyModeratorState, ChooseConsole):
    """A moderator's."""


class RateSeatState(AnySeatState, RateSeat):
    """A seat's, while its question rates each item."""


class RateModeratorState(AnyModeratorState, RateConsole):
    """A moderator's, likewise."""


State = ChooseSeatState | ChooseModeratorState | RateSeatState | RateModeratorState | ScreenState
