// One seat: its answer and standing, and what a moderator can do about it.
import { h } from "../shared/dom.js";
import { worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { handingOver } from "./anonymous.js";
import { edited, openDialog } from "./dialog.js";
import { enterAnswer } from "./enter-answer.js";
import { acting, explain, warn } from "./feedback.js";
import { groupField } from "./groups.js";
import { kindOf } from "./kinds.js";
import { byMail, showLinks } from "./links.js";
import { mailInFull } from "./mail.js";
import { call, isFrozen, isOver, now, openRound, read } from "./meeting.js";
import { mergeWith } from "./merging.js";
import { button, fact, field, line, quoted } from "./parts.js";
import { presence, seatName, tagged } from "./seat-words.js";

export const mayAnswer = ({ status }, state) =>
  Boolean(openRound(state)) && !state.anonymous && ["seated", "invited"].includes(status);

export const admit = (seat, then) => acting(async () => {
  await call("POST", `/seats/${seat.id}/admit`);
  then?.();
}, _("%(name)s was admitted.", { name: tagged(seat) }));

function reissue(seat) {
  const [{ id, email, status }, name] = [seat, tagged(seat)];
  openDialog({
    title: status === "removed" ? _("Bring %(name)s back?", { name }) : _("New link for %(name)s", { name }),
    body: [
      h("p", _("The new link leads to the same seat, with its answers. Any earlier link stops working at once, and so does any phone that is using the seat now.")),
      handingOver(now.state),
      email !== "" && byMail(_("Email it to %(email)s", { email })),
    ],
    submit: _("Make the link"),
    async run({ mail }) {
      const mailed = Boolean(mail);
      const link = await call("POST", `/seats/${id}/reissue`, { mail: mailed });
      showLinks(_("Personal link"), _("Whoever opens it takes this seat."), [link], { mailed });
    },
  });
}

function amend(seat) {
  const { id, email, group } = seat;
  openDialog({
    title: seatName(seat),
    body: [
      groupField(group),
      field(_("Email"), line("email", email, { type: "email", required: false }),
        email ? _("If the old address was someone else’s, also make a new link, which cancels what was sent there.") : null),
      handingOver(now.state),
    ],
    submit: _("Save"),
    async run(values) {
      await call("PATCH", `/seats/${id}`, edited(values, { email, group }));
      return _("Saved.");
    },
  });
}

function remove(seat) {
  const [{ id }, name] = [seat, tagged(seat)];
  openDialog({
    title: _("Remove %(name)s?", { name }),
    body: h("p", _("They lose their seat at once, and their opinion stops counting from the next close. Results so far stay as they are. To keep them from joining again, lock the door.")),
    submit: _("Remove them"),
    danger: true,
    async run() {
      await call("DELETE", `/seats/${id}`);
      return _("%(name)s was removed.", { name });
    },
  });
}

function facts(seat, state) {
  const [{ round }, kind] = [state, kindOf(state)];
  const unseen = seat.answered ? _("Answered") : _("Has not answered");
  return h("dl.facts",
    fact(_("Seat"), presence(seat), seat.email !== "" && ` · ${seat.email}`),
    seat.group !== "" && fact(_("Group"), worded(seat.group)),
    seat.mail && fact(_("Last email"), mailInFull(seat.mail)),
    !state.anonymous && fact(_("In reports"), seat.pseudonym),
    round && round.voided === null && fact(_("Answer in round %(ordinal)s", round),
      state.anonymous ? unseen : seat.answer ? kind.answer(seat, state) : _("None"),
      seat.entered && h("p.hint", _("Entered by a moderator"))),
    seat.opinion && kind.standing(seat, state),
    seat.dissent && fact(_("Dissent"), quoted(seat.dissent)));
}

function actions(seat, state, close) {
  const [over, removed] = [isOver(state), seat.status === "removed"];
  // After the decision a lost link still matters, to someone who wants to record dissent.
  const linkable = !isFrozen(state) && !(over && removed) && !seat.merged;
  return [
    !over && seat.status === "waiting" && button(_("Admit"), admit(seat, close), ".primary"),
    mayAnswer(seat, state) && button(_("Enter their answer"), acting(() => enterAnswer(seat.id))),
    linkable && button(removed ? _("Bring them back") : _("New link"), () => reissue(seat)),
    !over && !removed && button(_("Group and email"), () => amend(seat)),
    !isFrozen(state) && !removed && button(_("Merge with…"), () => mergeWith(seat)),
    !over && !removed && button(_("Remove"), () => remove(seat), ".danger"),
  ];
}

export async function showSeat(id) {
  try {
    const seat = await read(`/seats/${id}`);
    const dialog = openDialog({
      title: seatName(seat),
      body: facts(seat, now.state),
      buttons: actions(seat, now.state, () => dialog.close()),
    });
  } catch (error) {
    warn(explain(error));
  }
}
