// Appended to a story's page, this plays every path by clicking, and goes back by "Step back".
// Then it replaces the document with what it saw, as JSON, for Chromium's `--dump-dom`.
"use strict";

{
  const MOST_CHOICES_ON_A_PATH = 30;

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

  /** @param {HTMLElement} line */
  const spoken = (line) =>
    [...line.querySelectorAll(".speaker, .text")].map((part) => part.textContent).join(": ");

  const everythingShown = () =>
    JSON.stringify([
      all("main")[0].textContent,
      [...document.querySelectorAll("input")].map((input) => [input.value, input.checked]),
    ]);

  /**
   * @param {number[]} chosen
   * @returns {[number[], string[]][]} The choices and the lines of each path from here.
   */
  const walk = (chosen) => {
    if (chosen.length > MOST_CHOICES_ON_A_PATH) throw new Error(`no end after ${chosen}`);
    if (all("#prompt .ending").length > 0) return [[chosen, all("#transcript .line").map(spoken)]];
    const choices = () => all("#prompt .choice:enabled");
    const before = everythingShown();
    if (choices().length === 0) throw new Error(`neither a menu nor the end: ${before}`);
    return choices().flatMap((_, index) => {
      choices()[index].click();
      const paths = walk([...chosen, index + 1]);
      all("#back")[0].click();
      if (everythingShown() !== before) throw new Error(`the step back to [${chosen}] differs`);
      return paths;
    });
  };

  let report;
  try {
    if (document.images.length > 0) throw new Error("a line has become a picture");
    report = { Ok: walk([]) };
  } catch (error) {
    report = { Err: String(error) };
  }
  // These are the characters that the dump would turn into entities.
  document.documentElement.textContent = JSON.stringify(report).replace(
    /[&<>\u00a0]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
