import pytest

from tests.support.table import Sitting


@pytest.fixture
def table():
    return Sitting()
