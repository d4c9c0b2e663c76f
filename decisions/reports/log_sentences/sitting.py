"""The log's sentences about the meeting, its questions and their decisions."""

from decisions.words import later

SENTENCES = {
    "meeting_created": later(
        "%(who)s created the meeting “%(title)s” with the options %(options)s."
    ),
    "meeting_edited": later(
        "%(who)s edited the question or briefing; the question reads “%(title)s”."
    ),
    "briefing_edited": later("%(who)s changed the briefing to “%(briefing)s”"),
    "drill_marked": later("%(who)s marked the meeting as a drill."),
    "drill_unmarked": later("%(who)s marked the meeting as real, and not a drill."),
    "update_posted": later("%(who)s posted an update: “%(text)s”"),
    "option_added": later("%(who)s added the option “%(option)s”."),
    "option_withdrawn": later("%(who)s withdrew the option “%(option)s”."),
    "option_renamed": later("%(who)s renamed the option “%(old)s” to “%(new)s”."),
    "option_described": later("%(who)s changed the description of “%(option)s” to “%(text)s”"),
    "settings_changed": later("%(who)s changed the rules: %(changes)s."),
    "screen_link_made": later(
        "%(who)s made a link for the projector, in place of any earlier one."
    ),
    "objection_raised": later("%(seat)s raised an objection."),
    "objection_noted": later("%(who)s noted the objection of %(seat)s."),
    "deputy_added": later("%(who)s made %(name)s a deputy."),
    "deputy_removed": later("%(who)s removed %(name)s as a deputy."),
    "chair_handed_over": later("%(who)s handed the chair to %(name)s."),
    "decision_recorded": later("%(who)s recorded the decision “%(choice)s”: “%(reason)s”"),
    "decision_without_reason": later("%(who)s recorded the decision “%(choice)s”."),
    "archived": later("%(who)s archived the meeting."),
    "unarchived": later("%(who)s took the meeting out of the archive."),
    "backup_restored": later(
        "The server was restored from a backup; anything after the backup is lost."
    ),
    "record_imported": later("%(who)s imported this record."),
}
