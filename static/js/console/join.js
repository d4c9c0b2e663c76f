// How people get in: the code, the link, the QR code and the projector.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { showLinks, unreachable } from "./links.js";
import { call, isOver, now, page, pages } from "./meeting.js";
import { button, card, newTab } from "./parts.js";
import { region, shownWhen } from "./patch.js";

function projectorElsewhere() {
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

const title = () => [_("Join code"), " ", h("span.code", now.state.code)];

const ways = () => h(".ways",
  h("img.qr", { src: `${pages}/qr.svg`, width: 200, height: 200, alt: _("QR code of the link to join") }),
  h(".stack",
    h(".row.link", h("code", page.link), button(_("Copy link"), () => copy(page.link), ".small")),
    unreachable(),
    region("p.hint", (state) => state.locked, () => _("The door is locked: newcomers wait until you admit them.")),
    h(".row",
      newTab(_("Take a seat yourself"), `/j/${now.state.code}`, ".button.small"),
      newTab(_("Open the projector"), `/screen/${page.id}`, ".button.small"),
      button(_("Projector on another computer"), projectorElsewhere, ".small"))));

const gathering = (state) => !state.round || !state.counts.joined;

/** In full while the room gathers, and folded away after. */
export const joinCard = () =>
  shownWhen((state) => !isOver(state) && gathering(state), card(title(), ways()));

export const joinFolded = () => shownWhen((state) => !isOver(state) && !gathering(state),
  h("details.card.join", h("summary", h("h2", title())), ways()));
