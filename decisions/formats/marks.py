"""The bullets and numbers of a typed list, in each script that the pages speak."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

BULLET = r"[•◦▪‣·●○■□☐➢➤►✓\uf0a7\uf0b7\uf0d8\uf0fc]\s*"
SIGN = re.compile(r"([-*+–—])\s+")
# Counts that are neither digits nor Latin letters: 十二, ③, ب.
OTHER_COUNT = r"[一二三四五六七八九十]{1,3}|[①-⑳]|[أبجدهوزحطي]"
# What may end a count with no space after it. The dash of "1-day" is a word's.
TIGHT_END = r"[、．）]|(?<=[①-⑳])|(?<=\d)[.)](?=[^\W\d])|(?<=[\dء-ي])ـ?[-–ـ](?=\s|[ء-ي])"

_UNITS = ["", *"一二三四五六七八九"]
_SERIES: list[Sequence[str]] = [
    ascii_lowercase,
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"],
    [tens + unit for tens in ("", "十", *(f"{n}十" for n in _UNITS[2:])) for unit in _UNITS][1:],
    "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "أبجدهوزحطي",
]
_STEPS = {step for series in _SERIES for step in pairwise(series)}


def is_first(count: str) -> bool:
    return int(count) == 1 if count.isdecimal() else any(count.lower() == s[0] for s in _SERIES)


def follows(pair: tuple[str, str]) -> bool:
    """As b does a, and 1.3 or 2.1 does 1.2."""
    old, new = ([int(n) for n in re.findall(r"\d+", count)] for count in pair)
    if not old:
        return (pair[0].lower(), pair[1].lower()) in _STEPS
    return new == [*old[:-1], old[-1] + 1] or new == [old[0] + 1, *[1] * (len(old) - 1)]
