"""The log's sentences about seats and the door."""

from decisions.words import later, later_plural

SENTENCES = {
    "door_locked": later("%(who)s locked the door to newcomers."),
    "door_unlocked": later("%(who)s unlocked the door."),
    "code_changed": later("%(who)s changed the join code."),
    "newcomers_removed": later_plural(
        "%(who)s removed %(count)s expert who had joined in the last %(seconds)s.",
        "%(who)s removed %(count)s experts who had joined in the last %(seconds)s.",
        0,
    ),
    "seats_invited": later_plural(
        "%(who)s invited %(count)s expert.", "%(who)s invited %(count)s experts.", 0
    ),
    "invitations_reissued": later_plural(
        "%(who)s issued new invitations for %(count)s expert.",
        "%(who)s issued new invitations for %(count)s experts.",
        0,
    ),
    "emails_changed": later_plural(
        "%(who)s changed the email address of %(count)s expert.",
        "%(who)s changed the email addresses of %(count)s experts.",
        0,
    ),
    "seats_grouped": later_plural(
        "%(who)s changed the group of %(count)s expert.",
        "%(who)s changed the group of %(count)s experts.",
        0,
    ),
    "groups_listed": later_plural(
        "%(who)s listed %(count)s group for newcomers to pick.",
        "%(who)s listed %(count)s groups for newcomers to pick from.",
        0,
    ),
    "groups_unlisted": later("%(who)s stopped asking newcomers for their group."),
    "opening_mailed": later_plural(
        "Mail that round %(round)s is open was queued for %(count)s expert.",
        "Mail that round %(round)s is open was queued for %(count)s experts.",
        0,
    ),
    "reminder_due": later_plural(
        "A scheduled reminder of round %(round)s was queued for %(count)s expert.",
        "A scheduled reminder of round %(round)s was queued for %(count)s experts.",
        0,
    ),
    "reminder_asked": later_plural(
        "%(who)s queued a reminder of round %(round)s for %(count)s expert.",
        "%(who)s queued a reminder of round %(round)s for %(count)s experts.",
        0,
    ),
    "reminders_scheduled": later("%(who)s changed the schedule of reminders."),
    "mail_retried": later_plural(
        "%(who)s queued %(count)s failed mail again.",
        "%(who)s queued %(count)s failed mails again.",
        0,
    ),
    "seat_admitted": later("%(who)s admitted %(seat)s."),
    "waiting_admitted": later_plural(
        "%(who)s let in %(count)s expert who had waited at the door.",
        "%(who)s let in %(count)s experts who had waited at the door.",
        0,
    ),
    "claim_confirmed": later("%(who)s confirmed that another browser belongs to %(seat)s."),
    "claims_refused": later_plural(
        "%(who)s refused the claims of %(count)s expert to a seat.",
        "%(who)s refused the claims of %(count)s experts to a seat.",
        0,
    ),
    "seat_merged": later("%(who)s merged %(seat)s into %(into)s, as one person."),
    "seat_told_apart": later("%(who)s said that %(seat)s is not the same person as a namesake."),
    "seat_handed_over": later(
        "%(who)s gave a further way into %(seat)s, from which its anonymous answers can be read."
    ),
    "seat_left": later("%(seat)s left their seat."),
    "seat_removed": later("%(who)s removed %(seat)s."),
    "seat_reissued": later("%(who)s issued a new link for %(seat)s."),
}
