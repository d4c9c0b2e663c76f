"""The one error that bad input raises, from a file, a form or a call."""


class InputError(ValueError):
    """Its message is one line, written for the person who gave the input, and names the cause."""
