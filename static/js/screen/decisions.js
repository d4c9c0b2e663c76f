// @ts-check
// What has been decided: just now, for one question, and for a whole agenda.
import { h, named, woven } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _, listed, number } from "../shared/words.js";
import { name, trimmed } from "./parts.js";
import { inBoth, sentenceInBoth, textInBoth } from "./second.js";

/** @typedef {import("./parts.js").State} State */
/** @typedef {{what: string, owner: string, time: string}} Action */
/** @typedef {{choice: string | string[], reason: string, at: string, actions?: Action[], review?: string}} Decision */
/** @typedef {{position: number, title: string, status: string, decision: Decision | null}} Question */

const FEW = 3;

/** @param {Decision} decision */
const chosen = ({ choice }) => listed(translated([choice].flat()), FEW);

/**
 * The latest decision, so that moving on does not sweep it from the screen.
 * @param {{agenda: Question[]}} state
 */
export function justDecided({ agenda }) {
  const decided = agenda.flatMap(({ title, decision }) => (decision ? [{ title, decision }] : []));
  const latest = [...decided].sort((a, b) => Date.parse(a.decision.at) - Date.parse(b.decision.at)).at(-1);
  return latest && h(".just-decided.notice.good",
    h("p", woven(_("Just decided: %(choice)s"), { choice: inBoth(() => h("b.option-name", named(chosen(latest.decision)))) })),
    h("p.asked", worded(latest.title)));
}

/** @param {Action} action */
const order = ({ what, owner, time }) => inBoth(() => [worded(what), [owner, time].filter(Boolean).map((text) => [" ", h("b", worded(text))])]);

/** @param {Decision} decision */
const orders = ({ actions = [], review }) => [
  actions.length > 0 && trimmed(h("ul.actions", actions.map((action) => h("li", order(action))))),
  Boolean(review) && h("p.hint", _("Review: %(when)s", { when: translated(review) })),
];

/** @param {State} state */
export function oneDecision(state) {
  const { decision } = state;
  const choices = [decision.choice].flat();
  return [
    h("div", h("p.step", sentenceInBoth(_("Decision"))), h("h2.choice", choices.length > FEW
      ? _("%(count)s were chosen", { count: number(choices.length) })
      : choices.map((choice) => name(choice)))),
    choices.length > FEW && trimmed(h("ul.options.many", choices.map((choice) => h("li", name(choice))))),
    h("p.because", textInBoth(decision.reason)),
    orders(decision),
  ];
}

/** @param {{agenda: Question[]}} state */
export const everyDecision = ({ agenda }) => [
  h("h2", sentenceInBoth(_("What was decided"))),
  trimmed(h("ul.decisions", { "data-yields": 2 }, agenda.map(({ position, title, status, decision }) => h("li",
    h("span.place", number(position)),
    h("div",
      h("p.asked", textInBoth(title)),
      decision
        ? [h("p.chosen", inBoth(() => named(chosen(decision)))), h("p.because", { "data-yields": 1 }, textInBoth(decision.reason)),
          decision.actions?.map((action) => h("p.because.action", { "data-yields": 2 }, order(action)))]
        : h("p.hint", status === "skipped" ? _("Skipped") : _("Not decided"))))))),
];
