"""A tour of every page and dialog, in any language."""

from tests.browser.browsing import ASKED, button, call, new_table, skip_round, take_turn

NAMES = ["Зоя", "Дмитрий", "Лев"]
PLAIN_PAGES = ["", "setup", "games", "results", "review", "learn", "puzzles", "puzzles/1", "pad", "settle", "daily"]
PLAIN_PAGES += ["lessons", "lessons/time-the-comet", "lessons/time-the-comet/5", "puzzles/make-a-stopper"]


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
