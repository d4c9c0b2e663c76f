"""The log's sentences about rounds and their answers."""

from decisions.words import later, later_plural

SENTENCES = {
    "round_opened": later("%(who)s opened round %(round)s (%(kind)s)."),
    "round_opened_timed": later("%(who)s opened round %(round)s (%(kind)s) for %(seconds)s."),
    "round_opened_past_limit": later(
        "%(who)s opened round %(round)s (%(kind)s), past the round limit."
    ),
    "round_opened_timed_past_limit": later(
        "%(who)s opened round %(round)s (%(kind)s) for %(seconds)s, past the round limit."
    ),
    "round_extended": later("%(who)s extended round %(round)s by %(seconds)s."),
    "closing_set": later("%(who)s set round %(round)s to close on %(closes_at)s."),
    "items_chosen": later("%(who)s put only %(options)s to the vote in round %(round)s."),
    "option_reworded": later("%(who)s reworded “%(old)s” as “%(new)s”, to be rated afresh."),
    "option_reopened": later("%(who)s reopened “%(option)s”."),
    "option_moved": later("%(who)s moved “%(option)s” to another section."),
    "time_given_back": later(
        "No answer could be saved for %(seconds)s; round %(round)s got that time back."
    ),
    "timer_lapsed": later(
        "The timer of round %(round)s ran out with no opinion given, so it stayed open."
    ),
    "round_closed": later(
        "Round %(round)s was closed by %(who)s, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_moderator": later(
        "Round %(round)s was closed by a moderator, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_deadline": later(
        "Round %(round)s closed at its deadline, with %(answered)s of %(seats)s seats answered."
    ),
    "round_closed_by_everyone": later(
        "Round %(round)s closed once all who were asked had answered, with %(answered)s of "
        "%(seats)s seats answered."
    ),
    "round_closed_by_decision": later(
        "Round %(round)s was closed by the decision, with %(answered)s of %(seats)s seats answered."
    ),
    "round_computed": later("Round %(round)s was computed; its verdict is “%(verdict)s”."),
    "round_voided": later("%(who)s voided round %(round)s: “%(reason)s”"),
    "round_overtaken": later(
        "Round %(round)s was voided, since it had no opinion in it at the decision."
    ),
    "round_overtaken_anonymous": later(
        "Round %(round)s was voided, since it had fewer than three opinions at the decision."
    ),
    "timer_lapsed_anonymous": later(
        "The timer of round %(round)s ran out with fewer than three opinions, so it stayed open."
    ),
    "recluster_asked": later("%(who)s asked for clusters and starting weights to be set afresh."),
    "fresh_look_asked": later("%(who)s asked for a fresh look at the whole question."),
    "penalty_waived": later("%(who)s waived the penalty of %(seat)s: “%(reason)s”"),
    "answer_entered": later("%(who)s entered an answer for %(seat)s in round %(round)s."),
    "answers_imported": later_plural(
        "%(who)s imported %(count)s answer from “%(file)s”.",
        "%(who)s imported %(count)s answers from “%(file)s”.",
        0,
    ),
    "trust_imported": later_plural(
        "%(who)s imported %(count)s trust statement from “%(file)s”.",
        "%(who)s imported %(count)s trust statements from “%(file)s”.",
        0,
    ),
    "answers_imported_unnamed": later_plural(
        "%(who)s imported %(count)s answer from a file.",
        "%(who)s imported %(count)s answers from a file.",
        0,
    ),
    "trust_imported_unnamed": later_plural(
        "%(who)s imported %(count)s trust statement from a file.",
        "%(who)s imported %(count)s trust statements from a file.",
        0,
    ),
    "reason_hidden": later("%(who)s hid the reason that %(seat)s gave in round %(round)s."),
    "reason_shown": later("%(who)s showed again the reason that %(seat)s gave in round %(round)s."),
}
