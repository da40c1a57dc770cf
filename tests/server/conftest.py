"""One service for the tests that need only a table of their own."""

import pytest

from tests.server.operating import OPERATOR, make_table
from tests.support.service import Service


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("host"), env={"WHOSUP_OPERATOR_KEY": OPERATOR}).start()
    yield service
    service.finish()


@pytest.fixture
def table(host):
    yield make_table(host)
    host.close_clients()
    assert "Traceback" not in host.log, host.log
