// What the hall sees at each step of a meeting.
import { fill, h, named } from "../shared/dom.js";
import { afterDoubt, doubtWords } from "../shared/doubt.js";
import { _, figure, ngettext, number } from "../shared/words.js";

const FEW = 6;
// More would shrink the whole screen, and phones have them.
const REASONS = 3;

/** Of those of whom the round asks something. */
export const tally = ({ seats, not_asked: spared, missing }) => ({ asked: seats - spared, answered: seats - spared - missing });

export function progressWords({ round, counts }) {
  if (round?.status === "open") {
    const { asked, answered } = tally(counts);
    const figures = { answered: number(answered), seats: number(asked) };
    if (!counts.not_asked) return _("%(answered)s of %(seats)s have answered", figures);
    return asked ? _("%(answered)s of the %(seats)s asked have answered", figures) : _("Nobody has to answer in this round");
  }
  if (!counts.joined) return _("Nobody has joined yet");
  return ngettext("%(count)s expert has joined", "%(count)s experts have joined", counts.joined);
}

/** A list that `fit` may shorten. It then says how many it has left out. */
const list = (selector, items, unlisted = 0) =>
  h(".trimmed", { "data-unlisted": unlisted }, h(selector, items), h("p.more"));

const options = ({ alternatives }) =>
  list(`ul.options${alternatives.length > FEW ? ".many" : ""}`, alternatives.map((name) => h("li", h("span.name", named(name)))));

function update({ updates }) {
  if (!updates.length) return null;
  const { at, text } = updates.at(-1);
  const time = new Date(at).toLocaleTimeString(undefined, { timeStyle: "short" });
  return h(".update.notice.warn", h("b", _("Update at %(time)s", { time })), h("p", { dir: "auto" }, text));
}

const inDoubt = (seats) => seats > 0 && h("p.notice.warn", doubtWords(seats));

function ranking({ ranking, scores }, style = "") {
  let next = 1;
  const rows = ranking.flatMap((tied) => {
    const place = next;
    next += tied.length;
    return tied.map((name) => {
      const bar = h("span.bar");
      bar.style.setProperty("--share", scores[name]);
      return h(`li${place === 1 ? ".first" : ""}`,
        h("span.place", `${place}${tied.length > 1 ? "=" : ""}`), h("span.name", named(name)),
        h("span.score", figure(scores[name])), bar);
    });
  });
  return h("section.column", h("h3", _("Ranking, by score")), list(`ol.ranking${style}`, rows));
}

const hasReasons = ({ reasons }) => reasons.some(({ count }) => count);

const sides = ({ reasons }) => reasons.map(({ option, count, texts }) =>
  h("section.column",
    h("h3", _("For %(option)s", { option })),
    count
      ? list("ul.reasons", texts.slice(0, REASONS).map((text) => h("li", h("p", { dir: "auto" }, text))), Math.max(0, count - REASONS))
      : h("p.hint", _("No reasons were given."))));

function lobby(state) {
  const { round, meeting } = state;
  return [
    h("h2", round ? _("Round %(number)s was set aside. Wait for the next.", round) : _("Join on your phone")),
    h("p.tally"),
    update(state) ?? (meeting.briefing !== "" && h("p.briefing", { dir: "auto" }, meeting.briefing)),
    options(state),
  ];
}

function task({ kind, focus }) {
  if (focus.length === 1) return _("%(a)s or %(b)s?", { a: focus[0][0], b: focus[0][1] });
  return {
    revision: _("Look at your phone, and revise or keep your answer"),
    focus: focus.length ? _("Choose between the disputed options") : _("Look at your phone, and revise or keep your answer"),
    fresh: _("Take a fresh look, and answer again"),
    extra: _("If you have not answered yet, do it now"),
  }[kind] ?? _("Rank the options on your phone");
}

function answering(state) {
  const { round } = state;
  const onOffer = state.reasons.every(({ option }) => state.alternatives.includes(option));
  const arguing = ["revision", "focus"].includes(round.kind) && hasReasons(state) && onOffer;
  return [
    h(".task",
      h("div", h("p.step", _("Round %(number)s", round)), h("h2", task(round))),
      round.deadline && h("p.clock", { role: "timer" })),
    h("div", h("p.tally", { id: "tally" }), h("progress", { "aria-labelledby": "tally" })),
    update(state),
    arguing ? h(".columns", sides(state)) : !round.focus.length && options(state),
  ];
}

/** A worker that has failed or gone says nothing, so it is the wait that tells. */
const computing = (state, overdue) => [
  h("div",
    h("p.step", _("Round %(number)s has closed", state.round)),
    h("h2", overdue ? _("The result is held up") : _("Working out the result…")),
    overdue && h("p.next", _("Your answers are saved. The moderator can see why on the console, and will say what comes next."))),
  update(state),
  overdue && options(state),
];

function withheld(state) {
  const { round, withheld } = state;
  return [
    h("div",
      h("p.step", round.voided === null
        ? _("Round %(round)s has closed", withheld)
        : _("Round %(voided)s was set aside. Round %(round)s stands", { voided: round.number, round: withheld.round })),
      h("h2", _("Too few answered to show a result")),
      h("p.next", _("It would give someone’s answer away. The moderator will say what comes next."))),
    update(state),
    options(state),
  ];
}

function result(state, chart) {
  const { result, round, doubtful_seats: doubtful } = state;
  // New facts make the next round a fresh look, whatever this result called for.
  const news = state.updates.at(-1)?.pending;
  const beside = hasReasons(state)
    ? sides(state)
    : Object.keys(result.scores).length <= FEW && h("section.column", chart);
  return [
    h("div",
      h("p.step", round.voided === null
        ? _("Result of round %(round)s", result)
        : _("Round %(voided)s was set aside. This is the result of round %(round)s", { voided: round.number, round: result.round })),
      h(`h2.verdict.${doubtful ? "open" : result.verdict}`, result.headline),
      inDoubt(doubtful),
      !news && h("p.next", doubtful ? afterDoubt() : result.explanation.at(-1))),
    news && update(state),
    h(".columns", ranking(result, beside ? "" : ".wide"), beside),
  ];
}

function decided({ decision, result, doubtful_seats: doubtful }) {
  const standing = result && (result.round === decision.round
    ? [h("h3", _("Where the room stood after round %(round)s", result)), h("p", result.headline)]
    : [
      h("h3", _("Round %(round)s was counted after the decision", result)),
      h("p", result.headline),
      h("p.hint", decision.round === null
        ? _("The decision was made before there was any result.")
        : _("The decision was made on the result of round %(round)s.", decision)),
    ]);
  return [
    h("div", h("p.step", _("Decision")), h("h2.choice", named(decision.choice))),
    h("p.because", { dir: "auto" }, decision.reason),
    h("p.hint", _("Recorded by %(by)s. If you disagree, you can record your dissent on your phone.", decision)),
    standing && h(".columns", h("section.column", standing, inDoubt(doubtful)), ranking(result)),
  ];
}

export function sceneOf(state, chart, overdue) {
  const { round, decision, meeting } = state;
  if (decision) return { name: "over", parts: decided(state) };
  if (meeting.archived) return { name: "over", parts: h("h2", _("This meeting has ended")) };
  if (round?.status === "open") return { name: state.result ? "room" : "joining", parts: answering(state) };
  if (round?.status === "computing") return { name: "room", parts: computing(state, overdue) };
  if (state.result) return { name: "room", parts: result(state, chart) };
  return { name: "joining", parts: state.withheld ? withheld(state) : lobby(state) };
}

/** Say how many of a list's items are not on show. */
export function countRest(trimmed) {
  const rest = Number(trimmed.dataset.unlisted) + trimmed.querySelectorAll("li[hidden]").length;
  fill(trimmed.lastElementChild, rest > 0 && _("and %(count)s more", { count: number(rest) }));
}
