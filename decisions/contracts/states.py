"""Whole states: what any question has, with the fields that its kind adds."""

from decisions.contracts.choose.view import ChooseConsole, ChooseSeat, ChooseSeats
from decisions.contracts.console import AnyModeratorState
from decisions.contracts.room import AnySeatState, ScreenState


class ChooseSeatState(AnySeatState, ChooseSeat, ChooseSeats):
    """A seat's. One that waits at a locked door is told only of the meeting and the question."""


class ChooseModeratorState(AnyModeratorState, ChooseConsole):
    """A moderator's."""


State = ChooseSeatState | ChooseModeratorState | ScreenState
