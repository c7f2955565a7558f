// What is wrong with the page's layout as it stands, as a list of sentences. The script's value is this function.
async ({ roomy }) => {
  for (let frames = document.querySelector(".held") ? 3 : 0; frames--;) await new Promise(requestAnimationFrame);
  const { clientWidth: width, clientHeight: height, scrollWidth } = document.documentElement;
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) =>
    [...scope.querySelectorAll(selector)].filter(
      (each) => each.checkVisibility() && box(each).width > 1 && !each.closest("[inert], .visually-hidden"),
    );
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const faults = new Set();
  const expect = (holds, fault, element) =>
    holds || faults.add(element ? `${fault}: ${element.className} ${element.textContent.slice(0, 40)}` : fault);

  expect(scrollWidth <= width, "the page scrolls sideways");
  for (const each of all(
    "h1, h2, p, a, button:not(.held), label, th, select, .name, .pile, .stock, .tag, .bubble, .dialog-body, .ending-body, aside",
  )) {
    const mayBeCut = getComputedStyle(each).textOverflow === "ellipsis" && !each.closest(".bar");
    expect(box(each).left >= -1 && box(each).right <= width + 1, "off the screen", each);
    expect(mayBeCut || !each.clientWidth || each.scrollWidth <= each.clientWidth + 2, "cut off", each);
  }

  const range = document.createRange();
  for (const name of all("bdi")) {
    expect(!name.translate, "a browser may translate", name);
    for (const { 0: word, index } of name.textContent.matchAll(/[^\s-]+/g)) {
      range.setStart(name.firstChild, index);
      range.setEnd(name.firstChild, index + word.length);
      expect(word.length > 16 || range.getClientRects().length === 1, "broken in mid-word", name);
      expect(!name.closest(".plate") || within(box(range), box(name.closest(".plate"))), "out of its plate", name);
    }
  }
  for (const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT); texts.nextNode();) {
    const text = texts.currentNode;
    range.selectNode(text);
    if (range.getClientRects().length < 2 || text.parentElement.closest("bdi, .visually-hidden, [inert]")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const pieces = [...range.getClientRects()];
      const isLong = pieces.reduce((sum, piece) => sum + piece.width, 0) > 240;
      expect(pieces.length < 2 || isLong, "squeezed until a word breaks", text.parentElement);
    }
  }
  for (const letters of all(".card:not(.back), .chip[role], .played, .slot.needed strong"))
    expect(!letters.translate, "a browser may translate", letters);

  const [prompt] = all(".prompt");
  if (!prompt) return [...faults];
  const felt = prompt.closest(".felt");
  const screen = new DOMRect(0, 0, width, height);
  for (const each of all(".held, .prompt, .actions > *"))
    expect(within(box(each), box(felt)) && within(box(each), screen), "out of view", each);
  const { fontSize, lineHeight } = getComputedStyle(prompt);
  const isOneLine = box(prompt).height < 1.5 * parseFloat(lineHeight);
  expect(isOneLine || box(prompt).width >= 8 * parseFloat(fontSize), "too narrow", prompt);
  const scrolls = felt.scrollHeight > felt.clientHeight + 1;
  expect(!(scrolls && all(".glance .played").length), "the grid has not given way");
  expect(!(roomy && scrolls) && document.documentElement.scrollHeight <= height, "the table scrolls");

  const apart = (these, those) => {
    for (const one of all(these))
      for (const other of all(those)) expect(one === other || !meet(box(one), box(other)), `lies over ${those}`, one);
  };
  apart(".plate, .bubble", ".pile, .stock");
  apart(".plate", ".plate");
  apart(".bubble", ".bubble");
  apart(".tag", ".tag, .dock > *");
  apart(".banner", ".felt");

  const held = all(".held");
  const covers = all(".held .card, .tag");
  const rows = new Map(held.map((card) => [card, Math.round(parseFloat(card.style.getPropertyValue("--y")) / 30)]));
  for (const card of held) {
    const face = card.querySelector(".card");
    const { left, top, width: size } = box(face);
    const index = new DOMRect(left + size * 0.08, top + size * 0.06, size * 0.28, size * 0.64);
    const above = covers.filter((each, at) => at > covers.indexOf(face) || each.matches(".tag"));
    expect(!above.some((each) => meet(index, box(each))), "a card's index is hidden");
    const corners = [
      [3, 3],
      [43, 3],
      [3, 43],
      [43, 43],
    ];
    const isFree = ([x, y]) => document.elementFromPoint(box(card).left + x, box(card).top + y) === card;
    expect(![360, 640].includes(width) || held.length < 15 || corners.every(isFree), "a card is hard to tap");
    const suit = held.filter((other) => other.querySelector(".card").className === face.className);
    expect(!roomy || suit.length > 7 || suit.every((other) => rows.get(other) === rows.get(card)), "a suit is parted");
  }
  return [...faults];
};
