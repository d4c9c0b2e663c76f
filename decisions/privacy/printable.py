"""What reports and tables are made from."""

from decisions.formats.record_schema import Record
from decisions.privacy.hidden import without_hidden_words
from decisions.privacy.reader import Reader
from decisions.privacy.unnamed import without_what_the_room_saw


def printable(record: Record, kind: Reader) -> Record:
    record = without_hidden_words(record, kind)
    # An earlier release left more in an export without names, and it may have been imported.
    return without_what_the_room_saw(record) if record.get("keyed_by_lot") else record
