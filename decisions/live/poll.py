"""A seat with no socket, whose request waits in the feed as a socket would."""

import asyncio
import math

from decisions.access import Claim, Viewer
from decisions.words.catalogue import language, stated_language


class Poll:
    claim: Claim
    beat_due = math.inf

    def __init__(self, viewer: Viewer, revision: int):
        self.viewer, self.revision = viewer, revision
        self.language, self.stated_language = language(), stated_language()
        self.state: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()

    def show(self, state: bytes | None) -> None:
        if not self.state.done():
            self.state.set_result(state)

    def push(self, kind: str, text: str) -> None:
        """A reply can carry only a state."""

    def revoke(self) -> None:
        self.show(None)
