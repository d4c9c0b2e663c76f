"""What a reader is told of a seat that a record mentions, but does not list."""

from decisions.words import later

UNLISTED = later("An unlisted seat")
