// What a scene uses the page with. It goes through the document, not the page's own functions.
"use strict";

/** @type {string[]} */
const remarks = [];
let hasFailed = false;

/**
 * @param {unknown} actual
 * @param {unknown} expected
 */
function same(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got === wanted) return;
  hasFailed = true;
  remarks.push(`at "${headline()}": expected ${wanted}, got ${got}`);
}

/** @param {() => void | Promise<void>} body */
async function scene(body) {
  await body();
  const verdict = document.createElement("pre");
  verdict.id = "verdict";
  verdict.textContent = ["", ...remarks, hasFailed ? "failed" : "passed", ""].join("\n");
  document.body.append("\n", verdict);
}

/** @param {string} selector */
function all(selector) {
  return [...document.querySelectorAll(selector)];
}

/** @param {string} selector */
function one(selector) {
  return /** @type {HTMLInputElement} */ (all(selector)[0]);
}

/** @param {string} selector */
function texts(selector) {
  return all(selector).map(({ textContent }) => textContent || "");
}

/**
 * The texts of each match's children, with a space between them.
 * @param {string} selector
 */
function rows(selector) {
  return all(selector).map(({ children }) =>
    [...children].map(({ textContent }) => textContent).filter(Boolean).join(" "));
}

function headline() {
  return texts("#headline")[0];
}

/**
 * The first line of each box or arrow with that light, sorted; the overview is left out.
 * @param {string} light
 */
function lit(light) {
  return all(`svg:not([aria-label^="Diagram of agent"]) [data-light="${light}"]`)
    .map((part) => (part.querySelector("text") || part).textContent).sort();
}

/** @param {...string} keys */
function press(...keys) {
  for (const key of keys) {
    const init = { key: key.replace("Shift+", ""), shiftKey: key.startsWith("Shift+") };
    const event = new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true });
    (document.activeElement || document.body).dispatchEvent(event);
  }
}

/** @param {string} text */
function stepTo(text) {
  const scrubber = one("#scrubber");
  while (headline() !== text && scrubber.value !== scrubber.max) press("ArrowRight");
  same(headline(), text);
}

/** @param {number} row */
function scrubTo(row) {
  one("#scrubber").value = String(row);
  one("#scrubber").dispatchEvent(new Event("input"));
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
