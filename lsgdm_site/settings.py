"""Settings, from the environment. Embedded and scaled set-ups differ only here."""

import ssl
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.contrib.messages import constants as message_levels

# Importing `checks` registers them.
from decisions.words import catalogue
from lsgdm_site.configuration import checks, environment, network, secret  # noqa: F401
from lsgdm_site.operations import logs
from lsgdm_site.serving import static_files

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_folder()

DEBUG = False
SECRET_KEY = environment.secret("LSGDM_SECRET_KEY") or secret.stored(DATA_DIR / "secret-key")
METRICS_TOKEN = environment.secret("LSGDM_METRICS_TOKEN")

# The address that people type, where a proxy or a name stands in front of the server.
PUBLIC_URL = environment.public_url()
# The address that `serve` listens on.
LISTEN_HOST = environment.text("LSGDM_HOST", "127.0.0.1")
_hosts = [LISTEN_HOST, *environment.allowed_hosts()]
if PUBLIC_URL:
    _name = urlsplit(PUBLIC_URL).hostname or ""
    _hosts.append(f"[{_name}]" if ":" in _name else _name)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ALLOWED_HOSTS = network.allowed_hosts(_hosts)

# Browsers send no Secure cookie over plain HTTP, which is what a hall's own network has.
_TLS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _TLS
SECURE_SSL_REDIRECT = _TLS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
# Monitors and scripts on the server's own network reach it past the proxy.
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$", r"^api/"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _TLS else 0
# HSTS for subdomains, and preloading, bind other sites too, which is not for this one to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_AGE = 12 * 3600
# With this prefix, no neighbouring site on the same domain can plant the cookie.
SESSION_COOKIE_NAME = "__Host-sessionid" if _TLS else "sessionid"
SESSION_ENGINE = "lsgdm_site.serving.sessions"
CSRF_COOKIE_HTTPONLY = True
# Those whose X-Forwarded-For and -Proto are believed. TLS always means a proxy.
PROXIES = environment.proxies() or (["127.0.0.1", "::1"] if _TLS else [])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
    "decisions",
    "experts",
]
MIDDLEWARE = [
    "lsgdm_site.operations.middleware.observe",
    "lsgdm_site.operations.middleware.explain_unknown_proxy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "lsgdm_site.serving.middleware.protective_headers",
    "decisions.views.errors.explain_wrong_method",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "decisions.languages.speak_to_reader",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "lsgdm_site.serving.middleware.messages_for_pages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "lsgdm_site.operations.middleware.ExplainOutage",
]
ROOT_URLCONF = "lsgdm_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "decisions.languages.choices",
            ]
        },
    }
]
MESSAGE_TAGS = {message_levels.ERROR: "danger"}
STATIC_URL = f"/static/{static_files.fingerprint(BASE_DIR / 'static')}/"
STATICFILES_DIRS = [BASE_DIR / "static", ("plotly", static_files.plotly_folder())]

LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 12},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = catalogue.SOURCE
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Requests inside Django at once. The rest queue, so the database is never stampeded.
HTTP_THREADS = environment.count("LSGDM_HTTP_THREADS", 8, most=256)
MESSAGE_BYTES = 2**20
# A moderator's JSON, which may be a whole roster.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
# The server has bounded an upload already, and it is read whole, so it needs no second file.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = sys.maxsize

_database: dict[str, Any] = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "meetings.sqlite3",
}
# Every query runs on one of a fixed number of threads, and each keeps its own connection. So the
# threads are the pool. psycopg's own would wait out a growing pause for each dead connection.
_database["CONN_MAX_AGE"] = None
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # On macOS, only a full fsync gets past the drive's cache.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
            "PRAGMA secure_delete=ON"
        ),
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "application_name": "lsgdm",
        "connect_timeout": 3,
        # A machine that loses power closes no connection. By default the other end would notice
        # after two hours, and until then a thread, or the lock on a meeting, stays taken.
        "keepalives_idle": 4,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 10_000,
        "options": (
            "-c tcp_keepalives_idle=4 -c tcp_keepalives_interval=2 -c tcp_keepalives_count=3 "
            "-c idle_in_transaction_session_timeout=2min -c synchronous_commit=on"
        ),
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}

REDIS_URL = environment.redis_url()
REDIS_OPTIONS = {
    "socket_timeout": 3,
    "socket_connect_timeout": 2,
    "socket_keepalive": True,
    # Also how soon a worker gives up on a connection that has gone silent.
    "health_check_interval": 4,
}
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_OPTIONS}], "prefix": "lsgdm"},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_OPTIONS, "max_retries": 0}
    if REDIS_URL.startswith("rediss:"):
        # Left to itself, kombu accepts any certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            "CONFIG": {"capacity": 10_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
    # With a prefetch limit the in-memory transport pauses for two seconds between tasks.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_TASK_DEFAULT_QUEUE = "lsgdm"
CELERY_TASK_IGNORE_RESULT = True
# The sweep enqueues again whatever the broker lost, so nothing waits for it here.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CONSUMER = "lsgdm_site.serving.reconnecting:PromptConsumer"
# A Redis that has become read-only or run out of memory is an outage, and no reason to exit.
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
# It concerns late acknowledgements, which we do not use; unset, it warns at each outage.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_REDIRECT_STDOUTS = False

_mail = environment.mail()
globals().update(_mail)
MAIL_CONFIGURED = bool(_mail)
# Most servers take mail only from the mailbox that signed in.
_mailbox = _mail.get("EMAIL_HOST_USER") or ""
DEFAULT_FROM_EMAIL = environment.text(
    "LSGDM_MAIL_FROM", _mailbox if "@" in _mailbox else "consensus-room@localhost"
)
EMAIL_TIMEOUT = environment.count("LSGDM_MAIL_TIMEOUT", 20, most=600)
# What Microsoft 365 allows one mailbox.
MAIL_PER_MINUTE = environment.count("LSGDM_MAIL_PER_MINUTE", 30, most=60_000)

_format = environment.choice("LSGDM_LOG_FORMAT", "text", logs.FORMATS)
_level = "info" if _format == "json" else "warning"
LOGGING = logs.configuration(environment.choice("LSGDM_LOG_LEVEL", _level, logs.LEVELS), _format)
