"""Reading back a question while it is being written. These calls change nothing."""

from ninja import File, Router, UploadedFile

from decisions.api.base import ANY_MODERATOR, Request
from decisions.api.questions import NewQuestion
from decisions.contracts.drafts import CheckedQuestion, ItemsRead
from decisions.formats.items import read_items
from decisions.method.errors import InputError
from decisions.method.rating import words
from decisions.method.rating.settings import RatingSettings

router = Router(tags=["Questions"], auth=ANY_MODERATOR)
# Each is tried with those before it that passed. Too few options are a fault only if none can come.
_PARTS = {
    "title": {"title"},
    "alternatives": {"alternatives", "descriptions", "sections"},
    "settings": {"settings", "scale", "labels", "criteria"},
    "winners": {"suggesting"},
    "anonymous": {"anonymous"},
}


@router.post("/uploads/items")
def list_items(request: Request, file: File[UploadedFile]) -> ItemsRead:
    """The items to rate in a list, with their headings and notes. It changes nothing."""
    read = read_items(file.read(), file.name or "")
    return {
        "items": [
            {"name": item.name, "description": item.note, "section": item.section}
            for item in read.items
        ],
        "left_out": read.left_out,
    }


@router.post("/questions/check")
def check_question(request: Request, body: NewQuestion) -> CheckedQuestion:
    """What would be refused in each part of a question. It changes nothing."""
    checked: CheckedQuestion = {"problems": {}, "rule": []}
    passed = NewQuestion(title="?", kind=body.kind, suggesting=True)
    for part, fields in _PARTS.items():
        tried = passed.model_copy(update=body.model_dump(include=fields))
        try:
            question = tried.draft()
        except InputError as error:
            about = error.extra()
            checked["problems"][str(about.get("setting", part))] = str(about.get("labelled", error))
        else:
            passed = tried
            if part == "settings" and question.kind.itemwise:
                checked["rule"] = words.rule(RatingSettings(**question.settings))
    return checked
