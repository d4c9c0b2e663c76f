"""An analysis of ratings for the terminal: what is unsettled first, and what it rests on."""

from typing import Any

from decisions.formats.read import Reading
from decisions.method.rating.words import VERDICT_NAMES, explanation, headline, rule
from decisions.words import _, exact_figure
from lsgdm_site.terminal.analysis import account
from lsgdm_site.terminal.columns import bullets, paragraph, right, short_names, table


def describe(reading: Reading, analysis: dict[str, Any]) -> str:
    assert reading.rated
    rounds, settings = analysis["rounds"], reading.rated.rounds[-1].settings
    last = rounds[-1]
    items, short = last["items"], short_names(list(last["items"]))
    inquorate = sum(not item["quorate"] for item in items.values())
    grounds = explanation(last["counts"]["answered"], last["seats"], inquorate, last["decide"])
    headings = [
        _("Item"),
        _("Verdict"),
        right(_("Median")),
        *map(right, settings.points),
        right(_("Cannot judge")),
    ]
    rows = [
        (
            short[name],
            verdict_name,
            "" if item["median"] is None else exact_figure(item["median"]),
            *item["counts"],
            item["cannot_judge"],
        )
        for verdict, verdict_name in VERDICT_NAMES.items()
        for name, item in items.items()
        if item["verdict"] == verdict
    ]
    differing = [
        _(
            "%(group)s differs on %(item)s: %(verdict)s.",
            group=group,
            item=short[name],
            verdict=VERDICT_NAMES[item["verdict"]],
        )
        for group, judged in last["groups"].items()
        for name, item in judged["items"].items()
        if item["verdict"] not in ("undecided", items[name]["verdict"])
    ]
    groups = [
        (name, each["size"], headline(each["verdicts"])) for name, each in last["groups"].items()
    ]
    history = [(r["round"], r["counts"]["answered"], headline(r["verdicts"])) for r in rounds]
    sections = [
        paragraph(headline(last["verdicts"])),
        bullets([*rule(settings), *grounds]),
        table(headings, rows),
        table([_("Group"), right(_("Experts")), _("Verdicts")], groups),
        bullets(differing),
        table([right(_("Round")), right(_("Answered")), _("Verdicts")], history)
        if rounds[1:]
        else "",
        bullets([account(reading), *analysis["notes"]], _("What was read")),
    ]
    return "\n\n".join(filter(None, sections))
