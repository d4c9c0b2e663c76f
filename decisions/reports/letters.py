"""The words of a mail to an expert."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from decisions.reports.terms import when
from decisions.words import _


@dataclass(frozen=True)
class Letter:
    purpose: str
    title: str
    drill: bool
    closes: datetime | None
    """The open round's closing time, in the meeting's zone."""
    link: str

    @property
    def subject(self) -> str:
        if self.drill:
            return _("Drill: %(title)s", title=self.title)
        if self.purpose == "reminder":
            return _("Reminder: %(title)s", title=self.title)
        if self.purpose == "opening":
            return _("A round is open: %(title)s", title=self.title)
        return _("Your view is needed: %(title)s", title=self.title)

    @property
    def body(self) -> str:
        lead = {
            "invitation": _("You have a seat in this meeting:"),
            "link": _("You have a new link to this meeting, and your earlier ones no longer work:"),
            "opening": _("A round is open for your answer to this question:"),
            "reminder": _("You have not yet finished answering this question:"),
        }[self.purpose]
        paragraphs = [
            _("This is a drill.") if self.drill else "",
            lead,
            self.title,
            _closing(self.closes) if self.closes else "",
            _(
                "Open this link to take your seat. It is yours alone, so do not pass it on. "
                "You need no account."
            ),
            self.link,
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"


def _closing(moment: datetime) -> str:
    """By its offset, since a panel may span the world and "CST" names three zones."""
    if str(moment.tzinfo) == "UTC":
        return _("The round closes on %(when)s.", when=when(moment))
    by_offset = moment.astimezone(timezone(moment.utcoffset() or timedelta()))
    return _("The round closes on %(when)s (%(zone)s).", when=when(by_offset), zone=moment.tzinfo)
