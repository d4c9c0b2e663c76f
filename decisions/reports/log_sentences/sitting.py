"""The log's sentences about the meeting, its questions and their decisions."""

from decisions.words import later, later_plural

OF_THE_MEETING = {
    "meeting_created": later(
        "%(who)s created the meeting “%(title)s” with the options %(options)s."
    ),
    "meeting_created_empty": later("%(who)s created the meeting “%(title)s” with no options yet."),
    "briefing_edited": later("%(who)s changed the briefing to “%(briefing)s”"),
    "drill_marked": later("%(who)s marked the meeting as a drill."),
    "drill_unmarked": later("%(who)s marked the meeting as real, and not a drill."),
    "update_posted": later("%(who)s posted an update: “%(text)s”"),
    "texts_translated": later_plural(
        "%(who)s changed the wording of %(count)s text in %(language)s: %(translations)s.",
        "%(who)s changed the wording of %(count)s texts in %(language)s: %(translations)s.",
        0,
    ),
    "agenda_reordered": later("%(who)s put the agenda in this order: %(titles)s."),
    "screen_link_made": later(
        "%(who)s made a link for the projector, in place of any earlier one."
    ),
    "deputy_added": later("%(who)s made %(name)s a deputy."),
    "deputy_removed": later("%(who)s removed %(name)s as a deputy."),
    "chair_handed_over": later("%(who)s handed the chair to %(name)s."),
    "whole_record_released": later(
        "The server's operator took the whole record, with every anonymous answer."
    ),
    "addendum_added": later("%(who)s wrote an addendum."),
    "archived": later("%(who)s archived the meeting."),
    "unarchived": later("%(who)s took the meeting out of the archive."),
    "backup_restored": later(
        "The server was restored from a backup; anything after the backup is lost."
    ),
    "record_imported": later("%(who)s imported this record."),
}
SENTENCES = OF_THE_MEETING | {
    "meeting_edited": later(
        "%(who)s edited the question or briefing; the question reads “%(title)s”."
    ),
    "question_added": later("%(who)s added the question “%(title)s” with the options %(options)s."),
    "question_added_empty": later("%(who)s added the question “%(title)s” with no options yet."),
    "question_edited": later(
        "%(who)s edited the question; it reads “%(title)s”, with the options %(options)s."
    ),
    "question_edited_empty": later(
        "%(who)s edited the question; it reads “%(title)s”, with no options yet."
    ),
    "question_skipped": later("%(who)s skipped “%(title)s”."),
    "question_restored": later("%(who)s put “%(title)s” back on the agenda."),
    "question_reached": later("The meeting moved on to “%(title)s”."),
    "option_added": later("%(who)s added the option “%(option)s”."),
    "option_withdrawn": later("%(who)s withdrew the option “%(option)s”."),
    "option_renamed": later("%(who)s renamed the option “%(old)s” to “%(new)s”."),
    "option_described": later("%(who)s changed the description of “%(option)s” to “%(text)s”"),
    "settings_changed": later("%(who)s changed the rules: %(changes)s."),
    "suggesting_started": later("%(who)s let experts suggest options."),
    "suggesting_stopped": later("%(who)s stopped taking suggestions."),
    "suggestion_made": later("An option was suggested by %(seat)s."),
    "suggestions_accepted": later("%(who)s accepted a suggestion as “%(option)s”."),
    "suggestions_merged": later_plural(
        "%(who)s merged %(count)s suggestion into “%(option)s”.",
        "%(who)s merged %(count)s suggestions into “%(option)s”.",
        0,
    ),
    "suggestions_declined": later_plural(
        "%(who)s declined %(count)s suggestion.", "%(who)s declined %(count)s suggestions.", 0
    ),
    "objection_raised": later("%(seat)s raised an objection."),
    "objection_noted": later("%(who)s noted the objection of %(seat)s."),
    "objection_answered": later("%(who)s responded to the objection of %(seat)s: “%(text)s”"),
    "decision_recorded": later("%(who)s recorded the decision “%(choice)s”: “%(reason)s”"),
    "decision_without_reason": later("%(who)s recorded the decision “%(choice)s”."),
    "decision_of_several": later("%(who)s recorded the decision for %(choice)s: “%(reason)s”"),
}
