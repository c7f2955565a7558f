"""Driving real Chromium as a player would."""

import shutil

from tests.helpers import ROOT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PLAIN_HOST = "cards.test"  # Leads to loopback, but the browser treats it as it would a Wi-Fi address.
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# A script presses faster than any person. Another key before each press shows the page that it is meant.
DELIBERATE = """for (const type of ["mousedown", "keydown"]) addEventListener(type, event => event.isTrusted
    && !window.hurried && document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"})), true)"""

LIVE = "body:not(.as-left)"  # A return visit first shows the table from the browser's own note of it.
ASKED = f"{LIVE} .dock.asked:not([inert])"
LEGAL = '.held[aria-disabled="false"]'
ENDING = f"{LIVE} .ending"


def find_chromium(light=True):
    """The light one draws no window, and cannot install an app. None stands for Playwright's own."""
    names = [*["chromium-headless-shell"] * light, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, profile=None, *, optimise=False, paint=True, **options):
    """A browser. With the folder of a `profile`, its one context, which keeps on disk what sites store.

    A test is over before it would pay to `optimise` its code. A browser that does not `paint` lays pages out
    and takes presses as usual, in two thirds of the time, but has no memory for their pixels.
    """
    found = find_chromium(light=not profile)
    arguments = [
        "--disable-gpu",
        "--disable-quic",
        "--no-proxy-server",
        *([] if optimise else ["--js-flags=--liftoff-only --max-opt=1 --single-threaded-gc"]),
        *([] if paint else ["--force-gpu-mem-available-mb=0", "--enable-features=NetworkServiceInProcess2"]),
        f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    ]
    if profile:
        return playwright.chromium.launch_persistent_context(profile, executable_path=found, args=arguments, **options)
    return playwright.chromium.launch(executable_path=found, args=arguments)


def call(page, path, body=None):
    """Call the application as the page does, on either host."""
    return page.evaluate(
        """async ([path, body]) => {
            const api = await import(new URL("js/lib/api.js", location.href));
            await api.ready();
            return body ? api.post(path, body) : api.get(path);
        }""",
        [path, body],
    )


def new_table(page, url, seats, rules=None, **setup):
    """Set a table up without the form, and open it. A seat is a name, `bot:LEVEL`, or None for an open one."""
    chosen = [{"bot": seat[4:]} if seat and seat.startswith("bot:") else {"name": seat} for seat in seats]
    if not page.url.startswith(url):
        page.goto(url)
    code = call(page, "tables", {"rules": {"players": len(seats), **(rules or {})}, "seats": chosen, **setup})["code"]
    page.evaluate("address => location.replace(address)", f"#/t/{code}")
    return code


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand(page):
    return page.locator(".held").evaluate_all("cards => cards.map(card => card.dataset.card)")


def position(page):
    """What the page shows of the round, as one text."""
    return page.evaluate(
        """() => [...document.querySelectorAll('.held, .pile, .count')].map(e => e.ariaLabel).join()"""
    )


def take_turn(page, keyboard=False):
    """Play the first card that can be played, and wait until it has gone."""
    page.wait_for_selector(ASKED)
    card = page.locator(LEGAL).first.get_attribute("data-card")
    held = page.locator(f'.held[data-card="{card}"]')
    if keyboard:
        while page.evaluate("document.activeElement.dataset.card") != card:
            page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
    else:
        held.press("Enter")
    if card == "9D" and page.get_by_role("button", name="Not now").count():
        page.keyboard.press("Enter")
    held.wait_for(state="detached")


def play_round(page, keyboard=False):
    while page.wait_for_selector(f"{ASKED}, {ENDING}").evaluate("element => element.matches('.dock')"):
        take_turn(page, keyboard)


def skip_round(page):
    """Get to the end of the round as `play_round` would, but away from the table, which is slow to draw each turn."""
    page.wait_for_selector(".felt")
    page.evaluate(
        """async () => {
            const load = path => import(new URL(`js/${path}.js`, location.href));
            const [{openSocket}, {isAsked}, {arranged, cardOf}] =
                await Promise.all(["lib/api", "table/controls", "cards/names"].map(load));
            const address = location.hash;
            let socket;
            await new Promise((done, closed) => socket = openSocket(address.slice(4), {closed, message({table}) {
                if (table?.phase !== "playing") return table && done();
                if (location.hash === address) location.replace("#/settle");
                if (!isAsked(table)) return;
                const {moves} = table.round.hand, [card] = arranged(moves.map(cardOf));
                socket.send({type: "play", step: table.step, move: moves.find(move => cardOf(move) === card)});
            }}));
            window.skipping = socket;
            location.replace(address);
        }"""
    )
    page.wait_for_selector(ENDING)
    page.evaluate("skipping.close()")


def assert_accessible(page):
    """axe finds no violation in the page as it stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
    assert [(found["id"], found["nodes"][0]["html"], found["nodes"][0]["failureSummary"]) for found in violations] == []
