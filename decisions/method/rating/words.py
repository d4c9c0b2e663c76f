"""A rating's rule and outcome in whole sentences."""

from collections.abc import Iterator, Mapping

from decisions.method.rating.settings import RatingSettings
from decisions.words import _, exact_percent, later, listed, ngettext, number
from decisions.words.wording import translated

VERDICT_NAMES = {
    "divided": later("divided"),
    "undecided": later("undecided"),
    "accepted": later("accepted"),
    "rejected": later("rejected"),
}


def rule(settings: RatingSettings) -> list[str]:
    """When an item is accepted, rejected and divided."""
    if settings.rule == "rand":
        return [
            _("An item is accepted on a median of 6.5 or more, and rejected on one under 3.5."),
            _(
                "Whatever its median, it is divided when its ratings are spread too widely by the "
                "RAND/UCLA test (IPR over IPRAS)."
            ),
        ]
    share, against = exact_percent(settings.share), exact_percent(settings.against)
    if len(settings.points) == 2:
        labels = zip(settings.labels or ("", ""), settings.points, strict=True)
        low, high = (translated(label) or point for label, point in labels)
        carried = _(
            "An item is accepted when at least %(share)s answer “%(high)s”, and rejected when as "
            "many answer “%(low)s”.",
            share=share,
            high=high,
            low=low,
        )
    else:
        carried = _(
            "An item is accepted when at least %(share)s rate it %(high)s or more and fewer than "
            "%(against)s rate it %(low)s or less, and rejected in the reverse case.",
            share=share,
            against=against,
            high=settings.high,
            low=settings.low,
        )
    return [carried, _("Failing that, it is divided when a third or more are at each end.")]


def headline(verdicts: Mapping[str, int]) -> str:
    """From how many items have each verdict. Without a full stop."""
    items = sum(verdicts.values())
    counted = {
        "accepted": lambda n: ngettext("%(count)s accepted", "%(count)s accepted", n),
        "rejected": lambda n: ngettext("%(count)s rejected", "%(count)s rejected", n),
        "divided": lambda n: ngettext("%(count)s divided", "%(count)s divided", n),
        "undecided": lambda n: ngettext("%(count)s undecided", "%(count)s undecided", n),
        "withheld": lambda n: ngettext("%(count)s not shown", "%(count)s not shown", n),
    }
    parts = listed(words(verdicts[name]) for name, words in counted.items() if verdicts.get(name))
    return ngettext("%(count)s item: %(parts)s", "%(count)s items: %(parts)s", items, parts=parts)


def explanation(answered: int, seats: int, under_quorum: int, decide: str | None) -> Iterator[str]:
    """The last sentence says what comes next."""
    yield ngettext(
        "%(some)s of %(count)s expert answered in this round.",
        "%(some)s of %(count)s experts answered in this round.",
        seats,
        some=number(answered),
    )
    if under_quorum:
        yield ngettext(
            "%(count)s item is undecided because too few rated it for the quorum.",
            "%(count)s items are undecided because too few rated them for the quorum.",
            under_quorum,
        )
    yield {
        "agreed": _("Every item is settled."),
        "deadlock": _("The unsettled items hardly moved, so another round is unlikely to help."),
        "max_rounds": _("The round limit has been reached."),
        None: _("Another round would ask only about the unsettled items."),
    }[decide]
