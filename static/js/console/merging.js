// @ts-check
// Making one seat of two that are one person's, under whatever names.
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { handingOver } from "./anonymous.js";
import { openDialog } from "./dialog.js";
import { explain, warn } from "./feedback.js";
import { call, now, read } from "./meeting.js";
import { check, field } from "./parts.js";
import { presence, seatName, tagged } from "./seat-words.js";

/** @typedef {import("./seat-words.js").Seat} Seat */

const OFFERED = 8;

/** @param {string[]} seats */
export const merge = (seats) => call("POST", "/merge", { seats });

/** @param {Seat} seat */
export function mergeWith(seat) {
  const search = h("input", { type: "search", dir: "auto", autocomplete: "off", oninput: find });
  const choices = h("div");

  async function find() {
    const typed = search.value;
    try {
      /** @type {{seats: Seat[]}} */
      const { seats } = await read(`/seats?${new URLSearchParams({ search: typed })}`);
      if (typed !== search.value) return;
      const others = seats.filter(({ id }) => id !== seat.id);
      fill(choices,
        others.slice(0, OFFERED).map((other) =>
          check("other", [seatName(other), " ", h("span.hint", presence(other))], { type: "radio", value: other.id, required: true })),
        others.length === 0 && h("p.hint", _("No other seat matches.")),
        others.length > OFFERED && h("p.hint", _("There are more. Search to find them.")));
    } catch (error) {
      warn(explain(error));
    }
  }

  openDialog({
    title: _("Merge %(name)s with another seat", { name: tagged(seat) }),
    body: [
      h("p", _("For one person with two seats. One remains, with the earlier name and their latest answer, and both of their browsers or links open it. Results so far stay as they are. This cannot be undone.")),
      handingOver(now.state),
      field(_("Search by name"), search),
      h("fieldset", h("legend", _("Their other seat")), choices),
    ],
    submit: _("Merge them"),
    async run({ other }) {
      await merge([seat.id, other ?? seat.id]);
      return _("The seats were merged.");
    },
  });
  find();
}
