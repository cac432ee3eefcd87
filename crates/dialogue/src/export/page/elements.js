// Builds the page's elements. Nothing in a story is ever read as HTML.
"use strict";

/**
 * Pairs of `<i>` and `<b>` become elements. Everything else stays text.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function richText(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(/<([ib])>(.*?)<\/\1>/gs)) {
    const [whole, tag, inner] = match;
    parts.push(
      text.slice(end, match.index),
      element(tag === "i" ? "i" : "b", "", ...richText(inner)),
    );
    end = match.index + whole.length;
  }
  return [...parts, text.slice(end)];
}

/**
 * A string among the children becomes text, never HTML.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onclick
 * @param {(Node | string)[]} children
 */
function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
