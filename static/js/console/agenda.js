// @ts-check
// The meeting's questions: what was decided, and what is still to come.
import { h, named } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { acting } from "./feedback.js";
import { call, isFrozen, watch } from "./meeting.js";
import { decided } from "./orders.js";
import { badge, button, card, quoted } from "./parts.js";
import { list, shownWhen } from "./patch.js";
import { addQuestion, rewriteQuestion } from "./question.js";
import { Remote } from "./remote.js";

/** @type {Record<string, () => HTMLElement>} */
const MARKS = {
  current: () => badge(_("Now"), "warn"),
  decided: () => badge(_("Decided"), "good"),
  skipped: () => badge(_("Skipped")),
};

/** @param {any} line */
function controls({ number, title, status, earlier, later }) {
  const act = (/** @type {string} */ text, /** @type {string} */ path, /** @type {object} */ body) =>
    button(text, acting(() => call("PUT", path, body)), ".small", translated(title));
  const skipped = status === "skipped";
  return h(".row",
    earlier && act(_("Move up"), "/agenda", { order: [number, earlier] }),
    later && act(_("Move down"), "/agenda", { order: [later, number] }),
    !skipped && button(_("Edit"), acting(() => rewriteQuestion(number)), ".small", translated(title)),
    act(skipped ? _("Bring back") : _("Skip"), `/questions/${number}/skipped`, { skipped: !skipped }));
}

/** @param {any} line */
const row = (line) => h("li.offer",
  h(".stack.tight",
    h("h3", h("span.position", line.position), " ", worded(line.title), " ", MARKS[line.status]?.()),
    line.decision && decided(line.decision, "strong"),
    line.dissent.length > 0 && h("details.lesser", h("summary", _("Dissent")),
      h("ul.quotes", line.dissent.map((/** @type {any} */ { name, text }) => h("li", h("strong", named(name)), quoted(text)))))),
  line.open && controls(line));

export function agendaView() {
  const rows = h("ol.entries.agenda");
  const show = list(rows, row);
  const element = card(_("Agenda"), rows,
    shownWhen((state) => !isFrozen(state), h(".row", button(_("Add a question"), () => addQuestion()))));
  /** @type {{agenda: any[], frozen: boolean, dissent: Map<number, unknown[]>}} */
  const known = { agenda: [], frozen: false, dissent: new Map() };
  function draw(/** @type {Partial<typeof known>} */ news) {
    const { agenda, frozen, dissent } = Object.assign(known, news);
    const movable = agenda.filter(({ begun, status }) => !begun && ["waiting", "current"].includes(status));
    show(agenda.map((line) => {
      const at = movable.indexOf(line);
      const [earlier, later] = at < 0 ? [] : [movable[at - 1]?.number, movable[at + 1]?.number];
      return { ...line, earlier, later, open: !frozen && !line.begun && !line.decision, dissent: dissent.get(line.number) ?? [] };
    }));
  }
  watch((/** @type {any} */ state) => ({ agenda: state.agenda, frozen: isFrozen(state) }), draw);
  const remote = new Remote({
    path: () => "/questions",
    version: (/** @type {any} */ state) => state.agenda.some((/** @type {any} */ line) => line.decision) && state.revision,
    places: [element],
    show: (/** @type {any[]} */ questions) => draw({ dissent: new Map(questions.map(({ number, dissent }) => [number, dissent])) }),
  });
  element.append(remote.problem);
  return element;
}
