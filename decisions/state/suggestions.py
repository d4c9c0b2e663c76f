"""Suggested options, as moderators see them."""

from collections import defaultdict

from django.db.models import QuerySet

from decisions import alike
from decisions.contracts.history import AlikeSuggestions, ListedSuggestion, SuggestionPage
from decisions.models import Question, Seat, Suggestion
from decisions.state.authors import author, id_of, in_order, time_of
from decisions.state.paging import paged
from decisions.state.roster import name_lookup


def of_those_present(question: Question) -> QuerySet[Suggestion]:
    """Removing those who came with a leaked code clears what they sent, unless that would tell."""
    if question.anonymous:
        return question.suggestions.all()
    return question.suggestions.exclude(seat__status=Seat.Status.REMOVED)


def waiting(question: Question) -> QuerySet[Suggestion]:
    return of_those_present(question).filter(status=Suggestion.Status.WAITING)


def side_by_side(question: Question, page: int, *, only_waiting: bool) -> SuggestionPage:
    found = in_order(question, waiting(question) if only_waiting else question.suggestions.all())
    names, offered = question.options.names, [option.name for option in question.options.offered]
    sets = defaultdict(list)
    for each, head in zip(found, alike.leaders(offered, [s.text for s in found]), strict=True):
        sets[head].append(each)
    heads, position = paged(sorted(sets, key=lambda head: -len(sets[head])), page)
    people = name_lookup(question.meeting_id)

    def line(each: Suggestion) -> ListedSuggestion:
        return {
            "id": id_of(question, each.pk),
            **author(question, each.seat_id, people),
            "text": each.text,
            "at": time_of(question, each),
            "status": question.outcome_of(each),
            "option": names.get(each.option or ""),
        }

    def together(head: int) -> AlikeSuggestions:
        option = offered[head] if head < len(offered) else None
        return {"option": option, "suggestions": list(map(line, sets[head]))}

    return {**position, "alike": list(map(together, heads))}
