"""A moderator's own texts in further languages."""

from ninja import Router
from pydantic import Field

from decisions.actions import translations
from decisions.api.base import MODERATOR, ONE, Body, Request, meeting_of, who
from decisions.contracts.wording import ListedWording
from decisions.state import wording

router = Router(tags=["Meetings"], auth=MODERATOR)


class Translated(Body):
    language: str = Field(examples=["es"])
    texts: dict[str, str] = Field(
        description="By the original text. An empty one takes its translation away",
        examples=[{"Boats": "Barcos"}],
    )


@router.get(ONE + "/translations")
def read_translations(request: Request, meeting_id: str) -> ListedWording:
    """Every text that can be translated, and the translations so far."""
    return wording.listing(meeting_of(request))


@router.patch(ONE + "/translations")
def translate(request: Request, meeting_id: str, body: Translated) -> None:
    """Readers of that language see them at once. Answers and states keep the original names."""
    translations.translate(meeting_id, who(request), body.language, body.texts)
