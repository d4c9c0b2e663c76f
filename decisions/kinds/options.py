"""A question's options. Answers and results hold their keys, so a rename loses nothing."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass
class Option:
    key: str
    name: str
    description: str = ""
    former_names: list[str] = field(default_factory=list)
    withdrawn: bool = False
    added: int = 0
    """The meeting's revision when it went on offer."""


class Options:
    def __init__(self, stored: list[dict[str, Any]]):
        self.all = [Option(**option) for option in stored]

    def as_stored(self) -> list[dict[str, Any]]:
        return [asdict(option) for option in self.all]

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.all if not option.withdrawn]

    @property
    def names(self) -> dict[str, str]:
        """Today's name for every key, withdrawn or not."""
        return {option.key: option.name for option in self.all}

    def named(self, name: str) -> Option | None:
        wanted = name.casefold()
        return next((option for option in self.all if option.name.casefold() == wanted), None)
