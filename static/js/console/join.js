// How people get in: the code, the link, the QR code and the projector.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { showLinks, unreachable } from "./links.js";
import { call, isOver, page, pages } from "./meeting.js";
import { button, card, field, newTab, select } from "./parts.js";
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

const ways = () => withCode(".ways", (code) => [
  h("img.qr", { src: `${pages}/qr.svg?code=${code}`, width: 200, height: 200, alt: _("QR code of the link to join") }),
  h(".stack",
    h(".row.link", h("code", page.join + code), button(_("Copy link"), () => copy(page.join + code), ".small")),
    unreachable(),
    shownWhen((state) => state.locked, h("p.hint", _("The door is locked: newcomers wait until you admit them."))),
    h(".row",
      newTab(_("Take a seat yourself"), `/j/${code}`, ".button.small"),
      newTab(_("Open the projector"), `/screen/${page.id}`, ".button.small"),
      button(_("Projector on another computer"), projectorElsewhere, ".small"),
      button(_("Change the code"), newCode, ".small"))),
]);

/** In full until the first result, and folded away after. */
export const joinCard = () =>
  shownWhen((state) => !isOver(state) && !state.result, card(title(), ways()));

export const joinFolded = () => shownWhen((state) => !isOver(state) && state.result,
  h("details.card.join", h("summary", h("h2", title())), ways()));
