// Says what to do where the page would otherwise stay blank. Even the oldest browser must be able to run this file,
// so it is no module, and has only the JavaScript of 2009.

(function () {
  /** @type {Record<string, string>} */
  var catalogue = {};

  /** @param {string} message */
  function t(message) {
    return catalogue[message] || message;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {(answer: any) => void} done Given the answer's JSON, which is empty if there is none.
   */
  function ask(method, path, done) {
    var request = new XMLHttpRequest();
    request.onloadend = function () {
      var answer = {};
      try {
        answer = JSON.parse(request.responseText);
      } catch (error) {}
      done(answer);
    };
    request.open(method, path);
    request.send();
  }

  /** @param {() => string} advice */
  function say(advice) {
    ask("GET", "locales/" + navigator.language.split("-")[0] + ".json", function (messages) {
      catalogue = messages;
      var panel = document.createElement("p");
      panel.className = "panel";
      panel.style.margin = "1em";
      panel.setAttribute("role", "alert");
      panel.textContent = advice();
      document.body.textContent = "";
      document.body.appendChild(panel);
    });
  }

  // Each of the browsers named below is the first of its kind to have all three.
  if (!(
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color: color-mix(in srgb, red, red)") &&
    window.DecompressionStream
  ))
    return say(function () {
      return t(
        "This browser is too old for Comet. Update it, or use another: Safari 16.4 (iOS 16.4), Chrome 111, Firefox 121 or later.",
      );
    });

  // A server that refuses the page's modules, as it does behind a proxy that it has not been told of, gives its reason.
  // Hosts and in-app browsers add scripts of their own, whose failure is no matter.
  var main = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/check\.js.*/, "main.js");
  addEventListener(
    "error",
    function (event) {
      if (!(event.target instanceof HTMLScriptElement) || event.target.src.split("?")[0] !== main) return;
      ask("POST", "api/welcome", function (answer) {
        say(function () {
          return answer.error
            ? answer.error.charAt(0).toUpperCase() + answer.error.slice(1) + "."
            : t("Comet could not be loaded. Check your connection, then reload this page.");
        });
      });
    },
    true,
  );
})();
