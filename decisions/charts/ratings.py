"""Charts of items that were each rated."""

from collections.abc import Mapping, Sequence

from decisions.charts.figure import (
    BLUE,
    GREY,
    LABEL_WIDTH,
    ORANGE,
    Chart,
    Json,
    axis,
    columns,
    figure,
    hidden_axis,
    labelled,
    note,
    rows_figure,
    scatter,
    short,
    strips,
)
from decisions.method.rating.words import VERDICT_NAMES
from decisions.words import _, number
from decisions.words.labels import text_width

_PALE = "#c9d0d7"
_VERDICT_COLOURS = {"accepted": BLUE, "rejected": ORANGE, "divided": "#8a63d2", "undecided": GREY}


def _bands(settings: Json) -> list[tuple[str, str, slice]]:
    """The low end, any middle and the high end: a name, a colour, and which of the counts."""
    (lowest, highest), labels = settings["scale"], settings["labels"]
    spans = (
        (lowest, settings["low"], ORANGE),
        (settings["low"] + 1, settings["high"] - 1, _PALE),
        (settings["high"], highest, BLUE),
    )

    def called(first: int, last: int) -> str:
        if first < last:
            return _("%(low)s to %(high)s", low=first, high=last)
        return (
            short(labels[first - lowest], 20) if labels and labels[first - lowest] else str(first)
        )

    return [
        (called(first, last), colour, slice(first - lowest, last - lowest + 1))
        for first, last, colour in spans
        if first <= last
    ]


def _key(name: str, colour: str) -> Json:
    """For the legend, which would otherwise list the bars as they are drawn: the last first."""
    return scatter(
        [None], [None], name=name, marker={"color": colour, "size": 9, "symbol": "square"}
    )


def distributions(title: str, reading: str, items: Mapping[str, Json], settings: Json) -> Chart:
    """A bar for each of `items`, by label, shared out between the ends of the scale."""
    bands, places = _bands(settings), list(range(len(items)))
    counts = [item["counts"] for item in items.values()]
    # Bars cannot be stacked, so each is drawn from the left, over the longer ones.
    traces = [
        strips(
            [sum(each[: span.stop]) / (sum(each) or 1) for each in counts],
            places,
            colour,
            [labelled(name, number(sum(each[span]))) for each in counts],
            thickness=0.34,
        )
        for name, colour, span in reversed(bands)
    ]
    traces += [_key(name, colour) for name, colour, _span in bands]
    verdicts = [str(VERDICT_NAMES[item["verdict"]]) for item in items.values()]
    notes = [
        note(x, place - 0.44, text, anchor, LABEL_WIDTH + 4 - text_width(verdict))
        for place, (label, verdict) in enumerate(zip(items, verdicts, strict=True))
        for x, text, anchor in ((0, label, "left"), (1, verdict, "right"))
    ]
    y = hidden_axis(len(items) - 0.7, -0.7)
    rows = [
        [label, *(sum(item["counts"][span]) for *_, span in bands), item["cannot_judge"], verdict]
        for (label, item), verdict in zip(items.items(), verdicts, strict=True)
    ]
    return Chart(
        title,
        reading,
        rows_figure(traces, 1, y, 16 + 38 * len(items), notes),
        [_("Item"), *(name for name, *_rest in bands), _("Cannot judge"), _("Verdict")],
        rows,
    )


def verdicts_by_round(rounds: Sequence[Json]) -> Chart:
    numbers, order = [each["round"] for each in rounds], list(_VERDICT_COLOURS)
    traces = [
        columns(
            str(VERDICT_NAMES[verdict]),
            numbers,
            [sum(each["verdicts"][under] for under in order[: at + 1]) for each in rounds],
            _VERDICT_COLOURS[verdict],
            [labelled(str(VERDICT_NAMES[verdict]), each["verdicts"][verdict]) for each in rounds],
        )
        for at, verdict in reversed(list(enumerate(order)))
    ]
    x = axis(numbers[0] - 0.5, numbers[-1] + 0.5, _("Round"), whole=True)
    y = axis(0, max(len(each["items"]) for each in rounds), _("Items"), whole=True)
    return Chart(
        _("Verdicts by round"),
        _("Where every item stood after each round, whether or not that round asked about it."),
        figure(traces, x, y, 220),
        [_("Round"), *(str(VERDICT_NAMES[verdict]) for verdict in order)],
        [[each["round"], *(each["verdicts"][verdict] for verdict in order)] for each in rounds],
    )
