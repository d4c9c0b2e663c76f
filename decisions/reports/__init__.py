"""What leaves a meeting: its record, and the reports and tables that are made from the record."""

from decisions.reports.from_panel import write_panel_report

__all__ = ["write_panel_report"]
