"""The reading of links in `lib/links.js`, in a real browser."""

import random
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

ADDRESSES = ["#/t/BCDFGH", "#/pad/BCDFGH", "#/daily/2027-03-15", "#/daily", "#/deals/2027-03-15", "#/review/a-B_1/2/0"]
MARKS = ["", ".", "”", '"', ")!", "?utm_source=x", "&fbclid=x", "%E2%80%9D", "%", "?ref=https://a.example/b", "#x"]
WORDS = [" see you at 8", "%20see%20you", "\nand https://a.example/#/learn"]


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page()
    page.goto(server.url)
    yield page
    page.close()


def read(page, texts):
    script = "async texts => { const links = await import('./js/lib/links.js');"
    script += "return texts.map(text => links.addressTyped(text, 't')) }"
    return dict(zip(texts, page.evaluate(script, list(texts)), strict=True))


def test_every_kind_of_link_is_read_whatever_is_sent_around_it(page):
    cases = [(address, after) for address in ADDRESSES for after in MARKS + WORDS]
    cases += [("#/challenge/1-abc234", after) for after in MARKS]
    expected = {f"Look: “https://b.example/comet/?a=b{address}{after}": address for address, after in cases}
    expected |= {f"https://out.example/?u={quote(f'https://b.example/{each}')}&h=x": each for each in ADDRESSES}
    expected |= {
        "https://b.example/#/challenge/1-abc\r\n2\u200b34": "#/challenge/1-abc234",
        f"https://b.example/#/t/{'A_' * 45}\n{'b-' * 13} see you": f"#/t/{'A_' * 45}{'b-' * 13}",
        " 1-abc234.": "#/challenge/1-abc234",
        "HTTPS://B.EXAMPLE/#/T/BCDFGH": "#/t/BCDFGH",
        "bcd fgh": "#/t/BCDFGH",
        "?": "#/t/-",
    }
    assert read(page, expected) == expected


def test_any_text_gives_a_plain_address_that_is_read_again_as_itself(page):
    rng = random.Random(1)
    pieces = [*ADDRESSES, *MARKS, *WORDS, *"/-_+ \n\0\u200b\u017fé٣<", "#/", "#/challenge/", "1-", "%23%2F", "x" * 32]
    found = set(read(page, {"".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(1000)}).values())
    assert [address for address in found if not re.fullmatch(r"#/[a-z]*(/[\w/-]+)?", address, re.ASCII)] == []
    assert read(page, found) == {address: address for address in found}


def test_the_address_bar_is_read_in_the_same_way_and_a_broken_date_is_not_taken_for_today(page, server):
    page.goto(f"{server.url}#/daily/2020-03-15.")
    expect(page.get_by_role("heading", name="15 March 2020").or_(page.get_by_text("March 15, 2020"))).to_be_visible()
    assert page.url == f"{server.url}#/daily/2020-03-15"
    page.goto(f"{server.url}#/daily/2020-03-1")
    expect(page.get_by_role("alert")).to_contain_text("no whole date")
