"""A phone that hosts through two tapped brokers, on a true clock, and pages that remember all that they are told."""

from contextlib import ExitStack, contextmanager

import psutil

from tests.browser.broker import Broker, Wire
from tests.browser.browsing import DELIBERATE, PHONE, launch, new_table
from tests.browser.family import NO_PYTHON, invite, sit_down
from tests.browser.static import StaticSite

REMEMBER = """window.told = [];
const parse = JSON.parse;
JSON.parse = text => {
    const value = parse(text);
    if (value?.type === "update" || value?.type === "refused") told.push(parse(text));
    return value;
}"""


class Stage(ExitStack):
    """It has a browser of its own, in which the host's is the one process that is large enough to hold Python."""

    def __init__(self, playwright, built, folder):
        super().__init__()
        self.errors, self.guests = [], []
        self.brokers = [self.enter_context(Broker(folder)) for _ in range(2)]
        self.wires = [self.enter_context(Wire(broker)) for broker in self.brokers]
        relays = [wire.url.replace("//", "//family:open@") for wire in self.wires]
        self.site = self.enter_context(StaticSite(built, folder / "www", speed=1, relays=relays))
        self._browser = self.enter_context(launch(playwright, paint=False))
        self.host = self._context().new_page()

    def guest(self):
        self.guests.append(page := self._context().new_page())
        page.add_init_script(NO_PYTHON)
        return page

    def lobby(self, *names, pace="fast"):
        """Seat the first at the host, who has the first lead, and each other as a guest. Returns their pages."""
        self.code = new_table(self.host, self.site.url, [names[0], *[None] * len(names[1:])], starter=0, pace=pace)
        self.host.wait_for_function("code => told.at(-1)?.table.code === code", arg=self.code)
        self.host.evaluate("told.splice(0, told.length - 1)")
        self.link = invite(self.host)
        guests = [self.guest() for _ in names[1:]]
        for page, name in zip(guests, names[1:], strict=True):
            sit_down(page, self.link, name)
        return [self.host, *guests]

    @contextmanager
    def frozen(self):
        (process := self._host_process()).suspend()
        try:
            yield
        finally:
            process.resume()

    @contextmanager
    def unloaded(self):
        address = self.host.url
        self.host.goto("about:blank")
        yield
        self.host.goto(address)

    @contextmanager
    def killed(self):
        address, context = self.host.url, self.host.context
        with self.host.expect_event("crash"):
            self._host_process().kill()
        yield
        self.host = context.new_page()
        self.host.goto(address)

    def clear(self):
        while self.guests:
            self.guests.pop().context.close()
        for wire in self.wires:
            wire.tamper, wire.delay, wire.sent = None, 0, []

    def _host_process(self):
        found = self._browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        renderers = [psutil.Process(each["id"]) for each in found if each["type"] == "renderer"]
        return max(renderers, key=lambda process: process.memory_info().rss)

    def _context(self):
        context = self._browser.new_context(**PHONE, reduced_motion="reduce", service_workers="block")
        context.add_init_script(f"{DELIBERATE};{REMEMBER}")
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        return context


def updates(page):
    return page.evaluate("told.filter(message => message.table)")


def step(page):
    return page.evaluate("told.findLast(message => message.table).table.step")


def away(page):
    """Everyone whom the page has ever been told is away."""
    return {seat["name"] for update in updates(page) for seat in update["table"]["seats"] if seat["away"]}


def moves(page):
    """The round's log as the page has it now. No update may have taken back an entry that an earlier one showed."""
    log = []
    for update in updates(page):
        entries = [(entry["kind"], entry["seat"], entry["card"]) for entry in update["log"]]
        assert not update["fresh_log"] or entries[: len(log)] == log
        log = entries if update["fresh_log"] else log + entries
    return log


def hands(page):
    """The seats whose hands the page has ever been sent."""
    rounds = [update["table"]["round"] for update in updates(page)]
    return {round_["hand"]["seat"] for round_ in rounds if round_ and round_["hand"]}
