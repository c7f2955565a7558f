"""The relay's link, handshake and stored keys, in one page that has no Python."""

import json
from pathlib import Path

import pytest

from tests.browser.broker import Broker
from tests.browser.family import NO_PYTHON
from tests.browser.static import SUB_PATH, StaticSite

SAMPLES = Path(__file__).with_name("samples")
INVITATION = json.loads((SAMPLES / "invitation-v1.json").read_bytes())
KEPT = json.loads((SAMPLES / "relay-kept-v1.json").read_bytes())
KEPT_AS = f"comet /{SUB_PATH}/ relay 1"

# Ann is the host and Bob a guest. Eve holds the link, and hears every message.
CAST = """async ([text, key]) => {
    for (const name of ["seal", "bytes", "invitation", "kept", "keys"])
        Object.assign(window, await import(`./js/relay/${name}.js`));
    const [bob, eve] = await Promise.all([0, 1].map(() => newKey().then(keysOf)));
    Object.assign(window, {text, link: await readInvitation(text), ann: await keysOf(key), bob, eve});
    window.fails = promise => promise.then(() => false, () => true);
    window.meet = async keys => {
        const {hello, accept} = await sayHello(link, keys, {}), host = await answerHello(link, ann, hello, {});
        return {hello, host, guest: await accept(host.welcome)};
    };
    window.flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
}"""


@pytest.fixture(scope="module")
def page(browser, built_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("seal")
    with (
        Broker(folder) as broker,
        StaticSite(built_site, folder / "www", speed=None, relays=[broker.url]) as site,
        browser.new_page(service_workers="block") as page,
    ):
        page.add_init_script(NO_PYTHON)
        page.goto(site.url)
        page.evaluate(CAST, [INVITATION["text"], KEPT["key"]])
        yield page


def run(page, body, argument=None):
    return page.evaluate(f"async given => {{ {body} }}", argument)


def test_what_version_1_kept_still_makes_its_link_and_answers_its_guest(page):
    found = run(
        page,
        """localStorage.setItem(given.name, JSON.stringify(given.kept));
        const keys = await ownKeys(), {secret} = kept().invited["t/BCDFGH"];
        const {device} = await answerHello(link, keys, fromBase64url(given.hello), {});
        const text = writeInvitation(fromBase64url(secret), keys.publicBytes, link.hostName);
        return [{text, id: link.id, hostName: link.hostName, hello: given.hello, device}, kept()]""",
        {"name": KEPT_AS, "kept": KEPT, "hello": INVITATION["hello"]},
    )
    assert found == [INVITATION, KEPT]


@pytest.mark.parametrize(
    "stored", ["{", "7", '{"invited": null}', '{"invited": {"t/B": null, "t/C": {"secret": "!"}}}']
)
def test_damaged_invitations_are_left_out(page, stored):
    assert run(page, "localStorage.setItem(...given); return kept().invited", [KEPT_AS, stored]) == {}


def test_a_link_that_is_cut_or_changed_names_its_fault_or_leads_elsewhere(page):
    found = run(
        page,
        """let seed = 1;
        const random = below => (seed = (seed * 48271) % 2147483647) % below;
        const outcome = each => readInvitation(each).then(
            ({id}) => (id === link.id ? "same" : "other"), error => `${error.name}: ${error.message.split(".")[0]}`);
        const cut = [...text].map((_, at) => text.slice(0, at));
        const changed = Array.from({length: 500}, () => {
            const at = random(112), letter = toBase64url(Uint8Array.of(random(256)))[0];
            return text.slice(0, at) + letter.repeat(random(3)) + text.slice(at + 1);
        }).filter(each => !each.startsWith(text.slice(0, 112)));
        const groups = [cut.slice(0, 112), [...cut.slice(112), text + "x".repeat(5000)], changed];
        return Promise.all(groups.map(async all => [...new Set(await Promise.all(all.map(outcome)))].sort()))""",
    )
    assert found == [
        ["Error: This link is cut short"],
        ["same"],
        ["Error: This link was made by a newer Comet", "other"],
    ]


def test_a_message_that_is_repeated_early_altered_or_reflected_does_nothing(page):
    found = run(
        page,
        """const {host, guest} = await meet(bob), other = await meet(bob), found = [];
        for (const [from, to, elsewhere] of [[host, guest, other.host], [guest, host, other.guest]]) {
            const [first, second] = await Promise.all([1, 2].map(n => from.channel.seal({n})));
            const wrong = [second, first.slice(0, -1), new Uint8Array(), await elsewhere.channel.seal({n: 1})];
            for (let at = 0; at < first.length; at += 37) wrong.push(flipped(first, at));
            const refused = await Promise.all([from.channel.open(first), ...wrong.map(to.channel.open)].map(fails));
            found.push([refused.every(Boolean), await to.channel.open(first),
                await fails(to.channel.open(first)), await to.channel.open(second)]);
        }
        return found""",
    )
    assert found == [[True, {"n": 1}, True, {"n": 2}]] * 2


def test_a_holder_of_the_link_cannot_read_or_pose_as_the_host_or_as_a_guest(page):
    found = run(
        page,
        """const true_ = await meet(bob), own = await meet(eve), asBob = {...eve, publicBytes: bob.publicBytes};
        const waiting = await sayHello(link, bob, {}), claim = await sayHello(link, asBob, {});
        const claimed = await answerHello(link, ann, claim.hello, {});
        const atEve = {...link, hostKey: eve.publicBytes};
        const forged = await answerHello(atEve, eve, (await sayHello(atEve, asBob, {})).hello, {});
        const replayed = await answerHello(link, ann, true_.hello, {});
        const stranger = await sayHello({...link, key: randomBytes(32)}, eve, {});
        return {
            "Bob proves his key": true_.guest.proof === true_.host.proof && true_.host.device !== own.host.device,
            "reading his hand": await fails(own.guest.channel.open(await true_.host.channel.seal({}))),
            "reading his hello": await fails(answerHello(link, eve, waiting.hello, {})),
            "a welcome of her own": await fails(waiting.accept(forged.welcome)),
            "an old welcome": await fails(waiting.accept(true_.host.welcome)),
            "a welcome that she drew in his name": await fails(waiting.accept(claimed.welcome)),
            "claiming his key": claimed.device === true_.host.device && await fails(claim.accept(claimed.welcome)),
            "replaying his proof": replayed.proof !== true_.guest.proof,
            "a hello without the link": await fails(answerHello(link, ann, stranger.hello, {})),
        }""",
    )
    assert [attempt for attempt, holds in found.items() if not holds] == []


def test_a_messages_size_tells_nothing_of_a_hand(page):
    sizes = run(
        page,
        """const {host, guest} = await meet(bob);
        const sizes = (from, lengths) => Promise.all(lengths.map(async length =>
            (await from.channel.seal({text: toBase64url(randomBytes(length))})).length));
        return [await sizes(guest, [0, 150]), await sizes(host, [0, 1500])]""",
    )
    assert sizes == [[272, 272], [2064, 2064]]
