"""Lists that grow with the room come a page at a time."""

from typing import Any

from django.core.paginator import Paginator

from decisions.contracts.history import Paged

PAGE = 50


def paged(items: Any, number: int) -> tuple[list[Any], Paged]:
    """One page of a list or a queryset, and where it stands. Past the end it is the last."""
    paginator = Paginator(items, PAGE)
    page = paginator.get_page(number)
    return list(page), {"total": paginator.count, "page": page.number, "pages": paginator.num_pages}
