"""What the method remarks on in a round. A note is a code and its values, and is worded last."""

from collections.abc import Callable, Iterable
from typing import Any

from decisions.contracts.choose.analysis import Note
from decisions.words import _, later, listed

NAMED = 5

_SENTENCES = {
    "two_ways": later(
        "The two directions of a pair disagree, so their mean was used, in the answer of "
        "%(experts)s."
    ),
    "no_opinion": later(
        "An answer that gives no opinion on the alternatives now on offer was left out: "
        "%(experts)s."
    ),
    "trust_in_strangers": later(
        "Trust statements that name someone with no opinion were left out: %(count)s."
    ),
    "few_communities": later(
        "The number of clusters was lowered from %(wanted)s to %(count)s: the trust network has no "
        "more communities than that."
    ),
    "few_opinions": later(
        "The number of clusters was lowered from %(wanted)s to %(count)s: the panel has no more "
        "distinct opinions, or blocks of must-linked experts, than that."
    ),
    "broken_links": later("%(count)s links are broken, too many to list them all."),
    "groundwork_waits": later(
        "The change of %(setting)s takes effect when the panel is clustered afresh."
    ),
    "turned": later(
        "Backing counts the latest answers of experts who turned against the option with most "
        "backing, which advice had not asked of them: %(count)s."
    ),
}


def worded(note: Note, name_of: Callable[[str], str] = str) -> str:
    values: dict[str, Any] = dict(note)
    if "experts" in note:
        unnamed = [""] * (note["count"] - len(note["experts"]))
        values["experts"] = listed([*map(name_of, note["experts"]), *unnamed], most=NAMED)
    return _(_SENTENCES[note["code"]].text, **values)


def each_once(
    rounds: Iterable[tuple[int, Iterable[Note]]], name_of: Callable[[str], str] = str
) -> list[str]:
    """The notes of numbered rounds, each under the first round that has it."""
    first: dict[str, int] = {}
    for number, notes in rounds:
        for note in notes:
            first.setdefault(worded(note, name_of), number)
    return [_("Round %(number)s: %(note)s", number=n, note=note) for note, n in first.items()]
