// How people get in: the code, the link, the QR code and the projector.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { showLinks, unreachable } from "./links.js";
import { call, now, page, pages, watch } from "./meeting.js";
import { button, newTab } from "./parts.js";
import { region } from "./patch.js";

export function projectorElsewhere() {
  openDialog({
    title: _("Projector on another computer"),
    body: h("p", _("This makes a link that shows the code, the progress and the group’s result, and nothing about any one person. It needs no signing in. Any earlier projector link stops working.")),
    submit: _("Make the link"),
    async run() {
      const { link } = await call("POST", "/screen-link");
      showLinks(_("Projector link"), _("Open it on the projector’s computer."), [{ link }]);
    },
  });
}

/** It is open until the first round is, and then leaves its place to the list of whom to chase. */
export function joinCard() {
  const { code } = now.state;
  const element = h("details.card.join",
    h("summary", h("h2", _("Join code"), " ", h("span.code", code))),
    h(".stack",
      h("img.qr", { src: `${pages}/qr.svg`, width: 200, height: 200, alt: _("QR code of the link to join") }),
      h(".row.link", h("code", page.link), button(_("Copy link"), () => copy(page.link), ".small")),
      unreachable(),
      region("p.hint", (state) => state.locked, () => _("The door is locked: newcomers wait until you admit them.")),
      h(".row",
        newTab(_("Take a seat yourself"), `/j/${code}`, ".button.small"),
        newTab(_("Open the projector"), `/screen/${page.id}`, ".button.small"),
        button(_("Projector on another computer"), projectorElsewhere, ".small"))));
  watch((state) => !state.round, (waiting, before) => {
    if (waiting || before === undefined || !element.contains(document.activeElement)) element.open = waiting;
  });
  return element;
}
