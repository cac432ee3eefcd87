// Uses the preview, its index, the demo's page and the web player in Chromium, as a person would.
// It is given Chromium's path and a recording's name, and leaves pictures in the working folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, name] = process.argv.slice(2);
const args = ["--disable-gpu", "--disable-quic"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
page.on("pageerror", (error) => assert.fail(error));
page.on("console", (message) => assert.notEqual(message.type(), "error", message.text()));

const open = (file) => page.goto(pathToFileURL(file).href);

/** Fails unless the drawing takes several forms. */
async function seeTalking(selector) {
  const forms = new Set();
  for (let look = 0; forms.size < 5; look++) {
    assert(look < 400, `${selector} does not move`);
    forms.add(await page.locator(selector).first().innerHTML());
    await page.waitForTimeout(25);
  }
}

async function preview() {
  await open("previews/index.html");
  const takes = await page.locator("td:first-child").allTextContents();
  assert.deepEqual(takes, ["zz_clipped", "zz_silent", "zz_wrong", name]);
  await page.screenshot({ path: "index.png" });
  await page.getByRole("link", { name }).click();
  // A click returns when the next page starts to load, which can be before its script has run.
  await page.waitForURL((url) => !url.pathname.endsWith("/index.html"), { waitUntil: "load" });
  assert.equal(await page.title(), name);

  const curve = fs.readFileSync(`previews/${name}.mouth.txt`, "utf8").split("\n");
  const shows = (frame) => page.getByText(new RegExp(`^frame ${frame} .* open ${curve[frame]} `)).waitFor();
  for (let press = 0; press < 12; press++) await page.keyboard.press("ArrowRight");
  await shows(12);
  await page.locator("#scrub").fill("31");
  await page.click("#earlier");
  await shows(30);
  await page.screenshot({ path: "preview.png" });
  await page.selectOption("#speed", "0.25");
  await page.click("#play");
  await seeTalking("#stage");
  assert.equal(await page.evaluate(() => document.querySelector("audio").playbackRate), 0.25);
}

async function demo() {
  await open("demo/scene.play.html");
  await page.locator("#prompt button").first().click();
  await seeTalking("#stage .speaking");
  await page.locator("#prompt .choice").first().waitFor();
  await page.selectOption("#language", "fr");
  await page.locator("#prompt .choice").first().click();
  await page.getByText("J'apporte de l'huile").waitFor();
  await seeTalking("#stage .speaking");
}

async function webPlayer() {
  const server = http.createServer((request, response) => {
    const file = path.join("web", decodeURIComponent(request.url));
    response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  await page.goto(`http://127.0.0.1:${server.address().port}/example.html`);
  await page.selectOption("#language", "fr");
  const dub = page.waitForRequest(/\/voice\/fr\//);
  await page.getByText("Begin").click();
  await page.getByText("Qui frappe").waitFor();
  await dub;
  await seeTalking("#face");
  server.close();
}

try {
  for (const use of [preview, demo, webPlayer]) {
    await use();
    console.log(`${use.name} works`);
  }
} finally {
  await browser.close();
}
