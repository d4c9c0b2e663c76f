"""What a projector says in its second language too, beside results and the moderator's texts."""

from typing import Any

from decisions.words import catalogue, language, later, speaking

_SENTENCES = (
    later("Scan, or go to"),
    later("Code"),
    later("The door is locked: newcomers wait to be let in."),
    later("Join on your phone"),
    later("This question opens soon. Keep your phone ready"),
    later("Suggest options on your phone"),
    later("Suggest items on your phone"),
    later("Rank the options on your phone"),
    later("Rate the options on your phone"),
    later("Rate each item"),
    later("Choose between the disputed options"),
    later("Look at your phone, and revise or keep your answer"),
    later("Take a fresh look, and answer again"),
    later("If you have not answered yet, do it now"),
    later("Working out the result…"),
    later("The result is held up"),
    later("Too few answered to show a result"),
    later("Divided"),
    later("Undecided"),
    later("Accepted"),
    later("Rejected"),
    later("No result to show"),
    later("Decision"),
    later("What was decided"),
    later("This meeting has ended"),
)


def second_language(code: str) -> dict[str, Any] | None:
    """Its sentences are by the reader's own, which are all that the page's script has."""
    if code == language() or code not in catalogue.languages():
        return None
    own = list(map(str, _SENTENCES))
    with speaking(code):
        sentences = dict(zip(own, map(str, _SENTENCES), strict=True))
    direction = "rtl" if catalogue.runs_right_to_left(code) else "ltr"
    return {"lang": code, "dir": direction, "sentences": sentences}
