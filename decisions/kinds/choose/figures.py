"""The figures of an analysis that `verify` compares. Sentences and other fields are not among them.

Older records lack a figure that is added later, so its name here must end in `?`.
"""

from decisions.kinds.parts import Figures
from decisions.method.settings import RULES


def _all(names: str) -> Figures:
    return dict.fromkeys(names.split())


_AGREEMENT = _all("ws leader_changes")
_RANKING = _AGREEMENT | _all("ranking")

ROUND: Figures = {
    **_all("round played kind seats alternatives verdict leader rival backing recommended ranking"),
    **_all("scores collective head_to_head cluster_sizes cluster_weights thresholds_hold"),
    **_all("took_part quorate next_round focus decide penalties_carried penalties_changed_leader"),
    **_all("weights starting_weights standing clusters consistency answered left_out bridges"),
    **_all("sse_curve broken_links advice flags cover"),
    **_all("leaders? duels? support? groups? criteria?"),
    "settings": {f"{name}?": None for name in (*RULES, "criteria", "scale", "method_version")},
    "consensus": _all("group clusters experts"),
    "tested": _all("group clusters left_out"),
    "if_followed": _all("group clusters"),
    "counts": _all("experts answered advised flagged penalised yet_to_judge broken_links"),
    "conduct": {"*": _all("refusal drift sinking altruism factor asked shortfall")},
}

INSIGHT: Figures = {
    "round": None,
    "other_rankings": dict.fromkeys(("equal_weights", "no_penalties", "majority"), _RANKING),
    "resampling": _all("draws chances accept defer reject"),
    "fewest_changes": _all("experts of towards then_first"),
    "dividing_pairs": _all("pair shares"),
    "camps": _all("size favourite could_live_with"),
    "common_ground": _all("alternatives lowest_score suits_every_camp"),
    "similarity": {"clusters": _AGREEMENT, "experts": None},
    "stability": {
        "rounds": _all("round movement consensus_change backing_change") | _AGREEMENT,
        "unlikely_to_help": None,
    },
    "map": {
        **_all("experts clusters of"),
        "axes": _all("low high share"),
        "rounds": _all("round points centres group"),
    },
    "sensitivity?": {"tipping_points": None, "equal_weights": _RANKING, "alone": {"*": _RANKING}},
    "trust_network": {
        "statements": None,
        "nodes": _all("clusters size"),
        "links": _all("from to statements trust"),
        "bridges": _all("between experts"),
    },
}

ANALYSIS: Figures = {
    **_all("method_version alternatives experts"),
    "rounds": ROUND,
    "insight?": INSIGHT,
}
