// A revision round: the advice in words, and each way to answer it with what that will mean.
import { h, named } from "../shared/dom.js";
import { kept } from "../shared/patch.js";
import { preferenceWords, side, TOLERANCE } from "../shared/preference-words.js";
import { _, figure, ngettext, number, percent } from "../shared/words.js";
import { abstaining } from "./asking.js";
import { standChart, track } from "./chart.js";
import { sendingForm } from "./form.js";
import { changes, further, keepsOrder, partWay } from "./moves.js";
import { button, firstFew, heading, offer } from "./pieces.js";
import { foreseen } from "./refusal.js";
import { reasons } from "./result.js";
import { standingCard } from "./standing.js";

const SHOWN_CHANGES = 2;

function changeItem(change) {
  // Told from the side of the option that the expert prefers, or is asked to.
  const flip = (side(change.from) || side(change.to)) < 0;
  const [a, b, from, to] = flip ? [change.b, change.a, 1 - change.from, 1 - change.to] : [change.a, change.b, change.from, change.to];
  const asks = !side(to) ? _("Treat %(a)s and %(b)s as equal", { a, b })
    : side(to) < 0 ? _("Prefer %(b)s to %(a)s instead", { a, b })
    : !side(from) ? _("Prefer %(a)s to %(b)s", { a, b })
    : to < from ? _("Prefer %(a)s to %(b)s less strongly", { a, b })
    : _("Prefer %(a)s to %(b)s more strongly", { a, b });
  const [before, after] = [from, to].map((p) => preferenceWords(a, b, p));
  const words = before === after
    ? _("A small step. You would still say: %(after)s.", { after })
    : _("From “%(before)s” to “%(after)s”.", { before, after });
  const span = `inset-inline: ${(100 - Math.max(from, to) * 100).toFixed(1)}% ${(Math.min(from, to) * 100).toFixed(1)}%`;
  return h(
    "li",
    h("b", asks),
    h("p.hint", words),
    h("", { "aria-hidden": "true" }, track([[to < from ? "advised" : "advised.backwards", 1 - to], ["you", 1 - from]], h("i.span", { style: span })), h(".ends", named(a), named(b))),
  );
}

function effect({ result, cluster }) {
  if (!result) return null;
  const fields = (now, then, needed) => ({ now: figure(now, [needed]), then: figure(then, [needed]), needed: number(needed, { minimumFractionDigits: 2, maximumFractionDigits: 3 }) });
  if (result.consensus < result.group_threshold - TOLERANCE) {
    return _("If everyone accepts their advice, the group's consensus (how alike the answers are) goes from %(now)s to %(then)s. It needs %(needed)s.",
      fields(result.consensus, result.consensus_if_followed, result.group_threshold));
  }
  if (cluster?.consensus < result.cluster_threshold - TOLERANCE) {
    return _("If everyone accepts their advice, consensus among those who answered most like you goes from %(now)s to %(then)s. It needs %(needed)s.",
      fields(cluster.consensus, cluster.consensus_if_followed, result.cluster_threshold));
  }
  return _("If everyone accepts their advice, opinions will be close enough for the meeting to move on.");
}

function holdMeaning(state) {
  if (!state.round.judging.penalties) return _("Nobody's standing can fall in this round.");
  if (foreseen(state, {}) !== "short") return _("Your standing is safe: the meeting's rules let you decline this advice.");
  const { value, limits } = state.standing;
  const fields = { now: percent(value), lowest: percent(limits.lowest) };
  if (value <= limits.lowest + TOLERANCE) return _("Your standing stays at %(lowest)s, the lowest.", fields);
  return state.round.judging.altruism
    ? _("Your standing falls from %(now)s to %(lowest)s, unless colleagues cover for you.", fields)
    : _("Your standing falls from %(now)s to %(lowest)s.", fields);
}

function coverOffer(seat, label) {
  const { state } = seat;
  if (!further(state)) return null;
  const trusts = Object.values(seat.trust.stated).some((value) => value >= state.standing.limits.covering_trust);
  const meaning = [
    state.advice.length ? _("Go past the advice. Your standing is safe.") : _("You still prefer the same option in every pair, and your standing is safe."),
    trusts ? _("It protects the standing of colleagues in your cluster whom you trust, if they hold.") : _("It protects only colleagues whom you trust, and you have named none yet."),
  ];
  return offer("further", label, meaning.join(" "), () => seat.send(further(seat.state)));
}

export function adviceScreen(seat) {
  const { state } = seat;
  const items = changes(state).map(changeItem);
  const part = partWay(state);
  const partLabel = part?.follow === 0.5 ? _("Go halfway") : part && _("Go %(share)s of the way", { share: percent(part.follow) });
  return [
    heading(_("Can you move closer to the others?")),
    h(
      "section.card.stack.tight",
      h(".row.spread",
        h("h2", ngettext("%(count)s change advised", "%(count)s changes advised", items.length)),
        h(".legend", { "aria-hidden": "true" }, h("span", h("i.mark.you"), _("You")), h("span", h("i.mark.advised"), _("Advised")))),
      firstFew("changes", "ul.changes", items, SHOWN_CHANGES),
      keepsOrder(state) && h("p.hint", _("Your order of the options stays the same.")),
    ),
    h(
      ".stack.tight",
      button(".primary.wide", _("Accept the advice"), () => seat.send({ follow: 1 })),
      h("p.hint", effect(state), " ", _("Accepting keeps your standing: the weight that your answers carry.")),
    ),
    h(
      "section.stack.tight",
      h("h2", _("Or answer another way")),
      part && offer("part", partLabel, _("Far enough to keep your standing."), () => seat.send(partWay(seat.state))),
      coverOffer(seat, _("Go further, to cover for colleagues")),
      offer("edit", _("Give my own answer…"), _("You see what it means for your standing before you send it."), () => seat.show("edit")),
      offer("hold", _("Hold my answer, with a reason…"), holdMeaning(state), () => seat.show("hold")),
    ),
    standChart(state),
    reasons(state),
    standingCard(state),
    abstaining(seat),
  ];
}

export function holdScreen(seat) {
  return [
    heading(_("Hold your answer")),
    h("p", _("If you know something that the others do not, say it here. The moderator reads it, and can undo any loss of standing.")),
    h("p.notice", holdMeaning(seat.state), " ", _("When heads are counted, yours still counts in full.")),
    kept(["hold", seat.refilled], () => sendingForm(seat, {
      answer: () => ({ hold: true }),
      label: _("Hold my answer"),
      needsReason: _("Say in a few words why you are holding."),
    })),
  ];
}

export function noAdviceScreen(seat) {
  const { state } = seat;
  // Following no advice changes nothing either, but unlike holding it gives lost standing back.
  const keep = () => seat.send(seat.state.standing.value < 1 ? { follow: 1 } : { hold: true });
  return [
    heading(_("You are not asked to change")),
    h("p", _("Those furthest from the others have been advised to move closer. You have no advice, and nothing you do in this round can lower your standing.")),
    button(".primary.wide", _("Keep my answer"), keep),
    h(
      ".stack.tight",
      coverOffer(seat, _("Move closer, to cover for colleagues")),
      button(".wide", _("Change my answer"), () => seat.show("edit")),
    ),
    standChart(state),
    reasons(state),
    standingCard(state),
    abstaining(seat),
  ];
}
