// How experts met their advice: each flag with its evidence, their own reason, and who covered.
import { table } from "../../shared/chart.js";
import { h, named } from "../../shared/dom.js";
import { _, percent } from "../../shared/words.js";
import { withFigure } from "../answer-words.js";
import { form } from "../dialog.js";
import { call, isOver, now, nth, resultVersion } from "../meeting.js";
import { badge, button, card, field, paragraph, quoted, scrolling } from "../parts.js";
import { Paged } from "../remote.js";
import { some } from "../seat-words.js";
import { label } from "./state.js";

function refusal({ refusal, evidence }) {
  if (!evidence) return _("Stayed short of the advice.");
  if (evidence.every(({ before, after }) => before === after)) return _("Kept their answer.");
  return _("Left %(share)s of the advised change unmade.", { share: percent(refusal) });
}

const HAPPENED = {
  refusal,
  drift: () => _("Moved away from the group."),
  sinking: () => _("Marked the leading option down, which the advice did not ask."),
};

const waive = form("waive", (state, { seat, name }) => ({
  title: state.anonymous ? _("Waive this penalty") : _("Waive the penalty of %(name)s", { name }),
  body: [
    h("p", _("Their latest penalty is undone when the next round closes. Results so far stay as they are.")),
    field(_("Reason"), paragraph("reason", "", { autofocus: true }), _("It goes in the log.")),
  ],
  submit: _("Waive the penalty"),
  async run({ reason }) {
    await call("POST", `/seats/${seat}/waive`, { reason });
    return _("Waived, from the next close.");
  },
}));

function cover({ covered_by: names, covering, altruism }) {
  if (!covering) return _("Nobody covered for them.");
  return _("%(names)s went further than asked, which made up %(share)s of it.", { names: some({ count: covering, names }), share: percent(altruism) });
}

function cost({ factor, standing }) {
  if (factor >= 1) return _("It cost them no weight.");
  return _("Their weight was cut by %(cut)s; their standing is now %(standing)s.", { cut: percent(1 - factor), standing: percent(standing) });
}

function evidence({ evidence: pairs, name }) {
  const columns = [_("Pair"), _("Before"), _("Advised"), _("Answered")];
  const rows = pairs.map(({ pair: [a, b], before, advised, after }) => [
    _("%(a)s against %(b)s", { a: label(a), b: label(b) }),
    ...[before, advised, after].map((value) => (value === null ? null : withFigure(a, b, value, label))),
  ]);
  return h("details.lesser", h("summary", _("Evidence")),
    scrolling(_("Evidence about %(name)s", { name }), table(columns, rows)));
}

function entry(flag) {
  const { seat, name } = flag;
  return h("li.offer",
    h(".stack.tight",
      h("p", h("strong", named(name)), " ", h("span.hint", _("round %(round)s", { round: nth(flag.round) }))),
      h("p", [...flag.flags.map((behaviour) => HAPPENED[behaviour](flag)), ...(flag.evidence ? [cover(flag), cost(flag)] : [])].join(" ")),
      flag.reason ? h("ul.quotes", h("li", quoted(flag.reason))) : h("p.hint", _("They gave no reason.")),
      flag.evidence && evidence(flag)),
    flag.waived && badge(_("Waived"), "good"),
    flag.waivable && !isOver(now.state) && button(_("Waive"), () => waive({ seat, name }), ".small", name));
}

export function flagsCard() {
  const flags = new Paged({
    path: "/flags",
    items: "flags",
    version: (state) => [resultVersion(state), state.pending.waived, isOver(state)],
    render: entry,
    empty: () => _("Nobody has been flagged."),
  });
  return card(_("Flags"),
    h("p.hint", _("In a revision round, an expert who leaves most of their advice unmet, moves away from the group or marks the leader down is flagged, and may lose weight. They may also be right: read their reason, and waive the penalty if it is sound.")),
    flags.element);
}
