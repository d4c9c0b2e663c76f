"""The rules of who is shown what. States, charts and reports ask here before they show anything.

`few` keeps the room from reading one or two experts' answers off a result, `groups` takes small
groups out of a record, `hidden` keeps back the words that a moderator hid, `unnamed` makes a record
that points at nobody, and `anonymous` keeps even moderators from knowing who said what.
"""

from decisions.privacy.few import decision_for_the_room, groups_to_show, too_few

__all__ = ["decision_for_the_room", "groups_to_show", "too_few"]
