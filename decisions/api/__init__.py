"""The JSON API. The pages use it too."""

from ninja import NinjaAPI

from decisions.api import accounts, meetings, results, rounds, seats, uploads
from decisions.api.base import Renderer, StrictParser, explain_errors

api = NinjaAPI(
    title="Consensus Room",
    version="1",
    description=(
        "Send `Authorization: Bearer TOKEN`, with a moderator's token or a seat's. "
        'A refusal is a 4xx with `{"detail": ...}`; a meeting that you have no right to is a 404.'
    ),
    parser=StrictParser(),
    renderer=Renderer(),
    urls_namespace="api",
)
explain_errors(api)
for question in uploads.QUESTIONS:
    api.add_exception_handler(question, uploads.ask_back)
for part in (meetings, rounds, seats, uploads, results, accounts):
    api.add_router("", part.router)
