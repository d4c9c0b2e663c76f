"""Must-links and cannot-links: who belongs together, and who must be kept apart."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from decisions.method import limits
from decisions.method.mutual import stated_mutual
from decisions.method.opinions import TOLERANCE
from decisions.method.result import Floats, Ints
from decisions.method.settings import Settings
from decisions.method.trust import Trust, blocks, completion

Bits = NDArray[np.uint8]


@dataclass(frozen=True)
class Links:
    must: Ints
    """(c, 2) pairs, strongest first."""
    cannot: Bits
    """(m, m / 8) a bit for every pair, since completed trust cannot-links most of them."""

    @classmethod
    def of(cls, size: int, must: Ints | None = None, cannot: Ints | None = None) -> "Links":
        """From (c, 2) arrays of pairs."""
        bits = np.zeros((size, _bytes(size)), np.uint8)
        if cannot is not None:
            a, b = np.concatenate([cannot, cannot[:, ::-1]]).T
            np.bitwise_or.at(bits, (a, b >> 3), (1 << (b & 7)).astype(np.uint8))
        return cls(np.empty((0, 2), np.intp) if must is None else must, bits)

    def foes(self, expert: int) -> Ints:
        """Everyone with whom `expert` has a cannot-link."""
        return np.flatnonzero(np.unpackbits(self.cannot[expert], bitorder="little"))

    def cannot_pairs(self, labels: Ints | None = None) -> Iterator[tuple[Ints, Ints]]:
        """Each cannot-link both ways round, in blocks; given `labels`, those inside a cluster."""
        width = self.cannot.shape[1]
        if labels is not None:
            members = _packed(labels == np.arange(labels.max() + 1)[:, None])
        for rows in blocks(np.flatnonzero(self.cannot.any(axis=1)), width):
            bits = (
                self.cannot[rows] if labels is None else self.cannot[rows] & members[labels[rows]]
            )
            used = np.flatnonzero(bits != 0)
            ones = np.flatnonzero(np.unpackbits(bits.ravel()[used], bitorder="little").view(bool))
            row, column = np.divmod(used, width)
            yield rows[row][ones >> 3], column[ones >> 3] * 8 + (ones & 7)

    def broken(self, labels: Ints) -> tuple[Ints, Ints, int]:
        """The broken must-links and cannot-links, up to the limit of each, and their true count."""
        must = self.must[labels[self.must[:, 0]] != labels[self.must[:, 1]]]
        cannot, count = [np.empty((0, 2), np.intp)], 0
        for a, b in self.cannot_pairs(labels):
            once = a < b
            if count < limits.LISTED_LINKS:
                cannot.append(np.column_stack([a[once], b[once]]))
            count += int(once.sum())
        listed = slice(limits.LISTED_LINKS)
        return must[listed], np.concatenate(cannot)[listed], count + len(must)


def find_links(trust: Trust, settings: Settings) -> Links:
    """The links that the settings ask for. Only PTC-Kmeans has any, and only given some trust."""
    if settings.clustering != "ptc-kmeans" or not len(trust.value):
        return Links.of(trust.size)
    low, high = settings.cannot_link - TOLERANCE, settings.must_link + TOLERANCE
    return (_stated if settings.links_from == "stated" else _completed)(trust, low, high)


def _stated(trust: Trust, low: float, high: float) -> Links:
    ends, mutual, both_ways = stated_mutual(trust)
    close = both_ways & (mutual > high)
    return Links.of(trust.size, _strongest_first(ends[close], mutual[close]), ends[mutual < low])


def _completed(trust: Trust, low: float, high: float) -> Links:
    m = trust.size
    trusted_by = trust.reversed()
    cannot = np.empty((m, _bytes(m)), np.uint8)
    must, strengths = [], []
    for rows in blocks(np.arange(m), m):
        twice = completion(trust, rows) + completion(trusted_by, rows)
        twice[np.arange(len(rows)), rows] = np.nan
        cannot[rows] = _packed(twice < 2 * low)
        row, other = np.divmod(np.flatnonzero(twice > 2 * high), m)
        once = rows[row] < other
        must.append(np.column_stack([rows[row[once]], other[once]]))
        strengths.append(twice[row[once], other[once]] / 2)
    return Links(_strongest_first(np.concatenate(must), np.concatenate(strengths)), cannot)


def _strongest_first(ends: Ints, mutual: Floats) -> Ints:
    return ends[np.argsort(-mutual.round(9), kind="stable")]


def _bytes(size: int) -> int:
    return -(-size // 8)


def _packed(rows: NDArray[np.bool_]) -> Bits:
    return np.packbits(rows, axis=1, bitorder="little")


def join_blocks(links: Links) -> Ints:
    """(m,) each expert's block, numbered in the order of its first member.

    A must-link is skipped if it would enclose a cannot-link or over half of the panel.
    """
    m = len(links.cannot)
    if not len(links.must):
        return np.arange(m)
    linked = np.unique(links.must).tolist()
    root = list(range(m))
    members = {h: [h] for h in linked}
    inside = {h: 1 << h for h in linked}
    foes = {h: int.from_bytes(links.cannot[h].data, "little") for h in linked}
    for pair in links.must.tolist():
        a, b = root[pair[0]], root[pair[1]]
        if a == b or 2 * (len(members[a]) + len(members[b])) > m or foes[a] & inside[b]:
            continue
        if len(members[a]) < len(members[b]):
            a, b = b, a
        for h in members[b]:
            root[h] = a
        members[a] += members.pop(b)
        inside[a] |= inside.pop(b)
        foes[a] |= foes.pop(b)
    return numbered(np.array(root))


def numbered(keys: Ints) -> Ints:
    """Equal keys as equal numbers from 0, in the order that they first appear."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]
