"""Every page, at the size of a small phone, in a language other than English."""

import re

from playwright.sync_api import expect

from comet_cards import locales
from comet_cards.locales.po import PoCatalogue
from tests.browser.browsing import PHONE, button, new_table, skip_round, take_turn
from tests.browser.served import Served
from tests.browser.tour import NAMES, tour
from tests.locales.made_up import TAG, english_in, write_made_up_language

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
    chip = "async () => (await import('./js/cards/art.js')).cardChip('QH').innerHTML"
    assert other.evaluate(chip).startswith("Q<svg")
    other.get_by_label("Idioma").select_option("de")
    expect(other.locator("#app")).to_contain_text(f"{NAMES[0]} spielt")
    assert other.evaluate(chip).endswith("</svg>D")


def test_a_change_of_language_keeps_the_account_of_luck_at_the_end_of_a_match(server, visit):
    page = visit(viewport={"width": 360, "height": 640})
    new_table(page, server.url, [NAMES[0], "bot:easy"], {"rounds": 1}, starter=0, pace="fast")
    skip_round(page)
    page.get_by_text("Cards or play?").click()
    expect(page.locator(".luck li")).to_have_count(2, timeout=200_000)
    expect(page.locator(".luck p").first).to_be_in_viewport(ratio=1)
    button(page, "Settings").click()
    page.get_by_label("Language").select_option("fr")
    page.keyboard.press("Escape")
    page.locator("summary", has_text=locales.catalogue("fr").gettext("Cards or play?")).click()
    expect(page.locator(".luck li")).to_have_count(2)
    expect(page.locator(".luck li dt:nth-of-type(2)")).to_have_text(["Votre jeu", "Son jeu"])
