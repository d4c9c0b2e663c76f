"""A server whose networks come and go, with mocked adapters."""

import io
import socket

import pytest
import segno
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_socket

from tests.support.adapters import COMMAND, connect
from tests.support.clients import InMeeting, Socket
from tests.support.console import Console
from tests.support.pages import sign_in
from tests.support.site import Site

USELESS = {"docker0": "172.17.0.1/16", "usb0": "169.254.3.4/16"}


def qr_code(link):
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", scale=8, light="#fff", omitsize=True)
    return image.getvalue()


def phone_state(web, expert, ip):
    """By socket, as a phone that came to `ip` would ask. The connection itself is to loopback."""
    with (
        socket.create_connection(("127.0.0.1", web.port)) as connection,
        open_socket(
            f"ws://{ip}:{web.port}/ws{expert.prefix}",
            sock=connection,
            origin=f"http://{ip}:{web.port}",
            additional_headers={"Cookie": f"seat_{expert.meeting_id}={expert.token}"},
        ) as opened,
    ):
        return Socket(opened).state()


def test_links_and_qr_codes_follow_the_network_and_the_moderators_pick(tmp_path, new_page):
    network = tmp_path / "network.json"
    connect(network, **USELESS)
    with Site(tmp_path, command=COMMAND, NETWORK=str(network)) as site:
        web = site.serve("--host", "0.0.0.0")
        assert "on no network yet" in site.output()
        meeting = site.moderator().create()
        expert = meeting.join()
        console, screen = Console(new_page()), sign_in(new_page(), site)
        images = {console.page: [], screen: []}
        for page, fetched in images.items():
            page.on("response", lambda r, to=fetched: "qr.svg" in r.url and to.append(r))
        console.visit(site, meeting.id).shows("on no network that they can join")
        screen.goto(f"{site.url}/screen/{meeting.id}")
        expect(screen.get_by_text("Only this computer can reach")).to_be_visible()
        choose = console.view.get_by_role("button", name="Use another address")

        def everything_says(ip):
            host = f"{ip}:{web.port}"
            link = f"http://{host}/j/{meeting.code}"
            console.shows(link)
            expect(screen.locator(".how b")).to_have_text(host)
            for page, fetched in images.items():
                page.wait_for_function("() => [...document.images].every((i) => i.complete)")
                assert fetched[-1].body() == qr_code(link)
            [ticket] = meeting.call("POST", "/seats", {"people": [{"name": f"Crew at {ip}"}]})
            assert ticket["link"].startswith(f"http://{host}/enter#")
            assert expert.http.get(
                f"{site.url}/j/{meeting.code}", headers={"Host": host}
            ).is_success
            assert phone_state(web, expert, ip)["role"] == "seat"

        connect(network, ["wlan0"], **USELESS, wlan0="192.168.1.20/24")
        everything_says("192.168.1.20")
        expect(console.page.get_by_text("Phones cannot open this link.")).to_have_count(0)
        expect(screen.get_by_text("Only this computer can reach")).to_be_hidden()
        expect(choose).to_have_count(0)

        wired = {"tun0": "10.8.0.2/24", "eth0": "192.168.9.5/24"}
        connect(network, ["tun0", "eth0"], wlan0="192.168.1.20/24", **wired)
        everything_says("192.168.9.5")
        choose.click()
        expect(console.accessible().dialog.get_by_role("radio")).to_have_count(3)
        console.dialog.get_by_role("radio", name="192.168.1.20").check()
        console.submit("Use this address").shows("//192.168.1.20:")

        # The pick is of the Wi-Fi, whatever address that is given next.
        connect(network, ["tun0", "eth0"], wlan0="10.20.0.7/16", **wired)
        everything_says("10.20.0.7")
        assert meeting.request("GET", "/state", headers={"Host": "192.168.1.20"}).status_code == 400
        with pytest.raises(InvalidStatus, match="403"):
            phone_state(web, expert, "192.168.1.20")
        assert (
            site.moderator().request("PUT", "/address", {"ip": "192.168.1.20"}).status_code == 422
        )
        by_cable = InMeeting(site.url, meeting.call("POST", "/screen-link")["token"], meeting.id)
        seen = by_cable.call("GET", "/address", headers={"Host": "192.168.9.5"})
        assert (seen["url"], seen["choices"]) == ("http://10.20.0.7", [])

        connect(network, ["tun0", "eth0"], **wired)
        console.shows("//192.168.9.5:")
