from tests.end_to_end.harness.fixtures import *  # noqa: F403
