"""PrefLib's ordinal files (.soc, .soi, .toc, .toi), described at preflib.org/format."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from decisions.formats.text import check_alternatives, check_count, decode, tidy
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer, Panel, RoundInput
from decisions.words import Message, later, ngettext, shown

SUFFIXES = (".soc", ".soi", ".toc", ".toi")
# Best first. A place holds one alternative, or several that are tied.
Ranking = Sequence[str | Sequence[str]]

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|$)")
_NAME = re.compile(r"ALTERNATIVE NAME (\d{1,9})")
_PLACE = r"(?:\d{1,9}|\{(?:\d{1,9}(?:,\d{1,9})*+)?\})"
_ORDER = re.compile(rf"(\d{{1,18}}):({_PLACE}(?:,{_PLACE})*+)?,?")
_SPACE_BY_MARK = re.compile(r" ?([:,{}]) ?")


def read_preflib(data: bytes | str, encoding: str | None = None) -> Panel:
    """One round of rankings, by experts v1, v2, ... in the order of the file."""
    header, orders = _sections(decode(data, encoding))
    kind = header.get("DATA TYPE", "toi").lower()
    if f".{kind}" not in SUFFIXES:
        raise InputError(
            "PrefLib's type %(type)s holds no rankings; use soc, soi, toc or toi", type=shown(kind)
        )
    names = _names(header)
    answers: dict[str, Answer] = {}
    voters = blank = 0
    for number, count, order in orders:
        with place(_line(number)):
            ranking = _ranking(order, names)
        if ranking:
            answer = {"ranking": ranking}
            answers.update((f"v{voters + copy}", answer) for copy in range(1, count + 1))
        else:
            blank += count
        voters += count
    if not answers:
        raise InputError("there is no ranking in the file")
    _check_declared(header, "NUMBER VOTERS", voters)
    says = ngettext(
        "Left out for ranking nothing: %(count)s voter.",
        "Left out for ranking nothing: %(count)s voters.",
        blank,
    )
    notes = (says,) if blank else ()
    return Panel(header.get("TITLE", ""), (RoundInput(tuple(names.values()), answers),), notes)


def _line(number: int) -> Message:
    return later("line %(number)s", number=number)


def _sections(text: str) -> tuple[dict[str, str], list[tuple[int, int, str]]]:
    """The header's fields, and each order's line, count and text. Counts are bounded here."""
    header: dict[str, str] = {}
    orders = []
    voters = 0
    for number, match in enumerate(_LINE.finditer(text), 1):
        check_count(number, 10 * limits.EXPERTS, "or more lines")
        line = tidy(match[0][:5000])
        if line.startswith("#"):
            field, _, value = line[1:].partition(":")
            field, value = field.strip().upper(), value.strip()
            if header.setdefault(field, value) != value and _NAME.fullmatch(field):
                raise InputError("%(field)s is given twice", field=field).at(_line(number))
        elif line:
            order = _ORDER.fullmatch(_SPACE_BY_MARK.sub(r"\1", line))
            if not order or len(match[0]) > 5000:
                raise InputError(
                    "%(text)s is not a count and order, like 3: 1,{2,4},3", text=shown(line)
                ).at(_line(number))
            voters += int(order[1])
            with place(_line(number)):
                check_count(voters, limits.EXPERTS, "or more experts")
            orders.append((number, int(order[1]), order[2] or ""))
    return header, orders


def _check_declared(header: dict[str, str], field: str, found: int) -> None:
    if header.get(field) and header[field] != str(found):
        raise InputError(
            "the header gives %(field)s as %(value)s, but there are %(count)s",
            field=field,
            value=shown(header[field]),
            count=found,
        )


def _names(header: dict[str, str]) -> dict[int, str]:
    names = {
        int(match[1]): name or match[1]
        for field, name in header.items()
        if (match := _NAME.fullmatch(field))
    }
    declared = header.get("NUMBER ALTERNATIVES", "")
    if not names and re.fullmatch(r"\d{1,18}", declared):
        check_count(int(declared), limits.ALTERNATIVES, "alternatives")
        names = {number: str(number) for number in range(1, int(declared) + 1)}
    if not names:
        raise InputError("the header has no lines such as '# ALTERNATIVE NAME 1: Boats'")
    _check_declared(header, "NUMBER ALTERNATIVES", len(names))
    # Real elections have candidates of one name, such as "Write-In".
    uses = Counter(names.values())
    names = {n: name if uses[name] == 1 else f"{name} ({n})" for n, name in sorted(names.items())}
    check_alternatives(list(names.values()))
    return names


def _ranking(order: str, names: dict[int, str]) -> list[str | list[str]]:
    unused = dict(names)
    ranking: list[str | list[str]] = []
    for tied, alone in re.findall(r"\{([\d,]+)\}|(\d+)", order):
        group = []
        for number in map(int, (tied or alone).split(",")):
            if number not in names:
                raise InputError("alternative %(number)s is not in the header", number=number)
            if number not in unused:
                raise InputError("alternative %(number)s is ranked twice", number=number)
            group.append(unused.pop(number))
        ranking.append(group if len(group) > 1 else group[0])
    return ranking


def write_preflib(
    title: str, alternatives: Sequence[str], rankings: Iterable[Ranking], name: str = "rankings"
) -> tuple[str, str]:
    """A file name with the narrowest suffix that fits the rankings, and the file's text."""
    numbers = {alternative: number for number, alternative in enumerate(alternatives, 1)}
    orders = Counter(
        tuple(
            (numbers[group],)
            if isinstance(group, str)
            else tuple(sorted(map(numbers.__getitem__, group)))
            for group in ranking
        )
        for ranking in rankings
    )
    strict = all(len(group) == 1 for order in orders for group in order)
    complete = all(sum(map(len, order)) == len(numbers) for order in orders)
    kind = ("so" if strict else "to") + ("c" if complete else "i")
    header = {
        "FILE NAME": f"{name}.{kind}",
        "TITLE": title,
        "DESCRIPTION": "",
        "DATA TYPE": kind,
        "MODIFICATION TYPE": "induced",
        "RELATES TO": "",
        "RELATED FILES": "",
        "PUBLICATION DATE": "",
        "MODIFICATION DATE": "",
        "NUMBER ALTERNATIVES": len(numbers),
        "NUMBER VOTERS": orders.total(),
        "NUMBER UNIQUE ORDERS": len(orders),
    } | {f"ALTERNATIVE NAME {number}": label for label, number in numbers.items()}
    lines = [f"# {field}: {tidy(str(value))}" for field, value in header.items()]
    lines += [
        f"{count}: {','.join(map(_group_text, order))}" for order, count in orders.most_common()
    ]
    return f"{name}.{kind}", "\n".join(lines) + "\n"


def _group_text(group: tuple[int, ...]) -> str:
    return str(group[0]) if len(group) == 1 else "{" + ",".join(map(str, group)) + "}"
