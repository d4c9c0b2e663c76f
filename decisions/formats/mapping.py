"""What a table means, said in full, and its answers as a plain function of that."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby, repeat
from operator import getitem, itemgetter
from typing import Any

from decisions.formats.cells import is_missing, read_number
from decisions.formats.choices import Scale
from decisions.formats.tables import Table
from decisions.formats.text import check_count, check_length, key, serial
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Answer
from decisions.method.rating.settings import ITEM_LENGTH, ITEMS
from decisions.words import _, later, shown

# An expert in a round.
Who = tuple[int, str]
# What is judged, then its value: [option, 4], [a, b, 0.7] or [criterion, option, 4].
Judgement = list[Any]
_ALIKE = {">": "＞≻", "<": "＜", ";": "；؛", ",": "，،"}
_TIE = re.compile("[=~＝～]")


@dataclass
class Mapping:
    """Rows and columns are positions in the table."""

    rows: Sequence[int] = ()
    roles: dict[int, str] = field(default_factory=dict)
    """One of `choices.ROLES`. A column with none is unused."""
    about: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """What each column of answers judges, beyond what the row says. Places are in their order."""
    shape: str = "alternatives"
    values: str | None = None
    scale: Scale | None = None
    words: dict[str, float | None] = field(default_factory=dict)
    """What each worded cell is worth, by its `key`. None while that is unknown."""
    is_blank: Callable[[str], bool] = is_missing
    separator: str = ""
    """Between the names in one cell."""
    names: Sequence[str] = ()
    options: Sequence[str] = ()
    """For each row, where no column gives them: stacked matrices say both by position."""
    repeats: str | None = None
    turns: dict[int, int] = field(default_factory=dict)
    """Where a column has times, the order of one expert's rows, by their places in `rows`."""
    question: str = ""

    def replaces(self, new: int, old: int) -> bool:
        """Whether one of an expert's rows counts, rather than another."""
        is_later = self.turns.get(new, new) > self.turns.get(old, old)
        return is_later == (self.repeats == "last")

    def having(self, *roles: str) -> list[int]:
        """A name goes on into its surname."""
        roles += ("surname",) * ("name" in roles)
        return [at for role in roles for at in sorted(self.roles) if self.roles[at] == role]

    def cells(self, table: Table, role: str) -> list[str]:
        """Each row's cells of this role, as one text."""
        columns, rows = self.having(role), map(table.rows.__getitem__, self.rows)
        if len(columns) < 2:
            return list(map(itemgetter(*columns), rows)) if columns else [""] * len(self.rows)
        return [" ".join(filter(None, cells)) for cells in map(itemgetter(*columns), rows)]


class Names(dict[str, str]):
    """Each name as it was first spelt, whatever its letter case later."""

    def __init__(self, most: int = 10**9, longest: int = limits.NAME_LENGTH):
        self.most, self.longest = most, longest
        self.spelt: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        if not cell:
            raise InputError("the empty cell should hold a name")
        check_length(cell, self.longest)
        self[cell] = name = self.spelt.setdefault(key(plain := serial(cell)), plain)
        if len(self.spelt) > self.most:
            raise InputError(
                "%(name)s takes the alternatives over the limit of %(limit)s",
                name=shown(name),
                limit=self.most,
            )
        return name


def split_at(cell: str, separator: str) -> list[str]:
    """At the mark, or at its like in another script."""
    for mark in "" if cell.isascii() else _ALIKE.get(separator, ""):
        cell = cell.replace(mark, separator)
    return cell.split(separator) if separator else [cell]


def split_order(cell: str, separator: str) -> list[list[str]]:
    """The places of "A;B;C;" or "A > B = C"."""
    parts = split_at(cell, separator)
    if separator != ">" or not _TIE.search(cell):
        return [[name] for name in map(str.strip, parts) if name]
    places = map(_TIE.split, parts)
    return [kept for tied in places if (kept := [name.strip() for name in tied if name.strip()])]


def worth(cell: str, mapping: Mapping) -> float:
    """A rank, with 1 best; a score, with high best; a ratio; or else a share from 0 to 1."""
    number, value = read_number(cell), mapping.words.get(key(cell))
    assert mapping.scale
    worst, best = mapping.scale
    low, high = sorted(mapping.scale)
    if value is None:
        if not number or (number.style == "fraction" and high > 1 and mapping.values != "ratios"):
            raise InputError(
                "%(cell)s is not a number; correct it or leave the cell empty", cell=shown(cell)
            )
        if number.ambiguous and high >= 1000:
            raise InputError(
                "%(cell)s could be a decimal or thousands; write 1250 or 1.25", cell=shown(cell)
            )
        value = number.value / 100 if number.style == "percent" and high <= 1 else number.value
    if mapping.values == "ratios":
        if low < 0 and (value <= -1 or not value):
            value = 1 / (-value or 1)
        if not 0.11 <= value <= 9:
            raise InputError("%(cell)s is not a ratio from 1/9 to 9", cell=shown(cell))
        return value if worst < best else min(1 / value, 9)
    if not low <= value <= high or (mapping.values == "ratings" and not value.is_integer()):
        problem = _OUTSIDE.get(mapping.values, _OUTSIDE[None])
        raise InputError(problem.text, cell=shown(cell), low=f"{low:.15g}", high=f"{high:.15g}")
    if mapping.values in ("preferences", "trust"):
        return abs((value - worst) / (best - worst))
    return value if (worst < best) != (mapping.values == "ranks") else low + high - value


_OUTSIDE = {
    "ranks": later("%(cell)s is not a rank from %(low)s to %(high)s"),
    "ratings": later("%(cell)s is not a whole number from %(low)s to %(high)s"),
    None: later("%(cell)s is not on the scale from %(low)s to %(high)s"),
}


class _Judged(dict[str, Any]):
    """What each cell says about one subject. A table has millions, so equal cells share theirs."""

    def __init__(
        self, subject: tuple[str, ...], mapping: Mapping, names: Names, worths: dict[str, float]
    ):
        self.subject, self.mapping, self.names, self.worths = subject, mapping, names, worths
        self.name_of = cache(lambda name: "" if mapping.is_blank(name) else names[name])
        self.paired = mapping.values in ("preferences", "ratios")

    def __missing__(self, cell: str) -> Any:
        self[cell] = said = self._read(cell)
        return said

    def _read(self, cell: str) -> Any:
        mapping, subject = self.mapping, self.subject
        if mapping.is_blank(cell):
            return [*subject, None] if mapping.values == "ratings" and cell else None
        if mapping.shape in ("order", "places"):
            order = split_order(cell, mapping.separator)
            named = ([name for name in map(self.name_of, tied) if name] for tied in order)
            return list(filter(None, named))
        chosen = mapping.values == "preferences" and key(cell) in map(key, subject)
        if chosen and mapping.scale and not read_number(cell):
            # A reversed scale says that the one named is the worse.
            worst, best = mapping.scale
            return [*subject, float((key(cell) == key(subject[0])) == (worst < best))]
        if cell not in self.worths:
            self.worths[cell] = worth(cell, mapping)
        if self.paired and subject[0] == subject[1]:
            if self.worths[cell] not in (0.5, 1) and mapping.shape != "matrix":
                raise InputError("%(name)s is compared with itself", name=shown(subject[0]))
            return None
        return [*subject, self.worths[cell]]


def judgements(table: Table, mapping: Mapping, names: Names) -> Iterator[list[Judgement]]:
    """Each row's. `names` gathers what is judged."""
    columns = list(mapping.about)
    keys = [] if mapping.shape == "places" else mapping.having("criterion", "option", "other")
    criteria, worths = Names(), dict[str, float]()
    readers: dict[tuple[str, ...], list[_Judged]] = {}

    def readers_for(said: tuple[str, ...]) -> list[_Judged]:
        made = []
        for about in mapping.about.values():
            subject = about + said if mapping.shape == "option rows" else said + about
            if len(subject) > (2 if mapping.values in ("scores", "preferences", "ratios") else 1):
                raise InputError("too many columns say what is judged; give fewer of them a role")
            rated = len(subject) > 1 and mapping.values == "scores"
            subject = tuple(map(getitem, (criteria if rated else names, names), subject))
            made.append(_Judged(subject, mapping, names, worths))
        return made

    rows = list(map(table.rows.__getitem__, mapping.rows))

    def picked(at: list[int]) -> Iterator[tuple[str, ...]]:
        if len(at) > 1:
            return map(itemgetter(*at), rows)
        return zip(map(itemgetter(*at), rows)) if at else repeat(())

    subjects = zip(mapping.options) if mapping.options else picked(keys)
    for position, said, cells in zip(mapping.rows, subjects, picked(columns), strict=False):
        try:
            if said not in readers:
                if "" in said and not any(cells):
                    yield []
                    continue
                readers[said] = readers_for(said)
            yield list(filter(None, map(getitem, readers[said], cells)))
        except InputError as error:
            row = table.rows[position]
            seen = zip(columns, readers.get(said, ()), strict=False)
            faulty = [at for at, known in seen if row[at] not in known]
            faulty += [at for at in keys if not row[at]]
            raise error.at(table.where(position, *faulty[:1])) from None


def respondents(table: Table, mapping: Mapping) -> list[Who]:
    """Whose each row is. Namesakes are told apart by their addresses, and then numbered."""
    rounds = [1] * len(mapping.rows)
    if mapping.having("round"):
        said = mapping.cells(table, "round")
        order = {cell: at for at, cell in enumerate(sorted(dict.fromkeys(said), key=_round), 1)}
        check_count(len(order), limits.ROUNDS, "rounds")
        if "" in order:
            problem = later("the empty cell should name a round")
            raise table.error(mapping.rows[said.index("")], mapping.having("round")[0], problem)
        rounds = [order[cell] for cell in said]
    if not mapping.names and not mapping.having("name", "email"):
        return [(number, f"e{at}") for at, number in enumerate(rounds, 1)]
    written = mapping.names or mapping.cells(table, "name")
    given = list(zip(written, mapping.cells(table, "email"), strict=True))
    names, people, uses, found = Names(), dict[str, str](), Counter[str](), {}
    for cells in dict.fromkeys(given):
        if not any(cells):
            continue
        try:
            name = names[cells[0] or cells[1]]
        except InputError as error:
            raise error.at(table.where(mapping.rows[given.index(cells)])) from None
        if (person := cells[1].lower() if "@" in cells[1] else name) not in people:
            uses[name] += 1
            people[person] = _numbered(name, uses[name])
        found[cells] = people[person]
    if ("", "") in given and mapping.having("option", "criterion"):
        where = table.where(mapping.rows[given.index(("", ""))])
        raise InputError("the empty cell should name an expert").at(where)
    named = [
        found.get(cells) or _("Row %(number)s", number=table.numbers[row])
        for cells, row in zip(given, mapping.rows, strict=True)
    ]
    return list(zip(rounds, named, strict=True))


def _numbered(name: str, use: int) -> str:
    return name if use == 1 else f"{name[:190]} ({use})"


def _round(cell: str) -> int:
    """Rounds go by their numbers, and without any by where they first stand."""
    return int(found[0]) if (found := re.search(r"\d{1,9}", cell)) else 0


def _counts(table: Table, mapping: Mapping) -> list[int]:
    if not (columns := mapping.having("count")):
        return [1] * len(mapping.rows)
    cells = list(map(serial, mapping.cells(table, "count")))
    for row, cell in zip(mapping.rows, cells, strict=True):
        if not cell.isdecimal() or len(cell) > 15:
            raise table.error(row, columns[0], later("%(cell)s is not a count of ballots"))
    return list(map(int, cells))


def _ranking(places: list[list[str]]) -> Answer | None:
    return {"ranking": [tied if len(tied) > 1 else tied[0] for tied in places]} if places else None


def _answer(judged: list[Judgement], mapping: Mapping) -> Answer | None:
    """None where too little is said to be an opinion."""
    assert mapping.scale
    if not judged:
        return None
    if mapping.shape in ("order", "places"):
        places = [tied for cell in judged for tied in cell]
        if len({name for tied in places for name in tied}) < sum(map(len, places)):
            # A name that is given twice keeps its better place.
            best = {name: at for at, tied in reversed(list(enumerate(places))) for name in tied}
            kept = (
                [n for n in dict.fromkeys(tied) if best[n] == at] for at, tied in enumerate(places)
            )
            places = list(filter(None, kept))
        return _ranking(places if mapping.scale[0] > mapping.scale[1] else places[::-1])
    if mapping.values == "ranks":
        judged = sorted(judged, key=itemgetter(1))
        if len(set(map(itemgetter(1), judged))) == len(judged):
            return {"ranking": list(map(itemgetter(0), judged))}
        return _ranking([[name for name, _ in tied] for _, tied in groupby(judged, itemgetter(1))])
    if mapping.values == "ratings":
        return {"ratings": {name: None if value is None else int(value) for name, value in judged}}
    if mapping.values != "scores":
        return {"ratios" if mapping.values == "ratios" else "pairs": judged}
    scale = sorted(map(float, mapping.scale))
    if len(judged[0]) == 2:
        return {"scale": scale, "scores": dict(judged)} if len(judged) > 1 else None
    criteria: dict[str, dict[str, float]] = {}
    for criterion, name, value in judged:
        criteria.setdefault(criterion, {})[name] = value
    return {"scale": scale, "criteria": criteria} if len({j[1] for j in judged}) > 1 else None


def gathered(
    table: Table, mapping: Mapping, who: Sequence[Who], names: Names
) -> dict[Who, list[Judgement]]:
    """Each expert's judgements, from however many rows."""
    given: dict[Who, dict[tuple[str, ...], Judgement]] = {each: {} for each in dict.fromkeys(who)}
    rows = zip(mapping.rows, who, judgements(table, mapping, names), strict=True)
    timed = sorted(enumerate(rows), key=lambda row: mapping.turns[row[0]]) if mapping.turns else ()
    for _at, (position, expert, judged) in timed or enumerate(rows):
        for new in judged:
            subject = tuple(new[:-1])
            if given[expert].setdefault(subject, new) != new and mapping.repeats != "first":
                if mapping.repeats != "last":
                    problem = later(
                        "this contradicts what %(name)s said earlier of %(subject)s",
                        name=shown(expert[1]),
                        subject=list(map(shown, subject)),
                    )
                    raise InputError(problem).at(table.where(position))
                given[expert][subject] = new
    return {expert: list(judged.values()) for expert, judged in given.items()}


@dataclass(frozen=True)
class Answers:
    alternatives: tuple[str, ...]
    answers: dict[Who, Answer | None]
    rows: dict[Who, int]
    """The place, among the mapping's rows, of each expert's own."""
    twice: Sequence[str] = ()
    """Those who put an alternative in two places."""


def read_answers(table: Table, mapping: Mapping) -> Answers:
    names = Names(ITEMS, ITEM_LENGTH) if mapping.values == "ratings" else Names(limits.ALTERNATIVES)
    if mapping.shape == "expert columns":
        return _transposed(table, mapping, names)
    who = respondents(table, mapping)
    if mapping.options or mapping.having("option", "criterion"):
        check_count(len(set(who)), limits.EXPERTS, "experts")
        given = gathered(table, mapping, who, names)
        rows = dict(zip(reversed(who), reversed(range(len(who))), strict=True))
        answers = {expert: _answer(judged, mapping) for expert, judged in given.items()}
        return Answers(tuple(names.spelt.values()), answers, rows)
    counts = _counts(table, mapping)
    check_count(sum(counts) // max(who)[0], limits.EXPERTS, "experts")
    answers, rows, uses, twice = {}, {}, Counter[Who](), list[str]()
    ordered = mapping.shape in ("order", "places")
    for at, judged in enumerate(judgements(table, mapping, names)):
        expert, answer = who[at], _answer(judged, mapping)
        if ordered and answer and sum(map(len, judged)) > len(answer["ranking"]):
            twice.append(expert[1])
        if expert in answers and mapping.repeats != "all":
            if answer and (not answers[expert] or mapping.replaces(at, rows[expert])):
                answers[expert], rows[expert] = answer, at
            continue
        for _copy in range(counts[at]):
            uses[expert] += 1
            each = expert[0], _numbered(expert[1], uses[expert])
            answers[each], rows[each] = answer, at
    return Answers(tuple(names.spelt.values()), answers, rows, twice)


def _transposed(table: Table, mapping: Mapping, names: Names) -> Answers:
    answers = {}
    for column, (expert,) in mapping.about.items():
        alone = replace(mapping, about={column: ()})
        [judged] = gathered(table, alone, [(1, expert)] * len(mapping.rows), names).values()
        answers[1, expert] = _answer(judged, mapping)
    return Answers(tuple(names.spelt.values()), answers, {})
