"""The one error that bad input raises, from a file, a form or a call."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from decisions.words import Message, WordedError, later


class InputError(WordedError, ValueError):
    """Its message is one line, written for the person who gave the input, and names the cause."""

    def at(self, where: str | Message) -> Self:
        """This error, saying where it arose."""
        if where:
            self.args = (later("%(place)s: %(problem)s", place=where, problem=self.message),)
        return self


@contextmanager
def place(where: str | Message) -> Iterator[None]:
    """Say where any InputError arose. It keeps its class and fields."""
    try:
        yield
    except InputError as error:
        error.at(where)
        raise
