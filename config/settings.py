"""Settings, from the environment. With nothing set, everything runs inside one process."""

from urllib.parse import urlsplit

from . import data_folder, environment, logs
from .listening import Endpoint

DATA_FOLDER = data_folder.prepare(environment.text("GLACIERPOST_DATA", data_folder.DEFAULT))
SECRET_KEY = environment.text("GLACIERPOST_SECRET_KEY") or data_folder.secret_key(DATA_FOLDER)
DEBUG = False
PRODUCTION = environment.switch("GLACIERPOST_PRODUCTION")

# Web

_web = Endpoint.announced()
SITE_URL = environment.site_url(default=_web.url)
_site = Endpoint(urlsplit(SITE_URL).hostname or "", _web.port)
ALLOWED_HOSTS = [_site.name, _web.name, "127.0.0.1", "localhost", "[::1]"]
if _web.everywhere and not environment.text("GLACIERPOST_URL"):
    # We cannot know by which of this machine's names we shall be called.
    ALLOWED_HOSTS.append("*")
CSRF_TRUSTED_ORIGINS = [SITE_URL]
ROOT_URLCONF = "config.urls"
APPEND_SLASH = False
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "drf_standardized_errors",
    "config",
    "games.accounts",
    "games",
    "games.leagues",
    "notifications",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.responses.content_security_policy",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.middleware.common.CommonMiddleware",
    "games.web.repeats.AnswerMiddleware",
    # These three are lazy: the API never looks at a session, and so never loads one.
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.web.base.ThrottlingMiddleware",
    "games.web.base.ScriptMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.web.repeats.ClaimMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.base.OutageMiddleware",
]
_FOR_EVERY_PAGE = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "games.web.jinja.environment",
            "context_processors": _FOR_EVERY_PAGE,
        },
    },
    # For the admin, and for mail: stored letters are searched as this one escapes them.
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _FOR_EVERY_PAGE},
    },
]
FORM_RENDERER = "django.forms.renderers.Jinja2"
LOGIN_URL = "/sign-in"
OPEN_SIGNUP = environment.switch("GLACIERPOST_OPEN_SIGNUP")
PRIVATE_HOOKS = environment.switch("GLACIERPOST_PRIVATE_HOOKS")
SESSION_COOKIE_AGE = 90 * 24 * 3600
AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
USE_I18N = False
TIME_ZONE = "UTC"

# HTTPS, which a proxy speaks for us. Its headers are believed only if we are told of it.

_proxies = environment.proxies(default=1 if PRODUCTION else 0)
if _proxies:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind hosts that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    if PRODUCTION:
        SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
        SECURE_REDIRECT_EXEMPT = [r"^(healthz|livez|metrics)$"]
    else:
        # Redirecting is left to the proxy: behind one that names no scheme, ours would loop.
        SILENCED_SYSTEM_CHECKS.append("security.W008")

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.wire.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.api.wire.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.wire.FirstRenderer",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["games.api.wire.SharedThrottle"],
    "NUM_PROXIES": _proxies,
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
DRF_STANDARDIZED_ERRORS = {"EXCEPTION_HANDLER_CLASS": "games.api.errors.RefusalHandler"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Glacier Post",
    "DESCRIPTION": "Slow games of Dominant Species. [Create a token](/settings/tokens) first.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database = environment.database(default=DATA_FOLDER / "glacierpost.sqlite3")
if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "config.database.sqlite3"
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A deferred transaction fails at once when it has to wait for another writer.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Without recursive triggers, INSERT OR REPLACE would get round the append-only ones.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON;"
        # The write-ahead log grows during a backup, and would otherwise keep that size.
        f"PRAGMA journal_size_limit={16 * 2**20};",
    }
else:
    _database["ENGINE"] = "config.database.postgresql"
    _database.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": 16,
        "timeout": 10,
        # Left to itself the pool doubles its pauses for five minutes, and so prolongs an outage.
        "reconnect_timeout": 5,
    }
    _database["OPTIONS"].setdefault("connect_timeout", 5)
    _database["OPTIONS"]["server_side_binding"] = True
DATABASES = {"default": _database}

# Background work

REDIS_URL = environment.redis_url()
REDIS_PREFIX = environment.text("GLACIERPOST_REDIS_PREFIX", "glacierpost:")
SWEEP_SECONDS = environment.seconds("GLACIERPOST_SWEEP_SECONDS", 5)
IMAP_SECONDS = environment.seconds("GLACIERPOST_IMAP_SECONDS", 10)
LEASE_SECONDS = environment.seconds("GLACIERPOST_LEASE_SECONDS", 60)
RECEIPT_SECONDS = environment.seconds("GLACIERPOST_RECEIPT_SECONDS", 86400)

# The database holds the work and Celery only wakes it, so a silent broker is given up on quickly.
_impatient = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {**_impatient, "max_retries": 0, "global_keyprefix": REDIS_PREFIX}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "games.tasks.move_bots": SWEEP_SECONDS,
        "games.tasks.review_games": SWEEP_SECONDS,
        "games.tasks.call_hooks": SWEEP_SECONDS,
        "games.tasks.heartbeat": SWEEP_SECONDS,
        "games.tasks.run_leagues": SWEEP_SECONDS,
        "games.tasks.expire": 3600,
        "games.tasks.keep_club": 3600,
        "notifications.tasks.expire_mail": 3600,
        "notifications.tasks.handle_mail": SWEEP_SECONDS,
        "notifications.tasks.poll_mailbox": IMAP_SECONDS,
        "notifications.tasks.run_clocks": SWEEP_SECONDS,
        "notifications.tasks.send_mail": SWEEP_SECONDS,
    }.items()
}

RATES = environment.rates()
_local = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _local},
    # Rates are counted here when there is no Redis, or it does not answer.
    "rates": {"BACKEND": _local, "LOCATION": "rates", "OPTIONS": {"MAX_ENTRIES": 50_000}},
    "shared": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": f"{REDIS_PREFIX}rate",
        "OPTIONS": {"socket_timeout": 0.1, "socket_connect_timeout": 0.1},
    },
}

# Mail

SERVICE_ADDRESS = environment.service_address()
SENDER_ADDRESS = environment.sender_address()
OAUTH = environment.oauth_client()
DAILY_MAILS = environment.number("GLACIERPOST_DAILY_MAILS")
_outgoing = environment.outgoing()
LOCAL_INBOX = not _outgoing
EMAIL_TIMEOUT = environment.TIMEOUT_SECONDS
MAIL_PROVIDER = ""
SMTP_CONNECTIONS: int | None = None
if LOCAL_INBOX:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"  # The inbox reads the letters.
else:
    vars().update(_outgoing)
LISTENER_TLS = environment.listener_tls()
IMAP = environment.mailbox()
ANYMAIL = environment.anymail()
WEBHOOK_SECRET = ANYMAIL.get("WEBHOOK_SECRET", "")
if WEBHOOK_SECRET:
    # A whole mail, swollen by JSON or form encoding.
    DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
    MIDDLEWARE.insert(1, "notifications.incoming.webhook.small_bodies_elsewhere")

# Monitoring

METRICS_TOKEN = environment.token("GLACIERPOST_METRICS_TOKEN")
if METRICS_TOKEN:
    MIDDLEWARE.insert(0, "config.monitoring.under_any_name")
SECRETS = [SECRET_KEY, *logs.secrets()]
LOGGING = logs.configuration()

if PRODUCTION:
    environment.refuse_unsafe(SITE_URL, SERVICE_ADDRESS, _proxies)
