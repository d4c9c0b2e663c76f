"""The numbers in some columns of a table. Each distinct cell is read only once."""

from collections.abc import Callable, Collection, Sequence

from decisions.formats.cells import Number, read_number
from decisions.formats.choices import Candidate, Scale, scale_text
from decisions.formats.layout import Column, Layout
from decisions.method.errors import InputError
from decisions.words import Message, _, later

_USUAL_SCALES = ((0, 1), (0, 2), (1, 4), (0, 4), (1, 5), (1, 7), (1, 9), (0, 10), (1, 10), (0, 100))


class Figures:
    def __init__(self, layout: Layout, columns: Sequence[Column], words: Collection[str] = ()):
        """Cells in `words` are passed over; any other must be a number or say nothing."""
        self.layout, self.columns = layout, columns
        cells = {cell for column in columns for cell in column.filled}.difference(words)
        if layout.source == "Qualtrics":
            cells.discard("-99")  # Its code for "seen but not answered".
        self.numbers: dict[str, Number] = {
            cell: number for cell in cells if (number := read_number(cell))
        }
        if wrong := cells - self.numbers.keys():
            problem = later("%(cell)s is not a number; correct it or leave the cell empty")
            raise self.error(wrong, problem)
        self.styles = {number.style for number in self.numbers.values()}
        self.values = {number.value for number in self.numbers.values()}
        self.low, self.high = min(self.values, default=0), max(self.values, default=0)

    def where(self, test: Callable[[Number], bool]) -> set[str]:
        return {cell for cell, number in self.numbers.items() if test(number)}

    def error(self, cells: Collection[str], problem: Message) -> InputError:
        """An error at the first place where one of `cells` stands."""
        places = [
            (column.cells.index(cell), index)
            for index, column in enumerate(self.columns)
            if (cell := next((cell for cell in column.filled if cell in cells), None)) is not None
        ]
        row, index = min(places)
        return self.layout.error(row, self.columns[index], problem)

    def within(self, low: float, high: float, problem: Message) -> dict[str, float]:
        """Each cell's value, which must lie between `low` and `high`."""
        values = {
            cell: number.value / 100 if number.style == "percent" and high <= 1 else number.value
            for cell, number in self.numbers.items()
        }
        if max(high, -low) >= 1000:
            values |= self._thousands()
        if outside := {cell for cell, value in values.items() if not low <= value <= high}:
            raise self.error(outside, problem)
        return values

    def on_scale(self, scale: Scale) -> dict[str, float]:
        low, high = sorted(scale)
        if high > 1 and (fractions := self.where(lambda number: number.style == "fraction")):
            problem = later("%(cell)s is a fraction; write the number on its scale alone")
            raise self.error(fractions, problem)
        outside = later(
            "%(cell)s is not on the scale from %(low)s to %(high)s",
            low=f"{low:.15g}",
            high=f"{high:.15g}",
        )
        return self.within(low, high, outside)

    def shares(self, scale: Scale) -> dict[str, float]:
        """Each cell's way along the scale, from 0 to 1."""
        worst, best = scale
        return {cell: abs((v - worst) / (best - worst)) for cell, v in self.on_scale(scale).items()}

    def _thousands(self) -> dict[str, float]:
        """On a scale that reaches 1000, the other cells must show what the mark in 1,250 is."""
        marks = {n.mark for n in self.numbers.values() if n.mark and not n.ambiguous}
        if not marks and self.layout.table.delimiter != ";":
            marks = {"."}
        unclear = self.where(lambda number: number.ambiguous)
        if unclear and len(marks) != 1:
            problem = later("%(cell)s could be a decimal or thousands; write 1250 or 1.25")
            raise self.error(unclear, problem)
        return {
            cell: round(self.numbers[cell].value * 1000)
            for cell in unclear
            if self.numbers[cell].mark not in marks
        }

    def likely_scales(self) -> list[Scale]:
        """The tightest usual scales that hold every number."""
        reach = max(self.high, -self.low)
        usual = [(-reach, reach)] if self.low < 0 else list(_USUAL_SCALES)
        fitting: list[Scale] = [(lo, hi) for lo, hi in usual if lo <= self.low and self.high <= hi]
        return fitting[:3] or [(0, self.high)]


def scale_candidates(scales: Sequence[Scale], field: str, label: Message) -> list[Candidate]:
    """`label` has the fields `worst` and `best`."""
    return [
        Candidate(_(label.text, worst=f"{s[0]:g}", best=f"{s[1]:g}"), {field: scale_text(s)})
        for s in scales
    ]
