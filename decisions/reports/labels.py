"""What a reader is told where a record has no name: for a seat, and for a file's question."""

from decisions.words import later

UNLISTED = later("An unlisted seat")
UNTITLED = later("Panel")
