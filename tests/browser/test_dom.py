"""The reconciler in `lib/dom.js`, on its own in a real browser."""

import pytest


@pytest.fixture(scope="module")
def run(browser, server):
    """Runs the body of a function that has the module's names and an empty `root` in the page."""
    page = browser.new_page()
    page.goto(f"{server.url}#/settle")
    yield lambda body: page.evaluate(
        f"""async () => {{
            const {{ h, s, patch, withNodes }} = await import("./js/lib/dom.js");
            const root = document.body.appendChild(h("div"));
            try {{ {body} }} finally {{ root.remove(); }}
        }}"""
    )
    page.close()


def test_any_tree_patched_onto_any_other_equals_a_fresh_one(run):
    differences = run("""
        let seed = 1;
        const below = n => (seed = seed * 48271 % 2147483647) % n;
        const pick = (...options) => options[below(options.length)];
        const children = depth => Array.from({ length: below(5) }, () => depth && below(3)
            ? pick(h, h, s)(pick("a", "b", "i"), {
                key: pick(null, 1, 2, 3), class: pick(null, "x", "y"), hidden: pick(true, false),
                "aria-pressed": pick(null, true, false), style: pick(null, { "--at": below(3) }),
              }, children(depth - 1))
            : pick("text", "<b>", 0, "", null, false));
        return Array.from({ length: 1000 }, () => {
            const start = seed, fresh = h("div", {}, children(3));
            seed = start;
            patch(root, children(3));
            return root.isEqualNode(fresh) ? [] : [[root.innerHTML, fresh.innerHTML]];
        }).flat();
    """)
    assert differences == []


def test_keyed_nodes_and_the_focus_survive_any_reordering(run):
    kept = run("""
        const draw = keys => patch(root, [...keys].map(key => h("button", { key }, key)));
        return ["cba", "bca", "cab", "xbya", "b", "acb"].map(order => {
            draw("abc");
            const b = root.children[1];
            b.focus();
            draw(order);
            return root.textContent === order && b.isConnected && document.activeElement === b;
        });
    """)
    assert kept == [True] * 6


def test_a_kept_node_has_only_its_latest_handlers(run):
    assert run("""
        const heard = [];
        for (const onclick of [() => heard.push("old"), () => heard.push("new"), null]) {
            patch(root, h("p", {}, h("button", { onclick })));
            root.querySelector("button").click();
        }
        return heard;
    """) == ["old", "new"]


def test_what_the_player_typed_or_opened_stays_until_the_page_changes_it(run):
    assert run("""
        const draw = (value, chosen) => patch(root, h("form", {}, h("input", { value }), h("details"),
            h("select", {}, ["a", "b"].map(value => h("option", { value, selected: value === chosen }))),
            h("input", { type: "checkbox", checked: false })));
        draw("Nor", "a");
        const [box, details, menu, tick] = root.firstChild.children;
        [box.value, details.open, menu.value, tick.checked] = ["North", true, "b", true];
        draw("Nor", "a");
        const kept = [box.value, details.open, menu.value, tick.checked];
        draw("East", "b");
        return [kept, box.value, menu.value];
    """) == [["North", True, "a", False], "East", "b"]


def test_a_node_that_is_in_the_page_is_placed_and_never_rewritten(run):
    assert run("""
        const own = h("p", {}, "mine");
        patch(root, own);
        patch(root, h("p", {}, "new"), own);
        return [root.textContent, root.lastChild === own];
    """) == ["newmine", True]


def test_a_sentence_takes_elements_and_all_else_stays_text(run):
    markup = run("""
        patch(root, withNodes("<i>{second} & {first} {other}", { first: h("b", {}, "{second}"), second: "<u>" }));
        return root.innerHTML;
    """)
    assert markup == "&lt;i&gt;&lt;u&gt; &amp; <b>{second}</b> {other}"


def test_a_button_is_busy_through_redraws_until_its_work_is_done(run):
    assert run("""
        let presses = 0, finish;
        const draw = () => patch(root, h("button", { onclick: () => new Promise(done => (presses++, finish = done)) }));
        const press = () => (root.firstChild.click(), draw(), [presses, root.firstChild.ariaBusy]);
        draw();
        const waiting = [press(), press()];
        finish();
        await new Promise(setTimeout);
        return [...waiting, root.firstChild.ariaBusy, press()];
    """) == [[1, "true"], [1, "true"], None, [2, "true"]]
