"""What divides the room and what it shares, from free answers: advice makes no common ground."""

import numpy as np

from decisions.contracts.choose.insight import Camp, CommonGround, DividingPair
from decisions.method.consensus import member_shares
from decisions.method.insight.likeness import levelled, place_of
from decisions.method.opinions import TOLERANCE, pairs, scores, sign
from decisions.method.ordering import line, rank
from decisions.method.result import Floats, RoundResult

# Fewer experts than this are individuals, not a camp.
SMALLEST_CAMP = 3
# A pair divides the room where each side has at least this share of it.
_SIDE = 0.25
_PAIRS_SHOWN = 3


def dividing_pairs(result: RoundResult) -> list[DividingPair]:
    """The pairs whose weaker side is strongest, counting both its numbers and its feeling."""
    leaning = result.free - 0.5
    votes = sign(leaning)
    shares = np.array([(votes > 0).mean(axis=0), (votes < 0).mean(axis=0)])
    strength = np.minimum(leaning.clip(0).mean(axis=0), (-leaning).clip(0).mean(axis=0))
    ends = np.array(pairs(len(result.alternatives)))
    places = place_of(result.outcome.ranking)[ends]
    order = np.lexsort((places.max(axis=0), places.min(axis=0), -levelled(strength)))
    divided: list[DividingPair] = []
    for pair in order[shares.min(axis=0)[order] >= _SIDE - TOLERANCE][:_PAIRS_SHOWN]:
        sides = np.lexsort((places[:, pair], -shares[:, pair]))
        divided.append(
            {
                "pair": [result.alternatives[i] for i in ends[sides, pair]],
                "shares": shares[sides, pair].tolist(),
            }
        )
    return divided


def camps(result: RoundResult) -> list[Camp]:
    """Each cluster's favourite, and the alternatives that it finds no worse than average."""
    names, sizes = result.alternatives, np.bincount(result.clustering.labels).tolist()
    described: list[Camp] = []
    for size, score in zip(sizes, _camp_scores(result), strict=True):
        places = rank(score, list(range(len(names))))
        described.append(
            {
                "size": size,
                "favourite": [
                    names[i] for part in line(places, result.settings.winners) for i in part
                ],
                "could_live_with": [
                    names[i] for place in places for i in place if score[i] >= 0.5 - TOLERANCE
                ],
            }
        )
    return described


def common_ground(result: RoundResult) -> CommonGround | None:
    """What every camp could live with, or failing that what comes closest. None with one camp."""
    large = np.bincount(result.clustering.labels) >= SMALLEST_CAMP
    if large.sum() < 2:
        return None
    lowest = _camp_scores(result)[large].min(axis=0)
    places = rank(lowest, list(range(len(lowest))))
    shared = [i for place in places for i in place if lowest[i] >= 0.5 - TOLERANCE]
    return {
        "alternatives": [result.alternatives[i] for i in shared or places[0]],
        "lowest_score": float(lowest.max()),
        "suits_every_camp": bool(shared),
    }


def _camp_scores(result: RoundResult) -> Floats:
    """(k, n) with each member counting the same."""
    labels = result.clustering.labels
    return member_shares(np.ones(len(labels)), labels) @ scores(result.free)
