"""Configuration, logs, housekeeping and stopping, as an operator meets them."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from decisions.method.errors import InputError
from lsgdm_site.configuration import environment
from lsgdm_site.operations import logs
from tests.support.mail import mailbox
from tests.support.proxy import self_signed
from tests.support.services import Redis, eventually, free_port, program
from tests.support.site import ROOT, Site

READERS = {
    "DATABASE_URL": environment.database,
    "REDIS_URL": environment.redis_url,
    "EMAIL_URL": environment.mail,
    "LSGDM_URL": environment.public_url,
    "LSGDM_ALLOWED_HOSTS": environment.allowed_hosts,
    "LSGDM_PROXIES": environment.proxies,
    "LSGDM_SECRET_KEY": lambda: environment.secret("LSGDM_SECRET_KEY"),
    "LSGDM_HTTP_THREADS": lambda: environment.count("LSGDM_HTTP_THREADS", 8, most=256),
    "LSGDM_LOG_LEVEL": lambda: environment.choice("LSGDM_LOG_LEVEL", "info", logs.LEVELS),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "localhost/meetings"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/meetings"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost"),
        ("DATABASE_URL", "postgres://user:hunter2#@localhost/meetings"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost:port/0"),
        ("REDIS_URL", "redis://:hunter2@localhost/meetings"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://user:hunter2@"),
        ("LSGDM_URL", "meetings.example.org"),
        ("LSGDM_URL", "https://example.org/meetings"),
        ("LSGDM_ALLOWED_HOSTS", "https://example.org"),
        ("LSGDM_ALLOWED_HOSTS", "example.org:8000"),
        ("LSGDM_PROXIES", "*"),
        ("LSGDM_SECRET_KEY", "hunter2"),
        ("LSGDM_HTTP_THREADS", "0"),
        ("LSGDM_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_named_with_a_hint_and_without_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=f"^{name}.*; .+") as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


def test_the_public_address_is_spelt_as_a_browser_spells_its_origin(monkeypatch):
    monkeypatch.setenv("LSGDM_URL", "HTTPS://Meetings.Example.org:443/")
    assert environment.public_url() == "https://meetings.example.org"


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        ("serve --port 0", {"LSGDM_DATA_DIR": f"{__file__}/data"}, "set LSGDM_DATA_DIR"),
        ("serve --host no..host", {}, "not known; choose another --host"),
        ("worker", {"REDIS_URL": "localhost"}, "REDIS_URL is not a usable address"),
        ("check", {"LSGDM_URL": "example.org"}, "LSGDM_URL is not a usable address"),
        ("serve --port 0", {"DATABASE_URL": "postgres://127.0.0.1:{}/m"}, "check DATABASE_URL"),
        ("backup file", {"DATABASE_URL": "postgres://127.0.0.1:{}/m"}, "pg_dump"),
    ],
)
def test_a_command_refuses_bad_settings_in_one_line(tmp_path, command, settings, cause):
    settings = {name: value.format(free_port()) for name, value in settings.items()}
    refused = Site(tmp_path, **settings).run(*command.split(), check=False)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1), refused.stderr
    assert cause in refused.stderr


def test_a_read_only_database_is_refused_in_one_line(tmp_path, postgres):
    embedded = Site(tmp_path / "embedded")
    assert "Made a new, empty database" in embedded.run("token", "owner").stderr
    # Permissions would not stop root, but SQLite only reads a file of a later "write version".
    with (embedded.data / "meetings.sqlite3").open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    url = postgres.new_database()
    scaled = Site(tmp_path / "scaled", DATABASE_URL=url)
    scaled.token("owner")
    with psycopg.connect(url, autocommit=True) as database:
        name = database.info.dbname
        database.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")

    for site, command in [(embedded, "serve --port 0"), (embedded, "token a"), (scaled, "token a")]:
        refused = site.run(*command.split(), check=False)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1), refused.stderr
        assert "readonly" in refused.stderr.replace("-", "")


def test_a_full_disk_is_named_to_an_upload_and_to_a_command(tmp_path):
    roster = b"name,note\n" + b"".join(b"Crew %d,%s\n" % (n, b"x" * 9999) for n in range(500))

    def upload():
        return meeting.request("POST", "/uploads/roster", files={"file": ("roster.csv", roster)})

    with Site(tmp_path) as site:
        limit = [program("prlimit"), f"--pid={site.serve().process.pid}"]
        meeting = site.moderator().create()
        subprocess.run([*limit, f"--fsize={2**22 + 10}:"], check=True)
        refused = upload()
        assert refused.status_code == 503
        assert "no room on its disk" in refused.json()["detail"]
        subprocess.run([*limit, "--fsize=unlimited:"], check=True)
        assert len(upload().json()["links"]) == 500
        assert "Traceback" not in site.output()

        cramped = Site(tmp_path, command=[program("prlimit"), "--fsize=100", *site.command])
        refused = cramped.run("token", "owner", check=False)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1), refused.stderr
        assert "its disk has room" in refused.stderr


def test_a_study_does_not_write_over_the_file_that_it_reads(site, tmp_path):
    panel = shutil.copy(ROOT / "docs" / "examples" / "flood.json", tmp_path / "study.json")
    refused = site.run("study", "--meetings", "1", panel, "--out", tmp_path, check=False)
    assert "would overwrite" in refused.stderr


@pytest.mark.parametrize(
    ("scheme", "tls"),
    [("smtps", "at once"), ("smtp+tls", "starttls"), ("smtp", "starttls"), ("smtp", None)],
)
def test_a_mail_password_travels_only_under_tls(tmp_path, scheme, tls):
    certificate = self_signed(tmp_path)
    with mailbox(tls, certificate) as box:
        url = f"{scheme}://room:pa$$word@localhost:{box.port}"
        site = Site(tmp_path, EMAIL_URL=url, SSL_CERT_FILE=str(certificate[0]))
        site.run("sendtestemail", "crew@example.org", check=False)
    assert (box.passwords, len(box.messages)) == ((["pa$$word"], 1) if tls else ([], 0))


def test_a_database_password_given_on_its_own_needs_no_encoding(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://lsgdm@localhost/lsgdm")
    monkeypatch.setenv("POSTGRES_PASSWORD", "a$b/c#d@e%41")
    assert environment.database()["PASSWORD"] == "a$b/c#d@e%41"


def test_a_missing_shared_key_is_pointed_out_by_server_and_worker(scaled_site):
    eventually(lambda: scaled_site.output().count("LSGDM_SECRET_KEY is not set") >= 2)


def test_a_worker_warns_of_sqlite_and_refuses_a_redis_that_it_cannot_verify(tmp_path):
    certificate, key = self_signed(tmp_path)
    broker, port = Redis(), free_port()
    tls = ["--tls-port", str(port), "--tls-auth-clients", "no"]
    broker.start(*tls, "--tls-cert-file", certificate, "--tls-key-file", key)
    settings = {"REDIS_URL": f"rediss://localhost:{port}/0", "LSGDM_LOG_LEVEL": "info"}
    try:
        with (
            Site(tmp_path / "wary", **settings) as wary,
            Site(tmp_path / "trusting", **settings, SSL_CERT_FILE=str(certificate)) as trusting,
        ):
            wary.work()
            trusting.work()
            eventually(lambda: "certificate verify failed" in wary.output(), 60)
            eventually(lambda: "The worker is ready" in trusting.output(), 60)
            assert "a SQLite file that other machines cannot share" in wary.output()
    finally:
        broker.stop()


def test_a_wrong_host_is_one_line_that_says_what_to_set(site):
    response = site.moderator().http.get(f"{site.url}/j/ABC234", headers={"Host": "hall.example"})
    assert response.status_code == 400
    [line] = [line for line in site.output().splitlines() if "hall.example" in line]
    assert "LSGDM_ALLOWED_HOSTS" in line


@pytest.mark.parametrize("form", logs.FORMATS)
def test_a_log_places_an_exception_without_quoting_it(form):
    script = f"""
import logging.config, sys
from lsgdm_site.operations import logs
logging.config.dictConfig(logs.configuration("warning", {form!r}))
def look_up():
    try:
        int(sys.argv[1])
    except ValueError:
        return dict()[sys.argv[1]]
try:
    look_up()
except KeyError as error:
    logging.exception("The task raised %r", error)
"""
    command = [sys.executable, "-c", script, "Boats"]
    logged = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr
    assert "The task raised KeyError" in logged
    assert "look_up" in logged
    assert "Boats" not in logged


def test_a_start_clears_what_has_expired_and_ctrl_c_leaves_one_whole_file(tmp_path):
    with Site(tmp_path) as site:
        site.token("owner")
        site.run("password", "owner")

        def query(sql, file=site.data / "meetings.sqlite3"):
            with closing(sqlite3.connect(file)) as database, database:
                return database.execute(sql).fetchall()

        query("UPDATE decisions_link SET expires_at = '2001-01-01'")
        query(
            "INSERT INTO django_session VALUES ('old', '', '2001-01-01'), ('new', '', '2999-01-01')"
        )
        web = site.serve()
        eventually(lambda: query("SELECT session_key FROM django_session") == [("new",)])
        assert query("SELECT purpose FROM decisions_link") == [("set-up",)]

        meeting = site.moderator().create()
        with meeting.socket():
            web.stop(signal.SIGINT)
        assert web.process.returncode == 0
        assert "Traceback" not in site.output()
        alone = (site.data / "meetings.sqlite3").rename(tmp_path / "alone")
        assert query("SELECT id FROM decisions_meeting", alone) == [(meeting.id,)]


def test_no_library_is_left_for_the_first_round_to_import(site):
    script = """
import sys, django
django.setup()
from lsgdm_site import startup
from decisions.simulation import casts, meetings
startup.load_the_method()
before = set(sys.modules)

from decisions.charts import charts_for
from decisions.method import Settings, analysis, insight
for clustering in ("ptc-kmeans", "lsi-twd"):
    played = meetings.play_meeting(casts.generate(30, 3), Settings(clustering=clustering))
    firmness = insight.insight_json(played.results, played.panel.rounds[-1].trust)
    charts = charts_for(analysis.analysis_json(played.results, insight=firmness))
    [chart.as_json() for chart in charts.values()]
print(*(name for name in set(sys.modules) - before if not name.startswith("decisions")))
"""
    settings = {**site.environment, "DJANGO_SETTINGS_MODULE": "lsgdm_site.settings"}
    late = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=settings)
    assert late.split() == []
