// Conditions and values. An expression is read once, into a function.
"use strict";

/** @typedef {boolean | number | string} Value */

/**
 * What an expression can see.
 * @typedef {object} World
 * @property {(name: string) => Value} value A `$variable`.
 * @property {(name: string, values: Value[]) => Value} callGame
 * @property {() => number} random
 */

/** @typedef {(world: World) => Value} Expression */

/** The story cannot go on. The message is for its writer. */
class StoryError extends Error {}

/** JavaScript's numbers have 64 bits, so each result is cut to the table's 32. */
const narrow = (/** @type {Value} */ value) =>
  typeof value === "number" ? Math.fround(value) : value;

/**
 * From the loosest to the tightest.
 * @type {Record<string, (a: any, b: any) => Value>[]}
 */
const OPERATORS = [
  { and: (a, b) => Boolean(a && b), or: (a, b) => Boolean(a || b), xor: (a, b) => !a !== !b },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / b, "%": (a, b) => a % b },
];

/** @type {Record<string, (world: World, ...values: any[]) => Value>} */
const FUNCTIONS = {
  string: (_, value) => toText(value),
  format_invariant: (_, n) => toText(n),
  number: (_, value) => toNumber(value),
  bool: (_, value) => toBool(value),
  min: (_, a, b) => Math.min(a, b),
  max: (_, a, b) => Math.max(a, b),
  floor: (_, n) => Math.floor(n),
  ceil: (_, n) => Math.ceil(n),
  round: (_, n) => roundToEven(n),
  round_places: (_, n, places) => roundToEven(n * 10 ** places) / 10 ** places,
  int: (_, n) => Math.trunc(n),
  decimal: (_, n) => n - Math.trunc(n),
  inc: (_, n) => Math.floor(n) + 1,
  dec: (_, n) => Math.ceil(n) - 1,
  random: (world) => world.random(),
  random_range: (world, a, b) => Math.floor(a + world.random() * (b - a + 1)),
  dice: (world, sides) => Math.floor(1 + world.random() * sides),
  random_range_float: (world, a, b) => a + world.random() * (b - a),
  visited_count: (world, name) =>
    world.value("$visits." + name.replace(/[^\p{Alphabetic}\p{N}_.]/gu, "_")),
};

const WITHOUT_EXPONENT = new Intl.NumberFormat("en", {
  useGrouping: false,
  maximumSignificantDigits: 9,
});

/** @param {Value} value */
function toText(value) {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value === 0 || !Number.isFinite(value)) return String(value);
  for (let digits = 1; ; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === Math.fround(value)) return WITHOUT_EXPONENT.format(decimal);
  }
}

/** @param {string} text */
function isNumeral(text) {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim());
}

/** @param {Value} value */
function toNumber(value) {
  return typeof value === "string" && !isNumeral(value) ? 0 : Math.fround(Number(value));
}

/** @param {Value} value */
function toBool(value) {
  return typeof value === "string" ? value.trim().toLowerCase() === "true" : Number(value) !== 0;
}

/** @param {number} n */
function roundToEven(n) {
  return Math.abs(n % 1) === 0.5 ? 2 * Math.round(n / 2) : Math.round(n);
}

/** A string, a number, a variable or a word, a sign of two characters, or any other one. */
const TOKEN =
  /\s*("(?:[^"\\]|\\.)*"|\d+(?:\.\d+)?|[$_\p{Alphabetic}][\p{Alphabetic}\p{N}_.]*|[<>=!]=|\S)/suy;

class Parser {
  /**
   * @param {string} source
   * @param {number} start
   */
  constructor(source, start) {
    this.source = source;
    /** The token that comes next. It is empty at the end of the source. */
    this.token = "";
    /** Where that token ends. */
    this.end = start;
    this.take();
  }

  take() {
    const taken = this.token;
    TOKEN.lastIndex = this.end;
    const match = TOKEN.exec(this.source);
    this.token = match ? match[1] : "";
    this.end = match ? TOKEN.lastIndex : this.source.length;
    return taken;
  }

  /** @param {string} token */
  expect(token) {
    if (this.take() !== token) throw this.error();
  }

  error() {
    return new StoryError(`This is not an expression: ${this.source}`);
  }

  /** @returns {Expression} */
  expression(level = 0) {
    if (level === OPERATORS.length) return this.operand();
    let result = this.expression(level + 1);
    while (Object.hasOwn(OPERATORS[level], this.token)) {
      const operate = OPERATORS[level][this.take()];
      const [left, right] = [result, this.expression(level + 1)];
      result = (world) => narrow(operate(left(world), right(world)));
    }
    return result;
  }

  /** @returns {Expression} */
  operand() {
    const token = this.take();
    if (token === "-" || token === "not") {
      const operand = this.operand();
      return token === "-" ? (world) => -operand(world) : (world) => !operand(world);
    }
    if (token === "(") {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (token === "true" || token === "false") return () => token === "true";
    if (/^\d/.test(token)) return () => narrow(Number(token));
    if (/^"./s.test(token)) return () => token.slice(1, -1).replace(/\\(.)/gs, "$1");
    if (/^\$./.test(token)) return (world) => world.value(token);
    if (/^[_\p{Alphabetic}]/u.test(token)) return this.call(token);
    throw this.error();
  }

  /**
   * @param {string} name
   * @returns {Expression}
   */
  call(name) {
    /** @type {Expression[]} */
    const parts = [];
    this.expect("(");
    while (this.token !== ")") {
      if (parts.length > 0) this.expect(",");
      parts.push(this.expression());
    }
    this.expect(")");
    return (world) => {
      const values = parts.map((part) => part(world));
      if (Object.hasOwn(FUNCTIONS, name)) return narrow(FUNCTIONS[name](world, ...values));
      return narrow(world.callGame(name, values));
    };
  }
}

/** @type {Map<string, Expression>} */
const parsed = new Map();

/**
 * @param {string} source
 * @param {World} world
 */
function evaluate(source, world) {
  let expression = parsed.get(source);
  if (!expression) {
    const parser = new Parser(source, 0);
    expression = parser.expression();
    parser.expect("");
    parsed.set(source, expression);
  }
  return expression(world);
}
