"""What one way of reading a file would lead to, in a few words."""

from dataclasses import replace

from decisions.formats.read import Reading
from decisions.method.rating import rounds as rating
from decisions.method.rating.verdicts import VERDICTS
from decisions.method.rating.words import headline
from decisions.method.rounds import play
from decisions.words import _, ngettext


def outcome_of(reading: Reading) -> str:
    if reading.rated:
        verdicts = rating.play(reading.rated)[-1].tally.verdicts
        return headline({verdict: verdicts.count(verdict) for verdict in VERDICTS})
    panel = reading.panel
    if len(panel.rounds) == 1:
        # Clusters and advice bear only on the ranking of a later round.
        [given] = panel.rounds
        plain = replace(
            given.settings, clustering="kmeans", clusters=1, cluster_threshold=0, group_threshold=0
        )
        panel = replace(panel, rounds=(replace(given, settings=plain),))
    result = play(panel)[-1]
    first = [result.alternatives[i][:60] for i in result.outcome.ranking[0]]
    if len(first) > 1:
        return _("%(names)s tie", names=first)
    return ngettext(
        "%(name)s wins, with %(count)s expert",
        "%(name)s wins, with %(count)s experts",
        len(result.experts),
        name=first[0],
    )
