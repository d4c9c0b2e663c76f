"""What is stored. The database is the only truth; everything else can be rebuilt from it."""

from decisions.models import lookups  # noqa: F401  Importing registers them.
from decisions.models.account import ApiToken, Failure, Link, PickedAddress
from decisions.models.chunk import Chunk
from decisions.models.deleted import DeletedMeeting
from decisions.models.job import Job
from decisions.models.log import LogEntry
from decisions.models.mail import Mail, Mailing, Outbox
from decisions.models.meeting import Addendum, Meeting, Translation, Update
from decisions.models.objection import Objection
from decisions.models.question import Dissent, Question, Suggestion, Waiver
from decisions.models.receipt import Receipt
from decisions.models.result import ImportedRecord, Reason, Result
from decisions.models.round import Answer, Round
from decisions.models.seat import Seat, SeatClaim

__all__ = [
    "Addendum",
    "Answer",
    "ApiToken",
    "Chunk",
    "DeletedMeeting",
    "Dissent",
    "Failure",
    "ImportedRecord",
    "Job",
    "Link",
    "LogEntry",
    "Mail",
    "Mailing",
    "Meeting",
    "Objection",
    "Outbox",
    "PickedAddress",
    "Question",
    "Reason",
    "Receipt",
    "Result",
    "Round",
    "Seat",
    "SeatClaim",
    "Suggestion",
    "Translation",
    "Update",
    "Waiver",
]
