from tests.notifications.conftest import _blank_pictures, hasty_bot, time  # noqa: F401
