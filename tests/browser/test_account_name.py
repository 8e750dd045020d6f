"""The live screen shows the account's name, which Python's state never holds."""

from playwright.sync_api import expect


def test_the_plate_has_the_accounts_name_and_the_snapshot_does_not(seat, monkeypatch):
    monkeypatch.setenv("LOGNAME", "s1234567")
    host = seat(paused=True)
    expect(host.table.root.locator(".plate-name", has_text="s1234567")).to_have_count(1)
    assert host.session.snapshot()["seats"][0]["name"] == "You"
    host.session.set_options(names=["Given", "West", "North", "East"])
    host.flush()
    expect(host.table.root.locator(".plate-name", has_text="Given")).to_have_count(1)
    assert host.heard.count("account_name") == 1
