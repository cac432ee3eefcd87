"use strict";

const SMALLEST_TEXT = 6;
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const sheets = [...document.querySelectorAll("main > section")];
const prepared = new WeakSet();

function shrinkToFit(card) {
  let size = parseFloat(getComputedStyle(card).fontSize);
  const side = card.firstElementChild;
  const room = card.clientHeight - 2 * parseFloat(getComputedStyle(card).paddingTop);
  while (side && side.offsetHeight > room + 1 && size > SMALLEST_TEXT) {
    size *= 0.93;
    card.style.fontSize = `${size}px`;
  }
}

function prepare(sheet) {
  if (prepared.has(sheet)) return;
  prepared.add(sheet);
  sheet.querySelectorAll("article.card").forEach(shrinkToFit);
  const fronts = sheet.querySelectorAll(".fronts > article");
  sheet.querySelectorAll(".backs > article").forEach((back, index) => {
    const sides = [fronts[index], back];
    const turn = () => {
      sides.forEach((side) => side.classList.toggle("turned"));
      sides[Number(back.classList.contains("turned"))].focus({ preventScroll: true });
    };
    for (const side of sides) {
      side.tabIndex = 0;
      side.addEventListener("click", turn);
      side.addEventListener("keydown", (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        turn();
      });
    }
  });
}

// A deck may have thousands of sheets, so each waits until it is seen.
const watcher = new IntersectionObserver(
  (seen) => seen.filter((it) => it.isIntersecting).forEach((it) => prepare(it.target)),
  { rootMargin: "100%" },
);
sheets.forEach((sheet) => watcher.observe(sheet));

const followTheme = () => document.body.classList.toggle("nightMode", dark.matches);
followTheme();
dark.addEventListener("change", followTheme);
addEventListener("afterprint", followTheme);
addEventListener("beforeprint", () => {
  document.body.classList.remove("nightMode");
  sheets.forEach(prepare);
});
