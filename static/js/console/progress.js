// Who is in the room, how many have answered, and whom to chase.
import { farOff } from "../shared/clock.js";
import { fill, h } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/words.js";
import { timeLeft } from "./heading.js";
import { kindOf } from "./kinds.js";
import { isOver, now, openRound, watch } from "./meeting.js";
import { card } from "./parts.js";
import { list, region, shownWhen } from "./patch.js";
import { Remote } from "./remote.js";
import { showSeat } from "./seat.js";
import { presence, seatName } from "./seat-words.js";

const CHASED = 20;

const whileOpen = (state) => openRound(state) && [state.round.number, state.counts, state.revision];

function quorumLine({ counted, needed, answered, abstained }) {
  const excused = counted - (answered - abstained);
  const [fields, { words }] = [{ needed: number(needed) }, kindOf(now.state)];
  return [
    counted >= needed ? _("The quorum of %(needed)s is met.", fields) : words.quorumAwaited(fields),
    abstained > 0 && ngettext("%(count)s abstained.", "%(count)s abstained.", abstained),
    excused > 0 && words.excused(excused),
  ].filter(Boolean).join(" ");
}

/** The count is pushed and the quorum fetched. Whether the answers that lie between the two could change what it says. */
function overtaken({ counted, needed, answered, seats }, counts) {
  return !seats !== !counts.seats || (counted >= needed) !== (counted + counts.answered - answered >= needed);
}

export function chaseCard() {
  const [names, rest] = [h("ul.chips"), h("p")];
  const element = card(_("Still to answer"), names, rest);
  const show = list(names, (seat) => h("li", h("button.small", { type: "button", "data-key": seat.id, onclick: () => showSeat(seat.id) },
    seatName(seat), !seat.online && h("span.hint", presence(seat)))));
  const all = h("a", { href: "#people/missing" });
  new Remote({
    path: () => "/seats?show=missing",
    version: whileOpen,
    places: [element],
    show({ seats, total }) {
      show(seats.slice(0, CHASED));
      fill(all, _("See all %(total)s", { total: number(total) }));
      rest.hidden = total <= CHASED;
    },
  });
  rest.append(all);
  rest.hidden = true;
  watch((state) => state.round?.number, () => show([]));
  return shownWhen((state) => openRound(state) && state.counts.missing, element);
}

/** The open round's answers arriving. */
export function progress() {
  const [count, quorum] = [h("p.count"), h("p.hint.quorum")];
  const bar = h("progress", { "aria-label": _("Answers so far") });
  const closing = ({ deadline, close_when_complete: complete, everyone }) => [
    deadline && h(farOff(deadline) ? "p" : "p.count", timeLeft(deadline)),
    complete && h("p.hint", everyone ? _("It closes once everyone has answered.") : _("It closes once all who are asked have answered.")),
  ];
  const element = h(".stack.tight.progress",
    h(".row", count, region(".closing", (state) => openRound(state) && { ...state.round, everyone: !state.counts.not_asked }, closing)), bar,
    region("p.hint", ({ counts }) => counts.begun, (begun) => ngettext("%(count)s more has begun. What is saved counts at the close.", "%(count)s more have begun. What is saved counts at the close.", begun)),
    quorum);
  watch(({ counts }) => [counts.seats - counts.not_asked, counts.missing, !counts.not_asked], ([asked, missing, everyone]) => {
    const fields = { seats: number(asked) };
    fill(count, h("strong", number(asked - missing)), " ",
      h("span", everyone ? _("of %(seats)s have answered", fields) : _("of the %(seats)s asked have answered", fields)));
    Object.assign(bar, { max: asked || 1, value: asked - missing });
    // With nobody asked, "0 of 0" would say nothing, and the quorum's line says why.
    count.hidden = bar.hidden = !asked && !everyone;
  });
  let fetched = null;
  const compare = () => (quorum.style.visibility = fetched && overtaken(fetched, now.state.counts) ? "hidden" : "");
  watch((state) => state.counts, compare);
  watch((state) => state.round?.number, () => fill(quorum));
  new Remote({
    path: () => "/quorum",
    version: whileOpen,
    places: [element],
    show(reply) {
      fetched = reply;
      fill(quorum, reply.seats ? quorumLine(reply) : _("Nobody has joined yet."));
      compare();
    },
  });
  return shownWhen(openRound, element);
}

export function roomCard() {
  const figure = (name, label, filter) => {
    const value = h("strong");
    watch((state) => state.counts[name], (count) => fill(value, number(count)));
    return h("li", h("a", { href: `#people/${filter}` }, value, " ", label));
  };
  const entered = (count) => h("a", { href: "#people/entered" },
    h("strong", number(count)), " ", _("with answers entered or imported"));
  const waiting = (count) => h("a", { href: "#people/waiting" },
    ngettext("%(count)s person is waiting at the door", "%(count)s people are waiting at the door", count));
  return card(_("In the room"),
    h("ul.figures",
      figure("joined", _("joined"), "all"),
      figure("online", _("online now"), "online"),
      figure("answered", _("answered"), "answered"),
      figure("invited", _("invited, not come"), "invited"),
      region("li", (state) => state.counts.entered, entered)),
    region("p.notice.warn", (state) => !isOver(state) && state.counts.waiting, waiting));
}
