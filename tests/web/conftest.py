"""One service for the tests that never stop it, and a table of its own for each."""

import pytest

from tests.web.people import Gm, Player, new_table, start_for_phones


@pytest.fixture(scope="session")
def shared_service(tmp_path_factory):
    service = start_for_phones(tmp_path_factory.mktemp("web"))
    yield service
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
