"""`lsgdm compare`: how alike two rankings are."""

import argparse
import json
from collections import Counter

from decisions.method.errors import InputError
from decisions.method.similarity import Similarity, compare

COEFFICIENTS = {
    "spearman": "Spearman",
    "kendall": "Kendall",
    "goodman_kruskal": "Goodman-Kruskal",
    "weighted": "Weighted r_w",
    "blest": "Blest",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reference",
        help="each item's rank, as in 1,2,3; or names, best first, as in Boats,Medics=Scouts",
    )
    parser.add_argument("other", help="the ranking to judge against it, in the same form")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    similarity = compare(*read_rankings(args.reference, args.other))
    print(json.dumps(similarity.as_json()) if args.json else describe(similarity))


def describe(similarity: Similarity) -> str:
    lines = [f"{'WS':<16}{similarity.ws:7.4f}  {similarity.label} similarity"]
    for field, name in COEFFICIENTS.items():
        value = getattr(similarity, field)
        shown = " undefined: no pair is ordered in both" if value is None else f"{value:7.4f}"
        lines.append(f"{name:<16}{shown}")
    lines.append("First place " + ("is the same." if similarity.same_leader else "differs."))
    return "\n".join(lines)


def read_rankings(reference: str, other: str) -> tuple[list[float], list[float]]:
    first, second = _entries(reference, "the reference"), _entries(other, "the other")
    # One number among the entries means ranks with a slip in them, not an option named "2".
    if any(_is_number(entry) for entry in first + second):
        return _ranks(first, "the reference"), _ranks(second, "the other")
    places, others = _places(first, "the reference"), _places(second, "the other")
    if unmatched := sorted(places.keys() ^ others.keys()):
        raise InputError(f"{unmatched[0]!r:.60} is in only one of the rankings")
    return list(places.values()), [others[name] for name in places]


def _entries(text: str, which: str) -> list[str]:
    entries = [entry.strip() for entry in text.strip().strip("[]").split(",")]
    if "" in entries:
        raise InputError(f"{which} ranking has nothing at item {entries.index('') + 1}")
    if len(entries) == 1 and "=" not in entries[0]:
        raise InputError(f"{which} ranking needs at least 2 items with commas between, as in 1,2")
    return entries


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _ranks(entries: list[str], which: str) -> list[float]:
    for item, entry in enumerate(entries, 1):
        if not _is_number(entry):
            raise InputError(f"{which} ranking has {entry!r:.60} at item {item}, not a number")
    return [float(entry) for entry in entries]


def _places(entries: list[str], which: str) -> dict[str, float]:
    placed = [(name.strip(), at) for at, entry in enumerate(entries) for name in entry.split("=")]
    name, times = Counter(name for name, _ in placed).most_common(1)[0]
    if times > 1:
        raise InputError(f"{which} ranking names {name!r:.60} {times} times")
    return dict(placed)
