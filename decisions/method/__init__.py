"""The consensus method, as functions over arrays. It needs no Django.

The names below are the library's (docs/library.md). Each is imported on first use, so that a
command which needs one small module does not wait for NumPy and SciPy.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from decisions.method.communities import Communities as Communities
    from decisions.method.communities import find_communities as find_communities
    from decisions.method.errors import InputError as InputError
    from decisions.method.library import Analysis as Analysis
    from decisions.method.library import analyse as analyse
    from decisions.method.result import RoundResult as RoundResult
    from decisions.method.settings import Settings as Settings
    from decisions.method.similarity import Similarities as Similarities
    from decisions.method.similarity import Similarity as Similarity
    from decisions.method.similarity import compare as compare
    from decisions.method.similarity import compare_many as compare_many
    from decisions.method.similarity import ws as ws
    from decisions.method.similarity import ws_memberships as ws_memberships

_EXPORTS = {
    "communities": ("Communities", "find_communities"),
    "errors": ("InputError",),
    "library": ("Analysis", "analyse"),
    "result": ("RoundResult",),
    "settings": ("Settings",),
    "similarity": ("Similarities", "Similarity", "compare", "compare_many", "ws", "ws_memberships"),
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
