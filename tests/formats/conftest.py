from tests.installed import own_databases  # noqa: F401
from tests.notifications.conftest import _blank_pictures  # noqa: F401
