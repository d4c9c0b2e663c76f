// What the room has been told: the options, the briefing, and updates as the situation changes.
import { h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { form } from "./dialog.js";
import { kindOf } from "./kinds.js";
import { call, isOver, now, page } from "./meeting.js";
import { button, card, field, paragraph, quoted, time } from "./parts.js";
import { region, shownWhen } from "./patch.js";
import { inUse } from "./translations.js";

const AT_A_GLANCE = 8;

export const postUpdate = form("update", (state) => ({
  title: _("Post a situation update"),
  body: [
    field(_("What has changed?"), paragraph("text", "", { rows: 4, autofocus: true }), kindOf(state).words.updated),
    inUse(state).map((code) => field(_("The same in %(language)s (optional)", { language: page.languages[code] }),
      paragraph(code, "", { lang: code, required: false, "data-kept": true }))),
  ],
  submit: _("Post the update"),
  async run({ text, ...translations }) {
    await call("POST", "/updates", { text, translations });
    return _("The update was posted.");
  },
}));

export function updatesCard() {
  const updates = (posted) => [...posted].reverse().map(({ at, text }) => h("li", h("p.hint", time(at)), quoted(translated(text))));
  const brief = ({ briefing, alternatives }) => [
    briefing && quoted(translated(briefing)),
    h("ul.why", alternatives.map((name) => h("li", worded(name)))),
  ];
  return card(_("The situation"),
    region("ul.entries", (state) => state.updates, updates),
    shownWhen((state) => !isOver(state), h(".row", button(_("Post an update"), () => postUpdate(), ".small"))),
    h("details.lesser", { open: !now.state.round && now.state.alternatives.length <= AT_A_GLANCE }, region("summary", (state) => kindOf(state).words.briefing, (text) => text),
      region(".stack.tight", ({ meeting, alternatives }) => ({ briefing: meeting.briefing, alternatives }), brief)));
}
