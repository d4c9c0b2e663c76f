"""A phone's signal, which can fail for the whole browser, its service worker included."""

import re
import socket
from contextlib import closing, contextmanager

from tests.faults.network import Background, Balancer


class _Relay(Balancer):
    """It notes the path of each request that the browser did not answer by itself."""

    def __init__(self, *arguments):
        self.asked = []
        super().__init__(*arguments)

    async def _serve(self, reader, writer):
        async def read(size, read=reader.read):
            data = await read(size)
            self.asked += re.findall(r"^GET (\S+)", data.decode("latin-1"))
            return data

        reader.read = read
        await super()._serve(reader, writer)


class Signal:
    """Stands in for its site, as far as a page object can tell."""

    def __init__(self, site, background, dead_end):
        self.site, self.dead_end = site, dead_end
        self.relay = _Relay(background, [site.webs[-1].port])
        self.url, self.asked = self.relay.url, self.relay.asked

    def fail(self, hanging=False):
        """Connections are refused, or from now on are taken and never answered."""
        if hanging:
            self.dead_end.listen()
        self._lead_to(self.dead_end.getsockname()[1])

    def restore(self):
        self._lead_to(self.site.webs[-1].port)

    def _lead_to(self, port):
        self.relay.ports = [port]
        self.relay.cut()


@contextmanager
def signal_to(site):
    with closing(Background()) as background, socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        signal = Signal(site, background, dead_end)
        with closing(signal.relay):
            yield signal


# Whether the worker is ready, with a copy of the page that holds this text.
KEPT = """async (text) => {
  const copy = await caches.match(location.pathname);
  const worker = await navigator.serviceWorker.getRegistration();
  return Boolean(copy && worker?.active) && (await copy.text()).includes(text);
}"""
