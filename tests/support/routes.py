"""Every route of the site, read from Django itself so that a new one cannot be forgotten."""

import re
from typing import NamedTuple


class Route(NamedTuple):
    method: str
    path: str
    """With `{names}` for its parts."""
    rule: object
    operation: object = None
    """Ninja's, for a route of the API."""


def _patterns(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from _patterns(pattern.url_patterns, path)
        else:
            yield "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", path), pattern


def all_routes():
    """Needs the `django_inside` fixture."""
    from django.urls import get_resolver
    from ninja.operation import PathView

    routes = set()
    for path, pattern in _patterns(get_resolver().url_patterns):
        cells = getattr(pattern.callback, "__closure__", None) or ()
        views = [cell.cell_contents for cell in cells if isinstance(cell.cell_contents, PathView)]
        for operation in (operation for view in views for operation in view.operations):
            rule = next(iter(operation.auth_callbacks), None)
            routes.update(Route(method, path, rule, operation) for method in operation.methods)
        if not views:
            routes.add(Route("GET", path, getattr(pattern.callback, "access_rule", None)))
    return sorted(routes, key=lambda route: route[:2])
