"""From one round to the next: the whole method in the order that it runs."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from decisions.contracts.choose.analysis import Note
from decisions.method import limits
from decisions.method.advice import advise, no_advice
from decisions.method.attendance import Attendance, carried, carry, gather
from decisions.method.clustering import cluster, keep_clusters
from decisions.method.conduct import Revision, judge, unjudged
from decisions.method.consensus import holds, measure, tested
from decisions.method.errors import InputError, place
from decisions.method.opinions import TOLERANCE, linked, pair_positions, sign, touched, touching
from decisions.method.ordering import Tally
from decisions.method.panel import Panel, RoundInput
from decisions.method.result import (
    Advice,
    Bools,
    Clustering,
    Conduct,
    Floats,
    Outcome,
    RoundKind,
    RoundResult,
    Tested,
)
from decisions.method.settings import RULES, Settings
from decisions.method.standing import empty_ledger, enrolled, recorded, standing, waive
from decisions.method.trust import Trust, index_trust, normalised, starting_weights
from decisions.method.turns import against, turns
from decisions.method.verdict import Circumstances, conclude, leaders
from decisions.words import later


def play(panel: Panel) -> list[RoundResult]:
    """Every round of a panel, in turn."""
    return list(each_round(panel))


def each_round(panel: Panel) -> Iterator[RoundResult]:
    if not 1 <= len(panel.rounds) <= limits.ROUNDS:
        raise InputError(
            "a panel needs 1 to %(limit)s rounds, not %(count)s",
            limit=limits.ROUNDS,
            count=len(panel.rounds),
        )
    result = None
    for count, given in enumerate(panel.rounds, 1):
        with place(later("round %(number)s", number=given.number or count)):
            result = play_round(result, given)
        yield result


def play_round(previous: RoundResult | None, given: RoundInput) -> RoundResult:
    """One round, from the result of the one before and checked answers. It changes neither."""
    _check_size(previous, given)
    settings = given.settings
    present = gather(previous, given)
    if not present.experts:
        raise InputError("nobody has given an opinion, so there is nothing to compute")
    kind: RoundKind = "first"
    if previous:
        kind = "fresh" if given.fresh_look else previous.outcome.next_round
    trust, strangers = index_trust(given.trust, present.experts)
    notes = list(present.notes)
    if strangers:
        notes.append({"code": "trust_in_strangers", "count": int(strangers)})

    ledger, rows = enrolled(previous.ledger if previous else empty_ledger(), present.experts)
    links_key = _links_key(trust, settings)
    if previous is None or given.recluster or (present.was < 0).all():
        clustering, remarks = cluster(present.opinions, trust, settings)
        starting = starting_weights(trust, settings)
    else:
        clustering, remarks = _kept_clusters(previous, present, trust, settings, links_key)
        starting = _kept_weights(previous, present, ledger.shares[rows])
    notes += remarks
    if clustering.broken_count > len(clustering.broken_must) + len(clustering.broken_cannot):
        notes.append({"code": "broken_links", "count": int(clustering.broken_count)})

    tapped = np.array(["follow" in given.answers.get(label, ()) for label in present.experts])
    conduct = _conduct(previous, given, present, trust, tapped) if previous else unjudged(len(rows))
    recovers = present.answered & ~present.held & ~conduct.flags.any(axis=1) & settings.recovery
    ledger = waive(ledger, given.waived)
    ledger = recorded(ledger, rows, starting * len(rows), conduct.factor, recovers)
    factors, recovered = ledger.factors[rows], ledger.recovered[rows]
    standings = standing(factors, recovered)
    weights = normalised(starting * standings)

    labels, silent = clustering.labels, present.advised & ~present.answered
    consensus = measure(present.opinions, weights, labels)
    test = tested(consensus, present.opinions, weights, labels, silent)
    settled = previous is not None and _settled(previous, given)
    took_part = present.answered
    if previous:
        took_part = took_part | counted_without_answering(previous, kind)[present.was]
    count = int(took_part.sum())
    held = holds(test, settings)

    @cache
    def advice() -> Advice:
        if settled or held:
            return no_advice(present.opinions, consensus)
        return advise(present.opinions, weights, labels, settings, test.left_out)

    at = Circumstances(
        thresholds_hold=held or (settled and not settings.by_heads),
        took_part=count,
        quorate=given.seats is None or count >= settings.quorum * given.seats - TOLERANCE,
        played=previous.played + 1 if previous else 1,
        asked=_asked(previous, given) if previous else frozenset(),
        news=settings.by_heads and bool(present.unseen.all(axis=0).any()),
        has_advice=lambda: not np.isnan(advice().values).all(),
    )
    spared = None
    if (conduct.factor < 1).any():
        factors[:, -1] = 1
        spared = normalised(starting * standing(factors, recovered))
        without = measure(present.opinions, spared, labels)
        unpenalised = tested(without, present.opinions, spared, labels, silent)
        at = replace(at, held_unpenalised=holds(unpenalised, settings))

    def outcome_of(free: Floats) -> Outcome:
        other = None if spared is None else Tally.of(without.collective, free, spared)
        tally = Tally.of(consensus.collective, free, weights)
        return conclude(tally, settings, replace(at, unpenalised=other))

    turned = turns(None if settings.by_heads else previous, given, present, tapped)
    outcome, free, remarks = _with_turns(outcome_of, present, turned, settings)
    advising = outcome.next_round == "revision"
    given_advice = advice() if advising else no_advice(present.opinions, consensus)
    spent = settings.by_heads and advising and _out_of_reach(given_advice, settings)
    groups = tuple(given.groups.get(label, "") for label in present.experts if given.groups)
    group_sizes = previous.group_sizes if previous else ()

    return RoundResult(
        number=given.number or (previous.number + 1 if previous else 1),
        played=at.played,
        kind=kind,
        alternatives=tuple(given.alternatives),
        experts=present.experts,
        settings=settings,
        seats=given.seats,
        opinions=present.opinions,
        given=present.given,
        free=free,
        answered=present.answered,
        starting_weights=starting,
        standing=standings,
        weights=weights,
        clustering=clustering,
        consensus=consensus,
        conduct=conduct,
        outcome=outcome,
        advice=given_advice,
        notes=(*notes, *remarks),
        unseen=present.unseen,
        took_part=took_part,
        tested=test,
        ledger=ledger,
        links_key=links_key,
        settled=settled or ((held or spent) and at.quorate),
        turned=turned,
        ratings=present.ratings,
        groups=groups,
        group_sizes=(*group_sizes, dict(Counter(groups))) if groups else group_sizes,
    )


def _with_turns(
    outcome_of: Callable[[Floats], Outcome], present: Attendance, turned: Bools, settings: Settings
) -> tuple[Outcome, Floats, list[Note]]:
    """The outcome, the free answers that it counts, and any note on them.

    Agreement must survive counting those who have since turned against a leader.
    """
    outcome = outcome_of(present.free)
    if outcome.verdict == "agreed" and turned.any():
        chosen = leaders(outcome, settings)
        lost = against(chosen, turned, present.opinions)
        free = np.where(lost, present.opinions, present.free)
        recounted = outcome_of(free)
        if recounted.verdict != "agreed" or set(leaders(recounted, settings)) != set(chosen):
            return recounted, free, [{"code": "turned", "count": int(lost.any(axis=1).sum())}]
    return outcome, present.free, []


def _out_of_reach(advice: Advice, settings: Settings) -> bool:
    """Whether `least-change` has asked all that it can, and that is not enough."""
    followed = Tested(np.empty(0, bool), advice.clusters_if_followed, advice.group_if_followed)
    return settings.advice == "least-change" and not holds(followed, settings)


def _check_size(previous: RoundResult | None, given: RoundInput) -> None:
    n = len(given.alternatives)
    if not 2 <= n <= limits.ALTERNATIVES:
        raise InputError(
            "a round needs 2 to %(limit)s alternatives, not %(count)s",
            limit=limits.ALTERNATIVES,
            count=n,
        )
    if given.settings.winners >= n:
        raise InputError(
            "%(winners)s cannot be chosen from only %(count)s alternatives",
            winners=given.settings.winners,
            count=n,
        )
    if previous and previous.settings.criteria != given.settings.criteria:
        raise InputError("the criteria cannot change after the first round")
    if len(set(given.alternatives)) < n:
        raise InputError("two alternatives have the same name")
    experts = {*(previous.experts if previous else ()), *given.answers}.difference(given.removed)
    if len(experts) > limits.EXPERTS:
        raise InputError(
            "there are %(count)s experts; the limit is %(limit)s",
            count=len(experts),
            limit=limits.EXPERTS,
        )
    if len(given.trust) > limits.TRUST_STATEMENTS:
        raise InputError(
            "there are %(count)s trust statements; the limit is %(limit)s",
            count=len(given.trust),
            limit=limits.TRUST_STATEMENTS,
        )


def _links_key(trust: Trust, settings: Settings) -> str:
    rules = settings.clustering, settings.links_from, settings.cannot_link, settings.must_link
    parts = repr(rules).encode(), trust.source.data, trust.target.data, trust.value.data
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _kept_clusters(
    previous: RoundResult, present: Attendance, trust: Trust, settings: Settings, links_key: str
) -> tuple[Clustering, list[Note]]:
    notes: list[Note] = [
        {"code": "groundwork_waits", "setting": name}
        for name, rule in RULES.items()
        if rule.groundwork and getattr(settings, name) != getattr(previous.settings, name)
    ]
    if present.experts == previous.experts and links_key == previous.links_key:
        return previous.clustering, notes
    return keep_clusters(previous.clustering, present.was, present.opinions, trust, settings), notes


def _kept_weights(previous: RoundResult, present: Attendance, shares: Floats) -> Floats:
    """Those who stayed keep their proportions. A latecomer gets 1/m, or the share they once had."""
    if present.experts == previous.experts:
        return previous.starting_weights
    stayed = present.was >= 0
    shares[stayed] = normalised(previous.starting_weights[present.was[stayed]]) * stayed.sum()
    return normalised(shares)


def _conduct(
    previous: RoundResult, given: RoundInput, present: Attendance, trust: Trust, tapped: Bools
) -> Conduct:
    """Conduct is judged on the alternatives that both rounds have, and never on a disputed pair."""
    if given.excused or not present.advised.any():
        return unjudged(len(present.experts))
    old = previous.alternatives
    shared = [label for label in old if label in given.alternatives]
    opinions = carry(previous.opinions[present.was], old, shared)
    advice = carry(previous.advice.values[present.was], old, shared)
    new = carry(present.opinions, given.alternatives, shared)
    if len(shared) > 1:
        disputed = carried(disputed_pairs(previous), old, shared)
        # In a ranking, an alternative cannot change sides with one other alone.
        turned = disputed & (sign(new - 0.5) != sign(opinions - 0.5)) & present.outright[:, None]
        spared = disputed | touching(touched(turned))
        if previous.settings.by_heads:
            # A first word on a pair is no move, and a side on the dispute may be the first on many.
            spared |= ~carried(linked(previous.given[present.was]), old, shared)
        advice, new = np.where(spared, np.nan, advice), np.where(spared, opinions, new)
    chosen = (old[i] for i in leaders(previous.outcome, previous.settings))
    revision = Revision(
        old=opinions,
        advice=advice,
        new=new,
        answered=present.answered & (present.was >= 0),
        labels=previous.clustering.labels[present.was],
        cluster_opinions=carry(previous.consensus.cluster_opinions, old, shared),
        collective=carry(previous.consensus.collective, old, shared),
        leaders=tuple(shared.index(label) for label in chosen if label in shared),
        tapped=tapped,
    )
    return judge(revision, trust, given.settings)


def _settled(previous: RoundResult, given: RoundInput) -> bool:
    """Thresholds that have held for a quorum go on holding, until the question or they change."""
    before, now = previous.settings, given.settings
    return (
        previous.settled
        and not given.fresh_look
        and (before.cluster_threshold, before.group_threshold)
        == (now.cluster_threshold, now.group_threshold)
    )


def counted_without_answering(previous: RoundResult, kind: str) -> Bools:
    """Who of the last round's experts counts towards the next one's quorum even if silent."""
    short = not previous.outcome.quorate
    counted: Bools = previous.took_part & short
    # An extra round that makes up a quorum does ask something of those who were missing.
    if (kind == "revision" and not previous.outcome.focus) or (kind == "extra" and not short):
        counted |= np.isnan(previous.advice.values).all(axis=1)
    return counted


def disputed_pairs(result: RoundResult) -> Bools:
    """(q,) those that the next round asks freely."""
    positions = pair_positions(len(result.alternatives))
    return np.isin(
        np.arange(result.opinions.shape[1]), [positions[p] for p in result.outcome.focus]
    )


def _asked(previous: RoundResult, given: RoundInput) -> frozenset[frozenset[int]]:
    """The pairs whose staying in dispute is a deadlock."""
    pairs = () if given.fresh_look else previous.outcome.focus
    if not previous.settings.by_heads and previous.outcome.backing is not None:
        pairs = pairs[:1]
    labels = ({previous.alternatives[i] for i in pair} for pair in pairs)
    return frozenset(
        frozenset(map(given.alternatives.index, pair))
        for pair in labels
        if pair <= set(given.alternatives)
    )
