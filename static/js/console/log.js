// The log: who did what, and when.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { card, time } from "./parts.js";
import { Paged } from "./remote.js";

export function logView() {
  const log = new Paged({
    path: "/log",
    items: "entries",
    version: (state) => [state.revision],
    rows: h("ul.entries.log"),
    render: ({ at, text }) => h("li", time(at), h("p.typed", text)),
    empty: () => _("Nothing has happened yet."),
  });
  return card(_("Log"),
    h("p.hint", _("The newest entry comes first. Nothing in the log can be changed, and all of it goes in the record.")),
    log.element);
}
