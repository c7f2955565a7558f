"""Both hosts go on with what the release of schema version 2 stored. That release's own code wrote the samples."""

import shutil

from playwright.sync_api import expect

from comet_cards.server.context import COOKIE
from comet_cards.storage.file import FILE_NAME
from tests.browser.browsing import ASKED, PHONE, assert_accessible, button, call, hand, take_turn
from tests.browser.served import Served
from tests.helpers import ROOT

SAMPLES = ROOT / "tests" / "storage" / "samples"
HAND = "3C 9C 10C JC 3D 4D 10D JD QD 2H 3H 5H 6H AS 2S 7S"
STARTING = 120_000

STORE = """bytes => new Promise(done => {
    const opening = indexedDB.open("comet /games/comet/", 1);
    opening.onupgradeneeded = () => {
        const file = opening.result.createObjectStore("file");
        file.put(bytes.length, "size");
        for (let block = 0; bytes.length; block++) file.put(new Uint8Array(bytes.splice(0, 4096)), block);
    };
    opening.onsuccess = () => done(opening.result.close());
})"""
ZERO_THE_BLOCK_WITH = """text => new Promise(done => {
    indexedDB.open("comet /games/comet/").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("file", "readwrite");
        transaction.objectStore("file").openCursor(IDBKeyRange.bound(0, Infinity)).onsuccess = ({target: {result}}) => {
            if (new TextDecoder().decode(result.value).includes(text)) result.update(new Uint8Array(4096));
            else result.continue();
        };
        transaction.oncomplete = () => done(database.close());
    };
})"""


def go_on(page, url):
    """Find all that was stored, and play the next card of the match in its second round."""
    page.goto(url)
    page.get_by_role("link", name="Continue your game").tap(timeout=STARTING)
    page.wait_for_selector(ASKED)
    assert set(hand(page)) == set(HAND.split())
    take_turn(page)
    games = call(page, "games")
    assert (games[0]["summary"]["totals"], [game["day"] for game in games]) == (
        [0, 0, 58],
        [None, "2026-12-23", "2026-12-22"],
    )
    days = call(page, "daily?today=2026-12-23")["days"]
    assert {date: day["progress"] for date, day in days.items()} == {"2026-12-22": "finished", "2026-12-23": "playing"}
    assert [(pad["names"], pad["totals"]) for pad in call(page, "pads")] == [(["Zoë", "José"], [31, 0])]
    assert sum(standing["rounds"]["played"] for standing in call(page, "results")["unaided"]) == 7


def test_the_server_goes_on_with_a_released_database(visit, tmp_path):
    shutil.copy(SAMPLES / "tables-v2-server.sqlite3", tmp_path / FILE_NAME)
    with Served(tmp_path) as server:
        page = visit(PHONE)
        page.context.add_cookies([{"name": COOKIE, "value": "t" * 43, "url": server.url}])
        go_on(page, server.url)


def test_the_site_goes_on_with_a_released_database_and_says_what_damage_then_takes(visit, site):
    """This also pins version 1 of the layout in IndexedDB."""
    page = visit(PHONE)
    page.goto(f"{site.url}manifest.json")
    page.evaluate(STORE, list((SAMPLES / "tables-v2-site.sqlite3").read_bytes()))
    go_on(page, site.url)

    page.goto(f"{site.url}manifest.json")
    page.evaluate(ZERO_THE_BLOCK_WITH, "José")
    page.goto(site.url)
    expect(page.get_by_role("dialog")).to_contain_text("1 score pad is missing.", timeout=STARTING)
    assert_accessible(page)
    button(page, "OK").tap()
    page.get_by_role("link", name="Continue your game").tap()
    page.wait_for_selector(".held")
    assert ("7S" in hand(page), call(page, "losses"), call(page, "pads")) == (False, [], [])
