"""The system's WebKit and Firefox, which Playwright cannot drive, behind one small interface.

WebKit speaks WebDriver and Firefox speaks WebDriver BiDi. Both take the same input actions, so a
tap is a real one, at a point that nothing else covers.
"""

import base64
import itertools
import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.services import eventually, free_port, program

CONTROL, ENTER = "\ue009", "\ue007"
_CONTROLS = "button, a, summary, label, option"
_REACH = """(selector, text) => {
  const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const says = (each) => `${each.innerText} ${each.ariaLabel} ${each.control?.ariaLabel}`;
  const found = [...within.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]"))
    .filter((each) => says(each).includes(text));
  const element = found.find((each) => each.innerText.trim() === text) ?? found[0];
  if (!element) return null;
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getClientRects()[0];
  const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
  if (!element.contains(document.elementFromPoint(...point))) return null;
  // The page may move before the tap lands. That tap then does nothing, and is made again.
  window.missed = false;
  addEventListener("click", (event) => {
    window.missed = !element.contains(event.target);
    if (window.missed) event.preventDefault(), event.stopPropagation();
  }, { capture: true, once: true });
  return point;
}"""
# With no name resolved, Firefox can call nobody.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Failed(Exception):
    """The browser would not do it, as when the page is being replaced."""


class Window:
    """A browser's one window. A subclass gives `go`, `resize`, `_evaluate`, `_act` and `_png`."""

    def run(self, function, *arguments):
        call = f"await ({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"(async () => JSON.stringify({call} ?? null))()"))

    def until(self, function, *arguments):
        try:
            return eventually(lambda: self.run(function, *arguments), ignoring=[Failed])
        except AssertionError:
            page = self.run("() => document.body.innerText")
            raise AssertionError(f"waited for {arguments or function} in {page!r}") from None

    def shows(self, text):
        self.until("(text) => document.body?.innerText.includes(text)", text)
        return self

    def press(self, text, selector=_CONTROLS):
        x, y = self.until(_REACH, selector, text)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act([{"type": "pointer", "id": "finger", "actions": steps}])
        with suppress(Failed):
            if self.run("() => window.missed"):
                return self.press(text, selector)
        return self

    def keys(self, *chords):
        steps = [
            {"type": kind, "value": key}
            for chord in chords
            for kind, keys in (("keyDown", chord), ("keyUp", chord[::-1]))
            for key in keys
        ]
        self._act([{"type": "key", "id": "keyboard", "actions": steps}])
        return self

    def fill(self, label, text):
        return self.press(label, "label").keys(*text)

    def reload(self):
        self.run("() => { window.replaced = true; setTimeout(() => location.reload()); }")
        self.until("() => !window.replaced")
        return self

    def fits(self, name):
        """Nothing sticks out sideways. With SCREENSHOTS set to a folder, it is pictured there."""
        if folder := os.environ.get("SCREENSHOTS"):
            file = Path(folder, f"{type(self).__name__}-{name}.png")
            file.write_bytes(base64.b64decode(self._png()))
        assert self.run("() => document.documentElement.scrollWidth <= innerWidth"), name
        return self


class WebKit(Window):
    def __init__(self, stack, folder):
        port = free_port()
        driver = [program("WebKitWebDriver"), f"--port={port}"]
        screen = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1100x24"]
        plain = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "NO_AT_BRIDGE": "1"}
        stack.enter_context(_running([*screen, *driver], folder, **plain))
        self.http = stack.enter_context(httpx.Client(timeout=60, trust_env=False))
        self.url = f"http://127.0.0.1:{port}"
        eventually(lambda: self.http.get(f"{self.url}/status"), ignoring=[httpx.TransportError])
        wanted = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
        self.url += "/session/" + self._call("/session", capabilities=wanted)["sessionId"]

    def _call(self, path, method="POST", **body):
        response = self.http.request(method, self.url + path, json=body or None)
        if not response.is_success:
            raise Failed(response.text)
        return response.json()["value"]

    def go(self, url):
        self._call("/url", url=url)
        return self

    def resize(self, width, height):
        self._call("/window/rect", width=width, height=height)
        return self

    def _evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def _act(self, actions):
        self._call("/actions", actions=actions)

    def _png(self):
        return self._call("/screenshot", "GET")


class Firefox(Window):
    def __init__(self, stack, folder):
        port, self.ids = free_port(), itertools.count()
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in _PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        options = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port"]
        firefox = shutil.which("firefox-esr") or program("firefox")
        stack.enter_context(_running([firefox, *options, str(port)], folder))
        address = f"ws://127.0.0.1:{port}/session"
        opened = eventually(lambda: connect(address, proxy=None, max_size=None), 90, [OSError])
        self.socket = stack.enter_context(opened)
        self._call("session.new", capabilities={})
        self.tab = self._call("browsingContext.create", type="tab")

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(60))
        if reply["type"] == "error" or reply["result"].get("type") == "exception":
            raise Failed(reply)
        return reply["result"]

    def go(self, url):
        self._call("browsingContext.navigate", **self.tab, url=url, wait="interactive")
        return self

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", **self.tab, viewport=size)
        return self

    def _evaluate(self, expression):
        asked = {"expression": expression, "target": self.tab, "awaitPromise": True}
        return self._call("script.evaluate", **asked)["result"]["value"]

    def _act(self, actions):
        self._call("input.performActions", **self.tab, actions=actions)

    def _png(self):
        return self._call("browsingContext.captureScreenshot", **self.tab)["data"]


@contextmanager
def _running(command, folder, **environment):
    """At home in `folder`, and in a process group of its own, which ends with it."""
    environment.update(PATH=os.environ["PATH"], HOME=folder, TMPDIR=folder, LANG="C.UTF-8")
    with (folder / "output.log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


@contextmanager
def window(engine, folder):
    with ExitStack() as stack:
        yield engine(stack, folder)
