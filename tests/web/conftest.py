"""One service for the tests that never stop it, and a table of its own for each."""

import pytest

from tests.support.service import Service, free_port
from tests.web.people import Gm, Player, new_table


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    # An address that is not loopback, as phones have: the page is then not a secure context.
    port = free_port()
    service = Service(tmp_path_factory.mktemp("web"), "--public-url", f"http://laptop.test:{port}/", port=port)
    yield service.start()
    service.finish()


@pytest.fixture
def table(shared_service):
    return new_table(shared_service, "Thursday night")


@pytest.fixture
def gm(table, open_page):
    return Gm(open_page(table.gm_link))


@pytest.fixture
def player(table, open_page):
    """A phone that has opened the players' link."""
    return lambda link=None: Player.on_phone(open_page, link or table.player_link)
