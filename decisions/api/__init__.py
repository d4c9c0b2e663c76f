"""The JSON API. The pages use it too."""

from ninja import Swagger

from decisions.api import (
    accounts,
    addresses,
    drafts,
    mail,
    meetings,
    options,
    questions,
    results,
    rounds,
    seats,
    translations,
    uploads,
)
from decisions.api.base import Renderer, StrictParser, explain_errors, with_intent
from decisions.api.description import INTRODUCTION, DescribedAPI

api = DescribedAPI(
    title="Consensus Room",
    version="1",
    description=INTRODUCTION,
    # Deep links would put a link inside each button, which screen readers cannot announce.
    docs=Swagger(settings={"deepLinking": False}),
    parser=StrictParser(),
    renderer=Renderer(),
    urls_namespace="api",
)
api.add_decorator(with_intent, mode="view")
explain_errors(api)
for part in (
    meetings,
    questions,
    drafts,
    options,
    addresses,
    rounds,
    seats,
    translations,
    mail,
    uploads,
    results,
    accounts,
):
    api.add_router("", part.router)
