// @ts-check
// Groups, such as agencies: putting people in one, and the list from which newcomers pick.
import { fill, h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _, ngettext, number } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { acting, explain } from "./feedback.js";
import { call, read } from "./meeting.js";
import { badge, button, field, line, offer, paragraph } from "./parts.js";
import { redraw } from "./patch.js";
import { Remote } from "./remote.js";
import { seatName } from "./seat-words.js";

/**
 * @typedef {{listed: string[], sizes: Record<string, number>, ungrouped: number}} Groups
 * @typedef {import("./seat-words.js").Seat & {group: string}} Seat
 */

/** As the roster's filter last read them. @type {Groups} */
let known = { listed: [], sizes: {}, ungrouped: 0 };

export const groupsInUse = () => Object.keys(known.sizes).length > 0;

/** A field that suggests the meeting's groups, and takes a new one too. */
export function groupField(value = "") {
  return [
    field(_("Group"), line("group", value, { required: false, list: "known-groups" }), _("Such as an agency. Leave it empty for none.")),
    h("datalist", { id: "known-groups" }, Object.keys(known.sizes).map((name) => h("option", { value: name }))),
  ];
}

/** Ticks, which outlive a new search. @param {Set<string>} ticked */
function peopleToTick(ticked) {
  const search = h("input", { type: "search", dir: "auto", autocomplete: "off" });
  const [found, count] = [h(".stack.tight"), h("p.hint", { role: "status" })];
  const recount = () => fill(count, ngettext("%(count)s person is ticked.", "%(count)s people are ticked.", ticked.size));
  /** @param {Seat} seat */
  const tick = (seat) => h("label.check",
    h("input", { type: "checkbox", checked: ticked.has(seat.id), onchange() {
      if (!ticked.delete(seat.id)) ticked.add(seat.id);
      recount();
    } }),
    h("span", seatName(seat), " ", seat.group !== "" && badge(worded(seat.group))));
  function tickAll() {
    for (const box of found.querySelectorAll("input:not(:checked)")) box.click();
  }
  async function look() {
    const asked = search.value;
    try {
      const { seats, total } = await read(`/seats?${new URLSearchParams({ search: asked })}`);
      if (asked !== search.value) return;
      fill(found,
        seats.length > 1 && h(".row", button(_("Tick all of these"), tickAll, ".small")),
        h(".to-tick", seats.map(tick)),
        total === 0 && h("p.hint", _("There is nobody in this list.")),
        total > seats.length && h("p.hint", _("These are the first %(listed)s. Search to find the others.", { listed: seats.length })));
    } catch (error) {
      fill(found, h("p.notice.warn", explain(error)));
    }
  }
  search.addEventListener("input", look);
  search.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault());
  look();
  return [field(_("Search by name"), search), found, recount()];
}

function putInGroup() {
  /** @type {Set<string>} */
  const ticked = new Set();
  const dialog = openDialog({
    title: _("Put people in a group"),
    body: [groupField(), peopleToTick(ticked)],
    submit: _("Set their group"),
    async run({ group }) {
      await call("POST", "/grouping", { seats: [...ticked], group });
      return _("It counts from the next close.");
    },
  });
  const submit = dialog.form.querySelector("button.primary");
  submit.disabled = true;
  dialog.form.addEventListener("change", () => (submit.disabled = !ticked.size));
}

async function askOnJoining() {
  /** @type {Groups} */
  const { listed, sizes } = await read("/groups");
  openDialog({
    title: _("Ask newcomers for their group"),
    body: field(_("Groups, one on each line"),
      paragraph("groups", (listed.length ? listed : Object.keys(sizes)).join("\n"), { rows: 6, required: false, autofocus: true }),
      _("Whoever joins with the code picks one. With an empty list, nobody is asked.")),
    submit: _("Save the list"),
    async run({ groups }) {
      await call("PUT", "/groups", { groups: groups.split("\n") });
      return _("The list is saved.");
    },
  });
}

export const groupsOffer = () => offer(_("Groups"), _("See results by agency, or by kind of stakeholder."),
  button(_("Put people in a group"), putInGroup, ".small"),
  button(_("Ask on joining"), acting(askOnJoining), ".small"));

/** @param {{group?: string}} wanted @param {string} text */
const option = (wanted, text) => h("option", { value: JSON.stringify(wanted) }, text);

/**
 * A filter for the roster in `place`, which is there only once the meeting has groups.
 * @param {HTMLElement} place
 * @param {() => void} changed
 */
export function groupFilter(place, changed) {
  /** @type {{group?: string}} */
  let query = {};
  const choice = h("select", { onchange() {
    query = JSON.parse(choice.value);
    changed();
  } });
  const element = Object.assign(field(_("Group"), choice), { hidden: true });
  const remote = new Remote({
    path: () => "/groups",
    version: (/** @type {any} */ state) => [state.revision],
    places: [place],
    show(/** @type {Groups} */ reply) {
      known = reply;
      const groups = Object.entries(known.sizes);
      element.hidden = !groups.length;
      redraw(choice, option({}, _("Every group")),
        groups.map(([group, size]) => option({ group }, _("%(name)s (%(count)s)", { name: translated(group), count: number(size) }))),
        groups.length > 0 && option({ group: "" }, _("In no group (%(count)s)", { count: number(known.ungrouped) })));
      choice.value = JSON.stringify(query);
      if (choice.selectedIndex >= 0) return;
      [choice.selectedIndex, query] = [0, {}];
      changed();
    },
  });
  element.append(remote.problem);
  return { element, query: () => query };
}
