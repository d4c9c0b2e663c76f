"""Files of rosters, options, opinions and trust."""

from dataclasses import asdict

from ninja import File, Router, UploadedFile

from decisions.api.base import ANY_MODERATOR, MODERATOR, Request
from decisions.formats.lists import read_options

router = Router(tags=["Uploads"], auth=MODERATOR)


@router.post("/uploads/options", auth=ANY_MODERATOR)
def list_options(request: Request, file: File[UploadedFile]) -> list[dict[str, str]]:
    """The names and descriptions in a list of options. It changes nothing."""
    return [asdict(option) for option in read_options(file.read(), file.name or "")]
