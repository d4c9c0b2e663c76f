// What experts have said in words: objections, dissent, and their reasons on each side.
import { h, named } from "../shared/dom.js";
import { translated } from "../shared/wording.js";
import { _, ngettext, number } from "../shared/words.js";
import { acting } from "./feedback.js";
import { kindOf, ofKind } from "./kinds.js";
import { call, isFrozen, now, nth, resultVersion } from "./meeting.js";
import { objectionsCard } from "./objections.js";
import { withNames } from "./option-names.js";
import { badge, button, card, field, quoted, select } from "./parts.js";
import { list, region, shownWhen } from "./patch.js";
import { Paged, Remote } from "./remote.js";

export const reasonsWaiting = ({ flagged, unanswered_objections: unanswered }) => (unanswered > 0
  ? ngettext("%(count)s objection", "%(count)s objections", unanswered)
  : flagged > 0 && ngettext("%(count)s flag", "%(count)s flags", flagged));

function dissentCard() {
  const rows = h("ul.entries");
  const element = card(_("Dissent from the decision"), rows);
  const show = list(rows, ({ name, text }) => h("li", h("strong", named(name)), quoted(text)));
  const remote = new Remote({
    path: () => "/questions",
    version: (state) => state.counts.dissenting && state.revision,
    places: [element],
    show: (questions) => show(questions.find((question) => question.number === now.state.question.number).dissent),
  });
  element.append(remote.problem);
  return shownWhen((state) => state.counts.dissenting, element);
}

const sample = (title, { count, texts }) => count > 0 && [
  h("h3", withNames(title)),
  h("ul.quotes", texts.map((text) => h("li", quoted(text)))),
  count > texts.length && h("p.hint", _("A sample of %(count)s reasons.", { count: number(count) })),
];

const stanceWords = (stance, option) => kindOf(now.state).words.stance(stance, translated(option));

const argued = ({ reasons }) => reasons.filter(({ count, against }) => count + against.count);

const both = (side) => h(".stack.tight",
  sample(stanceWords("for", side.option), side), sample(stanceWords("against", side.option), side.against));

function reasonsCard() {
  const show = select("show", [["all", _("All reasons")], ["shown", _("Those that the room can read")]]);
  const entry = ({ id, name, round, side, stance, text, hidden }) => {
    const toggle = acting(async () => {
      await call("PUT", `/reasons/${id}`, { hidden: !hidden });
      reasons.remote.reload();
    }, hidden ? _("The room can read it again.") : _("It is hidden from the room, and the log says so."));
    const control = button(hidden ? _("Show again") : _("Hide"), toggle, ".small", name);
    control.dataset.key = id;
    return h("li.offer",
      h("div",
        h("p", h("strong", named(name)), " ",
          h("span.hint", _("round %(round)s", { round: nth(round) }), side && [" · ", withNames(stanceWords(stance, side))]),
          " ", hidden && badge(_("Hidden"))),
        quoted(text)),
      !isFrozen(now.state) && control);
  };
  const reasons = new Paged({
    path: "/reasons",
    query: () => ({ show: show.value }),
    items: "reasons",
    version: (state) => [resultVersion(state), state.reasons],
    render: entry,
    empty: () => _("There are none yet. Experts may give a reason with any answer, and it appears here when its round closes."),
  });
  show.addEventListener("change", () => reasons.turnTo(1));
  return card(region("span", (state) => (state.anonymous ? _("All that was said") : _("Who said what")), (text) => text),
    h("p.hint", shownWhen((state) => !state.anonymous, h("span", _("Only moderators see the names."), " ")),
      _("Hide a reason that is abusive, or that gives its author away.")),
    shownWhen((state) => state.result, h(".filters", field(_("Reasons to list"), show))),
    reasons.element);
}

export const reasonsView = () => [
  objectionsCard(),
  dissentCard(),
  shownWhen((state) => argued(state).length, card(_("Both sides, as the room reads them"),
    region(".halves", argued, (sides) => sides.map(both)))),
  ofKind("conduct"),
  reasonsCard(),
];
