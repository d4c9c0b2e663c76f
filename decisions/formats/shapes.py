"""A question's cells as answers, for each shape of table."""

import difflib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from decisions.formats import meaning
from decisions.formats.cells import LADDERS
from decisions.formats.choices import Choices, Scale
from decisions.formats.column_sets import ColumnSet, Shape, split_order, split_pair
from decisions.formats.figures import Figures
from decisions.formats.layout import Column, Layout
from decisions.formats.meaning import Meaning
from decisions.formats.respondents import Respondents
from decisions.formats.text import key
from decisions.method import limits
from decisions.method.answers import tiers
from decisions.method.errors import InputError, place
from decisions.method.panel import Answer
from decisions.words import Message, _, later, ngettext, shown

# An expert in a round.
Who = tuple[int, str]
_EQUAL = ("equal", "equally", "same", "tie", "both", "neither", "no preference", "undecided", "=")
_REPEATED = later("%(heading)s is the heading of an earlier column too")
_NO_ALTERNATIVE = (
    later("%(cell)s should name an alternative"),
    later("the empty cell should name an alternative"),
)


@dataclass(frozen=True)
class TableAnswers:
    alternatives: tuple[str, ...]
    answers: dict[Who, Answer | None]
    """None where a row says too little to be an opinion."""
    meaning: Meaning
    notes: tuple[str, ...] = ()


class _Alternatives:
    """Names as they were first spelt, whatever their letter case later."""

    def __init__(self) -> None:
        self.spelling: dict[str, str] = {}

    def add(self, name: str) -> str:
        if len(name) > limits.NAME_LENGTH:
            raise InputError(
                "the name %(name)s is over %(limit)s characters",
                name=shown(name),
                limit=limits.NAME_LENGTH,
            )
        name = self.spelling.setdefault(key(name), name)
        if len(self.spelling) > limits.ALTERNATIVES:
            raise InputError(
                "%(name)s takes the alternatives over the limit of %(limit)s",
                name=shown(name),
                limit=limits.ALTERNATIVES,
            )
        return name

    def in_header(self, layout: Layout, column: Column, name: str) -> str:
        with place(layout.table.where(layout.header, column.position)):
            return self.add(name)

    def in_cells(self, layout: Layout, columns: Sequence[Column]) -> dict[str, str]:
        """The name in each distinct cell, met row by row."""
        names = {}
        filled = {cell for column in columns for cell in column.filled}
        for row, cells in enumerate(_rows(columns)):
            for column, cell in zip(columns, cells, strict=True):
                if cell not in names and cell in filled:
                    with place(layout.where(row, column)):
                        names[cell] = self.add(cell)
            if filled <= names.keys():
                break
        return names

    def slips(self, columns: Sequence[Column]) -> tuple[str, ...]:
        """Notes on names that stand in one cell only, and are much like a common one."""
        uses: Counter[str] = Counter()
        for column in columns:
            for cell, count in column.filled.items():
                uses[self.spelling[key(cell)]] += count
        common = [name for name, count in uses.items() if count > 2]
        return tuple(
            _(
                "Only one cell names %(name)s. It counts as an alternative of its own: "
                "correct it if it means %(close)s.",
                name=shown(name),
                close=shown(close[0]),
            )
            for name, count in uses.items()
            if count == 1 and (close := difflib.get_close_matches(name, common, 1, 0.8))
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.spelling.values())


def read_opinions(
    layout: Layout, question: ColumnSet, who: Respondents, choices: Choices
) -> TableAnswers:
    experts = list(zip(who.rounds, who.names, strict=True))
    return _READERS[question.shape](layout, question, experts, choices)


def _rows(columns: Sequence[Column]) -> Iterable[tuple[str, ...]]:
    return zip(*(column.cells for column in columns), strict=True)


def _heading_error(layout: Layout, column: Column, problem: Message) -> InputError:
    where = layout.table.where(layout.header, column.position)
    return InputError(problem.text, heading=shown(column.label)).at(where)


def _by_alternative(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    alternatives = _Alternatives()
    for count, (column, label) in enumerate(zip(question.columns, question.labels, strict=True)):
        alternatives.in_header(layout, column, label)
        if len(alternatives.spelling) == count:
            raise _heading_error(layout, column, _REPEATED)
    rows = dict(zip(experts, _rows(question.columns), strict=True))
    return _ranks_or_scores(layout, question, question.columns, alternatives.names, rows, choices)


def _long(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    named, value = question.columns
    alternatives = _Alternatives()
    spelling = alternatives.in_cells(layout, [named])
    given: dict[Who, dict[str, str]] = {}
    for row, (who, name, cell) in enumerate(zip(experts, named.cells, value.cells, strict=True)):
        if name not in spelling:
            raise layout.error(row, named, *_NO_ALTERNATIVE)
        earlier = given.setdefault(who, {}).setdefault(spelling[name], cell)
        if earlier != cell:
            raise layout.error(
                row,
                value,
                later("%(cell)s contradicts this expert's earlier %(value)s", value=shown(earlier)),
                later(
                    "the empty cell contradicts this expert's earlier %(value)s",
                    value=shown(earlier),
                ),
            )
    names = alternatives.names
    rows = {who: tuple(cells.get(name, "") for name in names) for who, cells in given.items()}
    opinions = _ranks_or_scores(layout, question, [value], names, rows, choices)
    return replace(opinions, notes=opinions.notes + alternatives.slips([named]))


def _ranks_or_scores(
    layout: Layout,
    question: ColumnSet,
    columns: Sequence[Column],
    names: tuple[str, ...],
    rows: dict[Who, tuple[str, ...]],
    choices: Choices,
) -> TableAnswers:
    distinct = Counter(rows.values())
    size = max(len(names), question.offered if question.shape == "alternatives" else 0)
    if any(column.holds == "ratings" for column in columns):
        meaning.check_fits(question, choices, "scores")
        meant, values = _worded(layout, columns)
    else:
        figures = Figures(layout, columns)
        meant = meaning.of_alternatives(question, figures, distinct, size, choices)
        if meant.scale:
            values = figures.on_scale(meant.scale)
        else:
            outside = later("%(cell)s is not a rank from 1 to %(size)s", size=size)
            values = figures.within(1, size, outside)
    if meant.scale and meant.scale[0] > meant.scale[1]:
        values = {cell: sum(meant.scale) - value for cell, value in values.items()}
    answers: dict[tuple[str, ...], Answer | None] = {}
    for row in distinct:
        judged = zip(names, map(values.get, row), strict=True)
        answers[row] = _scored(judged, meant.scale) if meant.scale else _ranked(judged)
    notes = []
    used = map(set, zip(*distinct, strict=True))
    if unused := [
        name for name, cells in zip(names, used, strict=True) if cells.isdisjoint(values)
    ]:
        notes.append(_("Kept as alternatives, though nobody judged them: %(names)s.", names=unused))
    return TableAnswers(
        names, {who: answers[row] for who, row in rows.items()}, meant, tuple(notes)
    )


def _scored(judged: Iterable[tuple[str, float | None]], scale: Scale) -> Answer | None:
    scores = {name: score for name, score in judged if score is not None}
    return {"scale": sorted(map(float, scale)), "scores": scores} if len(scores) > 1 else None


def _ranked(judged: Iterable[tuple[str, float | None]]) -> Answer | None:
    places: dict[Any, Any] = {}
    for name, rank in judged:
        places[rank] = [*tiers([places[rank]])[0], name] if rank in places else name
    places.pop(None, None)
    return {"ranking": [places[rank] for rank in sorted(places)]} if places else None


def _worded(layout: Layout, columns: Sequence[Column]) -> tuple[Meaning, dict[str, float]]:
    cells = {cell for column in columns for cell in column.filled}
    words = {cell.lower() for cell in cells}
    ladder = max(LADDERS, key=lambda ladder: len(words.intersection(ladder)))
    if strange := {cell for cell in cells if cell.lower() not in ladder}:
        problem = later(
            "%(cell)s is not one of: %(words)s; replace the words by numbers", words=ladder
        )
        raise Figures(layout, columns, cells).error(strange, problem)
    note = _(
        "Words were read as scores from 1 to %(best)s: %(words)s.", best=len(ladder), words=ladder
    )
    values = {cell: ladder.index(cell.lower()) + 1.0 for cell in cells}
    return Meaning("scores", (1, len(ladder)), note), values


def _ranking(places: list[list[str]]) -> Answer | None:
    return {"ranking": [tied if len(tied) > 1 else tied[0] for tied in places]} if places else None


def _pair_values(figures: Figures, meant: Meaning) -> tuple[str, dict[str, float]]:
    """The form of the answers, and each cell's value in it."""
    if meant.scale:
        return "pairs", figures.shares(meant.scale)
    return "ratios", figures.within(0.11, 9, later("%(cell)s is not a ratio from 1/9 to 9"))


def _by_pair(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    alternatives = _Alternatives()
    # For each pair, the cells that name its winner or a draw.
    worded: dict[tuple[str, ...], dict[str, float]] = {}
    for column, label in zip(question.columns, question.labels, strict=True):
        pair = tuple(
            alternatives.in_header(layout, column, name) for name in split_pair(label) or ()
        )
        if len(set(pair)) != 2:
            problem = later("%(heading)s should name two alternatives, as in A vs B")
            raise _heading_error(layout, column, problem)
        if pair in worded:
            raise _heading_error(layout, column, _REPEATED)
        words = dict.fromkeys(_EQUAL, 0.5) | {key(pair[0]): 1.0, key(pair[1]): 0.0}
        texts = column.filled if column.holds == "text" else ()
        worded[pair] = {cell: words[key(cell)] for cell in texts if key(cell) in words}
        if worded[pair] and (other := next((c for c in texts if c not in worded[pair]), None)):
            problem = later("%(cell)s is neither of the pair, nor 'equal'")
            raise layout.error(column.cells.index(other), column, problem)
    numeric = [c for c, words in zip(question.columns, worded.values(), strict=True) if not words]
    figures = Figures(layout, numeric)
    meant = meaning.of_pairs(question, figures, choices)
    form, values = _pair_values(figures, meant)
    notes: tuple[str, ...] = ()
    if any(worded.values()):
        if form == "ratios":
            raise InputError("the cells name the better of each pair, so they are not ratios")
        notes = (_("A cell that names one of its pair was read as wholly for that one."),)
    # Equal cells of a column share one entry: a large table has millions.
    entries = []
    for column, (pair, words) in zip(question.columns, worded.items(), strict=True):
        said = words or values
        entry = {cell: [*pair, said[cell]] for cell in column.filled if cell in said}
        entries.append(map(entry.get, column.cells))
    rows = (list(filter(None, row)) for row in zip(*entries, strict=True))
    answers = {who: {form: row} if row else None for who, row in zip(experts, rows, strict=True)}
    return TableAnswers(alternatives.names, answers, meant, notes)


def _long_pairs(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    first, second, value = question.columns
    alternatives = _Alternatives()
    spelling = alternatives.in_cells(layout, [first, second])
    figures = Figures(layout, [value])
    meant = meaning.of_pairs(question, figures, choices)
    form, values = _pair_values(figures, meant)
    level = 1 if form == "ratios" else 0.5
    given: dict[Who, dict[tuple[str, str], list[Any]]] = {who: {} for who in dict.fromkeys(experts)}
    entries: dict[tuple[str, ...], list[Any]] = {}
    for row, (who, cells) in enumerate(zip(experts, _rows(question.columns), strict=True)):
        if (entry := entries.get(cells)) is None:
            for column, cell in zip((first, second), cells, strict=False):
                if cell not in spelling:
                    raise layout.error(row, column, *_NO_ALTERNATIVE)
            a, b, number = spelling[cells[0]], spelling[cells[1]], values.get(cells[2])
            # A full matrix written out row by row has its diagonal too.
            if a == b and number not in (None, level):
                raise layout.error(row, second, later("%(cell)s is compared with itself"))
            entry = entries[cells] = [] if a == b or number is None else [a, b, number]
        if entry and (earlier := given[who].setdefault((entry[0], entry[1]), entry)) != entry:
            problem = later(
                "%(cell)s contradicts this expert's earlier value for %(a)s against %(b)s",
                a=shown(earlier[0]),
                b=shown(earlier[1]),
            )
            raise layout.error(row, value, problem)
    answers = {who: {form: list(pairs.values())} if pairs else None for who, pairs in given.items()}
    return TableAnswers(alternatives.names, answers, meant, alternatives.slips([first, second]))


def _order(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    meaning.check_fits(question, choices, "ranks")
    [column] = question.columns
    alternatives = _Alternatives()
    answers = {}
    named: dict[str, frozenset[str]] = {}
    for cell in column.filled:
        try:
            places = [list(map(alternatives.add, tied)) for tied in split_order(cell)]
            named[cell] = frozenset(name for tied in places for name in tied)
            if len(named[cell]) < sum(map(len, places)):
                raise InputError("%(cell)s names an alternative twice", cell=shown(cell))
        except InputError as error:
            error.at(layout.where(column.cells.index(cell), column))
            raise
        answers[cell] = _ranking(places)
    if (
        sum(
            key(name) in alternatives.spelling
            for name in map(itemgetter(0), split_order(column.label))
        )
        > 1
    ):
        problem = later("%(heading)s is a ranking; put a heading such as 'ranking' above it")
        raise _heading_error(layout, column, problem)
    # Where most rank the same full list, one name swapped for a stranger is a slip.
    [(usual, times)] = Counter(filter(None, map(named.get, column.cells))).most_common(1) or [
        (frozenset(), 0)
    ]
    uses = Counter(name for cell in column.cells for name in named.get(cell, ()))
    for cell, names in named.items() if times * 2 > len(experts) else ():
        if len(names) == len(usual) and (
            strange := sorted(n for n in names - usual if uses[n] == 1)
        ):
            problem = later(
                "%(cell)s has %(name)s, which no other ranking has", name=shown(strange[0])
            )
            raise layout.error(column.cells.index(cell), column, problem)
    rankings = dict(zip(experts, map(answers.get, column.cells), strict=True))
    return TableAnswers(alternatives.names, rankings, Meaning("ranks"))


def _places(
    layout: Layout, question: ColumnSet, experts: list[Who], choices: Choices
) -> TableAnswers:
    meaning.check_fits(question, choices, "ranks")
    alternatives = _Alternatives()
    spelling = alternatives.in_cells(layout, question.columns)
    answers = {}
    repeats = []
    for who, row in zip(experts, _rows(question.columns), strict=True):
        names = [spelling[cell] for cell in row if cell in spelling]
        answers[who] = _ranking([[name] for name in dict.fromkeys(names)])
        if len(set(names)) < len(names):
            repeats.append(who[1])
    notes = alternatives.slips(question.columns)
    if repeats:
        note = ngettext(
            "An alternative named twice keeps its better place: %(count)s answer (%(names)s).",
            "An alternative named twice keeps its better place: %(count)s answers (%(names)s).",
            len(repeats),
            names=repeats,
        )
        notes = (note, *notes)
    return TableAnswers(alternatives.names, answers, Meaning("ranks"), notes)


_READERS: dict[Shape, Callable[[Layout, ColumnSet, list[Who], Choices], TableAnswers]] = {
    "alternatives": _by_alternative,
    "pairs": _by_pair,
    "long pairs": _long_pairs,
    "long": _long,
    "order": _order,
    "places": _places,
}
