// The moderator's console: what it is made of, and in what order.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { analysisView, mainCharts } from "./analysis.js";
import { changeView } from "./change.js";
import { resume } from "./dialog.js";
import { firmnessInBrief } from "./firmness.js";
import { showHeading } from "./heading.js";
import { joinCard, joinFolded } from "./join.js";
import { logView } from "./log.js";
import { connect, isOver, now, onConnection } from "./meeting.js";
import { namesakesNotice } from "./namesakes.js";
import { newObjections } from "./objections.js";
import { shownWhen } from "./patch.js";
import { chaseCard, roomCard } from "./progress.js";
import { reasonsView, reasonsWaiting } from "./reasons.js";
import { peopleView, peopleWaiting } from "./roster.js";
import { stage } from "./stage.js";
import { showTrouble } from "./trouble.js";
import { updatesCard } from "./updates.js";
import { showViews } from "./views.js";

const part = (id) => document.getElementById(id);

function overview() {
  return h(".columns",
    h(".stack", stage(), chaseCard(), joinCard(), mainCharts()),
    h(".stack",
      firmnessInBrief(),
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
    people: { title: _("People"), content: peopleView(), mark: peopleWaiting },
    reasons: { title: _("Reasons"), content: reasonsView(), mark: reasonsWaiting },
    analysis: { title: _("Analysis"), content: analysisView() },
    change: { title: _("Change"), content: changeView() },
    log: { title: _("Log"), content: logView() },
  });
  if (!isOver(now.state)) resume();
}

let started = false;
showTrouble(part("trouble"), part("connection"));
onConnection(() => {
  if (started || !now.state) return;
  started = true;
  start();
});
connect();
