"""The words of a mail to an expert."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from html import escape
from typing import NamedTuple

from decisions.reports.terms import when
from decisions.texts import printable
from decisions.words import _, from_the_right, isolated, language


class Written(NamedTuple):
    language: str
    subject: str
    text: str
    html: str
    """Only for a language that runs from the right, which plain text has no way to ask for."""


@dataclass(frozen=True)
class Letter:
    purpose: str
    title: str
    drill: bool
    closes: datetime | None
    """The open round's closing time, in the meeting's zone."""
    link: str

    def written(self) -> Written:
        """Outside HTML it has no marks of direction, which some mail programs draw as boxes."""
        paragraphs, html = self._paragraphs(), ""
        if from_the_right():
            link = escape(self.link)
            html = (
                f'<div lang="{language()}" dir="rtl">\n'
                + "".join(f"<p>{escape(each)}</p>\n" for each in paragraphs)
                + f'<p><a dir="ltr" href="{link}">{link}</a></p>\n</div>\n'
            )
        text = "\n\n".join([*map(printable, paragraphs), self.link]) + "\n"
        return Written(language(), printable(self._subject()), text, html)

    def _subject(self) -> str:
        if self.drill:
            return _("Drill: %(title)s", title=self.title)
        if self.purpose == "reminder":
            return _("Reminder: %(title)s", title=self.title)
        if self.purpose == "opening":
            return _("A round is open: %(title)s", title=self.title)
        return _("Your view is needed: %(title)s", title=self.title)

    def _paragraphs(self) -> list[str]:
        lead = {
            "invitation": _("You have a seat in this meeting:"),
            "link": _("You have a new link to this meeting, and your earlier ones no longer work:"),
            "opening": _("A round is open for your answer to this question:"),
            "reminder": _("You have not yet finished answering this question:"),
        }[self.purpose]
        paragraphs = [
            _("This is a drill.") if self.drill else "",
            lead,
            isolated(self.title),
            _closing(self.closes) if self.closes else "",
            _(
                "Open this link to take your seat. It is yours alone, so do not pass it on. "
                "You need no account."
            ),
        ]
        return list(filter(None, paragraphs))


def _closing(moment: datetime) -> str:
    """By its offset, since a panel may span the world and "CST" names three zones."""
    if str(moment.tzinfo) == "UTC":
        return _("The round closes on %(when)s.", when=when(moment))
    by_offset = moment.astimezone(timezone(moment.utcoffset() or timedelta()))
    return _("The round closes on %(when)s (%(zone)s).", when=when(by_offset), zone=moment.tzinfo)
