// @ts-check
// How the room got to its result: its clusters, who was advised, who was flagged, and who covered for them.
import { h, woven } from "../../shared/dom.js";
import { _, listed, ngettext } from "../../shared/words.js";
import { now, nth, openRound, resultVersion, watch } from "../meeting.js";
import { card } from "../parts.js";
import { redraw, region, shownWhen } from "../patch.js";
import { Remote } from "../remote.js";
import { some } from "../seat-words.js";
import { brief, label, onInsight, resultOf } from "./state.js";

const AT_A_GLANCE = 5;

/** Its favourites outnumber the winners only by a tie. @param {{size: number, favourite: string[]}} camp @param {number} at */
function cluster({ size, favourite }, at) {
  const fields = { cluster: at + 1, option: "%(option)s" };
  if (!favourite.length) return h("li", ngettext("Cluster %(cluster)s: %(count)s expert", "Cluster %(cluster)s: %(count)s experts", size, fields));
  return h("li", favourite.length > now.state.result.winners
    ? ngettext("Cluster %(cluster)s: %(count)s expert, no one favourite", "Cluster %(cluster)s: %(count)s experts, no one favourite", size, fields)
    : woven(ngettext("Cluster %(cluster)s: %(count)s expert, for %(option)s", "Cluster %(cluster)s: %(count)s experts, for %(option)s", size, fields),
      { option: favourite.length > 1 ? listed(favourite.map(label), AT_A_GLANCE) : brief(favourite[0]) }));
}

/** @param {{name: string, covered_by: string[], covering: number}[]} flags The first of `state.flagged`. */
function flagged(flags) {
  if (now.state.anonymous) return h("li", _("Flagged: %(names)s.", { names: some({ count: now.state.flagged, names: [] }) }));
  const covered = flags.filter(({ covering }) => covering).slice(0, AT_A_GLANCE);
  return [
    h("li", _("Flagged: %(names)s.", { names: some({ count: now.state.flagged, names: flags.slice(0, AT_A_GLANCE).map(({ name }) => name) }) })),
    covered.map(({ name, covered_by: names, covering: count }) => h("li", _("%(names)s covered for %(name)s.", { name, names: some({ count, names }) }))),
    !covered.length && flags.length === now.state.flagged && h("li", _("Nobody covered for them.")),
  ];
}

/** @param {any} state */
function advice(state) {
  if (!resultOf(state)) return null;
  const { advised, to_advise: coming, next, result } = state;
  const open = openRound(state);
  return [
    advised.count > 0 && _("Answered advice in round %(round)s: %(names)s.", { round: nth(result.round), names: some(advised) }),
    coming.count > 0 && open?.kind === "revision" && _("Advised in this round: %(names)s.", { names: some(coming) }),
    coming.count > 0 && next.action === "open" && next.kind === "revision" && _("To be advised next: %(names)s.", { names: some(coming) }),
  ].filter(Boolean);
}

export function storyCard() {
  const [camps, flags] = [h("ul.plain"), h("ul.plain")];
  const element = card(_("Clusters and advice"), h(".stack.tight.story",
    camps,
    region("ul.plain", advice, (texts) => texts.map((/** @type {string} */ text) => h("li", text))),
    flags,
    shownWhen((state) => state.flagged, h("a", { href: "#reasons" }, region("span", (state) => (state.anonymous ? _("The flags") : _("The flags, with their evidence")), (text) => text))),
    shownWhen((state) => state.round?.ordinal > 1, h("a", { href: "#analysis" }, _("Consensus by round")))));
  onInsight(element, (insight) => redraw(camps, insight?.camps.map(cluster)));
  watch(resultVersion, () => redraw(flags));
  void new Remote({
    path: () => "/flags",
    version: (/** @type {any} */ state) => resultOf(state) && state.flagged && resultVersion(state),
    places: [element],
    show: (/** @type {{flags: any[]}} */ reply) =>
      redraw(flags, now.state.flagged > 0 && flagged(reply.flags.filter(({ round }) => round === now.state.result.round))),
  });
  return element;
}
