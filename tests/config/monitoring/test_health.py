import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

pytestmark = pytest.mark.django_db


def statuses(client):
    return client.get("/livez").status_code, client.get("/healthz").status_code


def test_without_its_database_the_service_is_alive_and_not_ready(client):
    def down(*_):
        raise OperationalError

    assert statuses(client) == (200, 200)
    with connection.execute_wrapper(down):
        assert statuses(client) == (200, 503)


def test_it_is_not_ready_before_its_migrations(client):
    MigrationRecorder(connection).migration_qs.filter(app="sessions").delete()
    assert statuses(client) == (200, 503)
    assert "not migrated" in client.get("/healthz").text
