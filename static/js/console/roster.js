// The roster: everyone with a seat, a page at a time, and the ways to add to it.
import { h } from "../shared/dom.js";
import { worded } from "../shared/wording.js";
import { _, ngettext, number, percent } from "../shared/words.js";
import { form, openDialog } from "./dialog.js";
import { enterAnswer } from "./enter-answer.js";
import { acting } from "./feedback.js";
import { groupField, groupFilter, groupsInUse, groupsOffer } from "./groups.js";
import { kindOf } from "./kinds.js";
import { byMail, showLinks } from "./links.js";
import { delivery, mailBadge, mailRegion } from "./mail.js";
import { call, isOver, now, page, pages, read, watch } from "./meeting.js";
import { described } from "./namesakes.js";
import { badge, button, card, field, line, offer, select } from "./parts.js";
import { region, shownWhen } from "./patch.js";
import { reminderOffer } from "./reminders.js";
import { Paged } from "./remote.js";
import { admit, mayAnswer, showSeat } from "./seat.js";
import { presence, seatName, tagged } from "./seat-words.js";

const TYPING = 200;

const FILTERS = {
  all: _("Everyone"),
  missing: _("Still to answer"),
  answered: _("Answered"),
  online: _("Online"),
  offline: _("Not online"),
  invited: _("Invited, not come"),
  entered: _("Answers entered or imported"),
  waiting: _("Waiting at the door"),
  dissenting: _("Dissenting"),
  removed: _("Removed"),
  ...(page.mail && { mail_failed: _("Email failed") }),
};

export const peopleWaiting = (state) =>
  !isOver(state) && state.counts.waiting > 0 && _("%(count)s waiting", { count: number(state.counts.waiting) });

function answerBadge(seat, state) {
  const { answer, answered, entered } = seat;
  if (!answered) return answer && kindOf(state).begun && badge(kindOf(state).begun(seat, state), "warn");
  if (entered) return badge(_("Entered by a moderator"), "good");
  return answer?.abstain ? badge(_("Abstained")) : badge(_("Answered"), "good");
}

function row(seat) {
  const { state } = now;
  return h("li",
    h(".who",
      h("button.quiet.small", { type: "button", "data-key": seat.id, onclick: () => showSeat(seat.id) }, seatName(seat)),
      seat.simulated && !/simulated/i.test(seat.name) && badge(_("Simulated")),
      seat.group !== "" && h("span.hint", worded(seat.group))),
    h(`span.presence${seat.online ? ".online" : ""}`, presence(seat)),
    h(".row",
      answerBadge(seat, state),
      seat.mail && (!seat.answered || seat.mail.status === "failed") && mailBadge(seat.mail),
      seat.opinion?.standing < 1 && badge(_("Standing %(share)s", { share: percent(seat.opinion.standing) }), "warn"),
      seat.status === "waiting" && !isOver(state) && button(_("Admit"), admit(seat), ".small", tagged(seat)),
      !seat.answered && mayAnswer(seat, state) && button(_("Enter answer"), acting(() => enterAnswer(seat.id)), ".small", tagged(seat))));
}

function rosterCard() {
  const search = h("input", { type: "search", dir: "auto", autocomplete: "off" });
  const show = select("show", Object.entries(FILTERS));
  const total = h("p.hint");
  const group = groupFilter(total, () => roster.turnTo(1));
  const roster = new Paged({
    path: "/seats",
    query: () => ({ show: show.value, search: search.value, ...group.query() }),
    items: "seats",
    version: (state) => [state.revision, state.counts],
    rows: h("ul.entries.roster"),
    render: row,
    empty() {
      if (search.value.trim()) return _("No name here matches “%(search)s”.", { search: search.value });
      return show.value === "all" && !("group" in group.query()) ? _("Nobody has joined yet. People appear here as they do.") : _("There is nobody in this list.");
    },
  });
  watch((state) => state.counts, (counts) => {
    total.textContent = ngettext("%(count)s seat", "%(count)s seats", counts.seats) + " · " +
      _("%(joined)s joined · %(online)s online · %(answered)s answered · %(invited)s invited, not come",
        Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, number(count)])));
  });
  watch((state) => state.anonymous, (anonymous) => {
    for (const option of show.options) option.hidden = option.disabled = anonymous && ["dissenting", "entered"].includes(option.value);
  });
  let typing;
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => roster.turnTo(1), TYPING);
  });
  show.addEventListener("change", () => {
    history.replaceState(null, "", `#people/${show.value}`);
    roster.turnTo(1);
  });
  document.addEventListener("viewchange", () => {
    const wanted = location.hash.match(/^#people\/(\w+)$/)?.[1];
    if (!Object.hasOwn(FILTERS, wanted)) return;
    show.value = wanted;
    search.value = "";
    roster.turnTo(1);
  });
  return card(_("People"), total,
    h(".filters", field(_("Search by name"), search), field(_("Show"), show), group.element),
    roster.element);
}

async function invite({ name, email, group, mail }) {
  const mailed = Boolean(mail && email);
  const links = await call("POST", "/seats", { people: [{ name, email, group }], mail: mailed });
  showLinks(_("Personal link"), _("Whoever opens it takes this seat."), links, { mailed });
  return links[0].seat;
}

function askIfAnother(person, namesakes) {
  openDialog({
    title: _("This name already has a seat"),
    body: [
      h("ul.entries", namesakes.map((seat) => h("li.offer", described(seat, presence(seat)),
        button(_("Open this seat"), () => showSeat(seat.id), ".small", tagged(seat))))),
      h("p", _("A second seat would give the same person two voices. If they need a link, open their seat and make a new one.")),
    ],
    submit: _("Add a different person"),
    async run() {
      const added = await invite(person);
      // Among several, whether the others are one person is still to be settled.
      if (namesakes.length === 1) await call("POST", "/tell-apart", { seats: [namesakes[0].id, added] });
    },
  });
}

const addPerson = form("person", () => ({
  title: _("Add a person"),
  body: [
    h("p", _("They get a seat and a personal link, and count towards the quorum from now on. For someone with no phone, add them here and enter their answers yourself.")),
    field(_("Name"), line("name", "", { autofocus: true })),
    field(_("Email (optional)"), line("email", "", { type: "email", required: false })),
    groupsInUse() && groupField(),
    byMail(_("Email them the link")),
  ],
  submit: _("Add them"),
  async run(person) {
    const { seats } = await read(`/seats?${new URLSearchParams({ show: "namesakes", search: person.name })}`);
    if (seats.length) askIfAnother(person, seats);
    else await invite(person);
  },
}));

function renewInvitations() {
  openDialog({
    title: _("New links for those who have not come"),
    body: [h("p", _("Their earlier links stop working at once. Those who have come are not affected.")), byMail(_("Email the links"))],
    submit: _("Make new links"),
    async run({ mail }) {
      const mailed = Boolean(mail);
      const links = await call("POST", "/invitations", { mail: mailed });
      showLinks(_("Personal links"), _("Give each person only their own."), links, { mailed });
    },
  });
}

function door({ locked }) {
  const turn = acting(() => call("PUT", "/door", { locked: !locked }), locked ? _("The door is open.") : _("The door is locked."));
  const control = button(locked ? _("Unlock the door") : _("Lock the door"), turn, ".small");
  control.dataset.key = "door";
  return locked
    ? offer(_("The door is locked"), _("Those who come with the code wait until you admit them, or unlock it. Personal links still work."), control)
    : offer(_("The door is open"), _("Anyone with the code can take a seat."), control);
}

const doorCard = () => card(_("Letting people in"),
  region("div", ({ locked }) => ({ locked }), door),
  offer(_("Personal links"), _("Invite people by name, each with a link of their own."),
    button(_("Add a person"), () => addPerson(), ".small"),
    h("a.button.small", { href: `${pages}/import?kind=roster` }, _("Paste a list")),
    shownWhen(({ counts }) => counts.invited + counts.entered, button(_("New links for those who have not come"), renewInvitations, ".small"))),
  groupsOffer(),
  shownWhen((state) => !state.anonymous, offer(_("Answers from elsewhere"), _("Bring in opinions or trust from a survey or a spreadsheet."),
    h("a.button.small", { href: `${pages}/import?kind=opinions` }, _("Import a file")))));

export function peopleView() {
  const view = h(".columns", rosterCard());
  const mail = mailRegion("section.card.stack", view, (state) => {
    const parts = [...delivery(state), reminderOffer(state)].filter(Boolean);
    return parts.length > 0 && [h("h2", _("Email")), parts];
  });
  const controls = doorCard();
  view.append(h(".stack", mail, shownWhen((state) => !isOver(state), controls)));
  const jump = button(_("Go to the door, invitations and groups"), () => controls.focus(), ".to-controls");
  return [shownWhen((state) => !isOver(state), jump), view];
}
