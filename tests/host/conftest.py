import pytest

from silentsix.server.database import open_database
from tests.host.stores import InIndexedDb, InSqlite


@pytest.fixture(params=["server", "app"])
def keeper(request, tmp_path):
    if request.param == "app":
        yield InIndexedDb()
    else:
        with open_database(tmp_path) as connection:
            yield InSqlite(connection)
