// One rule for every control: the second half of a double click, tap or key press does nothing.
// A control that is meant to be pressed quickly, and is harmless to repeat, has the attribute `data-repeats`.

/** The longest that Windows, by default, counts as a double click. */
const DOUBLE_PRESS_MS = 500;
/** When a slow answer takes the pressed control away, nobody can have seen what replaces it sooner than this. */
const REACTION_MS = 250;
const SAME_SPOT_PX = 32;
const TEXT_BOX = "input:not([type=checkbox], [type=radio], [type=range])";

/**
 * The last press that counted. A key has no `spot`. Another press may be its second half `until` that time.
 * @type {{control: Element, spot: {x: number, y: number} | null, until: number, gone: boolean} | null}
 */
let last = null;
let ignoringClick = false;
let byMouse = false;
/** @type {WeakSet<Element>} */
const busy = new WeakSet();

/**
 * Show that a control is waiting for the work that it started, and let it start no more meanwhile.
 * @param {Element} control
 * @param {Promise<unknown>} work
 */
export function busyUntil(control, work) {
  busy.add(control);
  control.setAttribute("aria-busy", "true");
  work.finally(() => {
    busy.delete(control);
    control.removeAttribute("aria-busy");
  });
}

/** @param {Element} control */
export function isBusy(control) {
  return busy.has(control);
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? (target.closest("button, a, label, summary") ?? target) : document.body;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event A tap sends one too. */
function onMouseDown(event) {
  if (event.button !== 0) return;
  const control = controlOf(event.target);
  ignoringClick = isSecondClick(event, control);
  if (ignoringClick) ignore(event);
  else
    last = {
      control,
      spot: { x: event.clientX, y: event.clientY },
      until: event.timeStamp + DOUBLE_PRESS_MS,
      gone: false,
    };
}

/**
 * @param {MouseEvent} event Its `detail` counts clicks by the system's own setting, which may be slower than ours.
 * @param {Element} control
 */
function isSecondClick(event, control) {
  if (!last?.spot || (event.timeStamp > last.until && !(byMouse && event.detail === 2))) return false;
  if (control === last.control) return control.matches("button, a") && !control.matches("[data-repeats]");
  const { x, y } = last.spot;
  const isNeighbour = controlOf(document.elementFromPoint(x, y)) === last.control;
  return !isNeighbour && Math.hypot(event.clientX - x, event.clientY - y) < SAME_SPOT_PX;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const control = controlOf(event.target);
  const isTyping = event.target instanceof Element && event.target.matches(TEXT_BOX);
  const presses = event.key === "Enter" || (event.key === " " && !isTyping && event.target !== document.body);
  if (!presses) {
    // Any other key shows that the next press is meant.
    if (last) Object.assign(last, { until: -Infinity, gone: true });
    return;
  }
  const isSecond = event.repeat || (last && !last.spot && event.timeStamp <= last.until);
  if (isSecond && !(control === last?.control && control.matches("[data-repeats]"))) ignore(event);
  else last = { control, spot: null, until: event.timeStamp + DOUBLE_PRESS_MS, gone: false };
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (ignoringClick && event.detail > 0) ignore(event);
  ignoringClick = false;
}

addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
addEventListener("mousedown", onMouseDown, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("click", onClick, true);
new MutationObserver(() => {
  if (!last || last.gone || last.control.isConnected) return;
  Object.assign(last, { until: Math.max(last.until, performance.now() + REACTION_MS), gone: true });
}).observe(document.body, { childList: true, subtree: true });
