"""The roster, as a moderator manages it."""

from collections.abc import Sequence

from ninja import Router
from pydantic import Field

from decisions.access import access_seat
from decisions.actions import answers, groups, mail, namesakes, remarks, seats
from decisions.actions.seats import Ticket
from decisions.addresses import personal_link
from decisions.api.base import (
    FIELDS,
    MODERATOR,
    ONE,
    Body,
    JsonObject,
    Page,
    Request,
    meeting_of,
    who,
)
from decisions.api.description import TAKES_ANSWER
from decisions.api.mail import sender
from decisions.api.rounds import Why
from decisions.contracts.roster import Groups, Merged, OneSeat, PersonalLink, RosterPage, ToSettle
from decisions.formats.languages import read_language
from decisions.method import limits
from decisions.models.mail import Mail
from decisions.state import roster
from decisions.state.namesakes import to_settle

router = Router(tags=["Roster"], auth=MODERATOR)
SEAT = ONE + "/seats/{seat_id}"


class Person(Body):
    name: str
    email: str = ""
    group: str = ""
    language: str = Field("", description="Of their mail, until they come. By default the caller's")


class Amendment(Body):
    email: str | None = None
    group: str | None = None


class Grouping(Body):
    seats: list[str] = Field(min_length=1, max_length=limits.EXPERTS, fail_fast=True)
    group: str = Field(description="Empty takes them out of their groups")


class GroupList(Body):
    groups: list[str] = Field(max_length=FIELDS, fail_fast=True)


class Mailing(Body):
    mail: bool = Field(
        default=False, description="Email the links, where the server has mail set up"
    )


class Invitations(Mailing):
    people: list[Person] = Field(min_length=1, fail_fast=True)


class Several(Body):
    seats: list[str] = Field(min_length=2, max_length=FIELDS, fail_fast=True)


class Settling(Body):
    claims: dict[str, str | None] = Field(
        max_length=FIELDS, description="By claim: the seat to confirm it for, or null to refuse it"
    )


def issued(
    request: Request,
    tickets: Sequence[Ticket],
    *,
    by_mail: bool,
    purpose: str = Mail.Purpose.INVITATION,
) -> list[PersonalLink]:
    """The one time that these links can be seen."""
    given = [ticket.seat for ticket in tickets]
    if not (meeting_id := given[0].meeting_id if given else request.auth.meeting_id):
        return []
    to = [seat.pk for seat in given] if by_mail else []
    queued = mail.send_links(meeting_id, sender(request), to, purpose)
    tags = roster.tags_of(meeting_id, given)
    return [
        {
            "seat": seat.pk,
            "name": seat.name,
            "tag": tags.get(seat.pk),
            "email": seat.email,
            "group": seat.group,
            "token": ticket.token,
            "link": personal_link(request, ticket.token),
            "mailed": seat.pk in queued,
        }
        for ticket, seat in zip(tickets, given, strict=True)
    ]


@router.get(ONE + "/seats")
def list_seats(
    request: Request,
    meeting_id: str,
    show: roster.Show = "all",
    search: str = "",
    page: Page = 1,
    group: str | None = None,
) -> RosterPage:
    return roster.roster(meeting_of(request), show, search, page, group)


@router.get(SEAT)
def read_seat(request: Request, meeting_id: str, seat_id: str) -> OneSeat:
    """With its advice, to read out to an expert who has no phone."""
    return roster.one_seat(meeting_of(request), access_seat(meeting_id, seat_id))


@router.post(ONE + "/seats")
def invite(request: Request, meeting_id: str, body: Invitations) -> list[PersonalLink]:
    """Make seats, each with a personal link."""
    codes = {text: text and read_language(text) for text in {each.language for each in body.people}}
    people = [
        seats.Person(each.name, each.email, each.group, codes[each.language])
        for each in body.people
    ]
    return issued(request, seats.invite(meeting_id, who(request), people), by_mail=body.mail)


@router.patch(SEAT)
def amend_seat(request: Request, meeting_id: str, seat_id: str, body: Amendment) -> None:
    """What is left out stays as it is."""
    seats.amend(meeting_id, who(request), sender(request), seat_id, body.email, body.group)


@router.get(ONE + "/groups")
def list_groups(request: Request, meeting_id: str) -> Groups:
    return roster.groups(meeting_of(request))


@router.put(ONE + "/groups")
def set_group_list(request: Request, meeting_id: str, body: GroupList) -> None:
    """Those from which a newcomer picks. With none, nobody is asked."""
    groups.set_list(meeting_id, who(request), body.groups)


@router.post(ONE + "/grouping")
def put_in_group(request: Request, meeting_id: str, body: Grouping) -> None:
    """It counts from the next close. The group need not be on the list."""
    groups.put_in_group(meeting_id, who(request), body.seats, body.group)


@router.post(ONE + "/invitations")
def reissue_invitations(
    request: Request, meeting_id: str, body: Mailing | None = None
) -> list[PersonalLink]:
    """New links for everyone who was invited and has not come."""
    tickets = seats.reissue_invitations(meeting_id, who(request))
    return issued(request, tickets, by_mail=bool(body and body.mail))


@router.post(SEAT + "/reissue")
def reissue(
    request: Request, meeting_id: str, seat_id: str, body: Mailing | None = None
) -> PersonalLink:
    """A new link, in place of the old. The seat keeps its answers."""
    ticket = seats.reissue(meeting_id, who(request), seat_id)
    return issued(request, [ticket], by_mail=bool(body and body.mail), purpose=Mail.Purpose.LINK)[0]


@router.post(SEAT + "/admit")
def admit(request: Request, meeting_id: str, seat_id: str) -> None:
    seats.admit(meeting_id, who(request), seat_id)


@router.delete(SEAT)
def remove(request: Request, meeting_id: str, seat_id: str) -> None:
    seats.remove(meeting_id, who(request), seat_id)


@router.get(ONE + "/namesakes")
def list_namesakes(request: Request, meeting_id: str) -> ToSettle:
    """Claims to a seat that wait for a moderator, and seats that are likely one person's."""
    return to_settle(meeting_of(request))


@router.post(ONE + "/claims")
def settle_claims(request: Request, meeting_id: str, body: Settling) -> None:
    """A browser whose claim is confirmed opens that seat, and sees its answers."""
    namesakes.settle_claims(meeting_id, who(request), body.claims)


@router.post(ONE + "/merge")
def merge(request: Request, meeting_id: str, body: Several) -> Merged:
    """These are one person. Gives the seat that remains, which all of their tokens open."""
    return {"seat": namesakes.merge(meeting_id, who(request), body.seats)}


@router.post(ONE + "/tell-apart")
def tell_apart(request: Request, meeting_id: str, body: Several) -> None:
    """These are different people, so they are no longer listed as likely doubles."""
    namesakes.tell_apart(meeting_id, who(request), body.seats)


@router.put(SEAT + "/rounds/{int:number}/answer", openapi_extra=TAKES_ANSWER)
def enter_answer(
    request: Request, meeting_id: str, seat_id: str, number: int, body: JsonObject
) -> None:
    """An answer that came by radio or on paper. The record marks it as entered."""
    answers.enter_answer(meeting_id, who(request), seat_id, number, body)


@router.post(SEAT + "/waive")
def waive_penalty(request: Request, meeting_id: str, seat_id: str, body: Why) -> None:
    """Undo this seat's latest penalty, from the next close. Name it as its flag does."""
    remarks.waive_penalty(meeting_id, who(request), seat_id, body.reason)
