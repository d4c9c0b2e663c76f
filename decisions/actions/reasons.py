"""Taking a reason from the room, and giving it back."""

from django.contrib.auth.models import User

from decisions.actions.change import changing
from decisions.errors import NotFound
from decisions.models import Reason


def set_reason_hidden(meeting_id: str, who: User, reason_id: int, *, hidden: bool) -> None:
    with changing(meeting_id, who, over=True) as change:
        reasons = Reason.objects.filter(result__meeting=meeting_id, pk=reason_id)
        found = reasons.values_list("seat", "result__round__number").first()
        if found is None:
            raise NotFound("There is no such reason.")
        if reasons.exclude(hidden=hidden).update(hidden=hidden):
            change.tell_room()
            change.log("reason_hidden" if hidden else "reason_shown", seat=found[0], round=found[1])
