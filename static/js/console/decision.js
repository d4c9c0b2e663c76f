// Recording the decision. The result informs it; a person makes it, and says why.
import { h } from "../shared/dom.js";
import { doubtWords } from "../shared/doubt.js";
import { allTranslated, worded } from "../shared/wording.js";
import { _, ngettext } from "../shared/words.js";
import { form } from "./dialog.js";
import { kindOf } from "./kinds.js";
import { call, isOver, now, openRound, pages } from "./meeting.js";
import { unansweredCheck } from "./objections.js";
import { ordersFields } from "./orders.js";
import { withLabels, withNames } from "./option-names.js";
import { badge, field, line, paragraph } from "./parts.js";
import { redraw } from "./patch.js";

/** @typedef {{several: boolean, order: string[], proposed: string[], tied: string[], legend?: string, none?: string, marks?: Record<string, string>}} Proposal */

const OTHER = "";

/** What the kind puts forward, less whatever has been withdrawn since. `none` is the course to offer where that is nothing. */
function proposal(state) {
  const { order, proposed, ...rest } = kindOf(state).proposal(state);
  const offered = (name) => state.alternatives.includes(name);
  return { ...rest, proposed: rest.none ? [OTHER] : proposed.filter(offered), order: [...new Set([...order, ...state.alternatives])].filter(offered) };
}

function choices({ several, order, proposed, tied, marks }, chosen) {
  // A draft is kept by each control's name.
  const control = (value) => (several ? { type: "checkbox", name: `choice:${value}` } : { type: "radio", name: "choice", required: true });
  const choice = (value, ...label) => h("label.check",
    h("input", { ...control(value), value, "data-key": value, checked: chosen.includes(value) }),
    h("span", label));
  return [
    order.map((name) => choice(name, worded(name), " ",
      marks ? Object.hasOwn(marks, name) && kindOf(now.state).mark(marks[name]) : proposed.includes(name) && badge(_("Put forward"), "good"),
      tied.includes(name) && badge(_("Tied"), "warn"))),
    choice(OTHER, _("Another course")),
  ];
}

function cautions(state, chosen) {
  const { result, round, objections, question } = state;
  const against = objections.filter((each) => each.question === question.number && each.response && chosen.includes(each.option)).length;
  return [
    !result && _("No round has a result yet, so the record will show no view of the room behind this decision."),
    doubtWords(state.doubtful_seats),
    ...kindOf(state).cautions(state, chosen),
    against > 0 && ngettext("%(count)s safety objection that you answered is about this choice.", "%(count)s safety objections that you answered are about this choice.", against),
    round?.status === "computing" && _("Round %(ordinal)s is being worked out. If you decide now, you will not have seen its result.", round),
    openRound(state) && _("Round %(ordinal)s is still open. Deciding closes it: its answers go into the record, but you will not have seen its result.", round),
    openRound(state) && state.anonymous && _("If fewer than three have given an opinion in it, it is voided instead, since its result would give their answers away."),
  ].filter(Boolean);
}

export const recordDecision = form("decision", (state, _about, typed) => {
  const [standing, warnings] = [h("p"), h("ul.notice.warn.why", { "aria-live": "polite" })];
  const course = line("course", proposal(state).none);
  const other = field(_("The course you have decided on"), course);
  const [orders, unanswered] = [ordersFields(typed), unansweredCheck()];
  const following = state.agenda.find(({ status }) => status === "waiting");
  let [said, offered, touched] = [null, proposal(state), false];
  const outcomes = h(".outcomes", { oninput: () => (touched = true) }, choices(offered, offered.proposed));
  const boxes = () => [...outcomes.querySelectorAll("input")];
  function picked() {
    const ticked = boxes().filter((box) => box.checked).map((box) => box.value);
    return ticked.includes(OTHER) ? [OTHER] : ticked;
  }
  return {
    title: _("Record the decision"),
    body: [
      standing,
      h("fieldset", h("legend", offered.legend ?? _("What is decided?")), outcomes),
      other,
      warnings,
      field(_("Reason"), paragraph("reason"), _("Everyone in the meeting sees it, and it goes in the report.")),
      orders.element,
      unanswered.element,
      h("p.hint", following ? withNames(_("This cannot be undone. The room moves on to %(title)s", allTranslated(following)), [following.title])
        : _("This cannot be undone. It ends the meeting, unless you add a question.")),
    ],
    review(_values, latest) {
      const fresh = proposal(latest);
      if (JSON.stringify(fresh) !== JSON.stringify(offered)) {
        // A new result moves the list, and takes back its old proposal, but never chooses for the moderator.
        const stands = (name) => touched || !offered.proposed.includes(name) || fresh.proposed.includes(name);
        redraw(outcomes, choices(fresh, picked().filter(stands)));
        offered = fresh;
      }
      const chosen = picked();
      other.hidden = course.disabled = chosen[0] !== OTHER;
      for (const box of boxes()) box.disabled = offered.several && !other.hidden && box.value !== OTHER;
      boxes()[0].setCustomValidity(offered.several && !chosen.length ? _("Tick what is decided.") : "");
      orders.review();
      unanswered.review(latest);
      const words = [latest.result?.headline, cautions(latest, chosen)];
      if (JSON.stringify(words) === said) return;
      said = JSON.stringify(words);
      redraw(standing, words[0] && withLabels(words[0]));
      redraw(warnings, words[1].map((text) => h("li", text)));
    },
    submit: following ? _("Record and move on") : _("Record and end the meeting"),
    async run(values) {
      const chosen = picked();
      await call("POST", "/decision", {
        choice: chosen.length > 1 ? chosen : chosen[0] || values.course,
        reason: values.reason,
        question: state.question.number,
        ...orders.given(values),
      });
      if (isOver(now.state)) return void location.assign(`${pages}/report`);
      location.hash = "meeting";
      return _("The decision is recorded, and the room has moved on.");
    },
  };
});
