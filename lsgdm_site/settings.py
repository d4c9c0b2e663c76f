"""Settings, from the environment. Embedded and scaled set-ups differ only here."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.contrib.messages import constants as message_levels
from platformdirs import user_data_path

from lsgdm_site import network, secret, static_files

env = environ.Env()

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = Path(env.str("LSGDM_DATA_DIR", "") or user_data_path("lsgdm")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
SECRET_KEY = env.str("LSGDM_SECRET_KEY", "") or secret.stored(DATA_DIR / "secret-key")

# The address that people type, where a proxy or a name stands in front of the server.
PUBLIC_URL = env.str("LSGDM_URL", "").rstrip("/")
# The address that `serve` listens on.
LISTEN_HOST = env.str("LSGDM_HOST", "127.0.0.1")
ALLOWED_HOSTS = [*network.own_names(), LISTEN_HOST, *env.list("LSGDM_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Browsers send no Secure cookie over plain HTTP, which is what a hall's own network has.
_TLS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _TLS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _TLS else 0
SESSION_COOKIE_AGE = 12 * 3600
CSRF_COOKIE_HTTPONLY = True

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
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "lsgdm_site.middleware.protective_headers",
    "decisions.views.errors.explain_wrong_method",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Requests inside Django at once. The rest queue, so the database is never stampeded.
HTTP_THREADS = env.int("LSGDM_HTTP_THREADS", 8)
MESSAGE_BYTES = 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = MESSAGE_BYTES

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "meetings.sqlite3"}
    }
_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "pool": {"min_size": 1, "max_size": HTTP_THREADS + 8, "timeout": 5, "reconnect_timeout": 2},
        **_database.get("OPTIONS", {}),
    }

REDIS_URL = env.str("REDIS_URL", "")
_REDIS_TIMEOUTS = {"socket_timeout": 5, "socket_connect_timeout": 2}
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **_REDIS_TIMEOUTS}], "prefix": "lsgdm"},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_REDIS_TIMEOUTS, "max_retries": 0}
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            "CONFIG": {"capacity": 10_000},
        }
    }
    CELERY_BROKER_URL = "memory://"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
    # With a prefetch limit the in-memory transport pauses for two seconds between tasks.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_TASK_DEFAULT_QUEUE = "lsgdm"
CELERY_TASK_IGNORE_RESULT = True
# The sweep enqueues again whatever the broker lost, so nothing waits for it here.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

MAIL_CONFIGURED = bool(env.str("EMAIL_URL", ""))
if MAIL_CONFIGURED:
    globals().update(env.email("EMAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("LSGDM_MAIL_FROM", "consensus-room@localhost")
EMAIL_TIMEOUT = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": env.str("LSGDM_LOG_LEVEL", "WARNING").upper()},
    "loggers": {"django.request": {"level": "ERROR"}},
}
