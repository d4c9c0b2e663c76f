"""The analysis in an earlier release's record, which lacks whatever has been added since."""

from decisions.formats.record_schema import Json, Record
from decisions.method.errors import InputError
from decisions.reports.record import kind_of, recomputed


def whole_analysis(record: Record) -> Json:
    """As it is stated, unless a figure is missing: then it is computed again. Empty if none."""
    if (stated := record["analysis"]) is None:
        return {}
    kind = kind_of(record)
    fields = {name.removesuffix("?") for name in kind.figures["rounds"] or ()}
    if all(
        fields <= each.keys() and kind.rows.keys() <= each["settings"].keys()
        for each in stated["rounds"]
    ):
        return stated
    computed, difference = recomputed(record, stated)
    if difference:
        raise InputError(
            "The record lacks figures that a report needs, and its answers do not give the rest "
            "(%(problem)s).",
            problem=difference,
        )
    return computed
