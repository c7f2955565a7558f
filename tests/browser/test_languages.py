"""Every page, at the size of a small phone, in a language other than English."""

import re

from playwright.sync_api import expect

from comet_cards import locales
from comet_cards.locales.po import PoCatalogue
from tests.browser.browsing import ASKED, PHONE, button, call, new_table, skip_round, take_turn
from tests.browser.served import Served
from tests.locales.made_up import TAG, english_in, write_made_up_language

NAMES = ["Зоя", "Дмитрий", "Лев"]
PLAIN_PAGES = ["", "setup", "games", "results", "review", "learn", "puzzles", "puzzles/1", "pad", "settle", "daily"]
PLAIN_PAGES += ["lessons", "lessons/time-the-comet", "lessons/time-the-comet/5", "puzzles/make-a-stopper"]
IN_ANY_LANGUAGE = re.compile(r"https?://\S+|\b[A-Z]{3} ?[A-Z]{3}\b|\b(Comet|English|Vega|Rigel)\b")

LISTEN = """
window.heard = new Set();
const SAID = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "data-text"];
function hear(node) {
    if (node.nodeType === Node.TEXT_NODE) return heard.add(node.data);
    if (!node.matches || node.matches("script, style, noscript")) return;
    for (const name of SAID) if (node.hasAttribute(name)) heard.add(node.getAttribute(name));
    node.childNodes.forEach(hear);
}
new MutationObserver(changes => document.documentElement.lang === "en" || changes.forEach(change =>
    (change.type === "childList" ? [...change.addedNodes] : [change.target]).forEach(hear)
)).observe(document, {subtree: true, childList: true, characterData: true, attributeFilter: SAID});
"""
TOO_WIDE = """() => [...document.querySelectorAll("h1, h2, p, a, button:not(.held), label, th")].filter(element => {
    const box = element.getBoundingClientRect();
    if (!element.checkVisibility() || box.width < 2 || getComputedStyle(element).textOverflow === "ellipsis") return;
    return box.right > 361 || box.left < -1 || (element.clientWidth && element.scrollWidth > element.clientWidth + 2);
}).map(element => element.textContent)"""


def tour(page, url, catalogue):
    """Visit each page and dialog, and yield its name once it is drawn."""

    def press(label, context=None):
        name = catalogue.pgettext(context, label) if context else catalogue.gettext(label)
        button(page, name).or_(page.get_by_role("link", name=name, exact=True)).last.click(timeout=90_000)

    def go(address):
        page.evaluate("address => { document.querySelector('h1')?.remove(); location.hash = address }", f"#/{address}")
        page.wait_for_selector("h1", state="attached")

    def dialogs(*labels):
        for label in labels:
            press(label)
            page.wait_for_selector("dialog[open] :is(p, label, li)")
            yield label
            page.keyboard.press("Escape")

    page.goto(url)
    yield from dialogs("Rules", "Settings")
    for address in [*PLAIN_PAGES[1:], "t/BBBBBB", ""]:
        go(address)
        yield address or "home"

    setup = {"rules": {"players": 3, "target": 50}, "names": NAMES, "starter": 0}
    code = call(page, "pads", setup)["code"]
    call(page, f"pads/{code}/rounds/0?revision=1", {"winner": 0, "hands": ["", "KH QS", "JD"]})
    go(f"pad/{code}")
    yield from dialogs("Share", "Names and rules", "Delete this pad")
    yield "pad in play"
    button(page, NAMES[1]).click()
    page.locator(".pick").last.click()
    yield "pad entry"

    new_table(page, url, [NAMES[0], None, "bot:easy"])
    page.wait_for_selector("img, svg[role=img], .invitation", state="attached")
    yield "lobby"
    new_table(page, url, [*NAMES[:2], "bot:easy", "bot:easy"], {"sequences": 2, "stock": 11}, starter=0)
    button(page, catalogue.gettext("Show {name}’s cards").format(name=NAMES[1])).wait_for()
    yield "shared device"

    new_table(page, url, [NAMES[0], "bot:easy", "bot:medium"], {"rounds": 1}, starter=0, pace="fast")
    page.wait_for_selector(ASKED)
    yield "table"
    press("Hint")
    page.wait_for_selector(".held [data-text]", timeout=200_000)
    yield "hint"
    take_turn(page)
    page.wait_for_selector(ASKED)
    yield "table in play"
    yield from dialogs("Players and invitations", "Played cards and log")
    skip_round(page)
    yield "end of the match"
    press("Review", "button")
    page.locator(".luck summary").click(timeout=200_000)
    yield from dialogs("Challenge a friend")
    yield "review of the match"
    press("Show me")
    page.wait_for_selector(".judgement")
    yield "review of a round"
    for address in ("games", "results", "pad", ""):
        go(address)
        yield f"{address or 'home'} after a match"


def test_no_text_is_left_outside_the_catalogues(visit, tmp_path):
    write_made_up_language(tmp_path)
    page, english, heard = visit(PHONE, locale=TAG), {}, set()
    page.add_init_script(LISTEN)
    with Served(tmp_path / "data", locales=tmp_path) as served:
        for stop in tour(page, served.url, PoCatalogue(tmp_path / f"{TAG}.po")):
            for text in set(page.evaluate("[...heard]")) - heard:
                heard.add(text)
                if english_in(IN_ANY_LANGUAGE.sub("", text)):
                    english[text] = stop
    assert not english, "\n".join(f"{stop}: {text}" for text, stop in english.items())
    assert len(heard) > 400


def test_the_longest_language_fits_a_small_phone(server, visit):
    page = visit(PHONE, locale="de")
    assert {
        stop: wide for stop in tour(page, server.url, locales.catalogue("de")) if (wide := page.evaluate(TOO_WIDE))
    } == {}


def test_each_device_has_its_own_language_and_can_change_it_in_mid_round(server, visit):
    french, other, loaded = visit(locale="fr-CA"), visit(locale="ja"), []
    for page in (french, other):
        page.on("request", lambda request: loaded.extend(re.findall(r"locales/(\w\w)\.json", request.url)))
    code = new_table(french, server.url, [NAMES[0], "bot:easy"], starter=0)
    other.goto(f"{server.url}#/t/{code}")
    take_turn(french)
    expect(french.locator("body")).to_contain_text("Vous entamez")
    expect(other.locator("body")).to_contain_text(f"{NAMES[0]} leads the")
    assert loaded == ["fr"]
    button(other, "Settings").click()
    other.get_by_label("Language").select_option("es")
    expect(other.locator("#app")).to_contain_text(f"{NAMES[0]} sale con")
    expect(other.locator("#app")).not_to_contain_text("leads the")


def test_a_change_of_language_keeps_the_account_of_luck_at_the_end_of_a_match(server, visit):
    page = visit()
    new_table(page, server.url, [NAMES[0], "bot:easy"], {"rounds": 1}, starter=0, pace="fast")
    skip_round(page)
    page.get_by_text("Cards or play?").click()
    expect(page.locator(".luck li")).to_have_count(2, timeout=200_000)
    button(page, "Settings").click()
    page.get_by_label("Language").select_option("fr")
    page.keyboard.press("Escape")
    page.locator("summary", has_text=locales.catalogue("fr").gettext("Cards or play?")).click()
    expect(page.locator(".luck li")).to_have_count(2)
