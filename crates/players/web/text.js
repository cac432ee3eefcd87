// Fills in a line's {expressions}, and then acts on its [markup].
"use strict";

/**
 * @param {string} text
 * @param {World} world
 */
function fillIn(text, world) {
  let filled = "";
  for (let at = 0; at < text.length;) {
    const braces = text[at] === "{" ? expressionInBraces(text, at) : null;
    if (braces) {
      filled += toText(braces.expression(world));
      at = braces.end;
    } else {
      if (text.startsWith("\\{", at) || text.startsWith("\\}", at)) at++;
      filled += text[at++];
    }
  }
  return filled;
}

/**
 * Null for braces that hold anything else.
 * @param {string} text
 * @param {number} at
 */
function expressionInBraces(text, at) {
  try {
    const parser = new Parser(text, at + 1);
    const expression = parser.expression();
    return parser.token === "}" ? { expression, end: parser.end } : null;
  } catch (error) {
    if (error instanceof StoryError) return null;
    throw error;
  }
}

/**
 * @typedef {object} Tag
 * @property {string} name
 * @property {"opening" | "closing" | "alone"} form `[b]`, `[/b]` or `[b/]`.
 * @property {Map<string, string>} attributes
 * @property {number} end
 */

const TAG = /\[(\/?)\s*([\p{Alphabetic}\p{N}_]*)((?:"(?:[^"\\]|\\.)*"|[^"[\]])*?)(\/?)\]/suy;
const ATTRIBUTE = /(?<=^|\s)([^\s=]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|(\S*))/gs;
const VERBATIM_END = "[/nomarkup]";

/** @param {string} text */
function applyMarkup(text) {
  let plain = "";
  for (let at = 0; at < text.length;) {
    const tag = text[at] === "[" ? tagAt(text, at) : null;
    if (!tag || (tag.form === "opening" && !isClosed(text, tag))) {
      if (text.startsWith("\\[", at) || text.startsWith("\\]", at)) at++;
      plain += text[at++];
      continue;
    }
    const followsSpace = at === 0 || text[at - 1] === " ";
    at = tag.end;
    if (tag.form === "alone") {
      const words = replacement(tag);
      if (words !== null) plain += words;
      else if (followsSpace && text[at] === " ") at++;
    } else if (tag.form === "opening" && tag.name === "nomarkup") {
      const end = text.indexOf(text.includes(VERBATIM_END, at) ? VERBATIM_END : "[/]", at);
      plain += text.slice(at, end);
      at = end;
    }
  }
  return plain.trim();
}

/**
 * @param {string} text
 * @param {number} at
 * @returns {Tag | null}
 */
function tagAt(text, at) {
  TAG.lastIndex = at;
  const match = TAG.exec(text);
  if (!match) return null;
  const [whole, slashBefore, name, rest, slashAfter] = match;
  if (slashBefore ? rest.trim() !== "" : name === "") return null;
  const attributes = new Map();
  for (const [, key, quoted, bare] of rest.matchAll(ATTRIBUTE)) {
    attributes.set(key, bare ?? quoted.replace(/\\(.)/gs, "$1"));
  }
  const form = slashBefore ? "closing" : slashAfter ? "alone" : "opening";
  return { name, form, attributes, end: at + whole.length };
}

/**
 * @param {string} text
 * @param {Tag} tag
 */
function isClosed(text, tag) {
  return text.includes(`[/${tag.name}]`, tag.end) || text.includes("[/]", tag.end);
}

/**
 * The words that `select`, `plural` or `ordinal` stands for, and null for any other tag.
 * @param {Tag} tag
 */
function replacement({ name, attributes }) {
  const value = attributes.get("value") ?? "";
  const count = Math.abs(toNumber(value));
  let key;
  if (name === "select") key = value;
  else if (name === "plural") key = count === 1 ? "one" : "other";
  else if (name === "ordinal") key = ordinalClass(count);
  else return null;
  return (attributes.get(key) ?? attributes.get("other") ?? "").split("%").join(value);
}

/** @param {number} count */
function ordinalClass(count) {
  const isTeen = Math.floor((count % 100) / 10) === 1;
  return isTeen ? "other" : (["other", "one", "two", "few"][count % 10] ?? "other");
}
