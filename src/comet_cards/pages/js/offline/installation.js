// The offer to add Comet to the home screen, and a warning where the browser has not promised to keep its games.

import { h, patch } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, note } from "../lib/widgets.js";
import { offlineNote } from "./status.js";

const offer = h("div", { class: "installation" });
/** @type {(Event & {prompt(): Promise<unknown>}) | null} */
let browserOffer = null;
let isPersistent = true;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  browserOffer = /** @type {any} */ (event);
  draw();
});
addEventListener("appinstalled", withdraw);

/** What the first page says about installing Comet on this device. */
export function installation() {
  navigator.storage?.persisted?.().then(
    (persisted) => {
      isPersistent = persisted;
      draw();
    },
    () => {},
  );
  draw();
  return offer;
}

function draw() {
  // Only iPhones and iPads have both, and `standalone` is true once Comet is on the home screen.
  const isUninstalledOnIphone = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
  patch(
    offer,
    offlineNote,
    browserOffer && button(t("Install Comet"), () => browserOffer?.prompt().finally(withdraw)),
    isUninstalledOnIphone && note(t("To install Comet, tap Share, then Add to Home Screen.")),
    !isPersistent &&
      note(
        t(
          "A browser may clear the games that it keeps, and a private window always does. You can save a copy from Your games.",
        ),
      ),
  );
}

function withdraw() {
  browserOffer = null;
  draw();
}
