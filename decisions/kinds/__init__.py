"""The kinds of question. Nothing outside a kind looks inside an answer or a result."""

from decisions.kinds.choose import Choose
from decisions.kinds.kind import Kind
from decisions.kinds.rate import Rate

__all__ = ["KINDS", "Kind"]

KINDS: dict[str, Kind] = {"choose": Choose(), "rate": Rate()}
