"""The contract of commands and views, over a real socket to a real process."""

import pytest

from tests.support.client import Refused


def test_a_wrong_key_is_refused_at_the_door(service):
    for key in (
        "",
        "nonsense",
        service.gm_key[:-1] + "!",
        "0" * 12 + service.gm_key[12:],
        service.id + "." + "a" * 24,
    ):
        with pytest.raises(Refused) as refusal:
            service.connect(key)
        assert refusal.value.code == "wrong-key"


def test_a_change_reaches_everyone_and_survives_a_kill(service):
    gm, ann = service.gm(), service.player("Ann")
    ack = gm.do("rename-table", name="Tuesday")
    assert (gm.view["name"], gm.view["revision"]) == ("Tuesday", ack["revision"])
    ann.wait_for(lambda view: view["name"] == "Tuesday")
    links = service.printed
    service.restart()
    assert service.printed == links.replace(links.split("\n")[1], "Tuesday")
    assert service.player("Ann").view["name"] == "Tuesday"
    assert service.new_table("Other").gm().view["name"] == "Other"
    assert service.stop() == 0
