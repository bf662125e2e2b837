// Makes and finds elements. Text only ever goes in as text, never as markup.
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @param {string} id */
function pane(id) {
  return byId(id, HTMLElement);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Makes `parent` hold what `children` do, by changing only what differs. Most of a seek's time is
 * the browser's layout, which this spares.
 * @param {Element} parent
 * @param {Node[]} children
 */
function fill(parent, children) {
  const present = [...parent.childNodes];
  present.slice(children.length).forEach((child) => child.remove());
  children.forEach((wanted, place) => {
    const child = present[place];
    if (!child) parent.append(wanted);
    else if (child.nodeName !== wanted.nodeName) child.replaceWith(wanted);
    else if (child instanceof Element && wanted instanceof Element) imitate(child, wanted);
    else if (child.nodeValue !== wanted.nodeValue) child.nodeValue = wanted.nodeValue;
  });
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function imitate(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) || "";
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  fill(shown, [...wanted.childNodes]);
}

/** @param {number} ms */
function formatTime(ms) {
  return `${(ms / 1000).toFixed(3)}s`;
}
