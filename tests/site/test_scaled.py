"""The set-up of deploy/: two web processes and two workers behind nginx, with TLS."""

import json
import re
import signal
from contextlib import ExitStack

import httpx
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from decisions.simulation import casts
from decisions.simulation.sight import Sight
from tests.support.clients import OPTIONS, InMeeting, Moderator
from tests.support.pages import PASSWORD
from tests.support.proxy import Nginx
from tests.support.services import Redis, eventually
from tests.support.site import ROOT, Site

METRICS_TOKEN = "a token that only the operator's Prometheus has"
COMPOSE = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    yield nginx
    nginx.stop()


@pytest.fixture(scope="module")
def deployed(tmp_path_factory, postgres, proxy):
    broker = Redis().start()
    here = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": broker.url,
        "LSGDM_URL": proxy.url,
        "LSGDM_SECRET_KEY": "The same long key on every one of the machines, 0123456789",
        "LSGDM_METRICS_TOKEN": METRICS_TOKEN,
        "LSGDM_PROXIES": "127.0.0.1",
        "LSGDM_LOG_LEVEL": "debug",
        "LSGDM_LOG_FORMAT": "json",
    }
    environment = COMPOSE["services"]["web1"]["environment"] | here
    with ExitStack() as stack:
        stack.callback(broker.stop)
        site = stack.enter_context(Site(tmp_path_factory.mktemp("deployed"), **environment))
        site.start(webs=2, workers=2)
        eventually(lambda: site.output().count("The worker is ready") == 2)
        proxy.start(*site.webs)
        yield site
        assert [line for line in log_of(site) if line["level"] == "error"] == []


def log_of(site):
    return [json.loads(line) for line in site.output().splitlines() if line.startswith("{")]


def client(url, proxy, source="127.0.0.1"):
    transport = httpx.HTTPTransport(verify=proxy.tls, local_address=source)
    return httpx.Client(base_url=url, transport=transport, timeout=60, trust_env=False)


def metrics_of(web):
    text = InMeeting(web.url, METRICS_TOKEN, "").http.get(f"{web.url}/metrics").text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


def hold_a_meeting(moderator, once_seated=lambda: None, **socket_options):
    """Three rounds, all on sockets. Gives the record, with names where it has seats' ids."""
    meeting = moderator.create()
    cast = casts.generate(14, OPTIONS, seed=3, shape="divided", mix={"holder": 0.2})
    experts = {expert.name: expert for expert in cast.fresh_experts()}
    seats = {name: meeting.join(name) for name in experts}
    for name, seat in seats.items():
        seat.call("PUT", "/trust", {seats[to].id: v for to, v in experts[name].trust.items()})
    with ExitStack() as stack:
        sockets = {n: stack.enter_context(s.socket(**socket_options)) for n, s in seats.items()}
        for number in (1, 2, 3):
            meeting.open()
            for name, socket in sockets.items():
                state = socket.state(lambda s, n=number: (s["round"] or {}).get("number") == n)
                answer = experts[name].answer(Sight.from_state(state))
                assert socket.answer(str(number), number, answer)["type"] == "saved"
            meeting.close()
        once_seated()
    meeting.decide()
    text = json.dumps(meeting.record())
    for name, seat in seats.items():
        text = text.replace(seat.id, name)
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.+]+", "a time", text.replace(meeting.id, "the meeting"))
    return json.loads(text)


def by_content(item):
    """The same whatever the order inside `item`, and whatever a sum's last digits."""
    parts = item if isinstance(item, list) else [item]
    return sorted(f"{part:.6f}" if isinstance(part, float) else str(part) for part in parts)


def facts(value, path=""):
    """Each leaf by its path. Seats' ids are random, and decide the order of experts and of sums."""
    if isinstance(value, list):
        about_experts = "Simulated expert" in str(value) and not isinstance(value[0], dict)
        value = dict(enumerate(sorted(value, key=by_content) if about_experts else value))
    if not isinstance(value, dict) or not value:
        return {path: value or str(value)}
    return {at: leaf for key in value for at, leaf in facts(value[key], f"{path}/{key}").items()}


def test_spread_over_two_webs_and_two_workers_a_meeting_gives_the_embedded_record(
    deployed, proxy, site
):
    def both_webs_have_seats():
        seats = [metrics_of(web)["lsgdm_sockets", "seat"] for web in deployed.webs]
        assert sum(seats) == 14
        assert min(seats) > 0

    moderator = Moderator(proxy.url, deployed.token("owner"))
    scaled = hold_a_meeting(moderator, both_webs_have_seats, ssl=proxy.tls)
    embedded = hold_a_meeting(site.moderator())

    assert len(scaled["analysis"]["rounds"]) == 3
    for part in ("panel", "analysis", "log"):
        assert facts(scaled[part]) == pytest.approx(facts(embedded[part]), abs=1e-9)
    assert scaled["meeting"]["rounds"] == embedded["meeting"]["rounds"]
    assert len({line["process"] for line in log_of(deployed) if "job" in line}) == 2


def test_cookies_csrf_and_sockets_work_through_the_proxy(deployed, proxy):
    meeting = Moderator(proxy.url, deployed.token("owner")).create()
    token = deployed.run("password", "owner").stdout.strip().partition("#")[2]
    browser = client(proxy.url, proxy)
    assert browser.get("/sign-in").headers["Strict-Transport-Security"] == "max-age=31536000"

    def post(path, body, origin=proxy.url):
        headers = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": origin}
        return browser.post(path, json=body, headers=headers)

    post("/api/welcome", {"token": token, "password": PASSWORD}).raise_for_status()
    assert all(cookie.secure for cookie in browser.cookies.jar)
    rounds = f"/api/meetings/{meeting.id}/rounds"
    assert post(rounds, {}, origin="https://elsewhere.example").status_code == 403
    assert post(rounds, {}).json() == {"number": 1}

    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
    options = {"additional_headers": cookies, "ssl": proxy.tls}
    with meeting.socket(origin=proxy.url, **options) as socket:
        assert socket.state()["round"]["number"] == 1
    with pytest.raises(InvalidStatus):
        meeting.socket(origin=proxy.url.replace("https", "http"), **options)


def test_only_the_configured_proxy_is_believed_about_address_and_scheme(deployed, proxy):
    forged = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    through = client(proxy.url, proxy, source="127.0.0.2")
    past = client(deployed.url, proxy, source="127.0.0.3")

    assert through.get("/sign-in", headers=forged).status_code == 200
    refused = past.get("/sign-in", headers=forged)
    assert refused.status_code == 400
    assert "127.0.0.3" in refused.text
    assert "LSGDM_PROXIES" in refused.text
    assert past.get("/sign-in").headers["Location"] == f"{proxy.url}/sign-in"
    clients = {line["client"] for line in log_of(deployed) if "client" in line}
    assert clients == {"127.0.0.1", "127.0.0.2", "127.0.0.3"}


def test_the_fullest_log_holds_no_token_code_name_or_opinion(deployed, proxy):
    meeting = Moderator(proxy.url, deployed.token("owner")).create()
    expert = meeting.join("The harbour master")
    meeting.open()
    with expert.socket(ssl=proxy.tls) as socket:
        socket.answer("1", 1, {"ranking": OPTIONS, "reason": "The bridge is down."})
        socket.answer("2", 1, {"ranking": ["Helicopters"]})
    meeting.close()
    browser = client(proxy.url, proxy)
    browser.get(f"/j/{meeting.code}")
    browser.post(f"/j/{meeting.code}")
    browser.get(f"/j/{meeting.code}/missing?token={expert.token}")

    private = (meeting.token, expert.token, meeting.code, "harbour", "bridge", "Helicopters")
    assert [word for word in (*private, *OPTIONS) if word in deployed.output()] == []
    requests = [line for line in log_of(deployed) if line.get("route", "").startswith("/j/")]
    assert [(line["method"], line["status"]) for line in requests] == [("GET", 200), ("POST", 403)]


def test_metrics_are_for_the_operator_alone(deployed, proxy, site):
    Moderator(proxy.url, deployed.token("owner")).create().open()
    metrics = metrics_of(deployed.webs[0])
    assert metrics["lsgdm_rounds", "open"] >= 1
    assert metrics["lsgdm_part_up", "broker"] == 1
    assert metrics["lsgdm_request_seconds_count", "/readyz", "2xx"] >= 1

    for url, token in [
        (deployed.url, deployed.token("owner")),
        (deployed.url, None),
        (proxy.url, METRICS_TOKEN),
        (site.url, METRICS_TOKEN),
        (site.url, None),
    ]:
        assert InMeeting(url, token, "").http.get(f"{url}/metrics").status_code == 404


def test_the_deployment_check_is_clean(deployed):
    checked = deployed.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in checked.stdout


def test_the_compose_file_and_the_proxy_agree_on_addresses():
    def address(name):
        return COMPOSE["services"][name]["networks"]["default"]["ipv4_address"]

    upstream = re.findall(r"server ([\d.]+):8000", (ROOT / "deploy" / "nginx.conf").read_text())
    assert upstream == [address("web1"), address("web2")]
    assert COMPOSE["services"]["web1"]["environment"]["LSGDM_PROXIES"] == address("proxy")


def test_workers_stop_cleanly_and_readiness_then_says_that_there_is_none(deployed, proxy):
    monitor = client(proxy.url, proxy)
    assert monitor.get("/readyz").json() == {"detail": "ready", "problems": []}
    for worker, how in zip(deployed.workers, (signal.SIGTERM, signal.SIGINT), strict=True):
        worker.stop(how)
    assert [worker.process.returncode for worker in deployed.workers] == [0, 0]
    eventually(lambda: monitor.get("/readyz").json()["problems"] == ["worker"])
    assert [monitor.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    for worker in deployed.workers:
        worker.start()
