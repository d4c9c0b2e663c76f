// How people get in: the code, the link, the QR code and the projector.
import { qrSource } from "../shared/address.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { address, onAddress, otherAddress, unreachable } from "./address.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { showLinks } from "./links.js";
import { call, isOver, now, page } from "./meeting.js";
import { button, card, field, newTab, select } from "./parts.js";
import { redraw, region, shownWhen } from "./patch.js";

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

function newCode() {
  const recent = [5, 15, 60].map((minutes) => [minutes, _("Those who joined in the last %(minutes)s minutes", { minutes })]);
  openDialog({
    title: _("Change the join code"),
    body: [
      h("p", _("For when the code has reached people who should not have it. The old code and QR code stop working. Personal links and everyone’s seats are kept, except any that you remove here.")),
      field(_("Also remove"), select("minutes", [[0, _("Nobody")], ...recent], 0),
        _("Only seats that were taken with the code. You can bring one back under People.")),
    ],
    submit: _("Change the code"),
    run: ({ minutes }) => call("POST", "/code", { remove_minutes: Number(minutes) }),
  });
}

const withCode = (selector, render) => region(selector, (state) => state.code, render);

const title = () => [_("Join code"), " ", withCode("span.code", (code) => code)];

function ways() {
  const locked = shownWhen((state) => state.locked, h("p.hint", _("The door is locked: newcomers wait until you admit them.")));
  const render = (code) => {
    const link = `${address.url}/j/${code}`;
    return [
      h("img.qr", { src: qrSource(page.id, link), width: 200, height: 200, alt: _("QR code of the link to join") }),
      h(".stack",
        h(".row.link", h("code", link), button(_("Copy link"), () => copy(link), ".small")),
        unreachable(),
        locked,
        h(".row",
          newTab(_("Take a seat yourself"), `/j/${code}`, ".button.small"),
          newTab(_("Open the projector"), `/screen/${page.id}`, ".button.small"),
          button(_("Projector on another computer"), projectorElsewhere, ".small"),
          button(_("Change the code"), newCode, ".small"),
          otherAddress())),
    ];
  };
  const element = withCode(".ways", render);
  onAddress(() => redraw(element, render(now.state.code)));
  return element;
}

/** In full until the first result, and folded away after. */
export const joinCard = () =>
  shownWhen((state) => !isOver(state) && !state.result, card(title(), ways()));

export const joinFolded = () => shownWhen((state) => !isOver(state) && state.result,
  h("details.card.join", h("summary", h("h2", title())), ways()));
