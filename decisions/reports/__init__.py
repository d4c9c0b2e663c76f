"""What leaves a meeting: its record, and the reports and tables that are made from the record."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from decisions.reports.from_panel import write_panel_report

__all__ = ["write_panel_report"]


def __getattr__(name: str) -> Any:
    """Loaded on demand, as that takes longer than a command takes to analyse a small file."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from decisions.reports.from_panel import write_panel_report

    return write_panel_report
