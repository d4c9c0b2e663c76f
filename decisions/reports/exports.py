"""Every file that can be made from a record."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from decisions.reports.record import Record
from decisions.words import Message, later

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Export:
    title: Message
    content_type: str
    steps: tuple[str, ...]
    """Functions of this package, each fed the result of the one before.

    They are named and not imported, so that listing the exports loads no typesetter.
    """

    def build(
        self,
        record: Record,
        progress: Progress = lambda share: None,
        amend: Callable[[Any], Any] = lambda content: content,
    ) -> bytes:
        """`amend` may change what the file will say, before the last step writes it."""
        made = record
        for done, step in enumerate(self.steps, 1):
            progress((done - 1) / len(self.steps))
            function = resolve_name(f"decisions.reports.{step}")
            made = function(amend(made) if done == len(self.steps) else made)
        progress(1.0)
        assert isinstance(made, bytes)
        return made


_PDF, _HTML = "application/pdf", "text/html; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_BRIEF = "translated:for_reader", "facts:Minutes", "brief:brief"
_REPORT = "translated:for_reader", "facts:Minutes", "full:report"
_TABLES = "facts:Minutes", "tables:tables"

EXPORTS = {
    "brief.pdf": Export(later("Decision brief (PDF)"), _PDF, (*_BRIEF, "pdf:to_pdf")),
    "brief.html": Export(later("Decision brief (HTML)"), _HTML, (*_BRIEF, "page:to_html")),
    "report.pdf": Export(later("Full report (PDF)"), _PDF, (*_REPORT, "pdf:to_pdf")),
    "report.html": Export(later("Full report (HTML)"), _HTML, (*_REPORT, "page:to_html")),
    "workbook.xlsx": Export(later("Excel workbook"), _XLSX, (*_TABLES, "sheets:to_workbook")),
    "tables.zip": Export(
        later("CSV tables"), "application/zip", (*_TABLES, "sheets:to_csv_archive")
    ),
    "rankings.toc": Export(
        later("Rankings (PrefLib)"),
        "text/plain; charset=utf-8",
        ("facts:Minutes", "tables:rankings"),
    ),
    "record.json": Export(later("Record (JSON)"), "application/json", ("record:record_bytes",)),
}
