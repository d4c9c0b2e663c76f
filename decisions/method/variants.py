"""A researcher's own advice rule or clustering, named as `module:function`.

A setting takes such a name only once this process has loaded it, and only a command's options and
the library's arguments are ever loaded. So no server, upload or record can run code.
"""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from decisions.method.errors import InputError
from decisions.method.setting_values import Values
from decisions.words import _, shown

_SETTINGS = "advice", "clustering"
LOADED: dict[str, Callable[..., Any]] = {}


def load(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The same settings, with each variant loaded, and a function replaced by its name."""
    named = dict(settings)
    for setting in _SETTINGS:
        value = named.get(setting)
        if callable(value):
            name = named[setting] = f"{value.__module__}:{getattr(value, '__name__', 'function')}"
            LOADED[name] = value
        elif isinstance(value, str) and ":" in value:
            LOADED[value] = _imported(value)
    return named


def _imported(name: str) -> Callable[..., Any]:
    try:
        function: Callable[..., Any] = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise InputError(
            "%(name)s cannot be loaded: %(problem)s", name=shown(name), problem=str(error)
        ) from None
    if not callable(function):
        raise InputError("%(name)s is not a function", name=shown(name))
    return function


def or_loaded(values: Values) -> Values:
    return replace(values, read=lambda value: value if str(value) in LOADED else values.read(value))


def in_use(settings: Mapping[str, Any]) -> list[str]:
    """A sentence for each, since its results are not the product's own."""
    return [
        _("The setting %(setting)s is %(name)s, a variant of your own.", setting=each, name=name)
        for each in _SETTINGS
        if (name := settings.get(each)) in LOADED
    ]
