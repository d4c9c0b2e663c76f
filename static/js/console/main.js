// The moderator's console: what it is made of, and in what order.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { agendaView } from "./agenda.js";
import { changeView } from "./change.js";
import { resume } from "./dialog.js";
import { showHeading } from "./heading.js";
import { joinCard, joinFolded } from "./join.js";
import { ofKind } from "./kinds.js";
import { logView } from "./log.js";
import { connect, now, onConnection } from "./meeting.js";
import { namesakesNotice } from "./namesakes.js";
import { newObjections } from "./objections.js";
import { addendaCard } from "./orders.js";
import { shownWhen } from "./patch.js";
import { chaseCard, roomCard } from "./progress.js";
import { reasonsView, reasonsWaiting } from "./reasons.js";
import { peopleView, peopleWaiting } from "./roster.js";
import { stage } from "./stage.js";
import { gathering, suggestionsView, suggestionsWaiting } from "./suggestions.js";
import { showTrouble } from "./trouble.js";
import { updatesCard } from "./updates.js";
import { showViews } from "./views.js";

const part = (id) => document.getElementById(id);

function overview() {
  return h(".columns",
    h(".stack", stage(), addendaCard(), chaseCard(), joinCard(), ofKind("result")),
    h(".stack",
      ofKind("beside"),
      joinFolded(),
      shownWhen((state) => !state.imported, roomCard()),
      updatesCard()));
}

const stuck = ({ job }) => (job?.unattended || job?.status === "failed") && _("held up");

function start() {
  showHeading(part("question"), part("standing"));
  part("objections").append(newObjections());
  part("views").before(namesakesNotice());
  showViews(part("views"), part("view"), {
    meeting: { title: _("Meeting"), content: overview(), mark: stuck },
    suggestions: { title: _("Suggestions"), content: suggestionsView(), mark: suggestionsWaiting, when: gathering },
    agenda: { title: _("Agenda"), content: agendaView(), when: (state) => state.agenda.length > 1 },
    people: { title: _("People"), content: peopleView(), mark: peopleWaiting },
    reasons: { title: _("Reasons"), content: reasonsView(), mark: reasonsWaiting },
    analysis: { title: _("Analysis"), content: ofKind("analysis") },
    change: { title: _("Change"), content: changeView() },
    log: { title: _("Log"), content: logView() },
  });
  resume();
}

let started = false;
showTrouble(part("trouble"), part("connection"));
onConnection(() => {
  if (started || !now.state) return;
  started = true;
  start();
});
connect();
