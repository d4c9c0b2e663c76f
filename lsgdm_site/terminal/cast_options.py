"""Command-line options that `rehearse` and `study` share."""

import argparse
from collections.abc import Callable
from typing import TypeVar

from decisions.method.errors import InputError
from decisions.simulation.casts import check_mix
from decisions.simulation.experts import BEHAVIOURS

Number = TypeVar("Number", int, float)


def add_cast_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mix",
        default="",
        metavar="BEHAVIOUR=SHARE,...",
        help=f"as in holder=0.1,sinker=0.05; the rest follow. There are {', '.join(BEHAVIOURS)}",
    )
    parser.add_argument(
        "--seed",
        type=number(int, 0, 2**32 - 1),
        default=0,
        metavar="S",
        help="the same seed gives the same experts (default: 0)",
    )


def number(kind: Callable[[str], Number], low: Number, high: Number) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"must be {what} from {low} to {high}, not {text!r:.60}")

    return read


def read_mix(text: str) -> dict[str, float]:
    mix = {}
    for part in filter(None, text.split(",")):
        behaviour, _, share = part.partition("=")
        try:
            mix[behaviour.strip()] = float(share)
        except ValueError:
            raise InputError(
                f"--mix takes BEHAVIOUR=SHARE, as in holder=0.1, not {part!r:.60}"
            ) from None
    check_mix(mix)
    return mix
