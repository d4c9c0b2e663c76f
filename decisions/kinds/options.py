"""A question's options. Answers and results hold their keys, so a rename loses nothing."""

from dataclasses import dataclass, field
from typing import Any

from decisions.method.errors import InputError


@dataclass
class Option:
    key: str
    name: str
    description: str = ""
    former_names: list[str] = field(default_factory=list)
    withdrawn: bool = False
    added: int = 0
    """The meeting's revision when it went on offer, or was last reopened."""
    section: str = ""
    replaces: str | None = None
    """The key of its earlier wording, which was withdrawn for it."""


class Options:
    def __init__(self, stored: list[dict[str, Any]]):
        self.all = [Option(**option) for option in stored]

    def as_stored(self) -> list[dict[str, Any]]:
        return [vars(option).copy() for option in self.all]

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.all if not option.withdrawn]

    @property
    def names(self) -> dict[str, str]:
        """Today's name for every key, withdrawn or not."""
        return {option.key: option.name for option in self.all}

    def earlier_wordings(self, option: Option) -> list[Option]:
        """The latest first. A wording may have been returned to, so the chain can loop."""
        chain = [option]
        while (key := chain[-1].replaces) and all(each.key != key for each in chain):
            chain.append(next(each for each in self.all if each.key == key))
        return chain[1:]

    def on_offer(self, name: str) -> Option:
        option = self.named(name)
        if option is None and (now := [o.name for o in self.all if name in o.former_names]):
            raise InputError("“%(old)s” has been renamed to “%(name)s”.", old=name, name=now[0])
        if option is None or option.withdrawn:
            raise InputError("There is no option called “%(name)s”.", name=name[:60])
        return option

    def named(self, name: str) -> Option | None:
        wanted = name.casefold()
        return next((option for option in self.all if option.name.casefold() == wanted), None)
